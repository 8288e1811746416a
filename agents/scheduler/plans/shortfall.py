"""Owning up to overfull days: by how much, and the ways out."""

from collections.abc import Iterator
from itertools import accumulate, islice

from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.layout import days_at_this_pace, least_useful
from guanjia.agents.scheduler.plans.room import Room
from guanjia.agents.scheduler.plans.texts import days_words, named_days, time_words
from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.core.calendar import day_words
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.words import Words


def on_load(draft: PlanDraft, room: Room) -> Iterator[Words]:
    over = [day for day in draft.days if day.excess]
    if not over:
        yield from _on_long_days(draft, room)
        return
    heaviest = time_words(max(day.minutes for day in over))
    total, free = sum(day.minutes for day in draft.days), sum(day.room for day in draft.days)
    days = named_days([day.day for day in over], draft.drafted_on)
    if not any(room.stated(day.day) for day in over):
        yield texts.HEAVY.format(heaviest=heaviest, days=days, short=time_words(sum(day.excess for day in over)))
    elif total > free:
        figures = {"total": time_words(total), "free": time_words(free), "short": time_words(total - free)}
        yield texts.OVERFULL.format(allowed=_allowance(draft, room), heaviest=heaviest, **figures)
    else:
        yield texts.UNEVEN.format(days=days, short=time_words(sum(day.excess for day in over)))
    ways = list(_ways_out(draft, room))
    yield texts.WAYS_OUT.format(ways=Words("；".join(way.zh for way in ways), "; ".join(way.en for way in ways)))


def _on_long_days(draft: PlanDraft, room: Room) -> Iterator[Words]:
    """With no limit stated, a day fits in eight hours, but more than the usual four is worth a word."""
    longest = max((day.minutes + room.taken[day.day] for day in draft.days if not room.stated(day.day)), default=0)
    if longest > room.work.assumed_minutes:
        yield texts.LONG_DAYS.format(longest=time_words(longest), usual=time_words(room.work.assumed_minutes))


def _allowance(draft: PlanDraft, room: Room) -> Words:
    rooms = {day.room for day in draft.days}
    is_plain = rooms == {room.stated(draft.first_day)}
    return texts.A_DAY.format(time=time_words(rooms.pop())) if is_plain else texts.FREE_TIME


def _ways_out(draft: PlanDraft, room: Room) -> Iterator[Words]:
    yield from _more_days(draft, room)
    if any(room.stated(day.day) for day in draft.days):
        yield texts.WAY_LONGER.format(time=time_words(_daily_time_needed(draft, room)))
    if room.end and any(not room.is_open(day) for day in room.span(room.end)):
        yield texts.WAY_DAYS_OFF
    yield texts.WAY_LESS


def _daily_time_needed(draft: PlanDraft, room: Room) -> int:
    """With other work included, and rounded up to five minutes."""
    return -(-max(day.minutes + room.taken[day.day] for day in draft.days) // 5) * 5


def _more_days(draft: PlanDraft, room: Room) -> Iterator[Words]:
    days = list(islice(room.days(least_useful(draft.content), past_end=True), PLAN_DAYS))
    if draft.content.leaves:
        needed = days_at_this_pace(draft.leaves, room, days) if days else None
    else:
        total, held = sum(day.minutes for day in draft.days), accumulate(map(room.minutes, days))
        needed = next((count for count, minutes in enumerate(held, 1) if minutes >= total), None)
    exam = room.constraints.exam
    if needed and days[needed - 1] > draft.last_day and not (exam and days[needed - 1] >= exam):
        yield texts.WAY_LATER.format(days=days_words(needed), day=day_words(days[needed - 1], draft.drafted_on))
