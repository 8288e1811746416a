"""Reading a request for a plan, and the answers to questions about it."""

import re
from datetime import datetime

from guanjia.agents.language.plans.asking import Candidate, asks_for_plan
from guanjia.agents.language.plans.clauses import MOST_CLAUSES, OPAQUE, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.goal import goal_pieces
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, cue, has
from guanjia.agents.language.plans.pace import read_daily
from guanjia.agents.language.plans.parts import read_exception, read_kept, read_left_out, read_progress
from guanjia.agents.language.plans.pasted import outline_span, without
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.requests import MakePlan, Quantity
from guanjia.agents.language.plans.wishes import gathered, is_only_wishes, read_clause, wish_clauses
from guanjia.agents.language.times.types import Span
from guanjia.core.text import fold

_COUNTS_DAYS = re.compile("[天周日]|星期|礼拜|个月|day|week|month")
_NAMES_DAYS = re.compile("[两三几那]天|[0-9]号|期间|假期")
_HAS_FIGURES = re.compile("(?<![0-9a-z])(?!408)[0-9]")
_ON_TOPIC = ("plan", "arrange", "study", "finish", "exam")


def read_plan(text: str, now: datetime) -> MakePlan | None:
    """The plan that the message asks for, or None if it asks for none."""
    found = find_plan(text, now)
    return found[0] if found else None


def find_plan(text: str, now: datetime) -> tuple[MakePlan, list[Span]] | None:
    """As `read_plan`, with the spans of the clauses that are no part of it: 晚饭18元 in 晚饭18元，再排个计划."""
    folded = fold(text)
    if not (has(folded, "plan", "arrange") or (has(folded, "study", "finish") and _COUNTS_DAYS.search(folded))):
        return None
    if not (parsed := parse(text, now)):
        return None
    request, clauses, others = parsed
    message = _unexplained(clauses)
    if any(asks_for_plan(Candidate(clause, request, message)) for clause in clauses):
        return request, [clause.span for clause in others]
    return None


def parse(text: str, now: datetime) -> tuple[MakePlan, list[Clause], list[Clause]] | None:
    """The text read as if it were a request: the request, every clause, and the clauses about something else."""
    outline = outline_span(text, now)
    talk = without(text, outline)
    if len(split_clauses(talk)) > MOST_CLAUSES:
        return None
    clauses = wish_clauses(talk, now)
    about_parts = _read_parts(clauses, now, has_outline=bool(outline))
    amounts = [amount for clause in clauses if clause not in about_parts and (amount := _read(clause, now))]
    others = [clause for clause in clauses if _is_other_business(clause)]
    ours = [clause for clause in clauses if clause not in others]
    request = MakePlan(
        goal=_goal(ours),
        outline=text[slice(*outline)] if outline else "",
        quantity=max(amounts, key=lambda amount: amount.count > 1, default=None),
        wishes=gathered(ours),
    )
    return request, clauses, others


def _read_parts(clauses: list[Clause], now: datetime, *, has_outline: bool) -> list[Clause]:
    """The clauses that only narrow the content. With no outline, 只学极限 names the goal instead."""
    for clause in clauses[:1] if len(clauses) > 1 else []:
        read_progress(clause)  # anything else that opens the message may be its subject: 高数学过了，排个复习计划
    for clause in (clause for clause in clauses[1:] if not find_day_groups(clause.text, now)):
        _ = read_progress(clause) or read_left_out(clause) or (has_outline and read_kept(clause))
    narrowing = [clause for clause in clauses if clause.explained]
    for clause in narrowing:
        clause.claim((0, len(clause.rest)))
    return narrowing


def _read(clause: Clause, now: datetime) -> Quantity | None:
    """Claim the clause's wishes and its quantity. 周五前交报告 beside a request states neither."""
    read_exception(clause, now)
    read_daily(clause)
    amount = find_amount(clause.rest)
    if amount:
        clause.claim(amount[1])
    read_clause(clause, now, in_request=True)
    _keep_unread_absence(clause)
    is_errand = has(clause.rest, "errand", "task_command", "money")
    if _is_on_topic(clause) or is_only_wishes(clause) or not (is_errand or (clause.dated and not amount)):
        return amount[0] if amount else None
    clause.forget()
    return None


def _keep_unread_absence(clause: Clause) -> None:
    """Days off that could not be read stay a wish, so that drafting asks about them instead of using them."""
    off = cue("off").search(clause.rest)
    if not off or clause.explained or has(clause.rest, "plan", "past"):
        return
    if _NAMES_DAYS.search(clause.rest, 0, off.start()):
        clause.claim((0, len(clause.rest)), away=[clause.typed[: off.start()]])


def _is_on_topic(clause: Clause) -> bool:
    return has(blank_all(clause.rest, cue("term"), OPAQUE), *_ON_TOPIC)


def _is_other_business(clause: Clause) -> bool:
    if clause.explained and not (clause.dated and not clause.wishes):
        return False
    if has(clause.text, "plan", "arrange"):
        return False
    has_figures = _HAS_FIGURES.search(clause.text) is not None
    return bool(clause.dated) or has_figures or has(clause.text, "task_command", "money")


def _goal(clauses: list[Clause]) -> str:
    """What the asking clauses name comes first. Remarks elsewhere count only if those name nothing."""
    asked = [piece for clause in clauses if _is_asking(clause) for piece in goal_pieces(clause)]
    is_named = any(len(piece) > 1 for piece in asked)
    asides = [clause for clause in clauses if not _is_asking(clause) and not (is_named and has(clause.rest, "remark"))]
    pieces = dict.fromkeys([*asked, *(piece for clause in asides for piece in goal_pieces(clause))])
    return "，".join(sorted(pieces, key=lambda piece: len(piece) == 1))


def _is_asking(clause: Clause) -> bool:
    return not has(clause.rest, "past") and (BLANK in clause.rest or _is_on_topic(clause))


def _unexplained(clauses: list[Clause]) -> str:
    """The message's own offsets, with only the clauses' unexplained words."""
    message = ""
    for clause in clauses:
        message += "\n" * (clause.offset - len(message)) + clause.rest
    return message
