"""Giving one step its dates, or its drafted plan."""

from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.requests import AddTask, AnswerProposal, EditTask, ListTasks, Request, target_of
from guanjia.agents.scheduler.dates import due_dates, window_of
from guanjia.agents.scheduler.plans import PlanDraft, draft_plan, revise_plan
from guanjia.agents.work import Dates, Step, Work


def needs_scheduling(request: Request) -> bool:
    if isinstance(request, AnswerProposal):
        return (request.of_plan and request.verdict in ("revise", "show", "call_back")) or bool(request.wishes)
    if isinstance(request, ListTasks):
        return bool(request.selection.due)
    target = target_of(request)
    is_dated = isinstance(request, AddTask | EditTask) and bool(request.when or request.repeat)
    return is_dated or isinstance(request, MakePlan) or bool(target and target.among.due)


def settle(step: Step, work: Work) -> None:
    """Raises `Unsettled`."""
    request, now = step.request, work.caller.now
    dates = due_dates(request, now, work.memory.language) if isinstance(request, AddTask | EditTask) else Dates()
    if isinstance(request, MakePlan):
        step.plan = draft_plan(request, now).model_dump(mode="json")
    elif isinstance(request, AnswerProposal):
        step.plan = _revised(request, work).model_dump(mode="json")
    elif isinstance(request, ListTasks):
        dates.window = window_of(request.selection, now)
    elif target := target_of(request):
        dates.window = window_of(target.among, now)
    step.dates = dates


def _revised(answer: AnswerProposal, work: Work) -> PlanDraft:
    """Consent doesn't cover a change that could not be made, or a subject that was never shown."""
    shown = PlanDraft.model_validate(work.steps_of(answer)[0].plan)
    if shown.first_day >= work.today and not answer.wishes:
        return shown
    draft = revise_plan(shown, answer.wishes, work.caller.now)
    if answer.verdict == "approve" and (draft.unmatched or answer.wishes.subject):
        answer.verdict = "revise"
    return draft
