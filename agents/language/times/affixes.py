"""The small words on either side of a time that belong in its span: 这个, 之前, by, on."""

from collections.abc import Iterator
from dataclasses import replace

from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import Match, pattern
from guanjia.agents.language.times.vocabulary import BEFORE, WITHIN

_LEAD = pattern(
    r"(?:这个|\b(?:(?P<deadline>(?<!stop )(?<!drop )(?<!come )(?<!swing )by|(?:on or )?before|no later than|within)"
    r"|(?P<on>on)|(?P<in>in|during)|(?P<at>at around|at about|at|around)) |@ ?)\Z"
)
_TRAIL = pattern(
    rf"(?:左右|前后(?!端)|[当那这]一?天(?!气)| sharp\b)?(?P<deadline> ?(?:{BEFORE}|{WITHIN})| at the latest\b)?"
)
_RANGE_LEAD = pattern(r"(?:自?从|\b(?:from|between) )\Z")
_RANGE_TRAIL = pattern("之间|期间|为止")
_RELATIVE = pattern("this|next|last")
_REACH = 16


def _with_room(text: str, pieces: list[Piece]) -> Iterator[tuple[Piece, int]]:
    """Each piece, and where the next one that means something starts."""
    limits = [piece.start if piece.trust or piece.part else len(text) for piece in pieces[1:]]
    return zip(pieces, [*limits, len(text)], strict=False)


def _suits(lead: Match, piece: Piece) -> bool:
    """The "in" of "hand it in tomorrow" belongs to the verb."""
    days = piece.days
    if lead["on"]:
        return days.grain == "day" and days.form not in ("relative", "offset") if days else piece.clock is None
    if lead["in"]:
        return days is not None and days.form == "period" and not _RELATIVE.match(lead.string, lead.end())
    return not lead["at"] or days is None or days.form in ("full", "named", "period")


def with_affixes(text: str, pieces: list[Piece]) -> list[Piece]:
    result: list[Piece] = []
    for piece, limit in _with_room(text, pieces):
        floor = max(result[-1].end if result else 0, piece.start - _REACH)
        if piece.trust != Trust.NEVER or piece.part:
            piece = _with_trail(text, _with_lead(text, piece, floor), limit)
        result.append(piece)
    return result


def _with_lead(text: str, piece: Piece, floor: int) -> Piece:
    lead = _LEAD.search(text, floor, piece.start)
    if lead is None or not _suits(lead, piece):
        return piece
    return replace(piece, start=lead.start(), deadline=piece.deadline or bool(lead["deadline"]))


def _with_trail(text: str, piece: Piece, limit: int) -> Piece:
    trail = _TRAIL.match(text, piece.end)
    if trail is None or not piece.end < trail.end() <= limit:
        return piece
    return replace(piece, end=trail.end(), deadline=piece.deadline or bool(trail["deadline"]))


def with_range_words(text: str, pieces: list[Piece]) -> list[Piece]:
    result: list[Piece] = []
    for piece, limit in _with_room(text, pieces):
        if piece.until:
            lead = _RANGE_LEAD.search(text, max(result[-1].end if result else 0, piece.start - _REACH), piece.start)
            trail = _RANGE_TRAIL.match(text, piece.end, limit)
            piece = replace(piece, start=lead.start() if lead else piece.start, end=trail.end() if trail else piece.end)
        result.append(piece)
    return result
