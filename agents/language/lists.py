"""What the clauses of one message share: a list's heading, a command said once for all, a day said once for several."""

from dataclasses import replace

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.slots import is_day, priority_in
from guanjia.agents.language.tokens import CONTENT, NOTHING, PEOPLE, Token

_LIST_WORDS = ("coursework", "task_word", "loose_task_word", "due", "several")
_COMMENTS = ("reason", "feeling", "le", "over", "unfinished")
_NEWS = ("status", "finish", "cancel", "priority")
_NO_TITLE = ("several", "coursework", "told", "authority", "boilerplate", "label")
_OTHER_REQUESTS = ("id", "show", "undo", "export", "which", "delete", "change_to", "complete")


def share(clauses: list[Clause]) -> list[Clause]:
    """Drops headings and closing lines, and hands what they say on to the other clauses."""
    if len(clauses) < 2:
        return clauses
    clauses = _gist_of_a_notice(clauses)
    closing = clauses[-1] if _closes_a_list(clauses) else None
    shared: list[Clause] = []
    heading = closing
    asked = any(clause.frames for clause in clauses) or closing is not None
    several = any(clause.tokens.has("several") for clause in clauses)
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        if clause is closing or _is_heading(clause, following, clauses):
            several = several or clause.segments[-1].opens_list
            says_more = _day(clause) or clause.tokens.has("priority")
            heading = clause if says_more and not (closing and _day(closing)) else heading
            asked = asked or clause.tokens.has(*_LIST_WORDS) or bool(_day(clause))
        else:
            shared.append(_under(heading, clause, shared[-1] if shared else None, asked=asked, several=several))
    is_a_diary = sum(clause.tokens.head.has("time") and bool(_day(clause)) for clause in shared) > 1
    return [replace(clause, listed=True) if is_a_diary and _is_an_entry(clause) else clause for clause in shared]


def _gist_of_a_notice(clauses: list[Clause]) -> list[Clause]:
    """Of a class notice, the dated demands and the listed items count, and not the grounds, greetings or signature."""
    start = next((index for index, clause in enumerate(clauses) if clause.tokens.has("address")), len(clauses))
    gist = [
        clause for clause in clauses[start:] if _is_a_demand(clause) or _is_the_users_own(clause) or clause.is_bulleted
    ]
    return [*clauses[:start], *gist] if any(map(_has_title, gist)) else clauses


def _is_the_users_own(clause: Clause) -> bool:
    return bool(clause.frames) or clause.tokens.has("retraction")


def _is_a_demand(clause: Clause) -> bool:
    day = _day(clause)
    if not day:
        return False
    is_the_signature = day.mention is not None and day.mention.form == "full" and day.mention.end <= clause.scene.today
    return not is_the_signature and (_is_deadline(clause, day) or day.has("time"))


def _under(heading: Clause | None, clause: Clause, previous: Clause | None, *, asked: bool, several: bool) -> Clause:
    day = (_day(heading) if heading else NOTHING) or (_day_before(previous, clause) if previous else NOTHING)
    if clause.joint == "item" or clause.is_bulleted:
        is_only_courtesy = clause.tokens.has("boilerplate") and not clause.tokens.has("time")
        listed = (asked or bool(day or _day(clause))) and not is_only_courtesy
    else:
        listed = asked and _could_be_a_task(clause, several)
    return replace(
        clause,
        listed=listed,
        shared_date=day,
        shared_priority=priority_in(heading, heading.tokens)[0] if heading else None,
        antecedent=(_task_named_in(previous) or previous.antecedent) if previous else "",
    )


def _task_named_in(clause: Clause) -> str:
    names = (name_in(clause, segment.tokens) for segment in clause.segments if not segment.tokens.has("is_not", "keep"))
    return next((name for name in names if clause.scene.fit(name) > Fit.NEAR), "")


def _is_an_entry(clause: Clause) -> bool:
    """A day and then a bare name. Side by side, such clauses are all tasks: 周五建模 周六p图."""
    tokens = clause.tokens
    return (
        tokens.head.has("time") and bool(_day(clause)) and _has_title(clause) and not tokens.without("time", *CONTENT)
    )


def _has_title(clause: Clause) -> bool:
    return says_something(clause.tokens.other_than(clause.frames).without(*_NO_TITLE))


def _day(clause: Clause) -> Token:
    """In 本周作业（下周三前交）, the deadline."""
    days = [token for token in clause.tokens.only("time", "dated") if is_day(token) and clause.is_ahead(token)]
    deadlines = [token for token in days if _is_deadline(clause, token)]
    return next(iter(deadlines or days), NOTHING)


