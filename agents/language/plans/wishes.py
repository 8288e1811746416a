"""Reading wishes from a request, or from the answer to a waiting plan."""

import re
from datetime import datetime
from functools import reduce
from itertools import pairwise, takewhile

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.breaths import breath_spans
from guanjia.agents.language.plans.background import gives_a_reason
from guanjia.agents.language.plans.clauses import MOST_CLAUSES, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.days import read_days
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, cue, either, has, opening
from guanjia.agents.language.plans.margins import read_margin, read_unknown_end, read_unknown_exam
from guanjia.agents.language.plans.pace import (
    read_changes,
    read_daily,
    read_daily_hours,
    read_length,
    read_named_length,
    read_rhythm,
    read_topic_time,
    read_topics_a_day,
    read_total_time,
)
from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.plans.week import read_days_a_week, read_weekday_times
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_WORD = regex(r"[^\W_]|\x01")
_HALVES = (
    (regex("[多少]学一?[点些会]儿?$"), regex(".{1,8}(?:小时|钟头|分钟)")),
    (regex(f"{either('day_on')}.天$|days? on$"), regex(rf"{either('day_off')}.天|\w+ (?:days? )?off")),
)
_OBLIGED = regex(r"(?:因为)?(?:我们?|\w{1,3}里)?(?:得|要(?!不|是))")
_LONGEST_JOINED = 120


def read_wishes(text: str, now: datetime, *, loosely: bool = False) -> tuple[PlanWishes, list[Span]]:
    """The changes asked of a waiting plan, and the spans that they explain. Consent and refusal are left over.

    `loosely` is for a plan that was just shown: reasons and remarks around a plain wish are then part of it.
    """
    clauses = list(takewhile(lambda clause: not _opens_a_task(clause), wish_clauses(_answers_apart(text), now)))
    for clause in clauses:
        read_clause(clause, now, in_request=False)
        read_total_time(clause)
        if loosely and not is_only_wishes(clause) and _is_plainly_a_wish(clause):
            _claim_remarks(clause)
        elif not is_only_wishes(clause):
            clause.forget()
    if loosely and clauses and not gathered(clauses).start:
        _read_bare_start(clauses, now)
    wishes = gathered(clauses)
    for clause in clauses[1:] if loosely and wishes.away + wishes.weekdays_off else ():
        if not clause.explained and has(clause.text, "excuse") and not _may_be_a_request(clause, now):
            _claim_remarks(clause)
    for earlier, clause in pairwise(clauses) if loosely else ():
        if not clause.explained and _fills_those_days(clause, earlier.wishes, now):
            clause.claim((0, len(clause.rest)))
    for clause in clauses if loosely and wishes else ():
        if not clause.explained and _says_why(clause, wishes, now):
            clause.claim((0, len(clause.rest)))
    return wishes, [span for clause in clauses if wishes and (span := _explained(clause))]


def _answers_apart(text: str) -> str:
    """In 得嘞 周五开始 整起, the spaces around a yes are pauses."""
    characters = list(text)
    breaths = breath_spans(fold(text), (0, len(text)))[:MOST_CLAUSES]
    for start, end in breaths if len(breaths) > 1 else ():
        if (answer := read_answer(text[start:end], "plan")).verdict == "yes" and not answer.rest:
            for edge in (edge for edge in (start - 1, end) if text[edge : edge + 1] == " "):
                characters[edge] = ","
    return "".join(characters)


def _read_bare_start(clauses: list[Clause], now: datetime) -> None:
    """还是下周一吧, or the end of 周四太早了，周五吧."""
    *earlier, last = clauses
    groups = find_day_groups(last.text, now) if last.text.endswith(("吧", "呢")) and not last.explained else []
    if len(groups) != 1 or groups[0].weekly or groups[0].is_range or groups[0].deadline or not groups[0].names_a_day:
        return
    last.claim(groups[0].span, start=last.typed[slice(*groups[0].span)])
    leads_up = all(has(clause.text, "negator", "complaint") and not has(clause.text, "errand") for clause in earlier)
    if not (leads_up and is_only_wishes(last)) or has(last.rest, "reply"):  # 明天再说吧
        last.forget()


