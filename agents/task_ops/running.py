"""Running settled steps: the one path to the store, whoever understood the message."""

from guanjia.agents.desks.registry import desk_for
from guanjia.agents.language.requests import READS, AnswerProposal, Command, Remark
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.replies.receipts import tell_undone
from guanjia.agents.task_ops.outside import tell_irreversible, tell_tried
from guanjia.agents.task_ops.proposals import show
from guanjia.agents.task_ops.reading import read
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.task_ops.writing import Batch, report
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step, Work
from guanjia.core.errors import ToolError
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Receipt, RecordRef, Undone
from guanjia.core.words import Words

_CHANGED_SINCE = Words(
    "这些内容在你确认之前有过变动，所以还没有执行。",
    "Those records changed before you agreed, so nothing was done yet.",
)


async def run_steps(tools: Tools, model: Adviser | None = None) -> list[Receipt]:
    """Returns what was committed, even if a later step then failed."""
    receipts: list[Receipt] = []
    try:
        await _run_checked(tools, model, receipts)
    except ToolError as error:
        tools.work.fail(error)
    return receipts


async def _run_checked(tools: Tools, model: Adviser | None, receipts: list[Receipt]) -> None:
    """Consent to a proposal whose records have changed shows it afresh."""
    work = tools.work
    try:
        await _run(tools, model, receipts)
    except ToolError as error:
        consent = next((step.request for step in work.steps if isinstance(step.request, AnswerProposal)), None)
        if error.code != "conflict" or not consent or consent.verdict != "approve":
            raise
        work.tell(_CHANGED_SINCE)
        consent.verdict = "show"
        await _run(tools, model, receipts)


async def _run(tools: Tools, model: Adviser | None, receipts: list[Receipt]) -> None:
    """Reads said before every write see the tasks as they were; the others see them as they become."""
    work, batch = tools.work, Batch(tools)
    steps = [(index, step) for index, step in enumerate(work.steps) if not isinstance(step.request, Remark)]
    first_write = next((index for index, step in steps if step.request.kind not in READS), len(work.steps))
    index = 0
    try:
        for index, step in steps:
            await (_read(tools, step, model) if index < first_write else _prepare(batch, step))
        applied = await batch.commit()
        receipts += applied.receipts
        for index, step in steps:
            if index > first_write and step.request.kind in READS:
                await _read(tools, step, model)
    except Unsettled as problem:
        await _stop(tools, batch, index, problem)
        return
    batch.deferred.announce(work, applied)


async def _read(tools: Tools, step: Step, model: Adviser | None) -> None:
    if desk := desk_for(step.request):
        await desk.read(tools, step, model)
        return
    await read(tools, step)
    if step.request.kind in ("list_tasks", "show_task"):
        tools.work.memory.records, tools.work.memory.next_page = [], None


async def _prepare(batch: Batch, step: Step) -> None:
    if isinstance(step.request, Command) and step.request.kind == "undo":
        which = step.request.model_dump(include={"turn_id"}, exclude_none=True)
        _report_undone(batch.tools.work, Undone.model_validate(await batch.tools.call("undo", **which)))
        batch.tools.work.recalled.tasks = (await batch.tools.recall(batch.tools.work.said)).tasks
    elif step.request.kind not in READS:
        await batch.take(step)


async def _stop(tools: Tools, batch: Batch, index: int, problem: Unsettled) -> None:
    work = tools.work
    if batch.deferred.revises and isinstance(work.steps[index].request, AnswerProposal):
        # Nothing is left of what it would have changed.
        await tools.quietly("apply", drop=batch.deferred.revises)
        work.memory.pending, problem.slot = None, None
    if work.steps[index].request.kind in READS and any(step.request.kind not in READS for step in work.steps[:index]):
        problem.slot = None  # an answer would run the writes before it again
    work.stop(index, problem)


def _report_undone(work: Work, undone: Undone) -> None:
    if undone.tasks or undone.records or not undone.outside:
        work.tell(tell_undone(undone, work.today))
    if undone.outside:
        work.tell(tell_irreversible(undone))
    work.memory.records = [
        RecordRef(kind=change.kind, id=change.after["id"]) for change in undone.records if change.after
    ]
    work.memory.focus = [change.after.id for change in undone.tasks if change.after][:ROWS_PER_REPLY]


def report_committed(tools: Tools) -> None:
    """An earlier run of this very request got as far as its commit."""
    recalled = tools.work.recalled
    if recalled.undone:
        _report_undone(tools.work, recalled.undone)
    if recalled.applied:
        report(tools, recalled.applied)
        for words in tell_tried(recalled.applied.receipts):
            tools.work.tell(words)
        if recalled.applied.proposal and recalled.proposal:
            show(tools.work, recalled.proposal)
        elif not recalled.applied.receipts:
            tools.work.steps = [Step(request=Remark(topic="dropped"))]
