"""Filters on tasks: 明天的, 逾期的, 已完成的, 高优先级的."""

from datetime import timedelta
from typing import cast

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.references import Selection
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.core.records import Priority, StatusFilter

_DIRECTIONS = ("上", "到", "下来")  # 服务器上的 reports nothing done


def selections_in(clause: Clause, tokens: Tokens, dates: Tokens) -> list[Selection]:
    """One, unless the dates leave a gap between them, as 周四和周六 do."""
    level = tokens.value_of("level") if tokens.has("field") or tokens.last.has("of", "rising") else None
    selection = Selection(
        status=_status(tokens),
        overdue=tokens.has("overdue"),
        undated=tokens.has("undated"),
        priority=cast(Priority | None, tokens.value_of("priority") or level),
    )
    return [selection.model_copy(update={"due": quote}) for quote in _quotes(clause, dates)]


def _quotes(clause: Clause, dates: Tokens) -> list[str]:
    if len(dates) > 1 and _leave_a_gap(dates[0], dates[1]) and not any(d.mention and d.mention.inherits for d in dates):
        return [clause.typed(date) for date in dates]
    if not dates:
        return [""]
    after, before = clause.next(dates.last), clause.previous(dates.head)
    onwards = [token for token in (before, after) if token.has("onwards") and (token is after or token.is_english)]
    span = sorted([*dates, *onwards, *[after] * (after.text == "为止")], key=lambda token: token.start)
    return [Tokens(span).typed(clause.message) if clause.around(span[0]).has("and") else clause.typed(*span)]


def _leave_a_gap(first: Token, second: Token) -> bool:
    if not (first.mention and second.mention) or "none" in (first.mention.form, second.mention.form):
        return False
    return abs(second.mention.start - first.mention.end) > timedelta(days=1)


def _status(tokens: Tokens) -> StatusFilter | None:
    if status := tokens.value_of("status"):
        return cast(StatusFilter, status)
    if tokens.has("overdue", "modal"):
        return None
    results = tokens.only("finish", "result", "le", "over")
    if any(tokens.next(token).has("of") and token.text not in _DIRECTIONS for token in results):
        return "pending" if tokens.has("negator") else "done"
    return None
