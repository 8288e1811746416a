"""Stretches of days, and descriptions of days that are not yet placed on the calendar."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from guanjia.agents.language.times.types import DayForm, Prefer

Unit = Literal["day", "week", "month", "quarter", "year"]
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_CYCLES_SEARCHED = 15  # Friday the 13th can be fourteen months away


class Period(NamedTuple):
    start: date
    end: date


Pick = Callable[[Period], Period]


@dataclass(frozen=True)
class Days:
    """周五 picks a day from a week, and 3月 a month from a year. 下周 fits in nothing: it picks from today."""

    form: DayForm
    grain: Unit  # what it names, and so what can be picked from it in turn
    pick: Pick  # raises ValueError or OverflowError if there is no such day
    fits: tuple[Unit, ...] = ()  # the first is the one that it recurs in when said alone
    uses_holidays: bool = False

    @property
    def cycle(self) -> Unit | None:
        return self.fits[0] if self.fits else None


def one_day(day: date) -> Period:
    return Period(day, day)


def add_months(day: date, count: int) -> date:
    """A day that the month lacks becomes its last."""
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    first = date(year, month + 1, 1)
    return first.replace(day=min(day.day, monthrange(year, month + 1)[1]))


def period_of(unit: Unit, day: date, shift: int = 0) -> Period:
    """The week, month or the like that holds `day`, moved by `shift` of them."""
    if unit == "day":
        return one_day(day + timedelta(shift))
    if unit == "week":
        monday = day + timedelta(7 * shift - day.weekday())
        return Period(monday, monday + timedelta(6))
    months = _MONTHS_IN[unit]
    start = add_months(day.replace(day=1), months * shift - (day.month - 1) % months)
    return Period(start, add_months(start, months) - timedelta(1))


def nearest(days: Days, today: date, prefer: Prefer) -> Period:
    """The first occurrence that is not over, or the last that has begun."""
    if days.cycle is None:
        return days.pick(one_day(today))
    step = 1 if prefer == "future" else -1
    for turn in range(-1, _CYCLES_SEARCHED):  # from one back: a lunar year ends in the next solar one
        with suppress(ValueError):
            found = days.pick(period_of(days.cycle, today, turn * step))
            if found.end >= today if prefer == "future" else found.start <= today:
                return found
    raise ValueError("no such day")


def nest(outer: Days, inner: Days) -> Days:
    """明年 and 3月, or 3月 and 5日, as one description."""

    def pick(period: Period) -> Period:
        found = outer.pick(period)
        # 两周后 is one day, but in 两周后的周五 it stands for that day's week.
        return inner.pick(period_of(outer.grain, found.start) if outer.form == "offset" else found)

    return Days(_nested_form(outer, inner), inner.grain, pick, outer.fits, outer.uses_holidays or inner.uses_holidays)


def _nested_form(outer: Days, inner: Days) -> DayForm:
    if inner.form == "weekday":
        return "week_and_weekday"
    if inner.form in ("day", "month_day"):
        return "month_day" if outer.cycle == "year" else "full"
    return inner.form
