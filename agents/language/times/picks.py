"""The descriptions of days that the rules of both languages are built from."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from guanjia.agents.language.times.periods import Days, Period, Unit, add_months, nest, one_day, period_of
from guanjia.core.workdays import add_workdays

Edge = Literal["start", "middle", "end"]
_THURSDAY, _SATURDAY = 3, 5
_LONG: tuple[Unit, ...] = ("month", "quarter", "year")


def relative(unit: Unit, shift: int) -> Days:
    return Days("relative" if unit == "day" else "period", unit, lambda today: period_of(unit, today.start, shift))


def year(number: int) -> Days:
    return Days("period", "year", lambda _: period_of("year", date(number, 1, 1)))


def decade(first: int) -> Days:
    return Days("period", "day", lambda _: Period(date(first, 1, 1), date(first + 9, 12, 31)))


def full_year(number: int) -> int:
    """26 is 2026, and 98 is 1998."""
    return number if number >= 100 else number + (2000 if number < 60 else 1900)


def month(number: int) -> Days:
    return Days("period", "month", lambda year: period_of("month", year.start.replace(month=number)), ("year",))


def quarter(number: int) -> Days:
    return Days("period", "quarter", lambda year: period_of("quarter", year.start, number - 1), ("year",))


def months(first: int, count: int) -> Days:
    """Half a year or a season. Its grain is a quarter, so that it has an end and a first week, but no 3月."""

    def pick(year: Period) -> Period:
        start = year.start.replace(month=first)
        return Period(start, add_months(start, count) - timedelta(1))

    return Days("period", "quarter", pick, ("year",))


def day_of_month(number: int) -> Days:
    return Days("day", "day", lambda month: one_day(month.start.replace(day=number)), ("month",))


def calendar_day(year_number: int | None, month_number: int, day_number: int) -> Days:
    days = nest(month(month_number), day_of_month(day_number))
    return days if year_number is None else nest(year(full_year(year_number)), days)


def falling_on(days: Days, index: int) -> Days:
    """Only the occurrences that are on that weekday: Friday the 13th."""

    def pick(period: Period) -> Period:
        if (found := days.pick(period)).start.weekday() != index:
            raise ValueError("another weekday")
        return found

    return replace(days, pick=pick)


def weekday(index: int) -> Days:
    return Days("weekday", "day", lambda week: one_day(week.start + timedelta(index)), ("week",))


def weekday_beside(day: date, index: int, step: int) -> date:
    """The nearest such weekday after `day`, or before it if `step` is -1."""
    return day + timedelta(step * ((step * (index - day.weekday()) - 1) % 7 + 1))


def part_of_week(first: int, last: int) -> Days:
    return Days("period", "day", lambda week: Period(*(week.start + timedelta(n) for n in (first, last))), ("week",))


def edge(which: Edge, *fits: Unit) -> Days:
    """The first, middle or last day. The middle of a month is its 15th, and of a year 30 June."""

    def pick(period: Period) -> Period:
        length = (period.end - period.start).days
        middle = add_months(period.start, 6) - timedelta(1) if length > 360 else None
        middle = middle or period.start + timedelta(14 if 27 <= length <= 30 else length // 2)
        return one_day({"start": period.start, "middle": middle, "end": period.end}[which])

    return Days("full", "day", pick, fits)


def third(index: int, *fits: Unit) -> Days:
    """上旬, 中旬 and 下旬 of a month, and early, mid and late in a week or a year."""

    def pick(period: Period) -> Period:
        length = (period.end - period.start).days
        if length > 31:
            cuts = [add_months(period.start, n * round(length / 91)) for n in range(3)]
        else:
            cuts = [period.start + timedelta(n) for n in ((0, 10, 20) if length > 6 else (0, 2, 4))]
        return Period(cuts[index], period.end if index == 2 else cuts[index + 1] - timedelta(1))

    return Days("period", "day", pick, fits)


def half(index: int, *fits: Unit) -> Days:
    """A month divides after its 15th, and a week after Wednesday."""

    def pick(period: Period) -> Period:
        cut = period.start + timedelta(15 if (period.end - period.start).days > 6 else 3)
        return Period(cut, period.end) if index else Period(period.start, cut - timedelta(1))

    return Days("period", "day", pick, fits)


def rest_of(unit: Unit) -> Days:
    return Days("period", "day", lambda today: Period(today.start, period_of(unit, today.start).end))


def _inside(period: Period, day: date) -> date:
    if not period.start <= day <= period.end:
        raise ValueError("no such day")
    return day


def _nth_weekday(period: Period, nth: int, index: int) -> date:
    step = 1 if nth > 0 else -1
    outside = (period.start if nth > 0 else period.end) - timedelta(step)
    return _inside(period, weekday_beside(outside, index, step) + timedelta(weeks=nth - step))


def nth_weekday(nth: int, index: int) -> Days:
    """Here and below, `nth` counts from 1, or from the end if negative."""
    return Days("full", "day", lambda period: one_day(_nth_weekday(period, nth, index)), _LONG)


def nth_weekend(nth: int) -> Days:
    def pick(period: Period) -> Period:
        saturday = _nth_weekday(period, nth, _SATURDAY)
        return Period(saturday, saturday + timedelta(1))

    return Days("period", "day", pick, _LONG)


def nth_week(nth: int) -> Days:
    """A week belongs to the month or year that holds its Thursday, as in ISO 8601."""
    return Days("period", "week", lambda period: period_of("week", _nth_weekday(period, nth, _THURSDAY)), _LONG)


def nth_unit(nth: int, unit: Unit) -> Days:
    if unit == "week":
        return nth_week(nth)

    def pick(period: Period) -> Period:
        found = period_of(unit, period.start, nth - 1) if nth > 0 else period_of(unit, period.end, nth + 1)
        return Period(_inside(period, found.start), found.end)

    if unit == "day":
        return Days("full", unit, pick, (*_LONG, "week"))
    return Days("period", unit, pick, _LONG[_LONG.index(unit) + 1 :])


def nth_workday(nth: int) -> Days:
    def pick(period: Period) -> Period:
        outside = period.start - timedelta(1) if nth > 0 else period.end + timedelta(1)
        return one_day(_inside(period, add_workdays(outside, nth)))

    return Days("full", "day", pick, (*_LONG, "week"), uses_holidays=True)