def _fills_those_days(clause: Clause, just_said: PlanWishes, now: datetime) -> bool:
    """After 周末空出来, an undated 得写论文 says what for."""
    is_obliged = (just_said.away or just_said.weekdays_off) and _OBLIGED.match(clause.text)
    is_apart = has(clause.text, "task_command", "money", "study", "finish", "plan", "arrange", "plan_talk", "orders")
    return bool(is_obliged) and not (is_apart or find_day_groups(clause.text, now) or find_durations(clause.text))


def _says_why(clause: Clause, wishes: PlanWishes, now: datetime) -> bool:
    """It is about a day that the wishes rule in or out, or about what comes first, before a later start."""
    if wishes.start and has(clause.text, "lately") and not has(clause.text, "errand", "task_command", "money"):
        return True
    if (
        wishes.start
        and has(clause.text, "taken_up", "occupied")
        and not has(clause.text, "errand", "task_command", "besides")
    ):
        days, starts = find_times(clause.typed, now), find_times(wishes.start, now, certain=True)
        if days and starts and not days[-1].time and days[-1].end < starts[0].start:
            return True
    weekdays = [*wishes.weekdays_off, *([5, 6] if {5, 6} & {*wishes.weekdays_on} else [])]
    return gives_a_reason(clause.typed, now, days=wishes.away, weekdays=weekdays)


def _is_plainly_a_wish(clause: Clause) -> bool:
    """Its cue could hardly be about anything but the plan, unlike that of 明天开始跑步."""
    wishes = clause.wishes
    if has(clause.rest, "errand", "task_command", "money", "past", "question", "daydream", "someone_else"):
        return False
    is_off = (wishes.away or wishes.weekdays_off) and has(clause.text, "off", "off_before", "afterthought")
    is_resized = (wishes.days or wishes.calendar_days or wishes.daily_minutes) and has(clause.text, "resize")
    is_started = wishes.start and has(clause.text, "afterthought", "start_date")
    # In 周一盘库 周一别排, the first 周一 only gives the reason.
    other_days = [span for span in clause.dated if not (is_off and _is_said_again(clause, span))]
    return bool(is_off or is_resized or is_started or wishes.workdays_only) and not other_days


def _is_said_again(clause: Clause, span: Span) -> bool:
    day = clause.text[slice(*span)]
    return clause.text.count(day) > clause.rest.count(day)


def _may_be_a_request(clause: Clause, now: datetime) -> bool:
    return has(clause.text, "errand", "task_command", "money") or bool(find_day_groups(clause.text, now))


def _claim_remarks(clause: Clause) -> None:
    """All but an opening word of consent."""
    consent = 0 if has(clause.text, "afterthought") else opening(clause.rest, "reply")
    clause.claim((consent, len(clause.rest)))


def _opens_a_task(clause: Clause) -> bool:
    """The dates that follow 添加任务：… are that task's. 记得 may as well lead up to a wish."""
    return has(clause.text.replace("记得", ""), "task_command")


def wish_clauses(text: str, now: datetime) -> list[Clause]:
    """Clauses, with each reason joined to the days that it is about."""
    clauses: list[Clause] = []
    for clause in split_clauses(text)[:MOST_CLAUSES]:
        separator = _tie(clauses[-1], clause, now) if clauses else None
        clauses.append(clauses.pop().joined(clause, separator) if separator else clause)
    return clauses


def _tie(first: Clause, second: Clause, now: datetime) -> str | None:
    """What joins 周二，周四不学 or 14号我要外出，不能学习 into one clause. None if they are two."""
    if _is_finished_by(first, second):
        return ","
    if len(first.text) + len(second.text) > _LONGEST_JOINED or not has(
        second.text, "off", "routine", "event", "because"
    ):
        return None
    days = [] if has(second.text, "other_days") else find_day_groups(first.text, now)
    if not days or has(first.text, "task_command") or (days[-1].deadline and days[-1].span[1] == len(first.text)):
        return None
    later_days = [] if second.text.startswith(("那", "这天", "当天")) else find_day_groups(second.text, now)
    if later_days:
        return "、" if days[-1].span[1] == len(first.text) and _is_bare(first, days[0].span[0]) else None
    about_days = not has(first.text, "start_after", "finish", "plan") or has(first.text[days[-1].span[1] :], "off")
    is_refusal = _is_reply(second.text) and not has(first.text, "off", "routine", "event")
    return "," if about_days and not is_refusal and not has(blank_all(second.text, cue("off")), "plan") else None


