"""Telling a pasted outline from the words that came with it."""

import re
from datetime import datetime

from guanjia.agents.language.plans.goal import goal_pieces
from guanjia.agents.language.plans.lexicon import blank, blank_all, cue, has
from guanjia.agents.language.plans.lists import inline_items, read_marker
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.wishes import is_only_wishes, read_clause, wish_clauses
from guanjia.agents.language.times.types import Span
from guanjia.core.text import fold

_LINE = re.compile(r"[^\r\n]*[^\s][^\r\n]*")
_COLON = re.compile(r"(?<![0-9]):(?!//)|:(?![0-9/])")
_NUMBERED = re.compile(r"\s*(?:1[.、)）．]|①)")
_MOST_TALK = 8  # lines or items at either end


def outline_span(text: str, now: datetime) -> Span | None:
    """Where the outline is: the lines between the talk, or else a list after a colon."""
    lines = [line.span() for line in _LINE.finditer(text)]
    kept = _without_talk(text, lines, now) if len(lines) > 1 else []
    if len(kept) > 1 or (kept and _is_list(text[slice(*kept[0])])):
        return _first_item(text, lines, kept[0][0], now), kept[-1][1]
    for start, end in lines[:_MOST_TALK]:
        if inline := _inline(text, start, end, now):
            return inline
    return None


def _is_list(line: str) -> bool:
    return ":" not in fold(line) and (len(inline_items(line)) > 1 or read_marker(line).length > 0)


def _first_item(text: str, lines: list[Span], start: int, now: datetime) -> int:
    """An outline may begin on the request's own line, after its colon."""
    above = [span for span in lines if span[1] <= start]
    colons = list(_COLON.finditer(fold(text[slice(*above[-1])]))) if above else []
    if not colons:
        return start
    after = above[-1][0] + colons[-1].end()
    tail = text[after : above[-1][1]]
    return (
        after
        if tail.strip() and read_marker(tail).rank == read_marker(text[start:]).rank and not _is_talk(tail, now)
        else start
    )


def _inline(text: str, start: int, end: int, now: datetime) -> Span | None:
    for colon in list(_COLON.finditer(fold(text[start:end])))[:_MOST_TALK]:
        offset = start + colon.end()
        items = [(offset + first, offset + last) for first, last in inline_items(text[offset:end])]
        kept = _without_talk(text, items, now)
        if len(kept) > 1 and not any(_states_terms(text[slice(*span)], now) for span in kept[:_MOST_TALK]):
            return offset if _NUMBERED.match(text, offset) else kept[0][0], kept[-1][1]
    return None


def _states_terms(item: str, now: datetime) -> bool:
    """计划：线代，300页，5天 lists terms, not topics."""
    amount = find_amount(fold(item))
    return _is_talk(item, now) or (amount is not None and amount[0].count > 1)


def _without_talk(text: str, spans: list[Span], now: datetime) -> list[Span]:
    first, last = 0, len(spans)
    while first < min(last, _MOST_TALK) and _is_talk(text[slice(*spans[first])], now):
        first += 1
    while last > max(first, len(spans) - _MOST_TALK) and _is_talk(text[slice(*spans[last - 1])], now):
        last -= 1
    return spans[first:last]


def _is_talk(line: str, now: datetime) -> bool:
    """A line that asks, wishes or merely introduces, rather than naming something to study."""
    marker, folded = read_marker(line), blank_all(fold(line), cue("term"))
    if marker.length > marker.indent or marker.heading or (not marker.plain and not has(folded, "plan")):
        return False
    noun = cue("plan").search(folded)
    if has(folded, "ask") or (noun and has(folded[: noun.start()], "make", "make_short", "study", "want")):
        return True
    clauses = wish_clauses(line, now)
    for clause in clauses:
        read_clause(clause, now, in_request=True)
    if any(
        clause.wishes and (is_only_wishes(clause) or has(clause.text, "plan", "arrange", "study")) for clause in clauses
    ):
        return True
    return has(folded, "introduces", "arrange") and not any(map(goal_pieces, clauses))


def without(text: str, span: Span | None) -> str:
    """`text` with the span made blank lines, so that offsets hold."""
    return blank(text, span).replace("\0", "\n") if span else text
