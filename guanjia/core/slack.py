"""Will it be done in time? The minutes needed against the minutes free, earliest deadline first."""

from collections.abc import Iterator
from datetime import date
from itertools import accumulate
from typing import Literal

from pydantic import BaseModel

from guanjia.core.calendar import DAY, days_from
from guanjia.core.pace import HORIZON, Pace
from guanjia.core.profile import minute_of
from guanjia.core.workload import Item, StoredPlan, Workload, minutes_left

_MORNING = 8 * 60  # when a day's study can begin


class Slack(BaseModel):
    """One deadline. `needed` counts all the work that is due by then, unless the plan's own days are what binds."""

    kind: Literal["task", "plan"]
    id: int
    title: str
    deadline: date
    own: int  # what this task or plan alone still needs
    needed: int
    free: int
    days: int  # of study, up to the deadline
    bound_by: Literal["day", "plan"] = "day"  # the shared daily limit, or the plan's own days and daily time
    unit: Literal["minutes", "tasks"] = "minutes"  # a plan with no estimates is counted in tasks

    @property
    def spare(self) -> int:
        return self.free - self.needed


class PlanState(BaseModel):
    id: int
    title: str
    first_day: date | None
    last_day: date | None
    done: int
    total: int
    deadline: date | None
    exam: date | None
    daily_minutes: int | None
    paused: bool
    behind: int  # open tasks whose planned day has passed
    behind_minutes: int
    ahead: int  # tasks done before their planned day has come
    minutes_left: int
    slack_minutes: int | None  # negative for a shortfall; None with no deadline or no estimates
    on_time: bool | None  # None with no deadline


class PlanStates(BaseModel):
    plans: list[PlanState]


def slacks(work: Workload) -> list[Slack]:
    """Of the tasks with an estimate and the plans with a deadline. A plan with none can always give way."""
    owed = [(task.day, task.time or "24:00", task) for task in work.tasks if task.day and task.minutes]
    plans = [(plan.deadline, "24:00", plan) for plan in work.plans if plan.deadline and plan.open]
    entries: list[tuple[date, str, Item | StoredPlan]] = [*owed, *(p for p in plans if not p[2].spec.paused)]
    entries.sort(key=lambda entry: entry[:2])
    last = min(entries[-1][0], work.today + HORIZON) if entries else work.today
    capacities = [work.capacity(day) for day in days_from(work.today, last)]
    due_by = dict(zip((entry[:2] for entry in entries), accumulate(_minutes(work, e[2]) for e in entries), strict=True))
    return [_slack(work, each, day, capacities, due_by[day, time]) for day, time, each in entries]


def _minutes(work: Workload, owed: Item | StoredPlan) -> int:
    if isinstance(owed, Item):
        return owed.minutes or 0
    pace = Pace(owed, work)
    return sum(map(pace.effort, owed.open)) if pace.in_minutes else 0


def _slack(work: Workload, owed: Item | StoredPlan, deadline: date, capacities: list[int], needed: int) -> Slack:
    free = capacities[: max(0, (deadline - work.today).days + 1)]
    if free and isinstance(owed, Item) and owed.time:
        free[-1] = min(free[-1], _before(owed.time, deadline, work))
    shared = Slack(
        kind="task" if isinstance(owed, Item) else "plan",
        id=owed.id,
        title=owed.title,
        deadline=deadline,
        own=_minutes(work, owed),
        needed=needed,
        free=sum(free),
        days=sum(map(bool, free)),
    )
    if isinstance(owed, Item):
        return shared
    own = _on_own_days(Pace(owed, work), shared)
    return own if own.unit == "tasks" or own.spare < shared.spare else shared


def _before(time: str, day: date, work: Workload) -> int:
    begins = 24 * 60 - minutes_left(work.now) if day == work.today else _MORNING
    return max(0, minute_of(time) - begins)


def _on_own_days(pace: Pace, shared: Slack) -> Slack:
    rooms = [room for _, room in _own_rooms(pace, shared.deadline) if room]
    needed = sum(map(pace.effort, pace.plan.open))
    figures = {"own": needed, "needed": needed, "free": sum(rooms), "days": len(rooms), "bound_by": "plan"}
    return shared.model_copy(update=figures | {"unit": "minutes" if pace.in_minutes else "tasks"})


def _own_rooms(pace: Pace, last: date | None) -> Iterator[tuple[date, int]]:
    """A day that a repair made fuller, with the user's consent, counts as it stands."""
    plan, work = pace.plan, pace.work
    agreed = pace.loads(plan.open if plan.spec.pace else [])
    for day in pace.days(pace.start, last):
        spent = pace.done_today * (day == work.today)
        if not pace.in_minutes:
            yield day, max(agreed[day], pace.on(day) - spent)
        elif stated := plan.minutes_on(day):
            yield day, min(max(agreed[day], stated - spent), work.capacity(day, plan))
        else:
            yield day, work.capacity(day, plan)


def enough_by(work: Workload, slack: Slack) -> date | None:
    """The first deadline that would leave time for all that `slack` counts."""
    rooms = ((day, work.capacity(day)) for day in days_from(work.today, work.today + HORIZON))
    ends = [_filled(rooms, slack.needed)] if slack.unit == "minutes" else []
    if slack.kind == "plan":
        plan = next(plan for plan in work.plans if plan.id == slack.id)
        ends.append(_filled(_own_rooms(Pace(plan, work), None), slack.own))
    return None if None in ends else max(slack.deadline + DAY, *filter(None, ends))


def finish_of(work: Workload, plan: StoredPlan) -> date | None:
    """When the plan ends at its own pace: its last day, or later if it is behind."""
    if not plan.behind(work.today):
        return plan.last_day
    pace = Pace(plan, work)
    rooms = ((day, pace.on(day) - pace.done_today * (day == work.today)) for day in pace.days(pace.start, None))
    return _filled(rooms, sum(map(pace.effort, plan.open)))


def _filled(rooms: Iterator[tuple[date, int]], needed: int) -> date | None:
    for day, room in rooms:
        needed -= room
        if needed <= 0:
            return day
    return None


def plan_states(work: Workload) -> list[PlanState]:
    by_plan = {slack.id: slack for slack in slacks(work) if slack.kind == "plan"}
    return [_state(plan, by_plan.get(plan.id), work.today) for plan in work.plans]


def _state(plan: StoredPlan, slack: Slack | None, today: date) -> PlanState:
    days, behind = [leaf.day for leaf in plan.leaves if leaf.day], plan.behind(today)
    return PlanState(
        **plan.model_dump(include={"id", "title", "deadline", "daily_minutes"}),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        done=len(plan.leaves) - len(plan.open),
        total=len(plan.leaves),
        exam=plan.spec.exam,
        paused=plan.spec.paused,
        behind=len(behind),
        behind_minutes=sum(leaf.minutes or 0 for leaf in behind),
        ahead=sum(leaf.done and leaf.day is not None and leaf.day > today for leaf in plan.leaves),
        minutes_left=sum(leaf.minutes or 0 for leaf in plan.open),
        slack_minutes=slack.spare if slack and slack.unit == "minutes" else None,
        on_time=slack.spare >= 0 if slack else None,
    )
