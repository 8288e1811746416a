"""Drafting a plan from a request, and revising the draft."""

from datetime import date, datetime
from itertools import islice

from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.scheduler.plans.calendar import free_days
from guanjia.agents.scheduler.plans.constraints import amend
from guanjia.agents.scheduler.plans.content import find_content, swapped
from guanjia.agents.scheduler.plans.layout import lay_out
from guanjia.agents.scheduler.plans.parts import narrowed
from guanjia.agents.scheduler.plans.types import Constraints, PlanDraft


def draft_plan(request: MakePlan, now: datetime) -> PlanDraft:
    """Raises `Unsettled` if something is missing or impossible."""
    today = now.date()
    content, unmatched = narrowed(find_content(request), request.wishes)
    constraints = amend(Constraints(start=today), request.wishes, now)
    days = lay_out(content, constraints, today)
    return PlanDraft(content=content, constraints=constraints, days=days, drafted_on=today, unmatched=unmatched)


def revise_plan(draft: PlanDraft, wishes: PlanWishes, now: datetime) -> PlanDraft:
    """The draft under its earlier constraints and the new wishes, from today at the earliest."""
    today = now.date()
    if wishes.extra_days:
        wishes = wishes.model_copy(update={"days": (wishes.days or len(draft.days)) + wishes.extra_days})
    # A shift counts from the first day that was shown, which may be later than the start that was asked for.
    start = draft.first_day if wishes.shift_days else draft.constraints.start
    constraints = amend(draft.constraints.model_copy(update={"start": max(start, today)}), wishes, now)
    dropped = _overruled_deadline(constraints, wishes)
    if dropped:
        constraints.deadline = None
    content, unmatched = narrowed(swapped(draft.content, wishes), wishes)
    days = lay_out(content, constraints, today)
    return PlanDraft(
        content=content,
        constraints=constraints,
        days=days,
        drafted_on=today,
        dropped_deadline=dropped,
        unmatched=unmatched,
    )


def _overruled_deadline(constraints: Constraints, wishes: PlanWishes) -> date | None:
    """Asking for more days than an earlier deadline leaves lifts that deadline. An exam stays where it is."""
    if not constraints.deadline or constraints.exam or wishes.deadline:
        return None
    too_few = wishes.days and len(list(islice(free_days(constraints), wishes.days))) < wishes.days
    too_soon = wishes.calendar_days and (constraints.deadline - constraints.start).days + 1 < wishes.calendar_days
    return constraints.deadline if too_few or too_soon else None
