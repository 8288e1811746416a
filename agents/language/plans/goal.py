"""The goal of a request: what is left once the asking and the wishes are taken out."""

from guanjia.agents.language.breaths import breath_spans
from guanjia.agents.language.plans.clauses import OPAQUE, Clause
from guanjia.agents.language.plans.lexicon import BLANK, blank, blank_all, closing, cue, opening
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_PIECE = regex(f"[^{BLANK}:]+")
_EDGE = regex(r"[^\w\x01]")
_INNER_ITEMS = regex(f"、[^{BLANK}]+、")  # of a list, which stay as typed
_CLOSERS = "+#)"  # C++, C#, 高数(上)


def goal_pieces(clause: Clause) -> list[str]:
    """As typed, and in order."""
    text = clause.rest
    for span in clause.dated:
        text = blank(text, span)
    text = blank_all(blank_all(text, _INNER_ITEMS, OPAQUE), cue("term"), OPAQUE)
    text = blank_all(text, cue("goal_filler"))
    pieces = (span for piece in _PIECE.finditer(text) for span in _remarks_apart(text, piece.span()))
    spans = (_trimmed(text, _past_its_purpose(clause, start, end), end) for start, end in pieces)
    return [clause.typed[start:end] for start, end in spans if start < end]


def _remarks_apart(text: str, piece: Span) -> list[Span]:
    """A remark ends at a space: 想转行了 数据结构."""
    return breath_spans(text, piece) if cue("remark").search(text, *piece) else [piece]


def _past_its_purpose(clause: Clause, start: int, end: int) -> int:
    """Where the 高数 of 转专业要考高数 begins."""
    subject = cue("subject").search(clause.text, start, end)
    is_led_to = subject and closing(clause.text[start : subject.start()], "leads_to_subject")
    return subject.start() if subject and is_led_to else start


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and (length := opening(text[start:end], "goal_opening") or bool(_EDGE.match(text, start))):
        start += length
    if remark := cue("remark").search(text, start, end):
        end = remark.start()
    while start < end and (length := closing(text[start:end], "goal_closing") or _is_edge(text[end - 1])):
        end -= length
    return start, end


def _is_edge(character: str) -> bool:
    return character not in _CLOSERS and _EDGE.match(character) is not None
