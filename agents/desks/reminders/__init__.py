"""Reminders and series."""

from datetime import date

from guanjia.agents.desks.desk import Desk, Writes
from guanjia.agents.desks.reminders import telling, writes
from guanjia.agents.language.references import Target
from guanjia.agents.language.reminders.requests import (
    EndSeries,
    ListReminders,
    MoveOccurrence,
    OfTask,
    Requests,
    SetBrief,
    Snooze,
)
from guanjia.agents.language.requests import Request
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.replies.paging import Page
from guanjia.agents.replies.tasks import name_of
from guanjia.agents.task_ops.references import resolve
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Step, Work
from guanjia.core.operations import Json, Operation, Receipt
from guanjia.core.profile import on_campus
from guanjia.core.records import Task
from guanjia.core.reminders import Reminders
from guanjia.core.words import Words

_BRIEF = Words("更改每日简报", "change the daily brief")
_CHANGE = Words("更改 {task}", "change {task}")


class RemindersDesk(Desk):
    requests = Requests
    tools = ("skip_occurrence", "move_occurrence", "set_brief")
    records = ("brief",)

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        request, work = step.request, tools.work
        assert isinstance(request, ListReminders)
        page = Reminders.model_validate(await tools.call("list_reminders", offset=request.offset))
        shown = Page(request.offset, len(page.reminders), page.total)
        work.speak_of([], shown.following(request))
        work.memory.focus = work.memory.listed = [each.task.id for each in page.reminders]
        for words in telling.listed(page, shown, work.today):
            work.tell(words)

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        request, work = step.request, tools.work
        if isinstance(request, SetBrief):
            return Writes([writes.briefing(request, work.caller.now, work.memory.language)], _BRIEF, "change")
        assert isinstance(request, OfTask)
        task, *_ = await resolve(tools, await _target(tools, request), None, "pending")
        with on_campus(work.recalled.profile):
            return Writes([_operation(request, task, work)], _CHANGE.format(task=name_of(task)), "change")

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        return [words for receipt in receipts for words in telling.done(receipt, work.today)]

    def describe(self, kind: str, record: Json, today: date) -> Words:
        return telling.BRIEF.format(time=record["time"])

    def offer(self, request: Request) -> Words:
        return _BRIEF if isinstance(request, SetBrief) else _CHANGE.format(task=Words("这项任务", "that task"))


async def _target(tools: Tools, request: OfTask) -> Target:
    """A bare "snooze" answers the reminder that has just come."""
    if isinstance(request, Snooze) and not request.target.is_named and not request.postpones:
        last = Reminders.model_validate(await tools.quietly("list_reminders", limit=0)).last_sent_task_id
        return request.target if last is None else Target(id=last)
    return request.target.model_copy(update={"every": False})


def _operation(request: OfTask, task: Task, work: Work) -> Operation:
    now = work.caller.now
    if isinstance(request, Snooze):
        return writes.snoozing(request, task, now)
    if isinstance(request, EndSeries):
        return writes.ending(request, task, now)
    return (
        writes.moving(request, task, now)
        if isinstance(request, MoveOccurrence)
        else writes.skipping(request, task, now)
    )


DESK = RemindersDesk()
