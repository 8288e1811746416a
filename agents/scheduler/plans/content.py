"""Choosing what a plan is made of: a pasted outline, a quantity, or the library."""

import re

from guanjia.agents.language.plans import MakePlan, PlanWishes, Quantity
from guanjia.agents.language.plans.requests import CONTENT_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.library import subjects
from guanjia.agents.scheduler.plans.lookup import Selection, look_up
from guanjia.agents.scheduler.plans.outline import read_outline
from guanjia.agents.scheduler.plans.quantities import CHAPTER_UNITS, range_title
from guanjia.agents.scheduler.plans.types import Content, Leaf
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import PLAN_LEAVES, TITLE_CHARACTERS
from guanjia.core.text import is_han
from guanjia.core.words import Words

_NAME_CHARACTERS = 60
_HEADINGS_NAMED = 3
_NUMBERING = re.compile(
    r"^(?:第.{1,4}?(?:部分|单元|[章节讲课篇])|(?i:chapter|unit|part) \d+|\d+(?:\.\d+)+)[ :：.、\u3000]*"
)
_MOST_UNITS = 1_000_000


def find_content(request: MakePlan) -> Content:
    name = request.goal.split("，")[0].strip()[:_NAME_CHARACTERS]
    if leaves := read_outline(request.outline):
        return _from_outline(name, leaves)
    found = look_up(request.goal)
    if request.quantity and not _only_counts_parts(request.quantity, found):
        return _from_quantity(name, request.quantity)
    if found.leaves and not found.unknown:
        return Content(title=found.title[:TITLE_CHARACTERS], leaves=found.leaves)
    if request.goal.count("、") >= 2 and not found.subjects:
        return _from_outline("", read_outline(request.goal))
    question = texts.ASK_CHAPTERS if request.lacks_outline else _question(name, found)
    raise Unsettled("needs_input", question, CONTENT_SLOT)


def swapped(content: Content, wishes: PlanWishes) -> Content:
    """Another subject from the library, or another quantity of the same thing."""
    if wishes.subject:
        found = look_up(wishes.subject)
        if found.unknown or not found.leaves:
            raise Unsettled("needs_input", texts.CANNOT_SWAP.format(goal=wishes.subject))
        return Content(title=found.title[:TITLE_CHARACTERS], leaves=found.leaves)
    if not wishes.amount:
        return content
    if not (earlier := content.quantity):
        raise Unsettled("needs_input", texts.NO_QUANTITY)
    is_same_thing = wishes.amount.unit in (earlier.unit, "个") and not wishes.amount.noun
    kind = {"unit": earlier.unit, "noun": earlier.noun} if is_same_thing else {}
    return _from_quantity(content.subject, wishes.amount.model_copy(update=kind))


def _only_counts_parts(quantity: Quantity, found: Selection) -> bool:
    """In 第五章树 and 树和图两章, the chapters are the library's."""
    return quantity.unit in CHAPTER_UNITS and not found.unknown and 0 < quantity.count <= len(found.parts)


def _from_outline(name: str, leaves: list[Leaf]) -> Content:
    if len(leaves) > PLAN_LEAVES:
        raise Unsettled("rejected", texts.TOO_MANY_LEAVES.format(count=len(leaves)))
    for text in (text for leaf in leaves for text in (leaf.title, leaf.chapter or "")):
        if len(text) > TITLE_CHARACTERS:
            raise Unsettled("rejected", texts.LONG_TITLE.format(opening=text[:20]))
    return Content(title=name or _name_after(leaves), leaves=leaves)


def _name_after(leaves: list[Leaf]) -> str:
    """Its first few headings, without their numbers: 绪论、供求、市场."""
    headings = list(dict.fromkeys(leaf.chapter or leaf.title for leaf in leaves))
    names = [(_NUMBERING.sub("", heading) or heading)[:_NAME_CHARACTERS] for heading in headings[:_HEADINGS_NAMED]]
    separator, more = ("、", "等") if any(map(is_han, names[0])) else (", ", " and more")
    return separator.join(names) + more * (len(headings) > _HEADINGS_NAMED)


def _from_quantity(name: str, quantity: Quantity) -> Content:
    if not 0 <= quantity.first <= quantity.last <= _MOST_UNITS:
        raise Unsettled("rejected", texts.BAD_QUANTITY)
    title = range_title(quantity, name, quantity.first, quantity.last)
    if len(title) > TITLE_CHARACTERS - _NAME_CHARACTERS:
        raise Unsettled("rejected", texts.LONG_TITLE.format(opening=title[:20]))
    return Content(title=title, quantity=quantity, subject=name)


def _question(name: str, found: Selection) -> Words:
    if found.subjects:
        subject = found.subjects[0]
        chapters = texts.listed([chapter.name for chapter in subject.chapters])
        part = found.unknown[0][:_NAME_CHARACTERS]
        return texts.UNKNOWN_PART.format(subject=subject.name, part=part, chapters=chapters)
    known = texts.listed([subject.name for subject in subjects()])
    return texts.UNKNOWN_SUBJECT.format(goal=name, known=known) if name else texts.ASK_CONTENT.format(known=known)
