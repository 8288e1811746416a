"""What the user should know about a draft before agreeing to it."""

from collections.abc import Iterator
from itertools import islice

from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.calendar import free_days, last_allowed
from guanjia.agents.scheduler.plans.layout import DEFAULT_DAILY_MINUTES, paced_days, uses_default_pace
from guanjia.agents.scheduler.plans.partition import runs_needed
from guanjia.agents.scheduler.plans.texts import days_words, listed, time_words
from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.core.calendar import WEEKDAYS, day_words
from guanjia.core.words import Words
from guanjia.core.workdays import holidays_known

_HEAVY_MINUTES = 8 * 60
_DAYS_NAMED = 6


def plan_notes(draft: PlanDraft) -> list[Words]:
    topics = (_on_days_away, _on_rhythm, _on_length, _on_ending, _on_load, _on_parts)
    return [note for topic in topics for note in topic(draft)]


def _on_parts(draft: PlanDraft) -> Iterator[Words]:
    if draft.unmatched:
        yield texts.NO_SUCH_PART.format(parts=listed(draft.unmatched))


def _on_days_away(draft: PlanDraft) -> Iterator[Words]:
    skipped = [day for day in draft.constraints.away if draft.constraints.start <= day <= draft.last_day]
    named = listed([day_words(day, draft.drafted_on) for day in skipped[:_DAYS_NAMED]])
    if skipped:
        yield (texts.SKIPPED_MANY if len(skipped) > _DAYS_NAMED else texts.SKIPPED).format(
            days=named, count=len(skipped)
        )


def _on_rhythm(draft: PlanDraft) -> Iterator[Words]:
    constraints = draft.constraints
    if constraints.weekdays_off:
        yield texts.WEEKDAYS_OFF.format(days=listed([WEEKDAYS[weekday] for weekday in constraints.weekdays_off]))
    if constraints.every_other_day:
        yield texts.EVERY_OTHER_DAY
    if constraints.workdays_only:
        yield texts.WORKDAYS_ONLY
        unknown = [year for year in range(draft.first_day.year, draft.last_day.year + 1) if not holidays_known(year)]
        if unknown:
            yield texts.HOLIDAYS_UNKNOWN.format(year=unknown[0])


def _on_length(draft: PlanDraft) -> Iterator[Words]:
    constraints, used = draft.constraints, len(draft.days)
    wanted = constraints.days or paced_days(draft.content, constraints)
    end = last_allowed(constraints)
    has_spare_days = len(list(islice(free_days(constraints), used + 1))) > used
    if uses_default_pace(draft.content, constraints):
        yield texts.DEFAULT_PACE.format(time=time_words(DEFAULT_DAILY_MINUTES), days=days_words(used))
    elif has_spare_days and (used < wanted if wanted else end):
        yield texts.FEWER_LEAVES.format(count=len(draft.leaves), days=days_words(used))
    elif end and wanted and used < wanted:
        yield texts.CUT_SHORT.format(end=day_words(end, draft.drafted_on), days=days_words(used))


def _on_ending(draft: PlanDraft) -> Iterator[Words]:
    if draft.constraints.exam:
        yield texts.BEFORE_EXAM.format(day=day_words(draft.constraints.exam, draft.drafted_on))
    if draft.dropped_deadline:
        yield texts.DEADLINE_DROPPED.format(day=day_words(draft.dropped_deadline, draft.drafted_on))


def _on_load(draft: PlanDraft) -> Iterator[Words]:
    allowed = draft.constraints.daily_minutes
    heaviest = max(sum(leaf.minutes or 0 for leaf in day.leaves) for day in draft.days)
    if allowed and heaviest > allowed:
        efforts = [leaf.minutes for leaf in draft.leaves if leaf.minutes]
        yield (texts.OVERFULL if sum(efforts) > allowed * len(draft.days) else texts.UNEVEN).format(
            allowed=time_words(allowed),
            total=time_words(sum(efforts)),
            heaviest=time_words(heaviest),
            days=days_words(max(runs_needed(efforts, allowed), -(-sum(efforts) // allowed))),
        )
    elif not allowed and heaviest > _HEAVY_MINUTES:
        yield texts.HEAVY.format(heaviest=time_words(heaviest))
