"""The goal of a request: what is left once the asking and the wishes are taken out."""

import re

from guanjia.agents.language.plans.clauses import OPAQUE, Clause
from guanjia.agents.language.plans.lexicon import BLANK, blank, blank_all, closing, cue, opening

_PIECE = re.compile(f"[^{BLANK}:]+")
_EDGE = re.compile(r"[^\w\x01]")
_CLOSERS = "+#)"  # C++, C#, 高数(上)


def goal_pieces(clause: Clause) -> list[str]:
    """As typed, and in order."""
    text = clause.rest
    for span in clause.dated:
        text = blank(text, span)
    text = blank_all(blank_all(text, cue("term"), OPAQUE), cue("goal_filler"))
    spans = (_trimmed(text, *piece.span()) for piece in _PIECE.finditer(text))
    return [clause.typed[start:end] for start, end in spans if start < end]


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
