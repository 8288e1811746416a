"""The stretch of the calendar that a plan may use."""

from datetime import date

from guanjia.agents.scheduler.plans.types import Constraints
from guanjia.core.calendar import DAY


def last_allowed(constraints: Constraints) -> date | None:
    """The end that the deadline or the calendar length sets, whichever is earlier."""
    ends = [constraints.deadline] if constraints.deadline else []
    if constraints.calendar_days:
        ends.append(constraints.start + DAY * (constraints.calendar_days - 1))
    return min(ends, default=None)
