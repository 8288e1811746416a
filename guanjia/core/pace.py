"""How much a stored plan takes on in a day, and which days it may use."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from statistics import median_low

from guanjia.core.calendar import DAY
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.workload import Item, StoredPlan, Workload, minutes_left

# Long enough for the longest plan at one day a week.
HORIZON = timedelta(weeks=PLAN_DAYS + 1)
_SHORTEST_EVENING = 60  # minutes that today must have left for work of unknown length


@dataclass(frozen=True)
class Pace:
    """Loads are minutes, or a count of tasks if none of the plan's has an estimate."""

    plan: StoredPlan
    work: Workload

    @cached_property
    def _typical(self) -> int | None:
        known = [leaf.minutes for leaf in self.plan.leaves if leaf.minutes]
        return median_low(known) if known else None

    @property
    def in_minutes(self) -> bool:
        return self._typical is not None

    def effort(self, leaf: Item) -> int:
        return leaf.minutes or self._typical or 1

    def loads(self, leaves: list[Item]) -> Counter[date]:
        loads: Counter[date] = Counter()
        for leaf in leaves:
            if leaf.day:
                loads[leaf.day] += self.effort(leaf)
        return loads

    @cached_property
    def usual(self) -> int:
        """The stated daily time, unless most days were agreed to be fuller. With none, the fullest usual day."""
        if self.plan.spec.pace:
            return self.plan.spec.pace
        largest = max(map(self.effort, self.plan.leaves), default=1)
        loads = list(self.loads(self.plan.leaves).values()) or [largest]
        middle = median_low(loads)
        if self.in_minutes and self.plan.daily_minutes:
            return max(self.plan.daily_minutes, middle)
        return max(load for load in loads if load <= middle + largest)

    def on(self, day: date) -> int:
        return self.plan.spec.weekday_minutes.get(day.weekday(), self.usual) if self.in_minutes else self.usual

    @cached_property
    def done_today(self) -> int:
        return self.loads([leaf for leaf in self.plan.leaves if leaf.done])[self.work.today]

    def days(self, first: date, last: date | None) -> Iterator[date]:
        """The days that neither the plan nor the profile rules out."""
        day, last = max(first, self.work.today), last or first + HORIZON
        alternates = self.plan.spec.every_other_day
        if alternates and any(leaf.done and leaf.day == day - DAY for leaf in self.plan.leaves):
            day += DAY
        while day <= last:
            is_open = self.plan.allows(day, self.work.profile) and (day > self.work.today or self._has_evening)
            if is_open:
                yield day
            day += DAY * (2 if is_open and alternates else 1)

    @cached_property
    def _has_evening(self) -> bool:
        first = self.plan.open[0].minutes if self.plan.open else None
        return minutes_left(self.work.now) >= (first or _SHORTEST_EVENING)

    @property
    def start(self) -> date:
        """A plan that has not begun is not pulled ahead of its first day, and an alternating one keeps its beat."""
        today, days = self.work.today, [leaf.day for leaf in self.plan.leaves if leaf.day]
        first = min((leaf.day for leaf in self.plan.open if leaf.day), default=today)
        if self.plan.spec.every_other_day and first >= today:
            return today + DAY * ((first - today).days % 2) if min(days, default=today) < today else first
        return max(today, min(days, default=today))
