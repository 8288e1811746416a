"""One big task with its effort and its deadline: 论文要写10小时，下周五交."""

import re
from datetime import datetime

from guanjia.agents.language.plans.clauses import MOST_CLAUSES, OPAQUE, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, closing, cue, has, opening
from guanjia.agents.language.plans.pace import read_daily
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.requests import MakePlan
from guanjia.agents.language.plans.week import read_weekday_times
from guanjia.agents.language.plans.wishes import gathered, is_only_wishes, read_clause, wish_clauses
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_HOURS = regex("小时|钟头|[0-9] ?(?:h|分钟|min)|hour")
_ONE_SITTING = 240  # up to this much stays one task, unless it is asked to be split
_LONGEST_MESSAGE = 300
_PIECE = regex(f"[^{BLANK}:]+")
_BREATH = regex(r"(?<=[^\x00-\x7f]) ")
_VERB = regex("[要得需还]再?([写做改画看读背刷练])(?=[个 ]?[0-9一二两三四五六七八九十])")
_NEVER = ("task_command", "daydream", "money", "feasible", "question", "big_task_block")


def find_big_task(text: str, now: datetime) -> tuple[MakePlan, list[Span]] | None:
    """The request, and the span of a clause before or after it that is other business: 明天交作业，论文要写…"""
    if len(text) > _LONGEST_MESSAGE or text.strip().count("\n") > 2 or not _HOURS.search(fold(text)):
        return None
    if request := _read_whole(text, now):
        return request, []
    clauses = split_clauses(text)
    for other in (clauses[0], clauses[-1]) if len(clauses) > 2 else ():
        rest = text[: other.span[0]] + text[other.span[1] :]
        if _is_other_business(other, now) and (request := _read_whole(rest, now)):
            return request, [other.span]
    return None


def _is_other_business(clause: Clause, now: datetime) -> bool:
    is_a_request = has(clause.text, "money") or bool(find_day_groups(clause.text, now))
    return is_a_request and not has(clause.text, "daydream", "feasible", "yes_no", "someone_else", "off")


def _read_whole(text: str, now: datetime) -> MakePlan | None:
    request = read_big_task(text, now)
    return request if request and _wants_sittings(request, fold(text), now) else None


def read_big_task(text: str, now: datetime) -> MakePlan | None:
    """None unless all of the text is about one task, of hours that are still to come."""
    folded = fold(text)
    if _is_no_request(folded) or len(split_clauses(text)) > MOST_CLAUSES:
        return None
    clauses = wish_clauses(text, now)
    efforts = [minutes for clause in clauses if (minutes := read_terms(clause, now))]
    wishes, names = gathered(clauses), [name for clause in clauses if (name := _name(clause))]
    if has(folded, "split", "arrange") and not any(has(fold(name), "errand") for name in names[1:]):
        names = names[:1]  # the rest are remarks: 头大, 一次做不完
    if len(efforts) != 1 or len(names) != 1 or any(clause.dated and not clause.wishes for clause in clauses):
        return None
    return MakePlan(goal=_with_verb(names[0], folded), effort_minutes=efforts[0], wishes=wishes)


def _is_no_request(folded: str) -> bool:
    words = blank_all(folded, cue("term", "polite_question", "assigned_by", "vague_count"), OPAQUE)
    is_asked = has(words, "ask", "split")
    if has(words, *_NEVER, "past", "someone_else") or (has(words, "advice", "yes_no") and not is_asked):
        return True
    amount = find_amount(folded)
    return amount is not None and amount[0].count > 1 and has(words, "daily", "plan", "arrange")


def _wants_sittings(request: MakePlan, folded: str, now: datetime) -> bool:
    wishes, minutes = request.wishes, request.effort_minutes or 0
    if has(folded, "not_at_once"):
        return True
    if has(folded, "split", "arrange", "plan"):
        is_one_day = not (wishes.deadline or wishes.days or wishes.calendar_days or wishes.daily_minutes)
        return not is_one_day or (minutes > _ONE_SITTING or has(folded, "split"))
    if wishes.daily_minutes or (wishes.days or 0) > 1:
        return minutes > (wishes.daily_minutes or 0)
    ends = [mention.end for mention in find_times(wishes.deadline or wishes.exam or "", now, certain=True)]
    is_due_today = bool(ends) and ends[0] == now.date() and has(fold(wishes.deadline or ""), "today")
    return minutes > _ONE_SITTING and bool(ends or wishes.calendar_days) and not is_due_today


def read_terms(clause: Clause, now: datetime) -> int | None:
    """Claims the clause's wishes, its due day and its effort, and gives the effort."""
    if refusal := cue("not_at_once").search(clause.rest):
        clause.claim(refusal.span())  # its 一天 is no length
    if has(clause.rest, "daily") or any(group.weekly for group in find_day_groups(clause.rest, now)):
        read_weekday_times(clause, now)
    read_daily(clause)
    effort = _claim_effort(clause)
    _claim_due_day(clause, now)
    read_clause(clause, now, in_request=True)
    return effort


def _claim_effort(clause: Clause) -> int | None:
    for duration in (each for each in find_durations(clause.rest) if each.minutes):
        start, end = duration.span
        if re.match("[之以]?[前后内]| (?:before|ago|from|later)", clause.rest[end:]):
            continue
        clause.claim(
            (start - closing(clause.rest[:start], "effort_before"), end + opening(clause.rest[end:], "effort_after"))
        )
        return duration.minutes
    return None


def _claim_due_day(clause: Clause, now: datetime) -> None:
    for group in find_day_groups(clause.rest, now):
        start, end = group.span
        before, after = closing(clause.rest[:start], "due_before"), opening(clause.rest[end:], "due_after")
        is_done_by = not group.weekly and re.search("[把将].+完", clause.rest[end:])
        if (
            (before or after or group.deadline or is_done_by)
            and not group.is_range
            and not has(_BREATH.split(clause.rest[end:])[0], "off")
        ):
            clause.claim((start - before, end + after), deadline=clause.typed[start:end])


def _name(clause: Clause) -> str:
    if clause.wishes and is_only_wishes(clause):
        return ""
    text = blank_all(blank_all(clause.rest, cue("term"), OPAQUE), cue("task_filler"))
    spans = [span for piece in _PIECE.finditer(text) if (span := _trimmed(text, *piece.span()))]
    name = (" " if clause.text.isascii() else "").join(clause.typed[start:end] for start, end in spans)
    return name * (len(name) > 1)


def _with_verb(name: str, folded: str) -> str:
    """论文要写10小时 is 写论文."""
    verb = _VERB.search(folded)
    return verb[1] + name if verb and verb[1] not in fold(name) else name


def _trimmed(text: str, start: int, end: int) -> Span | None:
    while start < end and (length := opening(text[start:end], "task_opening") or int(text[start] in " ,~")):
        start += length
    while start < end and (length := closing(text[start:end], "task_closing") or int(text[end - 1] in " ,~")):
        end -= length
    return (start, end) if start < end else None
