"""Narrowing a plan's content to the parts that are wanted."""

import re

from guanjia.agents.language.plans import PlanWishes, Quantity
from guanjia.agents.language.plans.quantities import find_quantities
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.lookup import titles_under
from guanjia.agents.scheduler.plans.quantities import CHAPTER_UNITS, range_leaf, range_title
from guanjia.agents.scheduler.plans.types import Content, Leaf
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_JOINER = regex(r"以及|还有|[和与及跟、]| and ")
# The library's knowledge points are titled in Chinese only.
_IN_CHINESE = {
    "banker": "银行家",
    "huffman": "哈夫曼",
    "threaded": "线索",
    "traversal": "遍历",
    "semaphore": "信号量",
    "handshake": "握手",
    "congestion": "拥塞",
    "taylor": "泰勒",
    "bayes": "贝叶斯",
}


def narrowed(content: Content, wishes: PlanWishes) -> tuple[Content, list[str]]:
    """The content that is left, and the names that matched none of it."""
    unmatched: list[str] = []
    for name, keep in [*((name, True) for name in wishes.only), *((name, False) for name in wishes.without)]:
        content, missed = _narrow(content, name, keep=keep)
        unmatched += missed
    return content, unmatched


def _narrow(content: Content, name: str, *, keep: bool) -> tuple[Content, list[str]]:
    if content.quantity and (trimmed := _trimmed(content.quantity, name, keep=keep)):
        title = range_title(trimmed, content.subject, trimmed.first, trimmed.last)
        return content.model_copy(update={"quantity": trimmed, "title": title}), []
    leaves = content.leaves or _chapter_leaves(content)
    found = {part: _places(part, leaves) for part in _parts(name, leaves)}
    places = {place for its_places in found.values() for place in its_places}
    if not places:
        return content, [name]
    left = [leaf for place, leaf in enumerate(leaves) if (place in places) == keep]
    if not left:
        raise Unsettled("needs_input", texts.NOTHING_LEFT.format(part=name))
    fixed = {"leaves": left, "quantity": None, "counted": content.quantity or content.counted}
    return content.model_copy(update=fixed), [part for part in found if not found[part]]


def _trimmed(whole: Quantity, name: str, *, keep: bool) -> Quantity | None:
    """What is left, if that is still one range."""
    part = _range_in(name)
    if not part or _JOINER.search(name) or part.unit not in (whole.unit, "个"):
        return None
    first, last = max(whole.first, part.first), min(whole.last, part.last)
    if first > last:
        return None
    if keep:
        return whole.model_copy(update={"first": first, "last": last})
    if (first, last) == (whole.first, whole.last):
        raise Unsettled("needs_input", texts.NOTHING_LEFT.format(part=name))
    if first == whole.first:
        return whole.model_copy(update={"first": last + 1})
    return whole.model_copy(update={"last": first - 1}) if last == whole.last else None


def _chapter_leaves(content: Content) -> list[Leaf]:
    """A range of chapters, one by one, so that it can have a gap."""
    whole = content.quantity
    if not whole or whole.unit not in CHAPTER_UNITS or whole.count > PLAN_DAYS:
        return []
    return [range_leaf(whole, content.subject, n, n) for n in range(whole.first, whole.last + 1)]


def _parts(name: str, leaves: list[Leaf]) -> list[str]:
    """树与二叉树 is one part, and 极限和导数 two."""
    pieces = [piece.strip() for piece in _JOINER.split(name) if piece.strip()]
    return [name] if _named(name, leaves) else pieces


def _places(part: str, leaves: list[Leaf]) -> set[int]:
    chapters = _range_in(part)
    if chapters and chapters.unit in CHAPTER_UNITS:
        return _in_chapters(chapters, leaves)
    translations = (chinese for english, chinese in _IN_CHINESE.items() if english in fold(part))
    return _named(part, leaves) or _named(next(translations, part), leaves)


def _named(part: str, leaves: list[Leaf]) -> set[int]:
    """By the library's names, else wherever the part is mentioned."""
    titles = titles_under(part)
    mention = re.compile(rf"(?<![0-9.]){re.escape(fold(part))}(?![0-9])")
    known = {place for place, leaf in enumerate(leaves) if leaf.title in titles}
    return known or {p for p, leaf in enumerate(leaves) if mention.search(fold(f"{leaf.chapter or ''}\n{leaf.title}"))}


def _in_chapters(wanted: Quantity, leaves: list[Leaf]) -> set[int]:
    """By the chapters' own numbers if they have any, else by their order."""
    headings = list(dict.fromkeys(leaf.chapter or leaf.title for leaf in leaves))
    numbers = {heading: own.last for heading in headings if (own := _range_in(heading)) and own.unit in CHAPTER_UNITS}
    numbers = numbers or {heading: number for number, heading in enumerate(headings, 1)}
    chosen = {heading for heading, number in numbers.items() if wanted.first <= number <= wanted.last}
    return {place for place, leaf in enumerate(leaves) if (leaf.chapter or leaf.title) in chosen}


def _range_in(name: str) -> Quantity | None:
    """最后两章 counts from the other end, so it is no range."""
    folded = fold(name)
    found = (
        quantity for quantity, (start, _) in find_quantities(folded) if not folded[:start].endswith(("后", "last "))
    )
    return next(found, None)
