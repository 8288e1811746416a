"""Laying the open leaves of several plans under one daily limit, the earliest deadline first."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from guanjia.agents.scheduler.repairs.types import DEADLINE_SLOT, Repair
from guanjia.agents.scheduler.repairs.wishing import begin
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import MINUTES_A_DAY, day_words
from guanjia.core.fitting import earliest, fewest_moves
from guanjia.core.pace import Pace
from guanjia.core.profile import WORKING_DAY_MINUTES
from guanjia.core.words import Words
from guanjia.core.workload import Item, Workload, minutes_left

_UNLIMITED = 10**9
_NO_DAY = Words(
    "「{title}」没有可以学习的日子了，所以没有改。", "That leaves “{title}” no day of study, so nothing changed."
)
_NO_TIME = Words(
    "「{title}」的截止日期是 {deadline}，剩下的 {count} 项在那之前排不下，所以没有改。"
    "要把截止日期改到哪天？也可以说「不设截止」。",
    "“{title}” is due {deadline}, and its {count} open tasks cannot fit by then, so nothing changed. "
    "What should the new deadline be? You can also say “no deadline”.",
)


@dataclass(frozen=True)
class _Day:
    day: date
    own: int  # the plan's daily load
    limit: int  # the user's, for all study
    taken: int  # of that, by other work
    hard: int  # the clock's

    def room(self, faster: int = 0, longer: int = 0) -> int:
        return min(self.own + faster, max(0, self.limit - self.taken) + longer, self.hard)


def lay_out(repairs: list[Repair], work: Workload) -> list[Repair]:
    """Other plans stay as they are, unless a later deadline of theirs can spare an earlier one an overfull day."""
    alone = _in_deadline_order(repairs, work)
    pressed = min((each.after.deadline or date.max for each in alone if each.overfull), default=date.max)
    taken = {each.before.id for each in repairs}
    later = [p for p in work.plans if p.id not in taken and p.last_day and (p.deadline or date.max) > pressed]
    if not later:
        return alone
    try:
        together = _in_deadline_order([*repairs, *(replace(begin(p, work), gives_way=True) for p in later)], work)
    except Unsettled:
        return alone
    return together if _excess(together) < _excess(alone) else alone


def _excess(repairs: list[Repair]) -> int:
    return sum(load - limit for each in repairs for load, limit in each.overfull.values())


def _in_deadline_order(repairs: list[Repair], work: Workload) -> list[Repair]:
    taken, laid = work.load(without=[each.before.id for each in repairs]), []
    for wanted in sorted(repairs, key=lambda each: (each.after.deadline or date.max, each.after.id)):
        repair = replace(wanted, after=Repair.of(wanted.after).after)
        if leaves := sorted((leaf for leaf in repair.after.open if leaf.day), key=lambda leaf: (leaf.day, leaf.id)):
            _Layout(repair, leaves, work, taken).run()
        for leaf in leaves:
            taken[leaf.day or date.min] += leaf.minutes or 0
        laid.append(repair)
    return laid


class _Layout:
    def __init__(self, repair: Repair, leaves: list[Item], work: Workload, taken: Counter[date]) -> None:
        self.repair, self.plan, self.leaves, self.work, self.taken = repair, repair.after, leaves, work, taken
        self.pace = Pace(repair.after, work)
        self.wished = self.pace.loads(leaves)
        self.upcoming = self.pace.days(repair.start or self.pace.start, repair.until or self.plan.deadline)
        self.days: list[_Day] = []

    def run(self) -> None:
        efforts = self._open_days()
        rooms = self._rooms(efforts)
        index = {each.day: place for place, each in enumerate(self.days)}
        homes = [index.get(leaf.day or date.min) for leaf in self.leaves]
        places = earliest(efforts, rooms) if self.repair.pack else _least_disturbed(efforts, homes, rooms)
        assert places is not None  # the rooms were chosen to fit
        for leaf, place in zip(self.leaves, places, strict=True):
            leaf.day = self.days[place].day
        if self.repair.until:
            self.plan.spec.pace = max(self.pace.loads(self.leaves).values())
        self._note_overfull()

    def _open_days(self) -> list[int]:
        """Takes days until the work fits or they run out. A leaf longer than any day counts as one whole day."""
        last_home, is_bounded = max(self.wished), self.repair.until or self.plan.deadline
        while more := [self._day(day) for day in islice(self.upcoming, max(len(self.days), 14))]:
            self.days += more
            if not is_bounded and more[-1].day >= last_home and earliest(self._efforts(), self._plain_rooms()):
                break
        if not self.days:
            raise self._no_fit()
        return self._efforts()

    def _efforts(self) -> list[int]:
        whole_days = [each for each in self.days if each.day > self.work.today]
        longest = max((min(each.own, each.limit) for each in whole_days), default=_UNLIMITED)
        return [min(self.pace.effort(leaf), longest or _UNLIMITED) for leaf in self.leaves]

    def _plain_rooms(self) -> list[int]:
        return [each.room() for each in self.days]

    def _day(self, day: date) -> _Day:
        is_today = day == self.work.today
        own = self.pace.on(day) - self.pace.done_today * is_today
        own = max(own, 0 if self.repair.strict else self.wished[day])
        if not self.pace.in_minutes:
            return _Day(day, own, _UNLIMITED, 0, _UNLIMITED)
        return _Day(
            day, own, self._limit(day), self.taken[day], minutes_left(self.work.now) if is_today else MINUTES_A_DAY
        )

    def _limit(self, day: date) -> int:
        """A limit that is only assumed moves nothing, but classes do."""
        profile = self.work.profile
        if profile.limit_on(day) is not None:
            return self.work.capacity(day, self.plan)
        busy = profile.busy_minutes(day)
        return max(0, WORKING_DAY_MINUTES - busy) if busy else _UNLIMITED

    def _rooms(self, efforts: list[int]) -> list[int]:
        """The plan's own pace gives first, then the user's limit, and each by as little as will do."""
        days = [replace(each, own=0) for each in self.days] if self.repair.until else self.days
        total = sum(efforts)
        if earliest(efforts, rooms := [each.room() for each in days]):
            return rooms
        if not (self.repair.until or self.plan.deadline):
            raise self._no_fit()

        def fits(faster: int, longer: int) -> bool:
            return earliest(efforts, [each.room(faster, longer) for each in days]) is not None

        longer = bisect_left(range(total + 1), True, key=lambda extra: fits(total, extra))
        if longer > total:
            raise self._no_fit()
        faster = bisect_left(range(total + 1), True, key=lambda extra: fits(extra, longer))
        return [each.room(faster, longer) for each in days]

    def _note_overfull(self) -> None:
        loads, self.repair.overfull = self.pace.loads(self.leaves), {}
        for each in self.days:
            if load := loads[each.day]:
                if load + each.taken > each.limit:
                    self.repair.overfull[each.day] = (load + each.taken, each.limit)
                elif load > each.own:
                    self.repair.overfull[each.day] = (load, each.own)

    def _no_fit(self) -> Unsettled:
        if self.plan.deadline is None:
            return Unsettled("rejected", _NO_DAY.format(title=self.plan.title))
        deadline = day_words(self.plan.deadline, self.work.today)
        words = _NO_TIME.format(title=self.plan.title, deadline=deadline, count=len(self.leaves))
        return Unsettled("needs_input", words, DEADLINE_SLOT, choices=[{"plan_id": self.plan.id}])


def _least_disturbed(efforts: list[int], homes: list[int | None], rooms: list[int]) -> list[int] | None:
    """Of the layouts with the fewest moves, one that leaves the days before the first trouble alone, if any does."""
    best = fewest_moves(efforts, homes, rooms)
    first = next((place for place, home in enumerate(homes) if home is None), 0)
    kept = homes[:first]
    if not (best and first) or best[:first] == kept:
        return best
    left = list(rooms)
    for effort, home in zip(efforts, kept, strict=False):
        left[home or 0] -= effort
    edge = kept[-1] or 0
    rest = fewest_moves(efforts[first:], homes[first:], [0] * edge + left[edge:]) if min(left) >= 0 else None
    forward = rest and [*(home or 0 for home in kept), *rest]
    return forward if forward and _moves(forward, homes) == _moves(best, homes) else best


def _moves(places: list[int], homes: list[int | None]) -> int:
    return sum(place != home for place, home in zip(places, homes, strict=True))
