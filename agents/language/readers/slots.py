"""Slots that more than one action has."""

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.tokens import CONTENT, PADDING, Token, Tokens

_BEFORE_VALUE = ("copula", "change_to", "to", "filler", "for_me")


def priority_in(clause: Clause, tokens: Tokens) -> tuple[str | None, list[Token]]:
    """The last priority said, and the tokens that said any. After the word 优先级, an unknown one comes back as typed."""
    value, used = None, []
    for token in tokens:
        around = clause.around(token)
        if token.means("field", "priority"):
            rest = around.after(token)
            named = next((t for t in rest if t.has("level", "priority") or not t.has(*_BEFORE_VALUE)), None)
            if not (named and named.has("level", "priority")) and around.previous(token).has("level"):
                named = around.previous(token)
            elif tokens.after(token).has("level") and token.is_english:
                named = tokens.after(token).first("level")
            if named and named.has("level", "priority", "text", "word", "number", "feeling"):
                value = (
                    named.senses.get("level")
                    or named.senses.get("priority")
                    or around.after(around.previous(named)).typed(clause.message)
                )
                used += [token, *rest.before(named), named]
        elif token.has("priority") and token not in used:
            value = token.senses["priority"]
            used += [token, *([around.next(token)] if around.next(token).has("of", "le") else [])]
        elif token.has("level") and len(around.without(*PADDING, "bracket")) == 1 and len(clause.segments) > 1:
            value = token.senses["level"]
            used.append(token)
    return value, used


def is_day(token: Token) -> bool:
    return token.mention is None or token.mention.form != "none"


def with_its_clock(chosen: Token, times: Tokens) -> list[Token]:
    """A day and its clock time may stand apart: 周五交报告，晚上8点前."""
    if chosen.mention is None or (is_day(chosen) and chosen.mention.time):
        return [chosen]
    if not is_day(chosen):
        return [*[token for token in times if is_day(token)][:1], chosen]
    clocks = [token for token in times if not is_day(token)]
    exact = [token for token in clocks if token.mention and token.mention.time]
    return [chosen, *(exact or clocks)[:1]]


def says_something(tokens: Tokens) -> bool:
    """More than a date, a priority and a bare verb."""
    return any(
        token.has(*CONTENT, "someone", "authority")
        and not token.has("light_verb", "filler", "modal", "result", "show", "add_opening", "effort", "asking_opener")
        and not (token.has("verb") and len(token.text) == 1)
        for token in tokens
    )
