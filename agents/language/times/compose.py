"""Joins neighbouring pieces into whole expressions, from the tightest bond to the loosest."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from re import Pattern

from guanjia.agents.language.times import picks
from guanjia.agents.language.times.affixes import with_affixes, with_range_words
from guanjia.agents.language.times.periods import Days, Period, nearest, nest
from guanjia.agents.language.times.pieces import Piece, Reading, Trust
from guanjia.agents.language.times.scanner import pattern, preceded
from guanjia.agents.language.times.types import Prefer
from guanjia.agents.language.times.vocabulary import DASH, MOVING

_INWARD = pattern(" ?的? ?|(?<=[a-z])[-/]|,? on | the ")
_OUTWARD = pattern("[-/ ]|,? (?:of|in) |, ?")
_CLOSE = pattern(" ?的? ?")
_BESIDE = pattern(r" ?[,(]? ?|, on | on |是")
_DAY_AND_TIME = pattern(r"(?: ?[的在于,@]? ?|  |t|,? (?:at|of|from|between|about|at about|starting at|after|-) |-)")
_RANGE = pattern(f" ?(?:(?:开始|起)?,?(?:一直|直)?[到至]|{DASH}) ?| (?:to|until|till?|through|thru) ")
_AND = pattern("[和与]| and ")
_BETWEEN = pattern(r"between (?:the )?\Z")
_UNNAMED_MONTH = pattern("[个上下本这]月|month")
_MAX_GAP = 14
_MAX_LENGTH = 160  # so that a chain of 前一天前一天… cannot nest without end


@dataclass(frozen=True)
class Composer:
    text: str
    today: date
    prefer: Prefer
    certain: bool

    def compose(self, pieces: list[Piece]) -> list[Piece]:
        for join in (
            self._weekday_and_part,
            self._inward,
            self._outward,
            self._counted,
            self._with_weekday,
            self._glossed,
        ):
            pieces = _joined(pieces, join)
        pieces = _joined(pieces, self._part_and_clock)
        pieces = with_affixes(self.text, pieces)
        for join in (self._day_and_time, self._range, self._range_and_year):
            pieces = _joined(pieces, join)
        return with_range_words(self.text, pieces)

    def _gap(self, glue: Pattern[str], left: Piece, right: Piece) -> bool:
        return glue.fullmatch(self.text, left.end, right.start) is not None

    def _said(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def _weekday_and_part(self, left: Piece, right: Piece) -> Piece | None:
        """Joined early, to be out of the way in "Friday evening next week"."""
        bare = left.days is not None and left.days.cycle in ("week", "month") and not left.part and right.days is None
        in_english = bare and right.part and self.text[left.end : right.start] == " " and self._said(right).isascii()
        trust = Trust.SURE if left.weekday is not None else left.trust
        return replace(left, part=right.part, deadline=right.deadline, trust=trust) if in_english else None

    def _inward(self, left: Piece, right: Piece) -> Piece | None:
        """明年3月, 3月5日, March 5."""
        a_day = right.days is not None and right.days.cycle in ("week", "month") and self._said(right).isascii()
        comma = a_day and self.text[left.end : right.start] == ", "  # October, 1st; but not Jan 2025, Feb 2026
        return self._nested(left, right) if comma or self._gap(_INWARD, left, right) else None

    def _outward(self, left: Piece, right: Piece) -> Piece | None:
        """5 March, the end of next month, Friday next week."""
        in_english = self.text[left.start : right.end].isascii()
        if left.number is not None and "," in self.text[left.end : right.start]:
            return None
        return self._nested(right, left) if in_english and self._gap(_OUTWARD, left, right) else None

    def _nested(self, outer: Piece, inner: Piece) -> Piece | None:
        days = as_day(inner).days
        if inner.number is not None and outer.days is not None and outer.days.form == "offset":
            return None
        if outer.days is None or days is None or outer.days.grain not in days.fits:
            return None
        trust = Trust.NEVER if outer.trust == Trust.NEVER and outer.days.cycle != "year" else Trust.SURE
        if inner.number is not None:
            if not 1 <= inner.number <= 31 or "month" in self._said(outer):  # spent 20 this month
                return None
            trust = Trust.WEAK if _UNNAMED_MONTH.search(self._said(outer)) else trust
        return Piece(nest(outer.days, days), trust, part=inner.part, weekday=inner.weekday, deadline=inner.deadline)

    def _counted(self, left: Piece, right: Piece) -> Piece | None:
        """中秋前一天, a week from Friday."""
        anchor, shift = (left, right.shift) if right.shift and right.shift.follows else (right, left.shift)
        if shift is None or shift.follows != (anchor is left) or not self._gap(_CLOSE, left, right):
            return None
        if (days := anchor.days) is None or anchor.trust == Trust.NEVER:
            return None
        # On 3 October, 国庆后第一个工作日 is still ahead. But "a week from Friday" counts from the nearest Friday.
        yearly = days.cycle == "year"

        def pick(period: Period) -> Period:
            return shift.move(days.pick(period) if yearly else nearest(days, period.start, self.prefer), days.grain)

        moved = Days("offset", "day", pick, days.fits if yearly else (), days.uses_holidays or shift.uses_holidays)
        return Piece(moved, part=anchor.part)

    def _with_weekday(self, left: Piece, right: Piece) -> Piece | None:
        """11月6日（周五）, Friday the 13th."""
        dated, named = (left, right) if right.weekday is not None else (right, left)
        if named.weekday is None or dated.weekday is not None or not self._gap(_BESIDE, left, right):
            return None
        if dated is right and (numbered := self._numbered_weekday(named, dated)):
            return numbered
        if dated.days is None or dated.days.grain != "day" or dated.days.form == "period" or not dated.trust:
            return None
        bracketed = "(" in self.text[left.end : right.start]
        if bracketed and not self.text.startswith(")", right.end):
            return None
        dated_in_full = dated.days.form in ("month_day", "full") and min(dated.trust, named.trust) >= Trust.LIKELY
        if not (bracketed or dated_in_full or self._falls_on(dated.days, named.weekday)):
            return None
        part = dated.part or named.part
        return replace(dated, weekday=named.weekday, part=part, trust=Trust.SURE, end=right.end + bracketed)

    def _glossed(self, left: Piece, right: Piece) -> Piece | None:
        """明天（10.22）: the same day, said twice."""
        bracketed = self.text[left.end : right.start].strip() == "(" and self.text.startswith(")", right.end)
        if bracketed and left.days and right.days:
            with suppress(ValueError, OverflowError):
                if nearest(left.days, self.today, self.prefer) == nearest(right.days, self.today, self.prefer):
                    return replace(left, end=right.end + 1)
        return None

    def _numbered_weekday(self, named: Piece, dated: Piece) -> Piece | None:
        """Friday the 13th, or Friday 13: the nearest 13th that is a Friday. Friday 5 may be five o'clock."""
        days = as_day(dated).days if dated.number is None or 12 < dated.number <= 31 else None
        if days is None or days.form != "day" or named.days is None or named.days.form != "weekday":
            return None
        if named.weekday is None or not self.text[named.start : dated.end].isascii():
            return None
        return Piece(picks.falling_on(days, named.weekday), weekday=named.weekday, part=named.part)

    def _falls_on(self, days: Days, weekday: int) -> bool:
        with suppress(ValueError, OverflowError):
            return any(nearest(days, self.today, way).start.weekday() == weekday for way in ("future", "past"))
        return False

    def _part_and_clock(self, left: Piece, right: Piece) -> Piece | None:
        """晚上八点, 今晚凌晨1点, 8 in the morning."""
        if not self._gap(_CLOSE, left, right) or left.clock or right.days:
            return None
        if left.part and right.part:
            return left if left.part in ("night", right.part) else None
        if left.part and right.number is not None and (self.certain or self._said(left).isascii()):
            right = Piece(clock=Reading(right.number, exact=right.number > 12)) if right.number <= 24 else right
        return _merged(left, right) if left.part and right.clock else None

    def _day_and_time(self, left: Piece, right: Piece) -> Piece | None:
        gap = self.text[left.end : right.start]
        if not self._gap(_DAY_AND_TIME, left, right):
            return None
        if self.certain and gap.isspace() and not (left.days or right.days):  # 13 晚上8点
            left, right = (p if p.number is None else replace(as_day(p), trust=Trust.SURE) for p in (left, right))
        if not _complementary(left, right) or any(p.days and p.trust <= Trust.BOUND for p in (left, right)):
            return None
        if not self._said(right).isascii() and not self._chinese_order(left, right, gap):
            return None
        merged = _merged(left, right)
        if left.trust == Trust.WEAK and gap and not merged.clock:  # 打车12.5 晚上…
            return replace(merged, trust=Trust.WEAK)
        return merged

    def _chinese_order(self, left: Piece, right: Piece, gap: str) -> bool:
        """The day comes first and a part of the day before its clock, unless a space sets them apart."""
        if right.days:
            return gap.isspace()
        return not (left.clock and right.part) and ("," not in gap or right.clock is not None)

    def _range(self, left: Piece, right: Piece) -> Piece | None:
        if not self._range_gap(left, right) or left.elapsed or right.elapsed or right.until:
            return None
        if left.until:  # 3号到5号 9:00-17:00
            inner = left.until
            if left.clock or not inner.clock or right.days or not right.clock:
                return None
            return replace(left, clock=inner.clock, part=inner.part, until=replace(right, days=inner.days))
        ends = _range_ends(left, right)
        if ends is None:
            return None
        trust = Trust.SURE if left.clock and "点" in self._said(right) else max(left.trust, right.trust)
        return replace(ends[0], until=ends[1], trust=trust, deadline=right.deadline)

    def _range_gap(self, left: Piece, right: Piece) -> bool:
        if self._gap(_AND, left, right):
            return self.text.startswith("之间", right.end) or bool(preceded(_BETWEEN, self.text, left.start))
        moved = self.text[left.end : right.start] == " to " and preceded(MOVING, self.text, left.start, reach=80)
        return self._gap(_RANGE, left, right) and not moved

    def _range_and_year(self, left: Piece, right: Piece) -> Piece | None:
        """The year of "March 5-7, 2026"."""
        if not (left.until and left.days and left.days.cycle == "year" and self._gap(_OUTWARD, left, right)):
            return None
        if right.days is None or right.days.grain != "year":
            return None
        return replace(left, days=nest(right.days, left.days))