def _is_finished_by(first: Clause, second: Clause) -> bool:
    """周末可以多学点，四小时 and 学三天，休一天."""
    return any(opens.search(first.text) and closes.match(second.text) for opens, closes in _HALVES)


def _is_bare(clause: Clause, days_start: int) -> bool:
    return not _WORD.search(blank_all(clause.text[:days_start], cue("reply", "wish_filler"))) and not has(
        clause.text, "start_before", "move_before", "deadline_before"
    )


def _is_reply(text: str) -> bool:
    return has(text, "reply") and not _WORD.search(blank_all(text, cue("reply", "wish_filler")))


def read_clause(clause: Clause, now: datetime, *, in_request: bool) -> None:
    read_weekday_times(clause, now)
    read_days_a_week(clause)
    read_margin(clause, in_request=in_request)
    read_rhythm(clause)
    read_daily(clause)
    read_topic_time(clause)
    read_topics_a_day(clause)
    read_daily_hours(clause, now)
    read_changes(clause)
    read_named_length(clause)
    read_days(clause, now, in_request=in_request)
    read_unknown_exam(clause)
    read_unknown_end(clause)
    read_length(clause)


def is_only_wishes(clause: Clause) -> bool:
    """明天开始 is a wish, but 明天开始跑步 is a task, 学了三天 a report, and 四天太少 a complaint."""
    if _opens_a_task(clause) or has(clause.rest, "past") or has(clause.text, "money"):
        return False
    if _asks_a_fact(clause):
        return False
    left = blank_all(clause.rest, cue("reply", "wish_filler", "complaint"))
    if has(clause.rest, "complaint") and len(list(re.finditer(f"{BLANK}+", clause.rest))) < 2:
        return _complains_first(clause) and not _WORD.search(left)
    return not _WORD.search(left)


def _asks_a_fact(clause: Clause) -> bool:
    """明天有课吗 asks what is on; 明天不学行吗 asks for a change."""
    is_question = has(clause.text, "question", "yes_no") and not clause.text.isascii()
    return is_question and has(clause.text, "routine", "event") and not has(clause.text, "off")


def _complains_first(clause: Clause) -> bool:
    return clause.explained is not None and not has(clause.rest[clause.explained[1] :], "complaint")


def gathered(clauses: list[Clause]) -> PlanWishes:
    """All the clauses' wishes. The last word on each holds."""
    return reduce(_together, (clause.wishes for clause in clauses if clause.wishes), PlanWishes())


def _together(first: PlanWishes, second: PlanWishes) -> PlanWishes:
    merged = first.then(second)
    merged.deadline = merged.deadline or first.deadline
    if second.days is None and second.calendar_days is None:
        merged.days, merged.calendar_days = first.days, first.calendar_days
    merged.daily_quantity = merged.daily_quantity or first.daily_quantity
    return merged


def _explained(clause: Clause) -> Span | None:
    """A clause with a wish, up to the words of consent on either side; or a complaint that led to one."""
    if not clause.explained:
        is_reason = has(clause.text, "complaint") and not has(clause.text, "task_command", "errand")
        return clause.span if is_reason and not has(blank_all(clause.text, cue("complaint")), "reply") else None
    start, end = clause.explained
    start = 0 if opening(clause.text, "afterthought") else start  # the 对 of 哦对 and 不对 is no verdict
    replies = [match.span() for match in cue("reply").finditer(blank_all(clause.rest, cue("asks_for_change")))]
    left = max((reply_end for _, reply_end in replies if reply_end <= start), default=0)
    right = min((reply_start for reply_start, _ in replies if reply_start >= end), default=len(clause.text))
    return clause.offset + left, clause.offset + right