def _is_deadline(clause: Clause, day: Token) -> bool:
    is_marked = clause.next(day).has("due", "light_verb") or clause.previous(day).has("due")
    return is_marked or bool(day.mention and day.mention.deadline)


def _closes_a_list(clauses: list[Clause]) -> bool:
    """以上周五前交, 都不急, or a last line that is only a deadline."""
    last = clauses[-1]
    if _has_title(last) or last.tokens.has(*_OTHER_REQUESTS, "later", "earlier") or not _has_title(clauses[-2]):
        return False
    sums_up = last.tokens.has("both", "every", "several") or last.joint == "item"
    return sums_up and (bool(_day(last)) or last.tokens.has("priority"))


def _is_heading(clause: Clause, following: Clause | None, clauses: list[Clause]) -> bool:
    if clause.is_bulleted:
        return False
    if clause.frames and (not _has_title(clause) or _only_introduces(clause)):  # 帮我记一下, said once for all
        is_a_last_step = clause.joint == "link" and following is None
        return not is_a_last_step and any(
            other is not clause and _has_title(other) for other in (*clauses[:4], *clauses[-2:])
        )
    if following is None or (clause.tokens.has(*_OTHER_REQUESTS) and not clause.tokens.has("several")):
        return False
    if following.is_bulleted or clause.segments[-1].opens_list:
        return True
    is_a_table_head = len(clause.tokens.only("label", "field")) > 1
    return is_a_table_head or (not _has_title(clause) and (following.joint == "item" or clause.tokens.has("several")))


def _only_introduces(clause: Clause) -> bool:
    """以下是群里的通知，请帮我记下： has words of its own, but no task among them."""
    after = clause.tokens.after(clause.frames.last)
    own = clause.tokens.other_than(clause.frames)
    if says_something(after.without("boilerplate")) or own.has("time", "priority", "repeat"):
        return False
    return (
        any(segment.opens_list for segment in clause.segments)
        or own.has("several", "told", "boilerplate")
        or not own.has("verb", "noun", "quoted")
    )


def _could_be_a_task(clause: Clause, several: bool) -> bool:
    """Beside 帮我记一下, a phrase is a task too if it is dated, led by its verb, or one of several announced."""
    tokens = clause.tokens
    if tokens.has(*_COMMENTS) or (tokens.has(*_NEWS) and _task_named_in(clause)):
        return False
    if tokens.has("time"):
        return any(map(clause.is_ahead, tokens.only("time")))
    opening = tokens.only("verb").head if tokens.head.has("verb") else tokens.opening("modal", "and")
    is_a_bare_name = tokens.has("noun") and not tokens.without(*CONTENT, "and") and tokens.head.start > 0
    is_one_more = several or clause.joint == "link" or is_a_bare_name
    return opening.has("verb", "object_marker") or (is_one_more and not opening.has(*PEOPLE))


def _day_before(previous: Clause, clause: Clause) -> Token:
    """明天上午开会，下午交报告 and 明天取快递、交电费 are both about tomorrow."""
    day = _day(previous) or previous.shared_date
    if not day.has("time") or previous.tokens.has("change_to", "later", "earlier", "which"):
        return NOTHING
    if (
        (clause.reminds_when_it_comes or _says_what_to_bring(clause))
        and not _day(clause)
        and day.mention
        and day.mention.form != "period"
    ):
        return day
    if previous.tokens.has("le"):
        return NOTHING
    if previous.shared_date and day.mention and day.mention.form in ("weekday", "day"):
        day = previous.shared_date
    if _day(clause):  # only a parallel clause lends its week: 下周二考高数，周四考英语
        return day if all(each.tokens.opening("add", "modal").has("time") for each in (previous, clause)) else NOTHING
    if clause.tokens.has("time", "that_day"):
        return day
    date_leads = previous.shared_date is day or not says_something(previous.tokens.before(day))
    continues = clause.joint == "comma" or clause.tokens.head.has("sequence")
    is_new = bool(clause.frames) or clause.tokens.has("priority", *_COMMENTS)
    return day if date_leads and continues and not is_new and clause.tokens.has("verb", "noun") else NOTHING


def _says_what_to_bring(clause: Clause) -> bool:
    """明天下雨，提醒我带伞 is for tomorrow, unlike 周五交报告，提醒我买牛奶."""
    verb = clause.tokens.after(clause.frames.last).first("verb", "accessory_verb") if clause.frames else NOTHING
    return verb.has("accessory_verb") and clause.joint != "item" and not clause.tokens.has("repeat")
