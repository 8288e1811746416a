"""Saying which remembered facts, and which other work, shaped a draft."""

from collections.abc import Iterator

from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.layout import least_useful
from guanjia.agents.scheduler.plans.room import Room
from guanjia.agents.scheduler.plans.texts import listed, named_days, time_words, weekday_times
from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.core.calendar import WEEKDAYS
from guanjia.core.words import Words
from guanjia.core.workdays import is_workday
from guanjia.core.workload import StoredPlan

_PLANS_NAMED = 4


def on_profile(draft: PlanDraft, room: Room) -> Iterator[Words]:
    if facts := [*_alias(draft), *_limits(room), *_days_off(draft, room), *_timetable(draft, room)]:
        yield texts.REMEMBERED.format(facts=Words("；".join(f.zh for f in facts), "; ".join(f.en for f in facts)))
    own, limit = max(room.usual(day.day) for day in draft.days), room.profile.daily_minutes
    if limit and own > max(limit, *room.profile.weekday_minutes.values(), 0):
        yield texts.OVER_REMEMBERED.format(own=time_words(own), limit=time_words(limit))


def _alias(draft: PlanDraft) -> Iterator[Words]:
    if draft.content.alias:
        yield texts.FACT_ALIAS.format(alias=draft.content.alias, name=draft.title)


def _limits(room: Room) -> Iterator[Words]:
    profile = room.profile
    if profile.daily_minutes and profile.daily_minutes >= (room.constraints.daily_minutes or 0):
        yield texts.FACT_LIMIT.format(time=time_words(profile.daily_minutes))
    if profile.weekday_minutes:
        yield weekday_times(profile.weekday_minutes)


def _days_off(draft: PlanDraft, room: Room) -> Iterator[Words]:
    off = [day for day in draft.days_off if room.constraints.allows(day) and room.is_remembered_off(day)]
    if weekdays := sorted({day.weekday() for day in off} & {*room.profile.days_off}):
        yield texts.FACT_DAYS_OFF.format(days=listed([WEEKDAYS[weekday] for weekday in weekdays]))
    if room.profile.workdays_only and not all(map(is_workday, off)):
        yield texts.FACT_WORKDAYS
        off = [day for day in off if is_workday(day)]
    if away := [day for day in off if day.weekday() not in weekdays]:
        yield texts.FACT_AWAY.format(days=named_days(away, draft.drafted_on))


def _timetable(draft: PlanDraft, room: Room) -> Iterator[Words]:
    busy = [day for day in room.span(draft.last_day) if room.is_open(day) and room.busy(day)]
    if any(room.profile.classes_on(day) for day in busy):
        yield texts.FACT_CLASSES
    weekdays = {day.weekday() for day in busy}
    for each in (each for each in room.profile.commitments if each.weekday in weekdays):
        yield texts.FACT_COMMITMENT.format(day=WEEKDAYS[each.weekday], name=each.name)


def on_other_work(draft: PlanDraft, room: Room) -> Iterator[Words]:
    span = [day for day in room.span(draft.last_day) if room.is_open(day)]
    sharing = [plan for plan in room.work.plans if {leaf.day for leaf in plan.open} & {*span}]
    is_limited = any(room.taken[day] and room.profile.limit_on(day) for day in span)
    if is_limited or any(room.taken[day] and room.minutes(day) < room.usual(day) for day in span):
        kept = [plan for plan in sharing if plan.id not in room.without]
        yield texts.SHARED.format(others=_titles(kept) if kept else texts.OTHER_TASKS)
    used = {day.day for day in draft.days}
    if full := [day for day in span if day not in used and room.is_full(day, least_useful(draft.content))]:
        yield texts.FULL_DAYS.format(days=named_days(full, draft.drafted_on))
    if behind_it := [plan for plan in sharing if plan.id in room.without]:
        yield _going_first(draft, room, behind_it)


def _going_first(draft: PlanDraft, room: Room, later: list[StoredPlan]) -> Words:
    if draft.ahead_of:
        return texts.OTHERS_MOVE.format(others=_titles(later))
    shared = Room(room.work, room.constraints)
    over = {day.day: excess for day in draft.days if (excess := day.minutes - shared.spare(day.day)) > 0}
    remedy = texts.REPAIR if room.profile.daily_minutes else texts.LIMIT_THEN_REPAIR
    return texts.GOES_FIRST.format(
        remedy=remedy,
        others=_titles(later),
        days=named_days(list(over), draft.drafted_on),
        time=time_words(sum(over.values())),
    )


def _titles(plans: list[StoredPlan]) -> Words:
    more = [Words("…", "…")] * (len(plans) > _PLANS_NAMED)
    return listed([*(Words(f"「{plan.title}」", f'"{plan.title}"') for plan in plans[:_PLANS_NAMED]), *more])
