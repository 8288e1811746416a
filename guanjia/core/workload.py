"""The work that plans and tasks ask for, and the time that there is for it."""

from collections import Counter
from collections.abc import Collection
from datetime import date, datetime

from pydantic import BaseModel, Field

from guanjia.core.calendar import DAY, MINUTES_A_DAY, days_from
from guanjia.core.plans import PlanSpec
from guanjia.core.profile import DEFAULT_DAILY_MINUTES, Lesson, Profile
from guanjia.core.records import Task


def minutes_left(now: datetime) -> int:
    return MINUTES_A_DAY - now.hour * 60 - now.minute


class PlanBrief(BaseModel):
    """What reading a message needs to know of a stored plan."""

    id: int
    title: str
    deadline: date | None = None
    first_day: date | None = None  # of its open tasks
    last_day: date | None = None
    open: int = 0


class Item(BaseModel):
    """A task, as far as time is concerned. `day` is its due date, or its planned day if it is in a plan."""

    id: int
    title: str
    day: date | None = None
    time: str | None = None
    minutes: int | None = None
    chapter: str | None = None
    done: bool = False
    done_on: date | None = None
    version: int = 1


class KeptSpec(PlanSpec):
    """What repairs keep beside a plan's wishes."""

    pace: int | None = None  # a day's load before any repair: minutes, or a count if the tasks have no estimates
    shelved: dict[int, date] = Field(default_factory=dict)  # the days that a paused plan's tasks had
    reviews: int | None = None  # the id of the plan whose topics this one reviews
    covers: list[int] = Field(default_factory=list)  # and the ids of those topics' tasks


class StoredPlan(BaseModel):
    id: int
    title: str
    version: int = 1
    deadline: date | None = None
    daily_minutes: int | None = None
    spec: KeptSpec = Field(default_factory=KeptSpec)
    leaves: list[Item] = []  # by id, which is the order of topics

    @property
    def open(self) -> list[Item]:
        return [leaf for leaf in self.leaves if not leaf.done]

    @property
    def last_day(self) -> date | None:
        return max((leaf.day for leaf in self.open if leaf.day), default=None)

    def behind(self, today: date) -> list[Item]:
        return [leaf for leaf in self.open if leaf.day and leaf.day < today]

    def minutes_on(self, day: date) -> int | None:
        return self.spec.minutes_on(day) or self.daily_minutes

    def allows(self, day: date, profile: Profile) -> bool:
        return self.spec.allows(day) and not self.seen_by(profile, day).is_off(day)

    def seen_by(self, profile: Profile, day: date) -> Profile:
        """The profile less the days off that this plan was told to use."""
        if day in self.spec.days_on:
            return profile.model_copy(update={"days_off": [], "workdays_only": False, "absences": []})
        if profile.workdays_only and day.weekday() in self.spec.weekdays_on:
            profile = profile.model_copy(update={"workdays_only": False})
        if not set(self.spec.weekdays_on) & set(profile.days_off):
            return profile
        return profile.model_copy(update={"days_off": sorted({*profile.days_off} - {*self.spec.weekdays_on})})


class Workload(BaseModel):
    """Everything that takes time, in one read."""

    now: datetime
    profile: Profile = Field(default_factory=Profile)
    plans: list[StoredPlan] = []
    tasks: list[Item] = []  # the open ones that are in no plan and have a due date

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def assumed_minutes(self) -> int:
        """The daily limit while the user has stated none: no less than what their plans ask for."""
        under_way = (plan for plan in self.plans if not all(leaf.done for leaf in plan.leaves))
        return max(DEFAULT_DAILY_MINUTES, sum(plan.daily_minutes or 0 for plan in under_way))

    def less_task(self, *ids: int | None) -> "Workload":
        return self.model_copy(update={"tasks": [task for task in self.tasks if task.id not in ids]})

    def capacity(self, day: date, plan: StoredPlan | None = None) -> int:
        """Minutes for study on that day. Today has no more than is left of it, less the planned work that is done."""
        if day < self.today:
            return 0
        minutes = (plan.seen_by(self.profile, day) if plan else self.profile).free_minutes(day, self.assumed_minutes)
        return max(0, min(minutes - self.spent_today(), minutes_left(self.now))) if day == self.today else minutes

    def spent_today(self) -> int:
        return sum(
            leaf.minutes or 0 for plan in self.plans for leaf in plan.leaves if leaf.done and leaf.day == self.today
        )

    def plan_load(self, without: Collection[int] = ()) -> Counter[date]:
        """The minutes of open work that plans put on each day."""
        load: Counter[date] = Counter()
        for leaf in (leaf for plan in self.plans if plan.id not in without for leaf in plan.open):
            if leaf.day:
                load[leaf.day] += leaf.minutes or 0
        return load

    def task_load(self) -> Counter[date]:
        """A task's effort falls on its due date, and what that day can't hold falls on the days before it.

        It goes round the plans' work if it can. If it can't, the plans are what must move.
        """
        plans = self.plan_load()
        load = self._spilt(plans)
        fits = load[self.today] <= max(0, self.capacity(self.today) - plans[self.today])
        return load if fits else self._spilt(Counter())

    def _spilt(self, taken: Counter[date]) -> Counter[date]:
        load: Counter[date] = Counter()
        for task in self.tasks:
            if task.minutes and task.day and task.day >= self.today:
                load[task.day] += task.minutes
        for due in sorted(load, reverse=True):
            day = due
            while day > self.today and (excess := load[day] - max(0, self.capacity(day) - taken[day])) > 0:
                load[day] -= excess
                day -= DAY
                load[day] += excess
        return load

    def load(self, without: Collection[int] = ()) -> Counter[date]:
        """Each day's minutes from tasks, and from every plan but those with these ids."""
        return self.plan_load(without) + self.task_load()


class DayLoad(BaseModel):
    day: date
    capacity: int  # minutes for study, after days off and classes
    plan_minutes: int
    task_minutes: int
    busy_minutes: int  # classes and commitments
    free: int  # negative when the day is overfull
    tasks: int  # open ones that are due or planned
    unestimated: int  # those of them with no estimate


class DayLoads(BaseModel):
    days: list[DayLoad]
    limit_stated: bool  # otherwise the daily limit is an assumption


def day_loads(work: Workload, first: date, last: date) -> DayLoads:
    plans, tasks = work.plan_load(), work.task_load()
    items = [*work.tasks, *(leaf for plan in work.plans for leaf in plan.open)]
    counts, unknown = Counter(item.day for item in items), Counter(item.day for item in items if item.minutes is None)
    days = [
        DayLoad(
            day=day,
            capacity=(capacity := work.capacity(day)),
            plan_minutes=plans[day],
            task_minutes=tasks[day],
            busy_minutes=work.profile.busy_minutes(day),
            free=capacity - plans[day] - tasks[day] if day >= work.today else 0,
            tasks=counts[day],
            unestimated=unknown[day],
        )
        for day in days_from(first, last)
    ]
    return DayLoads(days=days, limit_stated=work.profile.daily_minutes is not None)


class Countdown(BaseModel):
    name: str
    day: date
    days_left: int


class Agenda(BaseModel):
    """One day at a glance. Each list of tasks holds at most a page, and its count says how many there are."""

    day: date
    classes: list[Lesson]
    tasks: list[Task]  # open, and due or planned that day
    task_count: int
    overdue: list[Task]  # past a real deadline
    overdue_count: int
    behind: list[Task]  # planned for an earlier day
    behind_count: int
    exams: list[Countdown]
    load: DayLoad
