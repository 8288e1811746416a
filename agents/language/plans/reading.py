"""Reading a request for a plan, and the answers to questions about it."""

from datetime import datetime
from functools import reduce

from guanjia.agents.language.plans.asking import Candidate, asks_for_plan
from guanjia.agents.language.plans.background import history_spans, preamble_spans
from guanjia.agents.language.plans.big_tasks import find_big_task
from guanjia.agents.language.plans.clauses import MOST_CLAUSES, OPAQUE, Clause, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.goal import goal_pieces
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, cue, has
from guanjia.agents.language.plans.pace import read_daily
from guanjia.agents.language.plans.parts import read_exception, read_kept, read_left_out, read_progress
from guanjia.agents.language.plans.pasted import outline_span, without
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.requests import MakePlan, PlanWishes, Quantity
from guanjia.agents.language.plans.strays import read_strays
from guanjia.agents.language.plans.week import read_weekday_times
from guanjia.agents.language.plans.wishes import gathered, is_only_wishes, read_clause, wish_clauses
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

# 明天交高数作业 spans no days, and is spared the parsing.
_COUNTS_DAYS = regex("(?<![今明后])天|天.*[始起前完到至考天]|[周日号次]|星期|礼拜|个月|day|week|month")
_NAMES_DAYS = regex("[两三几那]天|[0-9]号|期间|假期")
_HAS_FIGURES = regex("(?<![0-9a-z])(?!408)[0-9]")
_IDIOM_FOR_STUDY = regex(f"{BLANK}(?:还债|还账|写|准备)[吧了]?$")  # with no object, it is the plan's work
_A_FEW = 3
_ON_TOPIC = ("plan", "arrange", "study", "finish", "exam")


def read_plan(text: str, now: datetime) -> MakePlan | None:
    """The plan that the message asks for, or None if it asks for none."""
    found = find_plan(text, now)
    return found[0] if found else None


def find_plan(text: str, now: datetime) -> tuple[MakePlan, list[Span]] | None:
    """As `read_plan`, with the spans of the clauses that are no part of it: 晚饭18元 in 晚饭18元，再排个计划."""
    if big_task := find_big_task(text, now):
        return big_task
    folded = fold(text)
    is_terse = has(
        folded, "study", "finish", "start_after", "daily", "so_many_days", "known_subject", "up_to"
    ) and _COUNTS_DAYS.search(folded)
    if not (has(folded, "plan", "arrange") or is_terse or "\n" in text.strip()):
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
    history = history_spans(talk, now) + preamble_spans(talk, now)
    clauses = wish_clauses(reduce(without, history, talk), now)
    for clause in clauses:
        clause.rest = blank_all(clause.rest, cue("this_year"), " ")
    about_parts = _read_parts(clauses, now, has_outline=bool(outline))
    unread = [clause for clause in clauses if clause not in about_parts]
    amounts = [amount for clause in unread if (amount := _read(clause, now, has_outline=bool(outline)))]
    read_strays(clauses, now, has_outline=bool(outline))
    _set_aside_other_exams(clauses)
    _set_aside_coursework(clauses)
    others = [clause for clause in clauses if _is_other_business(clause)]
    ours = [clause for clause in clauses if clause not in others]
    request = MakePlan(
        goal=_goal([clause for clause in ours if not outline or _is_asking(clause) or not has(clause.text, "chat")]),
        outline=text[slice(*outline)] if outline else "",
        quantity=max(amounts, key=lambda amount: amount.count > 1, default=None),
        wishes=gathered(ours),
    )
    if not (request.outline or request.quantity):
        request.goal = _with_subject(request.goal, ours, [talk[slice(*span)] for span in history])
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


def _read(clause: Clause, now: datetime, *, has_outline: bool) -> Quantity | None:
    """Claim the clause's wishes and its quantity. 周五前交报告 beside a request states neither."""
    read_exception(clause, now)
    read_weekday_times(clause, now)
    read_daily(clause)
    amount = find_amount(clause.rest)
    if amount and _only_counts_things(amount[0], clause):
        amount = None
    if amount:
        clause.claim(amount[1])
        read_progress(clause, anywhere=True)  # 300页的书我已经看了100页
    read_clause(clause, now, in_request=True)
    _keep_unread_absence(clause)
    is_its_start = clause.wishes.start and _IDIOM_FOR_STUDY.search(clause.rest)
    words = clause.rest.replace("写", "") if amount and amount[0].count > 1 and not clause.dated else clause.rest
    is_errand = has(words, "errand", "task_command", "money") and not is_its_start
    is_an_event = clause.dated and not (amount or has_outline or clause.wishes.spreads)
    if _is_on_topic(clause) or is_only_wishes(clause) or not (is_errand or is_an_event):
        return amount[0] if amount else None
    clause.forget()
    return None


