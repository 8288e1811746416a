"""Lets the items of a list share what only one of them says: 下周三和周五, 11月3号、5号, 5 and 7 March."""

from dataclasses import replace
from datetime import date, timedelta

from guanjia.agents.language.times.compose import as_day
from guanjia.agents.language.times.periods import Days, Period, nearest, period_of
from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import pattern
from guanjia.agents.language.times.types import Prefer

_SEPARATOR = pattern(" ?(?:[、,/&和与及跟或]|或者|以及|还有|还是)? ?|,? (?:and|or) ")
_NOT_A_LIST = pattern(" ?,? ?")
# The forms that lend their week, month or year to each looser form.
_LENDERS = {"weekday": ("week_and_weekday",), "day": ("month_day", "full"), "month_day": ("full",)}


def share(text: str, pieces: list[Piece], prefer: Prefer) -> list[Piece]:
    result: list[Piece] = []
    first: Days | None = None  # every item counts from the list's first, so that a long list is no deeper
    for piece in pieces:
        left = result[-1] if result else None
        if left is None or not _SEPARATOR.fullmatch(text, left.end, piece.start):
            result.append(piece)
            first = piece.days
            continue
        marked = not _NOT_A_LIST.fullmatch(text, left.end, piece.start)
        if marked and left.number is not None and left.days is None and _in_a_month(piece) and piece.days:
            result[-1] = _day_before(left, piece.days, prefer)
        shared = _from_left(left, piece, first, prefer, marked=marked)
        first = piece.days if shared is piece else first
        result.append(shared)
    return result


def _in_a_month(piece: Piece) -> bool:
    return piece.days is not None and piece.days.form in ("month_day", "full") and piece.trust >= Trust.LIKELY


def _from_left(left: Piece, piece: Piece, first: Days | None, prefer: Prefer, *, marked: bool) -> Piece:
    if left.trust < Trust.LIKELY or piece.trust == Trust.NEVER:
        return piece
    if piece.days is None and (piece.clock or piece.part) and (left.clock or left.part):
        return replace(piece, days=left.days, part=piece.part or left.part, inherits=True) if marked else piece
    item = as_day(piece) if marked and 1 <= (piece.number or 0) <= 31 and not left.clock else piece
    if first is None or item.days is None or first.form not in _LENDERS.get(item.days.form, ()):
        return piece
    trust = Trust.SURE if marked else piece.trust
    return replace(item, days=_beside(first, item.days, prefer), trust=trust, inherits=True)


def _beside(lender: Days, days: Days, prefer: Prefer) -> Days:
    def pick(today: Period) -> Period:
        anchor: date = nearest(lender, today.start, prefer).start
        found = days.pick(period_of(days.cycle or "day", anchor))
        rolls = days.cycle != "week" and found.start < anchor  # 11月30号、2号
        return nearest(days, anchor + timedelta(1), "future") if rolls else found

    return Days(lender.form, days.grain, pick)


def _day_before(bare: Piece, lender: Days, prefer: Prefer) -> Piece:
    if not 1 <= (bare.number or 0) <= 31 or (days := as_day(bare).days) is None:
        return bare
    picked = Days(lender.form, "day", lambda today: nearest(days, nearest(lender, today.start, prefer).start, "past"))
    return replace(bare, days=picked, trust=Trust.SURE, inherits=True)
