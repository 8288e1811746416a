"""How stored plans are going, and repairs to them."""

import asyncio
from datetime import date, datetime

from pydantic import ValidationError

from guanjia.agents.desks.campus.remembering import remembered
from guanjia.agents.desks.desk import Amendment, Desk, Writes
from guanjia.agents.desks.progress import previews, standing
from guanjia.agents.desks.progress.choosing import PLAN_SLOT, plans_for
from guanjia.agents.desks.progress.outlook import UNSTORED, tell_outlook
from guanjia.agents.desks.progress.repairing import Said, propose_repair, propose_reviews
from guanjia.agents.language.progress.answers import chosen_plans, read_amendment, read_deadline
from guanjia.agents.language.progress.reading import read
from guanjia.agents.language.progress.requests import (
    Change,
    ExportPlan,
    HowBusy,
    Outlook,
    PlanStatus,
    RepairPlan,
    Requests,
    ReviewPlan,
    WhatToStudy,
)
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.scheduler.repairs.types import DEADLINE_SLOT
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Step, Work
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Json, Proposal, Receipt
from guanjia.core.profile import Profile, on_campus
from guanjia.core.words import Words
from guanjia.core.workload import DayLoads, Item, StoredPlan, Workload

_WEEK = 7
_EXPORTED = Words(
    "已把「{title}」导出为思维导图（{count} 项）：\n{path}",
    "Exported “{title}” as a mind map ({count} tasks) to:\n{path}",
)
_BAD_AMENDMENT = Words("这不是对计划的有效修改。", "That is not a valid change to a plan.")