def as_day(piece: Piece) -> Piece:
    return piece if piece.number is None else replace(piece, days=picks.day_of_month(piece.number))


def _joined(pieces: list[Piece], join: Callable[[Piece, Piece], Piece | None]) -> list[Piece]:
    result: list[Piece] = []
    for right in pieces:
        left = result[-1] if result else None
        near = left and right.start - left.end <= _MAX_GAP and right.end - left.start <= _MAX_LENGTH
        if left and near and (both := join(left, right)):
            result[-1] = replace(both, start=left.start, end=max(both.end, right.end))
        else:
            result.append(right)
    return result


def _complementary(left: Piece, right: Piece) -> bool:
    """Each says something, and they do not say the same thing."""
    slots = [(left.days, right.days), (left.part, right.part), (left.clock, right.clock)]
    return all(map(any, zip(*slots, strict=True))) and not any(map(all, slots))


def _merged(left: Piece, right: Piece) -> Piece:
    return Piece(
        days=left.days or right.days,
        part=left.part or right.part,
        clock=left.clock or right.clock,
        until=left.until or right.until,
        weekday=left.weekday if left.days else right.weekday,
        deadline=left.deadline or right.deadline,
        clock_first=left.clock_first or bool(left.clock and right.days),
    )


def _range_ends(left: Piece, right: Piece) -> tuple[Piece, Piece] | None:
    """The two ends, if they are of a kind. A bare number takes its kind from the other end."""
    if Trust.NEVER in (left.trust, right.trust) or max(left.trust, right.trust) <= Trust.BOUND:
        return None
    if right.number is not None and left.clock:
        return (left, Piece(clock=Reading(right.number))) if right.number <= 24 else None
    for bare, other in ((left, right), (right, left)):
        numbered = other.days is not None and other.days.form in ("day", "month_day", "full")
        if bare.number is not None and not (numbered and 1 <= bare.number <= 31):
            return None
    left, right = as_day(left), as_day(right)
    alike = (left.days and right.days) or (left.clock and right.clock) or (left.part and right.part)
    return (left, right) if alike else None
