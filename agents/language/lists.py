"""What the clauses of one message share: a list's heading, a command said once for all, a day said once for several."""

from dataclasses import replace

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.readers.adding import frames_in
from guanjia.agents.language.readers.slots import is_day, says_something
from guanjia.agents.language.tokens import Token


def share(clauses: list[Clause]) -> list[Clause]:
    """Drops headings, and hands their command and date on to the clauses under them."""
    asked = any(_is_framed(clause) for clause in clauses)
    is_list = sum(clause.segments[0].joint == "item" for clause in clauses) >= 2 - any(
        c.segments[0].bulleted for c in clauses
    )
    shared: list[Clause] = []
    heading_date: Token | None = None
    for index, clause in enumerate(clauses):
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        if _is_heading(clause, following, clauses) or (
            len(clauses) > 1 and _is_framed(clause) and not _has_title(clause) and _others_can_be_tasks(clause, clauses)
        ):
            heading_date = _day(clause) or heading_date
            asked = asked or (
                is_list
                and clause.tokens.has("coursework", "task_word", "loose_task_word", "due")
                and not clause.tokens.has("delete", "finish")
            )
            continue
        inherited = heading_date or (_inherited_day(shared[-1], clause) if shared else None)
        is_item = clause.segments[0].joint == "item" or clause.segments[0].bulleted
        dated_item = is_item and is_list and bool(inherited or _day(clause))
        shared.append(
            replace(
                clause,
                listed=(asked and _looks_like_an_item(clause, is_item and is_list)) or dated_item,
                shared_date=inherited,
            )
        )
    return _with_closing_date(shared)


def _is_framed(clause: Clause) -> bool:
    return any(map(frames_in, clause.segments))


def _has_title(clause: Clause) -> bool:
    frames = [frame for segment in clause.segments for frame in frames_in(segment)]
    rest = clause.tokens.other_than(frames).without("several", "coursework", "told", "authority", "boilerplate")
    return says_something(rest)


def _others_can_be_tasks(frame: Clause, clauses: list[Clause]) -> bool:
    return any(clause is not frame and _has_title(clause) for clause in clauses[:4] + clauses[-2:])


def _day(clause: Clause) -> Token | None:
    """In 本周作业（下周三前交）, the deadline."""
    days = [token for token in clause.tokens.only("time", "dated") if is_day(token) and clause.is_ahead(token)]
    is_due = [
        token
        for token in days
        if (token.mention and token.mention.deadline)
        or clause.around(token).next(token).has("due", "light_verb")
        or clause.around(token).previous(token).has("due")
    ]
    return next(iter(is_due or days), None)


def _is_heading(clause: Clause, following: Clause | None, clauses: list[Clause]) -> bool:
    if following is None or clause.segments[0].bulleted:
        return False
    if following.segments[0].bulleted:
        return not clause.tokens.has("id", "delete", "change_to") or clause.segments[-1].opens_list
    if clause.tokens.has("several") and not _has_title(clause):
        return True
    opens_lines = clause.segments[-1].opens_list and following.segments[0].joint == "item"
    return opens_lines or (
        following.segments[0].joint == "item"
        and not _has_title(clause)
        and not clause.tokens.has("id", "show", "task_word", "undo", "export", "which")
    )


def _looks_like_an_item(clause: Clause, in_list: bool) -> bool:
    """Beside 帮我记一下, a bare phrase is a task too, unless it is only a comment."""
    tokens = clause.tokens
    if in_list:
        return not tokens.has("boilerplate") or tokens.has("time")
    return (
        tokens.has("verb", "noun") and not tokens.has("reason", "feeling", "le", "over", "told", "authority", "someone")
    ) or (tokens.has("time") and not tokens.has("reason", "feeling", "le"))


def _inherited_day(previous: Clause, clause: Clause) -> Token | None:
    """明天上午开会，下午交报告 and 明天取快递、交电费 are both about tomorrow."""
    if (
        _day(clause)
        or clause.segments[0].joint == "item"
        or previous.tokens.has("change_to", "later", "earlier", "which", "le")
    ):
        return None
    day = _day(previous) or previous.shared_date
    if day is None or not day.has("time"):
        return None
    if clause.tokens.has("time"):
        return day
    leads = previous.shared_date is day or not says_something(previous.tokens.before(day))
    opening = clause.tokens.head
    continues = clause.segments[0].joint == "comma" or opening.text in (
        "然后",
        "然后再",
        "还有",
        "以及",
        "顺便",
        "顺便再",
        "接着",
        "and",
        "then",
        "and then",
    )
    is_new = _is_framed(clause) or clause.tokens.has("priority", "reason", "feeling", "le", "unfinished")
    return day if leads and continues and not is_new and clause.tokens.has("verb", "noun") else None


def _with_closing_date(clauses: list[Clause]) -> list[Clause]:
    """A last line of 以上周五前交 dates every item above it."""
    if len(clauses) < 3 or (
        not (last := clauses[-1]).tokens.has("both", "every", "several") and "以上" not in last.text
    ):
        return clauses
    day = _day(last)
    if day is None or says_something(last.tokens.without("coursework", "text")):
        return clauses
    return [replace(clause, shared_date=clause.shared_date or day, listed=True) for clause in clauses[:-1]]