def _only_counts_things(amount: Quantity, clause: Clause) -> bool:
    """两份兼职真够呛 gives nothing to study."""
    is_a_few = (
        amount.last <= _A_FEW and amount.unit in ("个", "份", "张", "条", "道", "回", "句", "段") and not amount.noun
    )
    return is_a_few and has(clause.rest, "spoken") and not (_is_on_topic(clause) or has(clause.rest, "pointing"))


def _keep_unread_absence(clause: Clause) -> None:
    """Days off that could not be read stay a wish, so that drafting asks about them instead of using them."""
    off = cue("off").search(clause.rest) or cue("event").search(clause.rest)
    if not off or clause.explained or has(clause.rest, "plan", "past"):
        return
    if _NAMES_DAYS.search(clause.rest, 0, off.start()):
        clause.claim((0, len(clause.rest)), away=[clause.typed[: off.start()]])


def _set_aside_other_exams(clauses: list[Clause]) -> None:
    """周六考六级 only takes a day from a plan for 线代. It would end one for 六级单词."""
    for clause in (clause for clause in clauses if clause.wishes.exam and has(clause.rest, "other_exam")):
        rest = " ".join(each.text for each in clauses if each is not clause)
        if has(rest, "subject") and not (has(rest, "other_exam") or "英语" in rest or has(clause.rest, "subject")):
            clause.claim((0, len(clause.rest)), away=[clause.wishes.exam], exam=None)


def _set_aside_coursework(clauses: list[Clause]) -> None:
    """Beside a plan for a whole subject, 周五做完英语作业 is a task, and not the plan's end."""
    if any(has(each.text, "known_subject") and has(each.text, "plan", "arrange") for each in clauses):
        for clause in (each for each in clauses if each.dated and has(each.rest, "coursework")):
            if clause.wishes == PlanWishes(deadline=clause.wishes.deadline) and not has(clause.text, "plan", "arrange"):
                clause.forget()


def _is_on_topic(clause: Clause) -> bool:
    return has(blank_all(clause.rest, cue("term"), OPAQUE), *_ON_TOPIC)


def _is_other_business(clause: Clause) -> bool:
    if clause.explained and not (clause.dated and not clause.wishes):
        return False
    if has(clause.text, "plan", "arrange") or clause.wishes.spreads:
        return False
    has_figures = _HAS_FIGURES.search(clause.text) is not None
    return bool(clause.dated) or has_figures or has(clause.text, "task_command", "money")


def _goal(clauses: list[Clause]) -> str:
    """What the asking clauses name comes first. Remarks elsewhere count only if those name nothing."""
    order = next((each for each in clauses if has(each.text, "plan", "arrange")), None)
    if order and has(order.text, "known_subject"):  # what leads up to it says why: 做实验要用矩阵，排个线代计划
        clauses = [each for each in clauses if each.offset >= order.offset or has(each.text, "known_subject")]
    asked = [piece for clause in clauses if _is_asking(clause) for piece in goal_pieces(clause)]
    is_named = any(len(piece) > 1 for piece in asked)
    asides = [clause for clause in clauses if not _is_asking(clause) and not (is_named and has(clause.rest, "remark"))]
    pieces = dict.fromkeys([*asked, *(piece for clause in asides for piece in goal_pieces(clause))])
    return "，".join(sorted(pieces, key=lambda piece: len(piece) == 1))


def _with_subject(goal: str, clauses: list[Clause], history: list[str]) -> str:
    """If the order itself names nothing, a subject that comes up in the talk is meant: 想瞧瞧计组是个啥，排四天."""
    orders = [clause for clause in clauses if has(clause.text, "plan", "arrange") or clause.wishes.spreads]
    if any(len(piece) > 1 for each in orders for piece in goal_pieces(each)):
        return goal
    if subject := cue("known_subject").search(fold(goal)):
        lead = fold(goal[: subject.start()])
        is_reported = has(lead, "someone_else") or lead.endswith(("说", "推荐"))  # 学长都说计网
        return goal[subject.start() :] if is_reported else goal
    for talk in ([clause.typed for clause in clauses if not clause.wishes.without], [] if len(goal) > 3 else history):
        if named := cue("known_subject").findall(fold(" ".join(talk))):
            return str(named[-1])
    return goal


def _is_asking(clause: Clause) -> bool:
    return not has(clause.rest, "past") and (BLANK in clause.rest or _is_on_topic(clause))


def _unexplained(clauses: list[Clause]) -> str:
    """The message's own offsets, with only the clauses' unexplained words."""
    message = ""
    for clause in clauses:
        message += "\n" * (clause.offset - len(message)) + clause.rest
    return message
