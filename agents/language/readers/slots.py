"""Slots that more than one action has."""

from datetime import date, timedelta

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.tokens import NOTHING, PADDING, Token, Tokens

_BEFORE_LEVEL = ("copula", "change_to", "to", "filler", "for_me", "respectively")


def priority_in(clause: Clause, tokens: Tokens) -> tuple[str | None, list[Token]]:
    """The last priority said, and the tokens that said any."""
    value = None
    used: list[Token] = []
    for token in tokens.only("field", "priority", "level"):
        said, saying = _priority_at(clause, token) if token not in used else (None, [])
        value, used = said or value, used + saying
    return value, used


def _priority_at(clause: Clause, token: Token) -> tuple[str | None, list[Token]]:
    if token.means("field", "priority"):
        return _after_the_field(clause, token)
    if token.has("priority"):
        following = clause.next(token)
        return token.senses["priority"], [token, *[following] * following.has("of", "le")]
    stands_alone = (
        len(clause.around(token).without(*PADDING, "bracket", "copula", "correction")) == 1 and len(clause.segments) > 1
    )
    return (token.senses["level"], [token]) if token.has("level") and stands_alone else (None, [])


def _after_the_field(clause: Clause, field: Token) -> tuple[str | None, list[Token]]:
    """An unknown level comes back as typed, so that it can be refused by name."""
    rest = clause.around(field).after(field)
    named = next((token for token in rest if token.has("level", "priority") or not token.has(*_BEFORE_LEVEL)), NOTHING)
    if not named.has("level", "priority"):
        elsewhere = clause.previous(field) if not field.is_english or not rest.has("level") else rest.first("level")
        named = elsewhere if elsewhere.has("level") else named
    if known := named.senses.get("level") or named.senses.get("priority"):
        return known, [field, *rest.before(named), named]
    if named.has("text", "word", "number", "feeling"):
        return Tokens([named, *rest.after(named)]).typed(clause.message), [field, *rest]
    return None, []


def minutes_in(tokens: Tokens) -> int | None:
    return next((token.duration.minutes for token in tokens if token.duration and token.duration.minutes), None)


def is_day(token: Token) -> bool:
    return token.mention is None or token.mention.form != "none"


def counted_from(day: date | str, that_day: Token) -> str:
    """The ISO date that 当天, 第二天 or 前一天 stands for."""
    start = date.fromisoformat(day) if isinstance(day, str) else day
    return str(start + timedelta(days=int(that_day.senses["that_day"] or 0)))


def has_clock(token: Token) -> bool:
    return bool(token.mention and token.mention.time)


def with_its_other_half(chosen: Token, others: Tokens) -> list[Token]:
    """A day and its clock time may stand apart (周五交报告，晚上8点前), and so may 八点半 and 晚上的."""
    days, clocks = [token for token in others if is_day(token)], [token for token in others if not is_day(token)]
    exact, vague = [token for token in clocks if has_clock(token)], [token for token in clocks if not has_clock(token)]
    if is_day(chosen):
        return [chosen] if has_clock(chosen) or not chosen.mention else [chosen, *vague[:1], *exact[:1]]
    return [*days[:1], *vague[:1], chosen] if has_clock(chosen) else [*days[:1], chosen, *exact[:1]]
