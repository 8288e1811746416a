"""What the user should know about a draft before agreeing to it."""

from collections.abc import Iterator
from itertools import islice

from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.facts import on_other_work, on_profile
from guanjia.agents.scheduler.plans.layout import has_no_length, least_useful, paced_days
from guanjia.agents.scheduler.plans.room import DEFAULT_PACE, Room
from guanjia.agents.scheduler.plans.shortfall import on_load
from guanjia.agents.scheduler.plans.texts import days_words, listed, named_days, time_words, weekday_times
from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.core.calendar import WEEKDAYS, day_words
from guanjia.core.words import Words
from guanjia.core.workdays import holidays_known


def plan_notes(draft: PlanDraft) -> list[Words]:
    return draft.notes


def write_notes(draft: PlanDraft, room: Room) -> list[Words]:
    topics = (_on_days_away, _on_rhythm, on_profile, _on_length, _on_ending, _on_efforts, on_other_work, on_load)
    notes = [note for topic in topics for note in topic(draft, room)]
    if draft.content.passed_over:
        notes.append(texts.PASSED_OVER.format(words=listed(draft.content.passed_over)))
    return notes + [texts.NO_SUCH_PART.format(parts=listed(draft.unmatched))] * bool(draft.unmatched)


def _on_days_away(draft: PlanDraft, room: Room) -> Iterator[Words]:
    if room.is_too_late and room.constraints.allows(draft.drafted_on):
        yield texts.TOO_LATE_TODAY
    if skipped := [day for day in draft.constraints.away if draft.constraints.start <= day <= draft.last_day]:
        yield texts.SKIPPED.format(days=named_days(skipped, draft.drafted_on))


def _on_rhythm(draft: PlanDraft, room: Room) -> Iterator[Words]:
    constraints = room.constraints
    if constraints.weekdays_off:
        yield texts.WEEKDAYS_OFF.format(days=listed([WEEKDAYS[weekday] for weekday in constraints.weekdays_off]))
    if constraints.weekday_minutes:
        yield texts.WEEKDAY_TIMES.format(times=weekday_times(constraints.weekday_minutes))
    if constraints.cycle:
        yield texts.CYCLE.format(on=days_words(constraints.cycle.on), off=days_words(constraints.cycle.off))
    if constraints.every_other_day:
        yield texts.EVERY_OTHER_DAY
    if constraints.workdays_only:
        yield texts.WORKDAYS_ONLY
        unknown = [year for year in range(draft.first_day.year, draft.last_day.year + 1) if not holidays_known(year)]
        if unknown:
            yield texts.HOLIDAYS_UNKNOWN.format(year=unknown[0])


def _on_length(draft: PlanDraft, room: Room) -> Iterator[Words]:
    content, constraints, used = draft.content, draft.constraints, len(draft.days)
    wanted = constraints.days or paced_days(content, constraints)
    has_spare_days = len(list(islice(room.days(least_useful(content)), used + 1))) > used
    if content.effort:
        yield texts.SITTINGS.format(time=time_words(content.effort), count=used)
        yield from [texts.TASK_STAYS.format(id=content.task_id)] * bool(content.task_id)
    elif has_no_length(content, constraints):
        if not any(room.stated(day.day) for day in draft.days):
            yield texts.DEFAULT_PACE.format(time=time_words(DEFAULT_PACE), days=days_words(used))
    elif has_spare_days and (used < wanted if wanted else room.end):
        is_all_there_is = used == len(draft.leaves)
        yield (texts.FEWER_LEAVES if is_all_there_is else texts.SHORT_DAYS).format(count=used, days=days_words(used))
    elif room.end and wanted and used < wanted:
        yield texts.CUT_SHORT.format(end=day_words(room.end, draft.drafted_on), days=days_words(used))


def _on_ending(draft: PlanDraft, room: Room) -> Iterator[Words]:
    constraints, today = room.constraints, draft.drafted_on
    if constraints.exam:
        words = texts.BEFORE_KNOWN_EXAM if constraints.exam_name else texts.BEFORE_EXAM
        yield words.format(day=day_words(constraints.exam, today), name=constraints.exam_name)
    elif constraints.deadline and constraints.deadline > draft.last_day:
        yield texts.DUE.format(day=day_words(constraints.deadline, today))
    if draft.dropped_deadline:
        yield texts.DEADLINE_DROPPED.format(day=day_words(draft.dropped_deadline, today))


def _on_efforts(draft: PlanDraft, room: Room) -> Iterator[Words]:
    is_unknown = draft.content.quantity or not all(leaf.minutes for leaf in draft.content.leaves)
    if is_unknown and not room.constraints.has_daily_time:
        yield texts.GUESSED
