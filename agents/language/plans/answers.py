"""Merging the answer to a question that drafting asked."""

import re
from datetime import datetime

from guanjia.agents.language.numerals import read_number
from guanjia.agents.language.plans.clauses import Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.lexicon import blank_all, cue, has
from guanjia.agents.language.plans.lists import inline_items
from guanjia.agents.language.plans.reading import parse
from guanjia.agents.language.plans.requests import (
    CONTENT_SLOT,
    DAYS_OFF_SLOT,
    EFFORT_SLOT,
    EXAM_SLOT,
    LENGTH_SLOT,
    START_SLOT,
    UNREAD_SLOT,
    MakePlan,
    PlanWishes,
    Quantity,
)
from guanjia.agents.language.plans.wishes import is_only_wishes, read_wishes
from guanjia.agents.language.times import find_durations
from guanjia.core.text import fold

_LONGEST_NAME = 40
_NOT_AN_ANSWER = ("task_command", "question", "advice", "yes_no", "existing", "past", "small_talk", "errand_first")


def answer_plan(request: MakePlan, slot: str, text: str, now: datetime) -> MakePlan | None:
    """`request` with the answer merged in, or None if `text` does not answer the question."""
    if slot == CONTENT_SLOT:
        return _with_content(request, text, now)
    if slot == EFFORT_SLOT:
        return _with_effort(request, text)
    if slot == UNREAD_SLOT:
        return _reworded(request, text, now)
    if slot == EXAM_SLOT and (day := _exam_day(text, now)):
        return request.model_copy(update={"wishes": request.wishes.then(PlanWishes(exam=day))})
    wishes = _bare_answer(slot, text, now) or read_wishes(text, now)[0]
    if not wishes:
        return None
    earlier = request.wishes.model_copy(update={"shift_days": 0} if wishes.start else {})
    merged = earlier.then(wishes)
    if wishes.deadline and slot != LENGTH_SLOT:
        merged.days, merged.exam = earlier.days, None  # only the date that had passed is replaced
    return request.model_copy(update={"wishes": merged})


def _reworded(request: MakePlan, text: str, now: datetime) -> MakePlan | None:
    """The first of the unread phrases is said again in other words, or let go."""
    wishes = read_wishes(text, now, loosely=True)[0]
    if not (wishes or has(fold(text), "let_go")):
        return None
    earlier = request.wishes.model_copy(update={"unread": request.wishes.unread[1:]})
    return request.model_copy(update={"wishes": earlier.then(wishes)})


def _with_effort(request: MakePlan, text: str) -> MakePlan | None:
    minutes = [each.minutes for each in find_durations(text) if each.minutes]
    if len(minutes) != 1 or has(fold(text), "past", "task_command", "daily", "money"):
        return None
    return request.model_copy(update={"effort_minutes": minutes[0]})


def _exam_day(text: str, now: datetime) -> str | None:
    """1月8号, or 下周五考."""
    said = _bare_answer(EXAM_SLOT, blank_all(text, cue("exam"), " "), now)
    return said.deadline if said else None


def _bare_answer(slot: str, text: str, now: datetime) -> PlanWishes | None:
    """A number or a day by itself takes its meaning from the question."""
    clauses = split_clauses(text)
    if len(clauses) != 1:
        return None
    clause = clauses[0]
    if slot == LENGTH_SLOT and (days := read_number(clause.text.rstrip("吧~"))) is not None:
        return PlanWishes(days=days)
    groups = find_day_groups(clause.text, now)
    if (
        len(groups) != 1
        or (groups[0].is_range and slot != DAYS_OFF_SLOT)
        or has(clause.text, "start_after", "start_before", "off")
    ):
        return None
    clause.claim(groups[0].span)
    if slot == DAYS_OFF_SLOT:
        return PlanWishes(weekdays_off=list(groups[0].weekdays)) if is_only_wishes(clause) else None
    phrase = clause.typed[slice(*groups[0].span)]
    if not is_only_wishes(clause):
        return None
    return PlanWishes(start=phrase) if slot == START_SLOT else PlanWishes(deadline=phrase)


def _with_content(request: MakePlan, text: str, now: datetime) -> MakePlan | None:
    if request.lacks_outline and (chapters := read_number(text.strip("吧。 "))):
        return request.model_copy(update={"quantity": Quantity(last=chapters, unit="章")})
    if not (parsed := parse(text, now)):
        return None
    answer, clauses, others = parsed
    if not answer.outline and has(fold(text), "no_outline"):
        said = {"quantity": answer.quantity, "wishes": request.wishes.then(answer.wishes)}
        return request.model_copy(update=said | {"lacks_outline": True})
    if not answer.outline and (others or any(map(_is_no_answer, clauses))):
        return None
    if not (answer.outline or answer.quantity or answer.wishes) and len(inline_items(text)) > 2:
        answer = MakePlan(outline=text.strip())
    if not (answer.outline or answer.quantity or answer.wishes or 0 < len(answer.goal) <= _LONGEST_NAME):
        return None
    has_material = bool(answer.outline or answer.quantity)
    goal = request.goal or answer.goal if has_material else answer.goal or request.goal
    return MakePlan(
        goal=goal, outline=answer.outline, quantity=answer.quantity, wishes=request.wishes.then(answer.wishes)
    )


def _is_no_answer(clause: Clause) -> bool:
    words = blank_all(clause.rest, cue("term"), "x")
    only_reply = has(words, "reply") and not re.search(r"\w", blank_all(words, cue("reply", "wish_filler")))
    return has(words, *_NOT_AN_ANSWER) or (only_reply and fold(clause.typed).startswith(("不", "算", "取", "先", "n")))
