"""Preferences, classes and exams among a message's requests."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from guanjia.agents.language.breaths import breath_spans
from guanjia.agents.language.campus.asking import read_class_question
from guanjia.agents.language.campus.beside import (
    Found,
    clauses_taken,
    is_an_excuse,
    only_tells_of_room,
    reasons_for,
    still_standing,
)
from guanjia.agents.language.campus.classes import read_class_change, read_classes
from guanjia.agents.language.campus.clauses import clause_spans
from guanjia.agents.language.campus.countdowns import read_countdown
from guanjia.agents.language.campus.exams import read_exam, read_exam_dates, read_exam_question
from guanjia.agents.language.campus.forgetting import read_forgetting, read_memory_question
from guanjia.agents.language.campus.gist import is_the_users_own, read_gist
from guanjia.agents.language.campus.gist_questions import read_gist_question
from guanjia.agents.language.campus.habits import (
    days_off,
    limit_beside,
    read_alias,
    read_fact,
    read_habit,
    read_reason,
    rules_out_that_day,
)
from guanjia.agents.language.campus.lexicon import core_of, has, says, words
from guanjia.agents.language.campus.people import is_only_of_another
from guanjia.agents.language.campus.requests import READS, Remember, Requests, SetTerm
from guanjia.agents.language.campus.slots import Slots, read_slots
from guanjia.agents.language.campus.terms import read_bell_times, read_calendar, read_length_and_start
from guanjia.agents.language.plans import find_plan
from guanjia.agents.language.plans.background import less_history
from guanjia.agents.language.requests import Remark, Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_MESSAGE = 2000
_LONGEST_CLAUSE = 120
_MOST_CLAUSES = 80
_MOST_IN_A_GIST = 3
_SUPPOSES = regex(r"如果|要是|假如|假设|万一|\b(?:if|suppose)\b")
_HAS_EVERY_WEEK = regex("我每[^要得]{2,12}有")
_WEEKLY_BY_NATURE = regex("有[组例周]会")
_THOSE_DAYS = regex("[这那][两三几]天都?")
_POLITE_ORDER = regex(
    r"^(?:你?(?:能不能|可不可以|可以|能)(?=帮我|把|给我)|(?:can|could|would) you )(.+?)[吗么?？ ]*$", re.I
)


Reader = Callable[[str, Scene], Requests | None]
# Each with the kind of word that a clause must have for it to be tried.
_QUESTIONS: tuple[tuple[str, Reader], ...] = (
    ("of_memory", lambda text, _: read_memory_question(text)),
    ("of_lessons", read_class_question),
    ("of_exams", read_exam_question),
)
_STATEMENTS: tuple[tuple[str, Reader], ...] = (
    ("of_the_calendar", read_calendar),
    ("of_a_change", read_class_change),
    ("of_forgetting", read_forgetting),
    ("of_periods", lambda text, scene: read_bell_times(read_slots(text, scene.now))),
)


def find(text: str, scene: Scene) -> list[Request | str] | None:
    return _find(less_history(text, scene.now), scene)


def _find(text: str, scene: Scene) -> list[Request | str] | None:
    folded = fold(text)
    if len(text) > _LONGEST_MESSAGE or not 0 < len(spans := clause_spans(folded)) <= _MOST_CLAUSES:
        return None
    if is_only_of_another(folded) or only_tells_of_room(folded):
        return [Remark(topic="left_alone", text=text)]
    if exam := _countdown(text, scene):
        return [exam]
    if exams := read_exam_dates(text, scene):
        return [*exams]
    spans, found = _read(text, spans, scene)
    clauses = [text[start:end] for start, end in spans]
    found = {index: each for index, each in found.items() if not _is_of_another(each, clauses[:index], clauses[index])}
    if not found:
        return None
    asks_for_plan = _asks_for_plan(text, scene)
    kept = still_standing(found, clauses, scene, asks_for_plan=asks_for_plan)
    parts = _parts(text, spans, kept if asks_for_plan else kept | reasons_for(kept, clauses, scene))
    return _plan_last(parts) if parts and asks_for_plan else parts


def _plan_last(parts: list[Request | str]) -> list[Request | str]:
    """A plan goes by a habit that is said amid its terms, and keeps the terms on both sides of it."""
    habits: list[Request | str] = [part for part in parts if isinstance(part, Remember | SetTerm)]
    rest = [part for part in parts if isinstance(part, str)]
    if len(habits) + len(rest) < len(parts):
        return parts
    return [*habits, ("\n" if any("\n" in part for part in rest) else "，").join(filter(None, rest))]


def find_personal(text: str, scene: Scene) -> list[Request | str] | None:
    """记一下，我说的… is for the memory, though 记一下 mostly opens a note."""
    folded = fold(text)
    is_personal = re.search("记|note that", folded) and has(folded, "personal") and not re.search("笔记|卡片", folded)
    return find(text, scene) if is_personal else None


def _countdown(text: str, scene: Scene) -> Requests | None:
    exam = read_countdown(_POLITE_ORDER.sub(r"\1", text), scene) if len(text) <= _LONGEST_CLAUSE else None
    return exam if exam and is_the_users_own(_POLITE_ORDER.sub(r"\1", text), scene) else None


def _asks_for_plan(text: str, scene: Scene) -> bool:
    """以后排计划注意 asks for none."""
    return find_plan(text, scene.now) is not None and not has(fold(text), "planning")


def _read(text: str, spans: list[Span], scene: Scene) -> tuple[list[Span], dict[int, Found]]:
    """Whole clauses by their patterns, then the phrases of those left, and then what is left by its key words."""
    folded = fold(text)
    is_supposed = bool(_SUPPOSES.search(folded))
    found = _read_all([text[start:end] for start, end in spans], scene, is_supposed=is_supposed)
    taken = clauses_taken(found)
    finer = [each for i, span in enumerate(spans) for each in ([span] if i in taken else breath_spans(folded, span))]
    if len(spans) < len(finer) <= _MOST_CLAUSES and "\t" not in text:  # a table's cells are no phrases
        spans, found = finer, _read_all([text[start:end] for start, end in finer], scene, is_supposed=is_supposed)
    if not is_supposed:
        _add_gists(found, text, spans, scene)
    return spans, found


def _add_gists(found: dict[int, Found], text: str, spans: list[Span], scene: Scene) -> None:
    """From as few clauses as will do."""
    is_told = has(fold(text), "remember", "planning")
    for size, index in product(range(1, _MOST_IN_A_GIST + 1), range(len(spans))):
        if index + size > len(spans) or not clauses_taken(found).isdisjoint(range(index, index + size)):
            continue
        said = text[spans[index][0] : spans[index + size - 1][1]]
        if len(said) > _LONGEST_CLAUSE or "\n" in said:
            continue
        if request := read_gist(said, scene, is_told=is_told) or (size < 3 and read_gist_question(said, scene)):
            found[index] = Found([request], size)


def _is_of_another(found: Found, earlier: list[str], clause: str) -> bool:
    """我室友太卷了，周末都不休息 goes on about the roommate."""
    if found.requests[0].kind in READS or not earlier or re.search(r"我|咱|\b(?:i|my|we|our)\b", fold(clause)):
        return False
    return words("someone", "hearsay").match(fold(earlier[-1]).strip()) is not None


def _read_all(clauses: list[str], scene: Scene, *, is_supposed: bool) -> dict[int, Found]:
    found: dict[int, Found] = {}
    index, is_told, last = 0, False, None
    while index < len(clauses):
        order = words("remember").match(fold(clauses[index]).lstrip())
        is_told = bool(order) or (is_told and _leads_on(clauses[:index], scene, has_stated=bool(found)))
        first = clauses[index].lstrip()[order.end() :].lstrip(" :：") if order else clauses[index]
        each = _question(clauses[index], scene) if len(clauses[index]) <= _LONGEST_CLAUSE else None
        if each is None and not is_supposed and first.strip() and not has(fold(clauses[index]).strip(), "keep_it"):
            each = _statement([first, *clauses[index + 1 :]], scene, last, is_told=is_told)
        if each:
            found[index] = each
        index, last = index + (each.clauses if each else 1), each.requests[-1] if each else None
    return found


def _leads_on(clauses: list[str], scene: Scene, *, has_stated: bool) -> bool:
    """A bare 记住 is about what follows it, unless it closes a statement or something dated: 周六去练车，帮我记着."""
    *earlier, order = map(fold, clauses)
    if core_of(words("remember").sub("", order)):
        return False
    closes = has_stated or any(find_times(clause, scene.now) for clause in earlier[-_MOST_IN_A_GIST:])
    return "一件事" in order or not closes


def _question(text: str, scene: Scene) -> Found | None:
    return _first(_QUESTIONS, text, scene)


def _first(readers: Sequence[tuple[str, Reader]], text: str, scene: Scene) -> Found | None:
    folded = fold(text)
    request = next((found for cue, read in readers if has(folded, cue) and (found := read(text, scene))), None)
    return Found([request]) if request else None


def _statement(clauses: list[str], scene: Scene, last: Requests | None, *, is_told: bool) -> Found | None:
    clauses = [_POLITE_ORDER.sub(r"\1", clauses[0]), *clauses[1:]]
    if len(clauses[0]) <= _LONGEST_CLAUSE and not has(
        fold(clauses[0]).strip(" ~").removeprefix("when i say"), "question"
    ):
        for reader in (_two_clauses, _one_clause, _classes):
            if found := reader(clauses, scene, is_told):
                return found
        if found := _habit(clauses, scene, last, is_told=is_told):
            return found
    fact = read_fact(("，" if not clauses[0].isascii() else ", ").join(clauses), scene) if is_told else None
    return Found([fact], len(clauses)) if fact and not (last and is_an_excuse(fold(clauses[0]))) else None


def _two_clauses(clauses: list[str], scene: Scene, is_told: bool) -> Found | None:
    """高数换教室了，在A203."""
    if len(clauses) < 2 or len(clauses[1]) > _LONGEST_CLAUSE or has(fold(clauses[1]), "question"):
        return None
    first, both = fold(clauses[0]), f"{clauses[0]} {clauses[1]}"
    request: Requests | None = None
    if re.search("[换改](?:教室|地方|时间|老师)了?$", first):
        request = read_class_change(f"{clauses[0]} {words('change').sub('', clauses[1])}", scene)
    elif re.search("(?:[变改换]了|不考了)$", first) and scene.profile.exams:
        request = read_exam(both, scene, is_told=False)
    elif re.search("[多少]学?一?点儿?$", first):
        request = read_habit(read_slots(both, scene.now), scene)
    elif re.search("学期.*周$", first):
        request = read_length_and_start(clauses[0], clauses[1], scene)
    elif re.search("^(?:以后)?我说|when i say|^by ", first):
        request = read_alias(both, scene, is_told=is_told)
    return Found([request], 2) if request else None


def _one_clause(clauses: list[str], scene: Scene, is_told: bool) -> Found | None:
    if exam_order := read_countdown(clauses[0], scene):
        return Found([exam_order])
    exam, alias = partial(read_exam, is_told=is_told), partial(read_alias, is_told=is_told)
    return _first([("of_exams", exam), *_STATEMENTS, ("of_aliases", alias)], clauses[0], scene)


def _classes(clauses: list[str], scene: Scene, is_told: bool) -> Found | None:
    if not has(fold(" ".join(clauses)), "of_classes"):
        return None
    classes, taken = read_classes(clauses, scene)
    return Found([*classes], taken) if classes else None


def _habit(clauses: list[str], scene: Scene, last: Requests | None, *, is_told: bool) -> Found | None:
    if not has(fold(clauses[0]), "of_habits"):
        return None
    slots = read_slots(clauses[0], scene.now)
    is_told |= len(clauses) == 2 and _is_only_an_order(clauses[1]) and bool(_HAS_EVERY_WEEK.match(fold(clauses[0])))
    is_a_routine = is_told and slots.every and slots.weekdays and re.search("我|^i ", fold(clauses[0]))
    is_once = has(slots.left, "one_off") and not _WEEKLY_BY_NATURE.search(slots.left)
    slots.every |= is_told and not slots.start_time and not is_once
    slots.every |= "也" in slots.said and _follows_a_day_off(scene)
    is_firm = slots.every or slots.daily
    follows = read_slots(_less_those_days(clauses[1], slots), scene.now) if len(clauses) > 1 else None
    if follows and slots.weekdays and not slots.when and rules_out_that_day(follows):
        return Found([days_off(slots.weekdays)], 2)
    if follows and says(follows.core, "consequence") and not (follows.weekdays or follows.when):
        slots.every |= bool(slots.part and not scene.plans and re.search("排|课", f"{follows.core}{slots.core[-1:]}"))
        request = read_reason(slots, scene) or read_habit(slots, scene)
        return Found([request], 2, is_firm) if request else None
    request = read_habit(slots, scene) or (read_reason(slots, scene) if is_a_routine else None)
    if request is None and isinstance(last, Remember) and last.preferences[0].kind == "limit":
        request = limit_beside(slots)
    return Found([request], 1, is_firm or not isinstance(request, Remember)) if request else None


def _is_only_an_order(clause: str) -> bool:
    return has(fold(clause), "remember") and not core_of(words("remember").sub("", fold(clause)))


def _less_those_days(clause: str, earlier: Slots) -> str:
    """After 每周一和周三值班, 这两天 means those weekdays, not today and tomorrow."""
    return _THOSE_DAYS.sub("那天", clause) if earlier.every and len(earlier.weekdays) > 1 else clause


def _follows_a_day_off(scene: Scene) -> bool:
    last = scene.last_request
    return isinstance(last, Remember) and last.preferences[0].kind == "day_off"


def _parts(text: str, spans: list[tuple[int, int]], found: dict[int, Found]) -> list[Request | str] | None:
    parts: list[Request | str] = []
    position = 0
    for index, each in sorted(found.items()):
        parts += [text[position : spans[index][0]].strip(" ,，;；。\n"), *each.requests]
        position = spans[index + each.clauses - 1][1]
    return [*parts, text[position:].strip(" ,，;；。.!！\n")] if found else None
