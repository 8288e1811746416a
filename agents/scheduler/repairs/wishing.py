"""What a change asks of a plan, before any leaf is laid out. This is where its dates are computed."""

from datetime import date, datetime
from itertools import islice

from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.progress.requests import Change
from guanjia.agents.scheduler.plans.constraints import amend
from guanjia.agents.scheduler.plans.types import Constraints
from guanjia.agents.scheduler.repairs.reached import mark_reached
from guanjia.agents.scheduler.repairs.types import DEADLINE_SLOT, Repair
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import DAY, days_from
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.pace import Pace
from guanjia.core.plans import Rhythm
from guanjia.core.words import Words
from guanjia.core.workload import StoredPlan, Workload

_RHYTHM = set(Rhythm.model_fields)
_TOO_FAR = Words("一次最多调整 {most} 天。", "A change can span at most {most} days.")
_NO_END = Words(
    "「{title}」没有记截止日期或考试日期。要改到哪一天？",
    "“{title}” has no deadline or exam date. Which day should it be?",
)
_NO_RECUT = Words(
    "已加入的计划不能改每天的数量。可以改每天的时间或截止日期，或者删掉后按新数量重新排。",
    "A stored plan's daily amount cannot change. Change its daily time or its deadline, or drop it and plan again.",
)


def begin(plan: StoredPlan, work: Workload) -> Repair:
    """The pace is fixed before anything moves, so that one squeezed week does not become the plan's habit."""
    repair = Repair.of(plan)
    repair.after.spec.pace = Pace(plan, work).usual
    return repair


def resolved(wishes: PlanWishes, now: datetime, plan: StoredPlan | None = None) -> Constraints:
    """The dates that the wishes name, on top of the plan's days off."""
    known = plan.spec.model_dump(include=_RHYTHM) | {"daily_minutes": plan.daily_minutes} if plan else {}
    try:
        return amend(Constraints(start=now.date(), **known), wishes.model_copy(update={"shift_days": 0}), now)
    except Unsettled as problem:
        raise Unsettled(problem.status, problem.words, problem.slot and _own_slot(problem.slot, wishes)) from None


def _own_slot(slot: str, wishes: PlanWishes) -> str | None:
    if not slot.startswith("plan_"):
        return slot  # the term's start
    return DEADLINE_SLOT if "deadline" in slot and (wishes.deadline or wishes.exam) else None


def apply_change(repair: Repair, change: Change, said_at: datetime, work: Workload) -> None:
    wishes = change.wishes
    if wishes.daily_quantity:
        raise Unsettled("rejected", _NO_RECUT)
    if max(map(abs, (wishes.shift_days, wishes.extra_days, change.end_shift, change.rest_days))) > PLAN_DAYS:
        raise Unsettled("rejected", _TOO_FAR.format(most=PLAN_DAYS))
    dates = resolved(wishes, said_at, repair.after)
    if change.reached:
        mark_reached(repair, change.reached)
    _set_rhythm(repair.after, change, dates, said_at)
    _set_end(repair, change, dates)
    _set_pace(repair, wishes, work)
    _set_start(repair, dates.start if wishes.start else None, wishes.shift_days, work.today)
    _set_length(repair, wishes, work)
    repair.pack |= change.pack


def _set_rhythm(plan: StoredPlan, change: Change, dates: Constraints, now: datetime) -> None:
    back = resolved(PlanWishes(start=change.rest_until), now).start if change.rest_until else now.date()
    rest = days_from(now.date(), max(back, now.date() + DAY * change.rest_days) - DAY)
    rhythm = {name: getattr(dates, name) for name in _RHYTHM}
    plan.spec = plan.spec.model_copy(update=rhythm | {"away": sorted({*dates.away, *rest})})


