"""Finding the place that the user has come to: 第80页, 第三章, 生产成本."""

from collections.abc import Callable
from datetime import UTC, datetime

from guanjia.agents.language.matching import matches_among
from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.agents.language.progress.requests import Reached
from guanjia.agents.scheduler.repairs.types import Repair
from guanjia.agents.unsettled import Unsettled
from guanjia.core.patterns import regex
from guanjia.core.plans import LeafRange
from guanjia.core.records import Task
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.core.workload import Item, StoredPlan

_CHAPTERS = ("章", "单元", "chapters", "units", "modules")
_UNIT_NAMES = {"pages": "页", "chapters": "章", "units": "单元", "words": "个", "lectures": "讲", "lessons": "课"}
_CHAPTER_NUMBER = regex(rf"第 ?({NUMBER}) ?(?:章|单元)|(?:chapter|unit|module) ([0-9]+)|^([0-9]+)[. ]")
_NOT_FOUND = Words(
    "在「{title}」里找不到你说的位置，所以没有改。可以说学到了哪个知识点，或者「完成任务3」。",
    "I can't find that place in “{title}”, so nothing changed. Name the topic you reached, or say “task 3 is done”.",
)
_BEYOND = Words("「{title}」只到 {last}，没有 {number}。", "“{title}” ends at {last}, before {number}.")


def has_place(plan: StoredPlan, reached: Reached) -> bool:
    return _by_range(plan, reached) or _count_before(plan, reached) is not None


def mark_reached(repair: Repair, reached: Reached) -> None:
    """All before that place is done. What is already done stays so."""
    plan = repair.after
    count = _cut_ranges(plan, reached) if _by_range(plan, reached) else _count_before(plan, reached)
    if count is None:
        raise Unsettled("needs_input", _NOT_FOUND.format(title=plan.title))
    repair.unchecked = [leaf for leaf in plan.leaves[count:] if leaf.done]
    for leaf in plan.leaves[:count]:
        leaf.done = True


def _by_range(plan: StoredPlan, reached: Reached) -> bool:
    if reached.number is None or not plan.spec.ranges:
        return False
    unit = plan.spec.quantity.unit if plan.spec.quantity else "页"
    return not reached.unit or _UNIT_NAMES.get(unit, unit) == _UNIT_NAMES.get(reached.unit, reached.unit)


def _cut_ranges(plan: StoredPlan, reached: Reached) -> int:
    """How many leaves are wholly done. One that is partly done keeps only its rest."""
    number, quantity = reached.number or 0, plan.spec.quantity
    if quantity and number > quantity.last:
        raise Unsettled("rejected", _BEYOND.format(title=plan.title, last=quantity.last, number=number))
    last = number - (bool(quantity and quantity.unit in _CHAPTERS) and not reached.finished)
    ranges = {(known.title, known.chapter): known for known in plan.spec.ranges}
    count = 0
    for place, leaf in enumerate(plan.leaves, 1):
        known = ranges.get((leaf.title, leaf.chapter))
        if known and known.last is not None and known.last <= last:
            count = place
        elif known and quantity and known.first <= last and not leaf.done:
            _keep_rest(plan, leaf, known, last + 1)
    return count


def _keep_rest(plan: StoredPlan, leaf: Item, known: LeafRange, first: int) -> None:
    last = known.last or first
    leaf.title = leaf.title.replace(f"{known.first}–{last}", f"{first}–{last}" if first < last else str(last))
    leaf.minutes = leaf.minutes and max(1, leaf.minutes * (last - first + 1) // (last - known.first + 1))
    rest = known.model_copy(update={"title": leaf.title, "first": first})
    plan.spec.ranges = [rest if each is known else each for each in plan.spec.ranges]


def _count_before(plan: StoredPlan, reached: Reached) -> int | None:
    is_there = _in_topic(plan, reached.topic) if reached.topic else _in_chapter(plan, reached)
    places = [place for place, leaf in enumerate(plan.leaves) if is_there(leaf)]
    if not places:
        return None
    return places[-1] + 1 if reached.finished else places[0]


def _in_chapter(plan: StoredPlan, reached: Reached) -> Callable[[Item], bool]:
    """By the number that a chapter or a title carries, or else by counting the chapters."""
    if reached.unit not in _CHAPTERS:
        return lambda leaf: False
    numbers = {leaf.id: _number_in(leaf.chapter or leaf.title) for leaf in plan.leaves}
    if any(numbers.values()):
        return lambda leaf: numbers[leaf.id] == reached.number
    chapters = list(dict.fromkeys(leaf.chapter for leaf in plan.leaves if leaf.chapter))
    return lambda leaf: leaf.chapter in chapters and chapters.index(leaf.chapter) + 1 == reached.number


def _number_in(name: str) -> int | None:
    match = _CHAPTER_NUMBER.search(fold(name))
    return read_number(match[match.lastindex or 0]) if match else None


def _in_topic(plan: StoredPlan, words: str) -> Callable[[Item], bool]:
    """A chapter of that name, or else the leaves whose titles fit best."""
    chapters = _named(words, [leaf.chapter for leaf in plan.leaves if leaf.chapter])
    titles = _named(words, [leaf.title for leaf in plan.leaves])
    exact = {title for title in titles if fold(title) == fold(words)}
    if chapters and not exact:
        return lambda leaf: leaf.chapter == chapters[0]
    return lambda leaf: leaf.title in (exact or titles[:1])


def _named(words: str, names: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(names))
    if held := [name for name in distinct if fold(words) in fold(name)]:
        return held
    titled = [Task(id=0, title=name, created_at=datetime.min.replace(tzinfo=UTC)) for name in distinct]
    return [task.title for task in matches_among(words, titled)]
