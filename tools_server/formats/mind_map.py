"""A stored plan as a tree, and that tree as a Markdown or Mermaid mind map."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from guanjia.core.calendar import day_words
from guanjia.core.words import Language, Words
from guanjia.core.workload import Item, StoredPlan

State = Literal["done", "behind", "open"]

_UNDATED = Words("未排期", "No date")
_BEHIND = Words("（落后）", " (behind)")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#|~$!]")
_LIST_MARKER = re.compile(r"^([0-9]*)([-+.)])(?= |$)")
_MERMAID = re.compile(r"[^\w \u0080-\U0010ffff,./:]|_")


class Figures(BaseModel):
    label: str
    kind: Literal["plan", "day", "chapter", "task"]
    state: State
    done: int
    total: int
    day: date | None = None
    task_id: int | None = None
    minutes: int | None = None


class Node(Figures):
    children: list["Node"] = []


def tree_of(plan: StoredPlan, today: date, language: Language) -> Node:
    """Plan, day, chapter, task."""
    leaves = sorted(plan.leaves, key=lambda leaf: (leaf.day or date.max, leaf.id))
    days = []
    for day, run in groupby(leaves, key=lambda leaf: leaf.day):
        label = (day_words(day, today) if day else _UNDATED)[language]
        days.append(_over(label, "day", _chapters(list(run), today), day))
    return _over(plan.title, "plan", days)


def _chapters(leaves: list[Item], today: date) -> list[Node]:
    nodes: list[Node] = []
    for chapter, run in groupby(leaves, key=lambda leaf: leaf.chapter):
        points = [_leaf(leaf, today) for leaf in run]
        nodes += [_over(chapter, "chapter", points)] if chapter else points
    return nodes


def _leaf(leaf: Item, today: date) -> Node:
    state: State = "done" if leaf.done else "behind" if leaf.day and leaf.day < today else "open"
    about = {"day": leaf.day, "task_id": leaf.id, "minutes": leaf.minutes}
    return Node(label=leaf.title, kind="task", state=state, done=int(leaf.done), total=1, **about)


def _over(label: str, kind: Literal["plan", "day", "chapter"], children: list[Node], day: date | None = None) -> Node:
    states = {child.state for child in children}
    state: State = "behind" if "behind" in states else "open" if "open" in states else "done"
    done, total = sum(child.done for child in children), sum(child.total for child in children)
    minutes = sum(child.minutes or 0 for child in children) or None
    return Node(
        label=label, kind=kind, state=state, done=done, total=total, day=day, minutes=minutes, children=children
    )


def _walk(node: Node, depth: int = 0) -> Iterator[tuple[int, Node]]:
    yield depth, node
    for child in node.children:
        yield from _walk(child, depth + 1)


def _progress(node: Node, language: Language) -> str:
    if node.kind != "task":
        return f" · {node.done}/{node.total}"
    return _BEHIND[language] if node.state == "behind" else ""


def markdown(tree: Node, language: Language) -> str:
    """A heading over a nested checklist, which markmap, XMind and Obsidian open as a mind map."""
    lines = []
    for depth, node in _walk(tree):
        label = _LIST_MARKER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", node.label)) + _progress(node, language)
        box = ("[x] " if node.done else "[ ] ") if node.kind == "task" else ""
        lines.append(f"{'  ' * (depth - 1)}- {box}{label}" if depth else f"# {label}\n")
    return "\n".join([*lines, ""])


def mermaid(tree: Node, language: Language) -> str:
    """Labels are quoted, and their ASCII punctuation is written as entity codes, so that none can end a node."""
    lines = ["mindmap"]
    for number, (depth, node) in enumerate(_walk(tree)):
        text = "✓ " * (node.kind == "task" and node.done) + node.label + _progress(node, language)
        label = _MERMAID.sub(lambda match: f"#{ord(match[0])};", text)
        lines.append("  " * (depth + 1) + (f'n{number}["{label}"]' if depth else f'root(("{label}"))'))
    return "\n".join([*lines, ""])
