"""Choosing what a plan is made of: a pasted outline, a quantity, or the library."""

from guanjia.agents.language.plans import MakePlan, PlanWishes, Quantity
from guanjia.agents.language.plans.requests import CONTENT_SLOT, EFFORT_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.library import subjects
from guanjia.agents.scheduler.plans.lookup import Selection, look_up
from guanjia.agents.scheduler.plans.outline import read_outline
from guanjia.agents.scheduler.plans.quantities import CHAPTER_UNITS, range_title
from guanjia.agents.scheduler.plans.types import Content, Leaf
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import PLAN_LEAVES, TITLE_CHARACTERS
from guanjia.core.patterns import regex
from guanjia.core.profile import Profile
from guanjia.core.text import is_han
from guanjia.core.words import Words

_NAME_CHARACTERS = 60
_HEADINGS_NAMED = 3
_NUMBERING = regex(r"^(?:第.{1,4}?(?:部分|单元|[章节讲课篇])|(?i:chapter|unit|part) \d+|\d+(?:\.\d+)+)[ :：.、\u3000]*")
_MOST_UNITS = 1_000_000
_MOST_HOURS = 1000


def find_content(request: MakePlan, profile: Profile | None = None) -> Content:
    name = request.goal.split("，")[0].strip()[:_NAME_CHARACTERS]
    if request.effort_minutes is not None:
        return _from_effort(name, request.effort_minutes, request.task_id)
    if request.task_id:
        raise Unsettled("needs_input", texts.ASK_EFFORT.format(title=name), EFFORT_SLOT)
    if leaves := read_outline(request.outline):
        return _from_outline(name, leaves)
    found, alias = _looked_up(request.goal, profile or Profile())
    if request.quantity and not _only_counts_parts(request.quantity, found):
        return _from_quantity(name, request.quantity)
    if found.leaves and not found.unknown:
        return Content(
            title=found.title[:TITLE_CHARACTERS], leaves=found.leaves, alias=alias, passed_over=found.passed_over
        )
    listed = max(request.goal.split("，"), key=lambda piece: piece.count("、"))
    if listed.count("、") >= 2 and not found.subjects:
        return _from_outline("", read_outline(listed))
    question = texts.ASK_CHAPTERS if request.lacks_outline else _question(name, found)
    raise Unsettled("needs_input", question, CONTENT_SLOT)


def _looked_up(goal: str, profile: Profile) -> tuple[Selection, str]:
    """As typed, else by a name that the user taught; with the words that needed it."""
    found = look_up(goal)
    if found.unknown or not found.leaves:
        for other in map(look_up, profile.variants(goal)[1:]):
            if other.leaves and not other.unknown:
                return other, goal[:_NAME_CHARACTERS]
    return found, ""


def _from_effort(name: str, minutes: int, task_id: int | None) -> Content:
    if not 1 <= minutes <= _MOST_HOURS * 60:
        raise Unsettled("rejected", texts.BAD_EFFORT.format(hours=_MOST_HOURS))
    return Content(title=name, effort=minutes, task_id=task_id)


def keyed(content: Content) -> Content:
    """Leaves are numbered once, so that a key outlasts the removal of others."""
    if all(leaf.key for leaf in content.leaves):
        return content
    leaves = [leaf.model_copy(update={"key": str(number)}) for number, leaf in enumerate(content.leaves, 1)]
    return content.model_copy(update={"leaves": leaves})


def swapped(content: Content, wishes: PlanWishes) -> Content:
    """Another subject from the library, or another quantity of the same thing."""
    if wishes.subject:
        found = look_up(wishes.subject)
        if found.unknown or found.passed_over or not found.leaves:
            raise Unsettled("needs_input", texts.CANNOT_SWAP.format(goal=wishes.subject))
        return Content(title=found.title[:TITLE_CHARACTERS], leaves=found.leaves)
    if wishes.total_minutes is not None:
        if not content.effort:
            raise Unsettled("needs_input", texts.NO_TOTAL)
        return _from_effort(content.title, wishes.total_minutes, content.task_id)
    if not wishes.amount:
        return content
    if not (earlier := content.quantity):
        raise Unsettled("needs_input", texts.NO_QUANTITY)
    is_same_thing = wishes.amount.unit in (earlier.unit, "个") and not wishes.amount.noun
    kind = {"unit": earlier.unit, "noun": earlier.noun} if is_same_thing else {}
    return _from_quantity(content.subject, wishes.amount.model_copy(update=kind))


def _only_counts_parts(quantity: Quantity, found: Selection) -> bool:
    """In 第五章树 and 树和图两章, the chapters are the library's."""
    is_numbered = all(subject.chapters_are_numbered for subject in found.subjects)
    return (
        quantity.unit in CHAPTER_UNITS and is_numbered and not found.unknown and 0 < quantity.count <= len(found.parts)
    )


def _from_outline(name: str, leaves: list[Leaf]) -> Content:
    if len(leaves) > PLAN_LEAVES:
        raise Unsettled("rejected", texts.TOO_MANY_LEAVES.format(count=len(leaves)))
    for text in (text for leaf in leaves for text in (leaf.title, leaf.chapter or "")):
        if len(text) > TITLE_CHARACTERS:
            raise Unsettled("rejected", texts.LONG_TITLE.format(opening=text[:20]))
    return Content(title=name if len(name) > 1 else _name_after(leaves), leaves=leaves)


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
