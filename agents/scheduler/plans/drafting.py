"""Drafting a plan from a request, and revising the draft."""

from datetime import date, datetime
from itertools import islice

from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.language.plans.requests import DAYS_OFF_SLOT, UNREAD_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.constraints import amend
from guanjia.agents.scheduler.plans.content import find_content, keyed, swapped
from guanjia.agents.scheduler.plans.efforts import timed
from guanjia.agents.scheduler.plans.exams import aim_at_exam
from guanjia.agents.scheduler.plans.layout import lay_out
from guanjia.agents.scheduler.plans.making_room import giving_way
from guanjia.agents.scheduler.plans.notes import write_notes
from guanjia.agents.scheduler.plans.parts import narrowed
from guanjia.agents.scheduler.plans.room import Room
from guanjia.agents.scheduler.plans.types import Constraints, Content, PlanDraft, StudyDay
from guanjia.agents.unsettled import Unsettled
from guanjia.core.workload import Workload


def draft_plan(request: MakePlan, now: datetime, work: Workload | None = None) -> PlanDraft:
    """`work` holds the profile and the stored plans. Raises `Unsettled` if something is missing or impossible."""
    work = work or Workload(now=now)
    content, unmatched = narrowed(find_content(request, work.profile), request.wishes)
    _check_all_read(request.wishes)
    constraints = amend(Constraints(start=now.date()), _with_class_days(request.wishes, work), now)
    aim_at_exam(constraints, content, request, work.profile)
    return _drafted(timed(content, request.wishes.topic_minutes), constraints, work, unmatched)


def revise_plan(draft: PlanDraft, wishes: PlanWishes, now: datetime, work: Workload | None = None) -> PlanDraft:
    """The draft under its earlier constraints and the new wishes, from today at the earliest."""
    work = work or Workload(now=now)
    _check_all_read(wishes)
    wishes = _with_class_days(wishes, work)
    if wishes.extra_days:
        wishes = wishes.model_copy(update={"days": (wishes.days or len(draft.days)) + wishes.extra_days})
    # A shift counts from the first day that was shown, which may be later than the start that was asked for.
    start = draft.first_day if wishes.shift_days else draft.constraints.start
    constraints = amend(draft.constraints.model_copy(update={"start": max(start, now.date())}), wishes, now)
    content, unmatched = narrowed(swapped(draft.content, wishes), wishes)
    aim_at_exam(constraints, content, MakePlan(wishes=wishes), work.profile)
    dropped = _overruled_deadline(Room(work, constraints), wishes)
    if dropped:
        constraints.deadline = None
    return _drafted(timed(content, wishes.topic_minutes), constraints, work, unmatched, dropped)


def _check_all_read(wishes: PlanWishes) -> None:
    if wishes.unread:
        raise Unsettled("needs_input", texts.UNREAD_TERMS.format(phrase=wishes.unread[0]), UNREAD_SLOT)


def _with_class_days(wishes: PlanWishes, work: Workload) -> PlanWishes:
    if not wishes.class_days_off:
        return wishes
    weekdays = sorted({course.weekday for course in work.profile.classes})
    if not (weekdays or wishes.weekdays_off):
        raise Unsettled("needs_input", texts.ASK_CLASS_DAYS, DAYS_OFF_SLOT)
    return wishes.then(PlanWishes(weekdays_off=weekdays))


def _drafted(
    content: Content, constraints: Constraints, work: Workload, unmatched: list[str], dropped: date | None = None
) -> PlanDraft:
    content, work = keyed(content), work.less_task(content.task_id)
    days, room = _earliest_deadline_first(content, Room(work, constraints))
    draft = PlanDraft(
        content=content,
        constraints=constraints,
        days=days,
        drafted_on=work.today,
        dropped_deadline=dropped,
        unmatched=unmatched,
        days_off=list(filter(lambda day: not room.is_open(day), room.span(days[-1].day))),
    )
    if work.profile.daily_minutes and room.without:
        draft.ahead_of = [*room.without]
        draft.ahead_of = [repair.before.id for repair in giving_way(draft, work)]
    draft.notes = write_notes(draft, room)
    return draft


def _earliest_deadline_first(content: Content, room: Room) -> tuple[list[StudyDay], Room]:
    """The plan takes what others leave. If that is too little, it goes ahead of those that are due later."""
    days, end = lay_out(content, room), room.end
    later = [plan.id for plan in room.work.plans if end and plan.open and (plan.deadline or date.max) > end]
    if not later or not any(day.excess for day in days):
        return days, room
    ahead = Room(room.work, room.constraints, later)
    first = lay_out(content, ahead)
    is_better = sum(day.excess for day in first) < sum(day.excess for day in days)
    return (first, ahead) if is_better else (days, room)


def _overruled_deadline(room: Room, wishes: PlanWishes) -> date | None:
    """Asking for more days than an earlier deadline leaves lifts that deadline. An exam stays where it is."""
    constraints = room.constraints
    if not constraints.deadline or constraints.exam or wishes.deadline:
        return None
    too_few = wishes.days and len(list(islice(room.days(), wishes.days))) < wishes.days
    too_soon = wishes.calendar_days and (constraints.deadline - constraints.start).days + 1 < wishes.calendar_days
    return constraints.deadline if too_few or too_soon else None
