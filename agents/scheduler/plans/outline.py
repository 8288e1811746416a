"""Reading a pasted outline into leaves."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from guanjia.agents.language.plans.contents import Entry, read_entries
from guanjia.agents.language.plans.lists import Marker, inline_items
from guanjia.agents.scheduler.plans.types import Leaf
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_EFFORT = regex(r"[(\[【](?:约|about )?(\d{1,4}(?:\.\d)?) ?(?:(分钟|min(?:ute)?s?)|个?小时|h|hours?|hrs?)[)\]】]$")


@dataclass
class _Node:
    marker: Marker
    text: str
    page: int | None = None
    children: list["_Node"] = field(default_factory=list)


def read_outline(text: str) -> list[Leaf]:
    """The outline's leaves in order, each under its top-level heading."""
    entries = read_entries(text)
    if len(entries) == 1:
        line = entries[0].line
        items = [entry for start, end in inline_items(line) for entry in read_entries(line[start:end])]
        return [_leaf(_node(item), None) for item in items]
    roots = _nest(_ranked(list(map(_node, entries))))
    if len(roots) == 1 and any(child.children for child in roots[0].children):
        roots = roots[0].children  # a lone root above chapters is the outline's own title
    return _with_last_pages([leaf for root in _chapters(roots) for leaf in _leaves(root)])


def _node(entry: Entry) -> _Node:
    return _Node(entry.marker, entry.title, entry.page)


def _chapters(roots: list[_Node]) -> list[_Node]:
    """第一篇 and Part I only group chapters, if those have sections of their own."""
    return [chapter for root in roots for chapter in (root.children if _only_groups(root) else [root])]


def _only_groups(node: _Node) -> bool:
    return node.marker.is_part and any(child.children for child in node.children)


def _with_last_pages(leaves: list[Leaf]) -> list[Leaf]:
    """Each ends on the page before the next begins, or on its own page if they share one."""
    for leaf, following in pairwise(leaf for leaf in leaves if leaf.first is not None):
        if leaf.first is not None and following.first is not None and following.first >= leaf.first:
            leaf.last = max(leaf.first, following.first - 1)
    return leaves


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
        return Leaf(title=node.text, chapter=chapter, first=node.page)
    minutes = round(float(effort[1]) * (1 if effort[2] else 60))
    return Leaf(title=node.text[: effort.start()].rstrip(), chapter=chapter, minutes=minutes or None, first=node.page)
