"""Giving one step its dates, or its drafted plan."""

import asyncio

from guanjia.agents.language.campus.requests import Remember
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.requests import AddTask, AnswerProposal, EditTask, ListTasks, Request, target_of
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.scheduler.dates import due_dates, window_of
from guanjia.agents.scheduler.outlining import outline_if_missing
from guanjia.agents.scheduler.plans import PlanDraft, draft_plan, revise_plan
from guanjia.agents.scheduler.plans.edits import edited
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Dates, Step, Work
from guanjia.core.workload import Workload


def needs_scheduling(request: Request) -> bool:
    if isinstance(request, AnswerProposal):
        is_edited = request.verdict == "approve" and bool(request.amendment)
        is_redrafted = request.verdict in ("revise", "show", "call_back") or is_edited
        return (request.of_plan and is_redrafted) or bool(request.wishes)
    if isinstance(request, ListTasks):
        return bool(request.selection.due)
    target = target_of(request)
    is_dated = isinstance(request, AddTask | EditTask) and bool(request.when or request.repeat)
    return is_dated or isinstance(request, MakePlan) or bool(target and target.among.due)


async def settle_with(tools: Tools, step: Step, model: Adviser | None) -> None:
    if not isinstance(step.request, MakePlan | AnswerProposal):
        await asyncio.to_thread(settle, step, tools.work)
        return
    if model:
        await outline_if_missing(step, tools.work, model)
    workload = Workload.model_validate(await tools.quietly("read_workload"))
    if any(isinstance(each.request, Remember) for each in tools.work.steps):
        workload.profile = tools.work.recalled.profile  # with what this very message adds to it
    await asyncio.to_thread(_draft, step, tools.work, workload)  # it reads outlines from disk


def _draft(step: Step, work: Work, workload: Workload) -> None:
    """Raises `Unsettled`."""
    request = step.request
    assert isinstance(request, MakePlan | AnswerProposal)
    if isinstance(request, MakePlan):
        draft = draft_plan(request, work.caller.now, workload)
    else:
        draft = _revised(request, work, workload)
    step.plan, step.dates = draft.model_dump(mode="json"), Dates()


def settle(step: Step, work: Work) -> None:
    """Raises `Unsettled`."""
    request, now = step.request, work.caller.now
    dates = (
        due_dates(request, now, work.memory.language, work.recalled.profile)
        if isinstance(request, AddTask | EditTask)
        else Dates()
    )
    if isinstance(request, ListTasks):
        dates.window = window_of(request.selection, now)
    elif target := target_of(request):
        dates.window = window_of(target.among, now)
    step.dates = dates


def _revised(answer: AnswerProposal, work: Work, workload: Workload) -> PlanDraft:
    """Consent doesn't cover a change that could not be made, or a subject or a move that was never shown."""
    shown = PlanDraft.model_validate(work.steps_of(answer)[0].plan)
    if shown.first_day >= work.today and not (answer.wishes or answer.amendment):
        return shown
    shown, marked = edited(shown, answer.amendment)
    draft = revise_plan(shown, answer.wishes.then(marked), work.caller.now, workload)
    moves_others = {*draft.ahead_of} - {*shown.ahead_of}
    if answer.verdict == "approve" and (draft.unmatched or answer.wishes.subject or moves_others):
        answer.verdict = "revise"
    return draft
