"""From text to times: hide, scan, join, weigh and resolve."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache

from guanjia.agents.language.times import clocks, days_chinese, days_english, days_numeric, festivals, offsets
from guanjia.agents.language.times.campus import campus_pieces, standing_alone
from guanjia.agents.language.times.compose import Composer, as_day
from guanjia.agents.language.times.lists import share
from guanjia.agents.language.times.opaque import blank, readable
from guanjia.agents.language.times.pieces import Piece
from guanjia.agents.language.times.repeats import scan_repeats
from guanjia.agents.language.times.resolve import resolve
from guanjia.agents.language.times.scanner import TEXTS_KEPT, Match, scan
from guanjia.agents.language.times.support import counts, is_set_like_a_date, ruled_out
from guanjia.agents.language.times.types import Mention, Prefer, Span, TimeMatch

# Of two rules that match the same text, the earlier wins: "at 5" is a clock time before it is a bare number.
RULES = [
    rule for module in (days_chinese, clocks, days_english, offsets, festivals, days_numeric) for rule in module.rules
]
_SOON = timedelta(days=62)


def parse_time(text: str, now: datetime, prefer: Prefer = "future") -> list[TimeMatch]:
    """The dates and clock times in Chinese or English text, in text order. Impossible ones are left out.

    `prefer` says which way from `now` to look for a day that recurs, such as 周五 or March 5.
    """
    return [
        TimeMatch(found.start, found.end, found.time, found.span, text[slice(*found.span)], found.end_time)
        for found in find_times(text, now, prefer)
        if found.problem is None
    ]


def find_times(text: str, now: datetime, prefer: Prefer = "future", *, certain: bool = False) -> list[Mention]:
    """Like `parse_time`, with impossible times too. If the text is `certain` to be a time, weak readings count."""
    if prefer not in ("future", "past"):
        raise ValueError(f"prefer must be 'future' or 'past', not {prefer!r}")
    shown = readable(text, quotations=certain)
    repeats = [match for match, _ in scan_repeats(shown)]
    shown = blank(shown, map(_days_of_repeat, repeats))
    pieces = Composer(shown, now.date(), prefer, certain).compose(_with_campus(shown, now))
    repeat_ends = {match.end() for match in repeats}
    found = []
    for piece in share(shown, pieces, prefer):
        is_sure = piece.end not in repeat_ends and counts(shown, piece, certain=certain)
        if is_sure or is_set_like_a_date(shown, piece):
            mention = resolve(piece if piece.days else as_day(piece), now, prefer)
            found += [mention] if is_sure or _is_soon(mention, now) else []
    return found


def _is_soon(mention: Mention, now: datetime) -> bool:
    return mention.problem is None and abs(mention.end - now.date()) <= _SOON


def _with_campus(text: str, now: datetime) -> list[Piece]:
    own = campus_pieces(text, now)
    if not own:
        return _pieces(text)
    others = _pieces(blank(text, ((piece.start, piece.end) for piece in own)))
    kept = list(standing_alone(own, others))
    if len(kept) < len(own):
        others = _pieces(blank(text, ((piece.start, piece.end) for piece in kept)))
    return sorted([*kept, *others], key=lambda piece: piece.start)


def _pieces(text: str) -> list[Piece]:
    return list(_scanned(text))


@lru_cache(maxsize=TEXTS_KEPT)
def _scanned(text: str) -> tuple[Piece, ...]:
    found = (replace(piece, start=match.start(), end=match.end()) for _, match, piece in scan(RULES, text))
    return tuple(piece for piece in found if not ruled_out(text, piece))


def _days_of_repeat(match: Match) -> Span:
    """The 晚 of 每晚10点 stays in view, for the clock's sake."""
    return match.start(), match.start("part") if match.groupdict().get("part") else match.end()
