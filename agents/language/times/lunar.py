"""The Chinese calendar. lunar-python is slow to import and to compute, so it loads late and answers are kept."""

from datetime import date, timedelta
from functools import lru_cache

_YEARS = range(1900, 2101)
_JULIAN_DAY_OF_ORDINAL_ZERO = 1_721_425


@lru_cache(maxsize=len(_YEARS))
def _year(year: int) -> tuple[dict[int, tuple[date, int]], dict[str, date]]:
    """Each lunar month's first day and length (a leap month is negative), and the day of each solar term."""
    if year not in _YEARS:
        raise ValueError("outside the years that the tables cover")
    from lunar_python import Lunar, LunarYear

    table = LunarYear.fromYear(year)
    months = {m.getMonth(): (_day(m.getFirstJulianDay()), m.getDayCount()) for m in table.getMonthsInYear()}
    terms = dict(zip(Lunar.JIE_QI_IN_USE, map(_day, table.getJieQiJulianDays()), strict=True))
    return months, terms | {"冬至": terms["DONG_ZHI"]}  # the table's own 冬至 is the year before's


def _day(julian: float) -> date:
    return date.fromordinal(int(julian + 0.5) - _JULIAN_DAY_OF_ORDINAL_ZERO)


def lunar_day(year: int, month: int, day: int) -> date:
    """Raises ValueError if that year has no such day."""
    first, length = _year(year)[0].get(month, (date.min, 0))
    if not 1 <= day <= length:
        raise ValueError("no such lunar day")
    return first + timedelta(day - 1)


def lunar_month(year: int, month: int) -> tuple[date, date]:
    return lunar_day(year, month, 1), lunar_day(year, month, _year(year)[0][month][1])


def solar_term(year: int, name: str) -> date:
    return _year(year)[1][name]
