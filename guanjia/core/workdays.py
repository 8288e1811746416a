"""Mainland China's working days: public holidays, and the weekend days that are worked in exchange (调休)."""

from datetime import date
from functools import cache
from typing import Any

from guanjia.core.calendar import DAY, days_from

_SATURDAY = 5


def _china(year: int | None = None) -> Any:
    import holidays  # takes a tenth of a second, and most messages never need it

    return holidays.country_holidays("CN", years=year)


@cache
def _exceptions(year: int) -> dict[date, bool]:
    """Whether each day is worked, for the days of `year` that the weekday alone does not decide."""
    # A New Year holiday can be paid for on a weekend of the December before.
    worked = _china(year).weekend_workdays | _china(min(year + 1, date.max.year)).weekend_workdays
    return dict.fromkeys(_china(year), False) | dict.fromkeys(worked, True)


@cache
def holidays_known(year: int) -> bool:
    """Whether the year's 调休 is published. Other years have only weekends and the statutory holidays."""
    return year in _china().special_public_holidays


def is_workday(day: date) -> bool:
    return _exceptions(day.year).get(day, day.weekday() < _SATURDAY)


def is_holiday(day: date) -> bool:
    """A public holiday, or a weekend day that is part of its break."""
    if is_workday(day):
        return False
    return any(rest in _exceptions(day.year) for rest in days_from(*days_off_around(day)))


def is_makeup_day(day: date) -> bool:
    return day.weekday() >= _SATURDAY and is_workday(day)


def add_workdays(day: date, count: int) -> date:
    """The `count`th workday after `day`, or before it if negative. `day` itself never counts."""
    step = DAY if count > 0 else -DAY
    for _ in range(abs(count)):
        day += step
        while not is_workday(day):
            day += step
    return day


def days_off_around(day: date) -> tuple[date, date]:
    """The first and last day of the unbroken rest that holds `day`. For a workday, both are `day`."""
    if is_workday(day):
        return day, day
    return add_workdays(day, -1) + DAY, add_workdays(day, 1) - DAY
