"""Telling a pasted outline from the words that came with it."""

from datetime import datetime
from itertools import takewhile

from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.goal import goal_pieces
from guanjia.agents.language.plans.lexicon import blank, blank_all, cue, has
from guanjia.agents.language.plans.lists import inline_items, read_marker
from guanjia.agents.language.plans.quantities import find_amount
from guanjia.agents.language.plans.wishes import gathered, is_only_wishes, read_clause, wish_clauses
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LINE = regex(r"[^\r\n]*[^\s][^\r\n]*")
_COLON = regex(r"(?<![0-9]):(?!//)|:(?![0-9/])")
_NUMBERED = regex(r"\s*(?:1[.、)）．]|①)")
_DOTTED_DATE = regex(r"[0-9]{1,2}\.[0-9]{1,2} ?(?:开始|起|[到至号-])")
_SPACE = regex(r"(?<=[^\x00-\x7f])\s+")
_MOST_TALK = 8  # lines or items at either end


def outline_span(text: str, now: datetime) -> Span | None:
    """Where the outline is: the lines between the talk, or else a list after a colon."""
    lines = [line.span() for line in _LINE.finditer(text)]
    headed = len(lines) > 2 and _heads_a_list(text[slice(*lines[0])], text[slice(*lines[1])], now)
    kept = _between_talk(text, lines, headed, now) if len(lines) > 1 else []
    if len(kept) > 1 or (kept and _is_list(text[slice(*kept[0])])):
        return _first_item(text, lines, kept[0][0], now), kept[-1][1]
    for start, end in lines[:_MOST_TALK]:
        if inline := _inline(text, start, end, now):
            return inline
    return None


def _between_talk(text: str, lines: list[Span], headed: bool, now: datetime) -> list[Span]:
    """Chatter above the request is talk too, and so are remarks under a marked list."""
    typed = [text[slice(*span)] for span in lines]
    opening = list(takewhile(lambda line: read_marker(line).plain, typed[: min(_MOST_TALK, len(lines) - 2)]))
    asking = [place for place, line in enumerate(opening) if place and _asks_with_terms(line, now)]
    is_chat = asking and any(has(fold(line), "chat") for line in opening[: asking[0]])
    kept = _without_talk(text, lines[asking[0] if is_chat else headed :], now, is_asked=headed or bool(is_chat))
    marked = [place for place, span in enumerate(kept) if not read_marker(text[slice(*span)]).plain]
    tail = [text[slice(*span)] for span in kept[marked[-1] + 1 :]] if len(marked) > 1 else []
    if tail and not tail[0][0].isspace() and all(_is_remark(line, now) for line in tail):
        return kept[: marked[-1] + 1]
    return kept


def _asks_with_terms(line: str, now: datetime) -> bool:
    return has(fold(line), "ask", "arrange", "plan") and bool(gathered(_read(line, now)))


def _is_remark(line: str, now: datetime) -> bool:
    return has(fold(line), "chat") or any(clause.wishes or clause.dated for clause in _read(line, now))


def _read(line: str, now: datetime) -> list[Clause]:
    clauses = wish_clauses(line, now)
    for clause in clauses:
        read_clause(clause, now, in_request=True)
    return clauses


def _heads_a_list(line: str, following: str, now: datetime) -> bool:
    """An unmarked line that says when to study, above marked ones, is no heading, whatever else it says."""
    is_unmarked = read_marker(line).plain or (_DOTTED_DATE.match(line) and not read_marker(following).numbered)
    is_unmarked = is_unmarked or (has(fold(line), "pointing") and _asks_with_terms(line, now))  # 第5章太难，这些排4天
    if not is_unmarked or read_marker(following).plain:
        return False
    return bool(gathered(_read(line, now))) or has(fold(line), "days_like")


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
        kept = _without_talk(text, items, now, is_asked=_asks_with_terms(text[start:offset], now))
        kept[-1:] = [_before_terms(text, span, now) for span in kept[-1:]]
        if len(kept) > 1 and not any(_states_terms(text[slice(*span)], now) for span in kept[:_MOST_TALK]):
            return offset if _NUMBERED.match(text, offset) else kept[0][0], kept[-1][1]
    return None


def _before_terms(text: str, item: Span, now: datetime) -> Span:
    """The 市场 of 市场 四天 后天开始."""
    for space in _SPACE.finditer(text, *item):
        if any(clause.wishes and is_only_wishes(clause) for clause in _read(text[space.end() : item[1]], now)):
            return item[0], space.start()
    return item


def _states_terms(item: str, now: datetime) -> bool:
    """计划：线代，300页，5天 lists terms, not topics."""
    amount = find_amount(fold(item))
    return _is_talk(item, now) or (amount is not None and amount[0].count > 1)


def _without_talk(text: str, spans: list[Span], now: datetime, *, is_asked: bool) -> list[Span]:
    """Once the plan is asked for, a bare name such as 复习计划 or Scheduling is a topic."""
    first, last = 0, len(spans)
    while first < min(last, _MOST_TALK) and _is_talk(line := text[slice(*spans[first])], now):
        if is_asked and _is_a_name(line, now) and not has(fold(line), "introduces"):
            break
        first, is_asked = first + 1, is_asked or _asks_with_terms(line, now)
    while last > max(first, len(spans) - _MOST_TALK) and _is_talk(line := text[slice(*spans[last - 1])], now):
        if is_asked and _is_a_name(line, now):
            break
        last -= 1
    return spans[first:last]


def _is_a_name(line: str, now: datetime) -> bool:
    return not (_is_remark(line, now) or has(fold(line), "ask", "pointing") or fold(line).rstrip().endswith(":"))


def _is_talk(line: str, now: datetime) -> bool:
    """A line that asks, wishes or merely introduces, rather than naming something to study."""
    marker, folded = read_marker(line), blank_all(fold(line), cue("term"))
    if marker.length > marker.indent or marker.heading or (not marker.plain and not has(folded, "plan")):
        return False
    noun = cue("plan").search(folded)
    if has(folded, "ask") or (noun and has(folded[: noun.start()], "make", "make_short", "study", "want")):
        return True
    clauses = _read(line, now)
    if any(
        clause.wishes and (is_only_wishes(clause) or has(clause.text, "plan", "arrange", "study")) for clause in clauses
    ):
        return True
    return has(folded, "introduces", "arrange") and not any(map(goal_pieces, clauses))


def without(text: str, span: Span | None) -> str:
    """`text` with the span made blank lines, so that offsets hold."""
    return blank(text, span).replace("\0", "\n") if span else text