class ProgressDesk(Desk):
    requests = Requests
    tools = ("repair_plan",)
    slots = (PLAN_SLOT, DEADLINE_SLOT)

    def needs_scheduling(self, step: Step) -> bool:
        return isinstance(step.request, RepairPlan)

    async def settle(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        """The layout waits for `prepare`, which sees the tasks as they then are. 明天 is pinned here."""
        step.settled.setdefault("said_at", tools.work.caller.now.isoformat())

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        with on_campus(tools.work.recalled.profile):
            for words in await _answer(tools, step):
                tools.work.tell(words)

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        request, work = step.request, await _workload(tools)
        assert isinstance(request, RepairPlan | ReviewPlan)
        work.profile = _with_limits_just_said(work.profile, tools.work)
        plans = plans_for(request, work, tools.work.memory.focus)
        with on_campus(work.profile):
            if isinstance(request, ReviewPlan):
                writes = await asyncio.to_thread(propose_reviews, plans, work, tools.work.memory.language)
            else:
                kept = (await remembered(tools)).preferences if work.profile.absences else []
                said = _said(request, step, work)
                writes = await asyncio.to_thread(propose_repair, request, plans, said, work, kept)
        pinned = request.model_copy(update={"plan_ids": [plan.id for plan in plans], "every": True, "recent": False})
        writes.step = step.model_copy(update={"request": pinned})
        return writes

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        step, offered = question.steps[question.index], [choice["plan_id"] for choice in question.choices]
        if question.slot == PLAN_SLOT:
            ids = chosen_plans(text, offered, scene)
            return [Step(request=step.request.model_copy(update={"plan_ids": ids, "every": True}))] if ids else None
        if not (change := read_deadline(text, scene)):
            return None
        if not isinstance(request := step.request, RepairPlan):
            return _with_deadline(step, change)
        wishes = request.change.wishes.model_copy(update={"deadline": None, "exam": None})
        if request.change.wishes.exam and change.wishes.deadline:
            change.wishes.exam, change.wishes.deadline = change.wishes.deadline, None
        merged = {
            "wishes": wishes.then(change.wishes),
            "end_shift": change.end_shift,
            "no_deadline": change.no_deadline,
        }
        update = {"change": request.change.model_copy(update=merged), "plan_ids": offered or request.plan_ids}
        return [Step(request=request.model_copy(update=update))]

    def read_amendment(self, step: Step, proposal: Proposal, text: str, scene: Scene, shown: bool) -> Amendment | None:
        if not (shown and isinstance(step.request, RepairPlan)) or step.request.action == "drop":
            return None
        change, spans = read_amendment(text, scene, step.request)
        return Amendment(change.model_dump(mode="json", exclude_defaults=True), spans) if spans else None

    async def amended(self, tools: Tools, step: Step, changes: Json) -> Step:
        try:
            change = Change.model_validate(changes)
        except ValidationError:
            raise Unsettled("rejected", _BAD_AMENDMENT) from None
        amendments = [
            *step.settled.get("amendments", []),
            [change.model_dump(mode="json"), tools.work.caller.now.isoformat()],
        ]
        return step.model_copy(update={"settled": step.settled | {"amendments": amendments}})

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        return [previews.receipt_of(receipt, work.today) for receipt in receipts]


def _with_deadline(step: Step, change: Change) -> list[Step] | None:
    """The question came from a supposed deadline, or from an amendment to a waiting repair."""
    if isinstance(step.request, Outlook):
        return [Step(request=step.request.model_copy(update={"by": change.wishes.deadline}))]
    return None


def _with_limits_just_said(profile: Profile, work: Work) -> Profile:
    """In 以后每天只能学半小时，调整下计划 the limit is written with the proposal, so the store doesn't have it yet."""
    if all(step.request.kind != "remember" for step in work.steps):
        return profile
    wishes = read(work.said, Scene(work.caller.now, plans=work.recalled.plans), of_plan=True).wishes
    limits = {
        "daily_minutes": wishes.daily_minutes or profile.daily_minutes,
        "weekday_minutes": profile.weekday_minutes | wishes.weekday_minutes,
        "days_off": sorted({*profile.days_off, *wishes.weekdays_off}),
    }
    return profile.model_copy(update=limits)


def _said(request: RepairPlan, step: Step, work: Workload) -> Said:
    said_at = datetime.fromisoformat(step.settled.get("said_at") or work.now.isoformat())
    later = step.settled.get("amendments", [])
    return [(request.change, said_at), *((Change.model_validate(c), datetime.fromisoformat(at)) for c, at in later)]


async def _workload(tools: Tools) -> Workload:
    return Workload.model_validate(await tools.quietly("read_workload"))


async def _answer(tools: Tools, step: Step) -> list[Words]:
    request, today = step.request, tools.work.today
    if isinstance(request, HowBusy):
        first, last = standing.days_of(request.when, tools.work.caller.now, _WEEK)
        loads = await tools.call("list_day_loads", start=first.isoformat(), end=last.isoformat())
        return standing.tell_busy(DayLoads.model_validate(loads), today)
    assert isinstance(request, Outlook | PlanStatus | WhatToStudy | ExportPlan)
    work = await _workload(tools)
    if isinstance(request, Outlook):
        return await _outlook(tools, request, work)
    if isinstance(request, ExportPlan):
        return [await _export(tools, plan, request) for plan in plans_for(request, work, tools.work.memory.focus)]
    plans = [plan for plan in work.plans if not request.plan_ids or plan.id in request.plan_ids]
    if isinstance(request, PlanStatus):
        return standing.tell_status(plans, work)
    return _study(
        tools.work, plans, [] if request.plan_ids else work.tasks, *standing.days_of(request.when, work.now, 1)
    )


async def _outlook(tools: Tools, request: Outlook, work: Workload) -> list[Words]:
    """A task of a plan stands for its plan, whose deadline is the real one."""
    tasks = [task for task_id in request.task_ids if (task := await tools.task(task_id)) and task.status == "pending"]
    split = {plan.spec.task_id: plan.id for plan in work.plans if plan.open}
    tasks = [task.model_copy(update={"plan_id": task.plan_id or split.get(task.id)}) for task in tasks]
    items = [
        Item(id=task.id, title=task.title, day=task.due_date, time=task.due_time, minutes=task.effort_minutes)
        for task in tasks
        if not task.plan_id
    ]
    items += [Item(id=UNSTORED, title=request.title)] * bool(request.title)
    plan_ids = [*request.plan_ids, *(task.plan_id for task in tasks if task.plan_id)]
    asked = request.model_copy(update={"plan_ids": plan_ids, "task_ids": [item.id for item in items]})
    return await asyncio.to_thread(tell_outlook, asked, work, items)


async def _export(tools: Tools, plan: StoredPlan, request: ExportPlan) -> Words:
    result = await tools.call(
        "export_plan", plan_id=plan.id, format=request.format, language=tools.work.memory.language
    )
    return _EXPORTED.format(title=plan.title, count=result["count"], path=result["path"])


def _study(work: Work, plans: list[StoredPlan], tasks: list[Item], first: date, last: date) -> list[Words]:
    told, listed = standing.tell_study(plans, tasks, first, last, work.today)
    work.speak_of([])
    work.memory.listed = work.memory.focus = [item.id for item in listed[:ROWS_PER_REPLY]]
    return told


DESK = ProgressDesk()