def _set_end(repair: Repair, change: Change, dates: Constraints) -> None:
    plan, spec = repair.after, repair.after.spec
    was = plan.deadline
    if change.no_deadline:
        plan.deadline = spec.exam = None
    elif change.wishes.exam:
        plan.deadline, spec.exam = dates.deadline, dates.exam
    elif change.wishes.deadline and dates.deadline:
        plan.deadline = dates.deadline
        spec.exam = spec.exam if spec.exam and spec.exam > dates.deadline else None
    elif change.end_shift:
        if plan.deadline is None:
            raise Unsettled("needs_input", _NO_END.format(title=plan.title), DEADLINE_SLOT)
        plan.deadline += DAY * change.end_shift
        spec.exam = spec.exam and spec.exam + DAY * change.end_shift
    repair.strict |= was is not None and (plan.deadline or date.max) > was


def _set_pace(repair: Repair, wishes: PlanWishes, work: Workload) -> None:
    """More time, or more days of the week, is wanted in order to finish sooner."""
    plan, pace = repair.after, Pace(repair.after, work)
    repair.pack |= bool(wishes.weekdays_on or wishes.back) or False in (wishes.every_other_day, wishes.workdays_only)
    times = [minutes for minutes in (wishes.daily_minutes, *wishes.weekday_minutes.values()) if minutes]
    if times and pace.in_minutes:
        repair.strict, repair.pack = True, repair.pack or max(times) > pace.usual
        if wishes.daily_minutes or plan.daily_minutes != plan.spec.daily_minutes:
            plan.spec.pace = plan.spec.daily_minutes
    plan.daily_minutes = plan.spec.daily_minutes


def _set_start(repair: Repair, start: date | None, shift: int, today: date) -> None:
    """A shift changes the day that each leaf would keep, and not just the first day."""
    dated = [(leaf, leaf.day) for leaf in repair.after.open if leaf.day]
    if not dated or not (start or shift):
        return
    first = min(day for _, day in dated)
    offset = (start - first if start else DAY * 0) + DAY * shift
    for leaf, day in dated:
        leaf.day = day + offset
    repair.start = max(first + offset, today)


def _set_length(repair: Repair, wishes: PlanWishes, work: Workload) -> None:
    plan, pace = repair.after, Pace(repair.after, work)
    start = repair.start or pace.start
    if wishes.days:
        repair.until = max(islice(pace.days(start, None), wishes.days), default=None)
    elif wishes.calendar_days:
        repair.until = start + DAY * (wishes.calendar_days - 1)
    elif wishes.extra_days and plan.last_day:
        repair.until = max(start, plan.last_day + DAY * wishes.extra_days)
    if repair.until and plan.deadline and repair.until > plan.deadline:
        repair.until = plan.deadline = min(repair.until, plan.spec.exam - DAY if plan.spec.exam else date.max)


def pause(repair: Repair) -> None:
    """Its open tasks lose their days, so that nothing falls behind or reminds. The days are kept for resuming."""
    plan = repair.after
    plan.spec.paused = True
    plan.spec.shelved = plan.spec.shelved | {leaf.id: leaf.day for leaf in plan.open if leaf.day}
    for leaf in plan.open:
        leaf.day = None


def resume(repair: Repair, today: date) -> None:
    plan = repair.after
    if not plan.spec.paused:  # a break of a set length ends early
        away = set(plan.spec.away)
        rest = today
        while rest in away:
            rest += DAY
        plan.spec.away = sorted(away - set(days_from(today, rest - DAY)))
        plan.spec.days_on = sorted({*plan.spec.days_on, *filter(plan.spec.allows, days_from(today, rest - DAY))})
        repair.pack = rest > today
        repair.start = today if repair.pack else None
    for leaf in plan.open:
        leaf.day = leaf.day or plan.spec.shelved.get(leaf.id)
    plan.spec.paused, plan.spec.shelved = False, {}


def drop(repair: Repair) -> None:
    repair.after.leaves = [leaf for leaf in repair.after.leaves if leaf.done]
