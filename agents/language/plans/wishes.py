"""Reading wishes from a request, or from the answer to a waiting plan."""

import re
from datetime import datetime
from functools import reduce
from itertools import takewhile

from guanjia.agents.language.plans.clauses import MOST_CLAUSES, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.days import read_days
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, cue, has
from guanjia.agents.language.plans.pace import read_changes, read_daily, read_length, read_named_length, read_rhythm
from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.times.types import Span

_WORD = re.compile(r"[^\W_]|\x01")
_LONGEST_JOINED = 120


def read_wishes(text: str, now: datetime) -> tuple[PlanWishes, list[Span]]:
    """The changes asked of a waiting plan, and the spans that they explain. Consent and refusal are left over."""
    clauses = list(takewhile(lambda clause: not _opens_a_task(clause), wish_clauses(text, now)))
    for clause in clauses:
        read_clause(clause, now, in_request=False)
        if not is_only_wishes(clause):
            clause.forget()
    wishes = gathered(clauses)
    return wishes, [span for clause in clauses if wishes and (span := _explained(clause))]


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
    if len(first.text) + len(second.text) > _LONGEST_JOINED or not has(
        second.text, "off", "routine", "event", "because"
    ):
        return None
    days = find_day_groups(first.text, now)
    if not days or has(first.text, "task_command"):
        return None
    later_days = [] if second.text.startswith(("那", "这天", "当天")) else find_day_groups(second.text, now)
    if later_days:
        return "、" if days[-1].span[1] == len(first.text) and _is_bare(first, days[0].span[0]) else None
    about_days = not has(first.text, "start_after", "finish", "plan") or has(first.text[days[-1].span[1] :], "off")
    is_refusal = _is_reply(second.text) and not has(first.text, "off", "routine", "event")
    return "," if about_days and not is_refusal and not has(blank_all(second.text, cue("off")), "plan") else None


def _is_bare(clause: Clause, days_start: int) -> bool:
    return not _WORD.search(blank_all(clause.text[:days_start], cue("reply", "wish_filler"))) and not has(
        clause.text, "start_before", "move_before", "deadline_before"
    )


def _is_reply(text: str) -> bool:
    return has(text, "reply") and not _WORD.search(blank_all(text, cue("reply", "wish_filler")))


def read_clause(clause: Clause, now: datetime, *, in_request: bool) -> None:
    read_rhythm(clause)
    read_daily(clause)
    read_changes(clause)
    read_named_length(clause)
    read_days(clause, now, in_request=in_request)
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
    replies = [match.span() for match in cue("reply").finditer(blank_all(clause.rest, cue("asks_for_change")))]
    left = max((reply_end for _, reply_end in replies if reply_end <= start), default=0)
    right = min((reply_start for reply_start, _ in replies if reply_start >= end), default=len(clause.text))
    return clause.offset + left, clause.offset + right
