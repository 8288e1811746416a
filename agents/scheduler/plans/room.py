"""The days and minutes that a new plan has, given the user's profile and their other work."""

from collections.abc import Collection, Iterator
from datetime import date

from guanjia.agents.scheduler.plans.calendar import last_allowed
from guanjia.agents.scheduler.plans.types import Constraints
from guanjia.core.calendar import DAY, days_from
from guanjia.core.pace import HORIZON
from guanjia.core.profile import DEFAULT_DAILY_MINUTES, WORKING_DAY_MINUTES
from guanjia.core.workload import Workload, minutes_left

DEFAULT_PACE = 120  # minutes a day, if nothing sets a plan's length
SHORTEST_SITTING = 30
_WORTH_STARTING = 60  # of what is left of today


class Room:
    """With `without`, the work of those stored plans is not counted."""

    def __init__(self, work: Workload, constraints: Constraints, without: Collection[int] = ()) -> None:
        self.work, self.profile, self.constraints, self.without = work, work.profile, constraints, without
        self.taken = work.load(without)
        self.taken[work.today] += work.spent_today()
        self.end = last_allowed(constraints)
        self._pace = DEFAULT_DAILY_MINUTES if self.end or constraints.days else DEFAULT_PACE
        self._busy: dict[date, int] = {}

    def stated(self, day: date) -> int | None:
        """The time for such a day, as said of this plan or else remembered."""
        return self.constraints.minutes_on(day) or self.profile.limit_on(day) or None

    def usual(self, day: date) -> int:
        """What the plan would have of an empty day."""
        return min(self.stated(day) or self._pace, self._shared_limit(day))

    def minutes(self, day: date) -> int:
        """What the plan may take of the day."""
        return max(0, min(self.usual(day), self.spare(day)))

    def spare(self, day: date) -> int:
        """What classes, commitments, other work and the clock leave of the day."""
        spare = self._after_classes(day) - self.taken[day]
        return min(spare, minutes_left(self.work.now)) if day == self.work.today else spare

    def busy(self, day: date) -> int:
        if day not in self._busy:
            self._busy[day] = self.profile.busy_minutes(day)
        return self._busy[day]

    def _after_classes(self, day: date) -> int:
        limit = self._shared_limit(day)
        return min(limit, max(limit, WORKING_DAY_MINUTES) - self.busy(day))

    def _shared_limit(self, day: date) -> int:
        """A time said of this plan outranks the general limit, but a general time not the limit of one weekday."""
        own, limit = self.constraints.minutes_on(day) or 0, self.profile.limit_on(day)
        weekday = day.weekday()
        if limit and weekday in self.profile.weekday_minutes and weekday not in self.constraints.weekday_minutes:
            return limit
        return max(limit or WORKING_DAY_MINUTES, own)

    def is_remembered_off(self, day: date) -> bool:
        if day in self.constraints.days_on:
            return False
        if day.weekday() in self.constraints.weekdays_on:
            return any(away.start <= day <= away.end for away in self.profile.absences)
        return self.profile.is_off(day) or self.profile.limit_on(day) == 0

    def is_open(self, day: date) -> bool:
        is_over = day == self.work.today and self.is_too_late
        return self.constraints.allows(day) and not self.is_remembered_off(day) and not is_over

    @property
    def is_too_late(self) -> bool:
        """Too little is left of today, and the plan neither must use it nor was told to."""
        today = self.work.today
        if self.constraints.start != today or self.constraints.start_stated or self.end == today:
            return False
        return minutes_left(self.work.now) < min(self.constraints.minutes_on(today) or _WORTH_STARTING, DEFAULT_PACE)

    def is_full(self, day: date, least: int) -> bool:
        """Not even `least` minutes are left. Other work fills a day only against a limit that the user stated."""
        if self.profile.limit_on(day) is None:
            return self._after_classes(day) < min(least, self.usual(day))
        return self._after_classes(day) - self.taken[day] < min(least, self.usual(day))

    def span(self, last: date) -> Iterator[date]:
        return days_from(self.constraints.start, last)

    def days(self, least: int = 0, *, past_end: bool = False) -> Iterator[date]:
        """The days to use, in order. With `least`, those that are full are passed over."""
        start, rest = self.constraints.start, None
        for day in days_from(start, self.end if self.end and not past_end else start + HORIZON):
            if day != rest and self.is_open(day) and not (least and self.is_full(day, least)):
                yield day
                rest = day + DAY if self.constraints.every_other_day else None
