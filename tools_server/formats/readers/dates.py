"""Dates and clock times in a cell. Whether 01/02/2026 starts with its day is settled by its whole column."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Self

from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import bad, narrow

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?P<name>{'|'.join(_MONTHS)})[a-z]*\\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_GAP = r"\s*[-/. ]\s*"
_YEAR_LAST = re.compile(rf"(?P<first>\d\d?){_GAP}(?P<second>\d\d?){_GAP}(?P<year>\d{{4}}|\d\d)(?![\d:])")
_SPELLINGS = (
    re.compile(r"(?P<year>\d{4})\s*[-/. 年]\s*(?P<month>\d\d?)\s*[-/. 月]\s*(?P<day>\d\d?)\s*[日号]?"),
    re.compile(r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(r"(?:(?P<year>\d\d)年)?(?P<month>\d\d?)\s*月\s*(?P<day>\d\d?)\s*[日号]?"),
    _YEAR_LAST,
    re.compile(rf"{_DAY}[-/. ]*{_MONTH}(?:[-/, ]+(?P<year>\d{{4}}|\d\d)(?![\d:]))?"),
    re.compile(rf"{_MONTH}[-/ ]*{_DAY}(?!\d)(?:[-/, ]+(?P<year>\d{{4}}))?"),
    re.compile(r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)(?![\d./-])"),
)
_WEEKDAY = re.compile(r"\(?(?:(?:周|星期|礼拜)[一二三四五六日天]|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?)\)?,?")
_CLOCK = re.compile(
    r"(?P<half>上午|早上|凌晨|中午|下午|晚上)?\s*(?P<hour>\d\d?)"
    r"(?:[:.点时]?(?P<minute>\d\d|(?<=[:点时])\d|半)分?(?:[:.]?\d\d?(?:[.,]\d+)?秒?)?|[点时]|(?=\s*[ap]\.?m))"
    r"\s*(?P<after>[ap]\.?m\.?|上午|下午)?\s*(?P<zone>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?前?"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")  # a spreadsheet's day number, from 1954 to 2119
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
_EPOCH = re.compile(r"1\d{9}(?:\d{3})?")
_YEARS = range(1900, 3000)

_NOT_A_DATE = Words(
    "日期{value}读不懂，请写成 2026-03-05 这样", "the date {value} cannot be read; write it like 2026-03-05"
)
_NO_SUCH_DATE = Words("日期{value}不存在", "the date {value} does not exist")
_NOT_A_TIME = Words("时间{value}读不懂，请写成 14:30 这样", "the time {value} cannot be read; write it like 14:30")
_EITHER_WAY = Words(
    "看不出{value}里哪个是月、哪个是日，请写成 2026-03-05 这样",
    "{value} could start with its day or its month; write it like 2026-03-05",
)


@dataclass(frozen=True)
class Moment:
    day: date
    clock: time | None = None  # with a zone only if the cell gave one

    @property
    def hours(self) -> str | None:
        return None if self.clock is None else f"{self.clock.hour:02}:{self.clock.minute:02}"

    def within(self, zone: tzinfo | None, written_in: tzinfo | None = None) -> "Moment":
        """The same instant on the clocks of `zone`. One with no zone of its own is taken as `written_in`."""
        if self.clock is None or not (origin := self.clock.tzinfo or written_in):
            return self
        moved = datetime.combine(self.day, self.clock, origin).astimezone(zone)
        return Moment(moved.date(), moved.time())


@dataclass(frozen=True)
class Dates:
    today: date  # a date with no year is the one nearest to this
    day_first: bool | None = None

    @classmethod
    def of_column(cls, cells: Iterable[str], today: date) -> Self:
        found = (_YEAR_LAST.match(_bare(cell)) for cell in cells if not _ISO.fullmatch(cell))
        pairs = [(int(each["first"]), int(each["second"])) for each in found if each]
        day_first, month_first = (any(pair[place] > len(_MONTHS) for pair in pairs) for place in (0, 1))
        return cls(today, day_first if day_first != month_first else None)

    def read(self, cell: str) -> Moment:
        try:
            moment = self._read(cell)
        except (ValueError, OverflowError):
            raise bad(_NO_SUCH_DATE, cell) from None
        if moment.day.year not in _YEARS:
            raise bad(_NO_SUCH_DATE, cell)
        return moment

    def _read(self, cell: str) -> Moment:
        if _ISO.fullmatch(cell):
            return _split(datetime.fromisoformat(cell))
        text = _bare(cell)
        if counted := _counted(text):
            return counted
        found = next(filter(None, (spelling.match(text) for spelling in _SPELLINGS)), None)
        rest = text[found.end() :].strip(" ,t_").removeprefix("at ").removeprefix("前") if found else ""
        if not found or (rest and not _CLOCK.fullmatch(rest)):
            raise bad(_NOT_A_DATE, cell)
        return Moment(self._day(found.groupdict(), cell), read_clock(rest) if rest else None)

    def _day(self, parts: dict[str, str], cell: str) -> date:
        if "first" in parts:
            month, day = self._month_and_day(int(parts["first"]), int(parts["second"]), cell)
        else:
            month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
            day = int(parts["day"])
        if year := parts.get("year"):
            return date(int(year) + 2000 * (len(year) == 2), month, day)
        months_away = month - self.today.month
        return date(self.today.year - round(months_away / len(_MONTHS)), month, day)

    def _month_and_day(self, first: int, second: int, cell: str) -> tuple[int, int]:
        if first == second or max(first, second) > len(_MONTHS):
            return min(first, second), max(first, second)
        if self.day_first is None:
            raise bad(_EITHER_WAY, cell)
        return (second, first) if self.day_first else (first, second)


def is_clock(cell: str) -> bool:
    return not cell.isdecimal() and _CLOCK.fullmatch(narrow(cell[:80])) is not None


def read_clock(cell: str) -> time:
    """To the minute."""
    found = _CLOCK.fullmatch(narrow(cell[:80]))
    if not found:
        raise bad(_NOT_A_TIME, cell)
    hour, minute = int(found["hour"]), 30 if found["minute"] == "半" else int(found["minute"] or 0)
    half = found["half"] or found["after"] or ""
    if (hour, minute) == (24, 0) or (half, hour, minute) == ("晚上", 12, 0):
        return time(23, 59)
    if half and hour <= 12 and (half, hour) != ("中午", 11):
        hour = hour % 12 + 12 * half.startswith(("中", "下", "晚", "p"))
    try:
        return time(hour, minute, tzinfo=_zone(found["zone"]))
    except ValueError:
        raise bad(_NOT_A_TIME, cell) from None


def _bare(cell: str) -> str:
    return _WEEKDAY.sub("", narrow(cell[:80])).strip(" '")


def _split(moment: datetime) -> Moment:
    return Moment(moment.date(), moment.timetz())


def _counted(text: str) -> Moment | None:
    """A spreadsheet's day number, or a Unix time."""
    if _EPOCH.fullmatch(text):
        return _split(datetime.fromtimestamp(int(text[:10]), UTC))
    if not _SERIAL.fullmatch(text):
        return None
    days = float(text.replace(",", "."))
    moment = _SERIAL_ZERO + timedelta(seconds=round(days * 86_400))
    return Moment(moment.date()) if days.is_integer() else _split(moment)


def _zone(text: str | None) -> tzinfo | None:
    if not text:
        return None
    offset = re.search(r"([+-])(\d\d?):?(\d\d)?$", text)
    if not offset:
        return UTC
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(ahead if offset[1] == "+" else -ahead)
