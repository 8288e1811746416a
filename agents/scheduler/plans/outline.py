"""Reading a pasted outline into leaves."""

import re
from dataclasses import dataclass, field, replace

from guanjia.agents.language.plans.lists import Marker, inline_items, read_marker
from guanjia.agents.scheduler.plans.types import Leaf
from guanjia.core.text import fold

_NOISE = re.compile(r"[\W_]*|```.*|目 *录:?|(?:table of )?contents:?")
_PAGE_NUMBER = re.compile(r"(?<![.…·⋯ ])(?: *(?:[.·]{3}|[…⋯])[.…·⋯ ]*+|\t+)[(（]?\d{1,4}[)）]?$")
_EFFORT = re.compile(r"[(\[【](?:约|about )?(\d{1,4}(?:\.\d)?) ?(?:(分钟|min(?:ute)?s?)|个?小时|h|hours?|hrs?)[)\]】]$")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")


@dataclass
class _Node:
    marker: Marker
    text: str
    children: list["_Node"] = field(default_factory=list)


def read_outline(text: str) -> list[Leaf]:
    """The outline's leaves in order, each under its top-level heading."""
    lines = [line for line in text.splitlines() if not _NOISE.fullmatch(fold(line).strip())]
    if len(lines) == 1:
        lines = [lines[0][start:end] for start, end in inline_items(lines[0])]
        return [_leaf(node, None) for node in map(_node, lines) if node.text]
    roots = _nest(_ranked([node for node in map(_node, lines) if node.text]))
    if len(roots) == 1 and any(child.children for child in roots[0].children):
        roots = roots[0].children  # a lone root above chapters is the outline's own title
    return [leaf for root in roots for leaf in _leaves(root)]


def _node(line: str) -> _Node:
    marker = read_marker(line)
    text = _PAGE_NUMBER.sub("", line[marker.length :].strip())
    bold = _BOLD.fullmatch(text)
    return _Node(marker, (bold[1] if bold else text).strip())


def _ranked(nodes: list[_Node]) -> list[_Node]:
    """Unmarked lines usually head lists. If the first numbered item has one under it, they are details instead."""
    if len(nodes) > 1 and nodes[0].marker.numbered and nodes[1].marker.plain:
        for node in (node for node in nodes if node.marker.plain):
            node.marker = replace(node.marker, rank=max(nodes[0].marker.rank + 1, node.marker.rank))
    return nodes


def _nest(nodes: list[_Node]) -> list[_Node]:
    roots: list[_Node] = []
    path: list[_Node] = []
    for node in nodes:
        while path and not _holds(path[-1].marker, node.marker):
            path.pop()
        (path[-1].children if path else roots).append(node)
        path.append(node)
    return roots


def _holds(upper: Marker, lower: Marker) -> bool:
    """Headings outrank indentation, and indentation outranks the style of numbering."""
    if upper.heading or lower.heading:
        return bool(upper.heading) and (not lower.heading or upper.heading < lower.heading)
    if upper.numbered and upper.rank == lower.rank and abs(upper.indent - lower.indent) < 2:
        return False  # 9. and 10. aligned on their dots
    return (upper.indent, upper.rank) < (lower.indent, lower.rank)


def _leaves(root: _Node) -> list[Leaf]:
    chapter = root.text.rstrip(":：") if root.children else None
    leaves, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        waiting.extend(reversed(node.children))
        if not node.children:
            leaves.append(_leaf(node, chapter))
    return leaves


def _leaf(node: _Node, chapter: str | None) -> Leaf:
    effort = _EFFORT.search(fold(node.text))
    if not effort or not effort.start():
        return Leaf(title=node.text, chapter=chapter)
    minutes = round(float(effort[1]) * (1 if effort[2] else 60))
    return Leaf(title=node.text[: effort.start()].rstrip(), chapter=chapter, minutes=minutes or None)
