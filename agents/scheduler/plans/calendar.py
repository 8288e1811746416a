"""Which days a plan may use."""

from collections.abc import Iterator
from datetime import date, timedelta

from guanjia.agents.scheduler.plans.types import Constraints
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.workdays import is_workday

DAY = timedelta(days=1)
# Long enough for the longest plan at one day a week.
_HORIZON = timedelta(weeks=PLAN_DAYS + 1)


def days_between(first: date, last: date) -> Iterator[date]:
    return (first + DAY * offset for offset in range((last - first).days + 1))


def last_allowed(constraints: Constraints) -> date | None:
    """The end that the deadline or the calendar length sets, whichever is earlier."""
    ends = [constraints.deadline] if constraints.deadline else []
    if constraints.calendar_days:
        ends.append(constraints.start + DAY * (constraints.calendar_days - 1))
    return min(ends, default=None)


def free_days(constraints: Constraints) -> Iterator[date]:
    """The days that are not ruled out, in order, up to the plan's end if it has one."""
    away = set(constraints.away)
    rest = None
    for day in days_between(constraints.start, last_allowed(constraints) or constraints.start + _HORIZON):
        if day == rest or day in away or day.weekday() in constraints.weekdays_off:
            continue
        if constraints.workdays_only and not is_workday(day):
            continue
        yield day
        rest = day + DAY if constraints.every_other_day else None
