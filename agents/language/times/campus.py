"""Times that need the user's own calendar: 第12周周三, 下个双周, 下次高数课前, 期末考试前三天."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from guanjia.agents.language.times import exams, lessons, term_weeks
from guanjia.agents.language.times.on_record import Unknown
from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import pattern, scan
from guanjia.core.profile import current_profile, on_campus

__all__ = ["campus_pieces", "on_campus", "standing_alone"]

rules = [*term_weeks.rules, *lessons.rules, *exams.rules]

_CUE = pattern(
    r"第|下一?[次节堂]|学期|[单双\d三四五六七八九十一二]周|课|考|期[末中]|开学|[四六]级|雅思|托福|教资|w(?:ee)?k|next|exam|final|midterm|quiz|test"
    r"|[前后]的?.{1,3}[天晚]|days? (?:before|after)"
)
_BESIDE = 4  # characters: the 上午的 of 周五上午的高数课前


def campus_pieces(text: str, now: datetime) -> list[Piece]:
    """There are none outside `on_campus`."""
    profile = current_profile()
    if profile is None or not _CUE.search(text):
        return []
    pieces: list[Piece] = []
    for _, match, read in scan(rules, text):
        if piece := read(profile, now):
            piece = piece if piece.end else replace(piece, start=match.start(), end=match.end())
            pieces += [piece] if not pieces or pieces[-1].end <= piece.start else []
    return pieces


def standing_alone(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[Piece]:
    """In 周五考试前 the day is Friday, whatever is on record. So an event counts only where no day is given."""
    dated = [other for other in others if other.days and other.trust >= Trust.LIKELY and not other.shift]
    for piece in pieces:
        is_event = piece.days is not None and piece.days.form == "named"
        is_given = any(_is_unknown(piece) or 0 <= piece.start - other.end <= _BESIDE for other in dated)
        if not (is_event and is_given):
            yield piece


def _is_unknown(piece: Piece) -> bool:
    return piece.days is not None and isinstance(piece.days.pick, Unknown)
