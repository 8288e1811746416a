"""All of a message's writes, gathered first and then committed in one transaction."""

from dataclasses import dataclass, field
from itertools import groupby
from time import perf_counter

from guanjia.agents.desks.desk import Desk
from guanjia.agents.desks.progress.making_room import room_for
from guanjia.agents.desks.registry import desk_for, desk_of_tool
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AddTask, AnswerProposal, EditTask, MarkTask
from guanjia.agents.replies.receipts import tell_receipts
from guanjia.agents.scheduler.plans import PlanDraft, plan_operation
from guanjia.agents.task_ops.operations import adding, editing
from guanjia.agents.task_ops.outside import calls_in, run_approved
from guanjia.agents.task_ops.proposals import Deferred
from guanjia.agents.task_ops.references import resolve
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Dates, Step
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import CALL_OUTSIDE, Applied, Consent, Operation, Receipt, RecordRef
from guanjia.core.records import Status, Task
from guanjia.core.turn import milliseconds_since
from guanjia.core.words import Words

_DROPPED = {
    "plan": Words("好，这份计划不加入了。", "All right, the plan is dropped."),
    "delete": Words("好，不删了。", "All right, nothing was deleted."),
    "add": Words("好，不添加了。", "All right, nothing was added."),
    "note": Words("好，这条笔记不保存了。", "All right, the note was not saved."),
    "import": Words("好，不导入了。", "All right, nothing was imported."),
    "mixed": Words("好，没有执行。", "All right, none of it was done."),
}
_DROPPED_OTHER = Words("好，不改了。", "All right, nothing was changed.")


@dataclass
class Batch:
    tools: Tools
    at_once: list[Operation] = field(default_factory=list)
    deferred: Deferred = field(default_factory=Deferred)
    consume: Consent | None = None
    drop: str | None = None
    notes: list[str] = field(default_factory=list)

    async def take(self, step: Step) -> None:
        """Raises `Unsettled` before anything is written."""
        request, dates = step.request, step.dates or Dates()
        self.notes += dates.notes
        defer = self.tools.work.needs_consent or self._is_being_amended
        if desk := desk_for(request):
            await self._take_at_desk(desk, step, defer=defer)
        elif isinstance(request, AddTask):
            self._take_addition(step, adding(request, dates), defer=defer)
        elif isinstance(request, EditTask | MarkTask):
            await self._take_change(step, request, dates, defer=defer)
        elif isinstance(request, MakePlan):
            await self._take_plan(step)
        elif isinstance(request, AnswerProposal):
            await self._take_answer(step, request)

    @property
    def _is_being_amended(self) -> bool:
        """New values for a proposal that is not agreed to yet go into its next revision."""
        answers = (step.request for step in self.tools.work.steps)
        return any(isinstance(a, AnswerProposal) and a.verdict != "approve" and a.leaving_out for a in answers)

    async def _take_at_desk(self, desk: Desk, step: Step, *, defer: bool | None) -> None:
        """With `defer` None, consent has been given."""
        writes = await desk.prepare(self.tools, step)
        self.notes += [words[self.tools.work.memory.language] for words in writes.remarks]
        if writes.operations and defer is not None and (defer or writes.needs_consent):
            self.deferred.at_desks.append(writes)
            self.deferred.steps.append(writes.step or step)
        else:
            self.at_once += [operation for operation in writes.operations if not self._is_written(operation)]

    def _take_addition(self, step: Step, operation: Operation, *, defer: bool) -> None:
        if self._is_written(operation):
            return
        (self.deferred.additions if defer else self.at_once).append(operation)
        self.deferred.steps += [step] * defer

    def _is_written(self, operation: Operation) -> bool:
        dialogue = self.tools.work.dialogue
        return dialogue is not None and any(_repeats(operation, receipt) for receipt in dialogue.written_before)

    async def _take_change(self, step: Step, request: EditTask | MarkTask, dates: Dates, *, defer: bool) -> None:
        memory, target, deletes = self.tools.work.memory, request.target, request.kind == "delete_task"
        prefer: Status = "done" if request.kind == "reopen_task" else "pending"
        tasks = await resolve(self.tools, target, dates.window, prefer, any_status=deletes)
        changes = [(_operation(request, dates, task), task) for task in tasks]
        changes = [change for change in changes if not self._is_written(change[0])]
        just_written = target.recent and memory.listing is None
        if not (defer or deletes or (target.every and not just_written)):
            self.at_once += [operation for operation, _ in changes]
        else:
            # Saying again what was just approved (确认，删掉任务1) proposes nothing more.
            taken = [*self.at_once, *(operation for operation, _ in self.deferred.changes)]
            self.deferred.changes += [change for change in changes if change[0] not in taken]
            self.deferred.steps += _pinned(step, request, tasks)
        memory.focus = [task.id for task in tasks[:ROWS_PER_REPLY]]

    async def _take_answer(self, step: Step, answer: AnswerProposal) -> None:
        work = self.tools.work
        proposal = work.proposal_for(answer)
        if answer.verdict == "refuse":
            self.drop = proposal.id
        elif answer.verdict == "approve":
            self.consume = Consent(id=proposal.id, revision=proposal.revision)
            kept = [op for op in proposal.operations if op.args.get("task_id") not in answer.leaving_out]
            if step.plan:
                draft = PlanDraft.model_validate(step.plan)
                room = await room_for(self.tools, draft)
                kept = [plan_operation(draft), *(room.operations if room else [])]
            elif answer.amendment:
                kept = [operation for operation in kept if not desk_of_tool(operation.tool)]
                await self._take_amended(answer, defer=None)
            self.at_once += kept
            work.said = proposal.source["said"]
        else:
            self.deferred.revises, work.said = proposal.id, proposal.source["said"]
            self.deferred.outside += calls_in(proposal.operations)
            for earlier in work.steps_of(answer):
                if not desk_for(earlier.request):
                    await self._take_again(earlier, step)
            await self._take_amended(answer, defer=True)
            if answer.leaving_out:
                self.deferred.leave_out(answer.leaving_out)

    async def _take_amended(self, answer: AnswerProposal, *, defer: bool | None) -> None:
        for step in self.tools.work.steps_of(answer):
            if desk := desk_for(step.request):
                amended = await desk.amended(self.tools, step, answer.amendment) if answer.amendment else step
                await self._take_at_desk(desk, amended, defer=defer)

    async def _take_again(self, earlier: Step, answer: Step) -> None:
        request, dates = earlier.request, earlier.dates or Dates()
        if isinstance(request, AddTask):
            self._take_addition(earlier, adding(request, dates), defer=True)
        elif isinstance(request, EditTask | MarkTask):
            await self._take_change(earlier, request, dates, defer=True)
        else:
            await self._take_plan(answer if answer.plan else earlier)

    async def _take_plan(self, step: Step) -> None:
        draft = self.deferred.add_plan(step)
        if writes := await room_for(self.tools, draft):
            self.deferred.at_desks.append(writes)

    async def commit(self) -> Applied:
        work = self.tools.work
        self.deferred.outside += work.outside_calls
        propose = self.deferred.draft(work)
        if self.deferred.revises and not propose:
            self.drop = self.deferred.revises  # nothing is left of it
        if not (self.at_once or propose or self.drop or self.consume):
            work.paragraphs += dict.fromkeys(self.notes)
            return Applied()
        args = {
            "operations": self.at_once,
            "said": work.said,
            "consume": self.consume,
            "propose": propose,
            "drop": self.drop,
            "step": work.commit_step,
        }
        began = perf_counter()
        applied = Applied.model_validate(await self.tools.quietly("apply", **args))
        if self.drop and work.memory.pending:
            work.tell(_DROPPED.get(work.memory.pending.kind, _DROPPED_OTHER))
        if self.drop or self.consume:
            work.memory.pending = None
        report(self.tools, applied, milliseconds_since(began))
        work.paragraphs += dict.fromkeys(self.notes)
        await run_approved(self.tools, applied.receipts)
        return applied


def report(tools: Tools, applied: Applied, ms: float | None = None) -> None:
    work, receipts = tools.work, [receipt for receipt in applied.receipts if receipt.tool != CALL_OUTSIDE]
    tools.trace(receipts, ms)
    for desk, run in groupby(receipts, key=lambda receipt: desk_of_tool(receipt.tool)):
        for words in desk.report(list(run), work) if desk else tell_receipts(list(run), work.today):
            work.tell(words)
    if receipts:
        kept = [receipt.record for receipt in receipts if receipt.record and receipt.record.after]
        work.memory.records = [RecordRef(kind=record.kind, id=record.latest["id"]) for record in kept[:ROWS_PER_REPLY]]
        work.memory.next_page = None
        touched = (receipt.task.id for receipt in receipts if receipt.task and receipt.tool != "delete_task")
        work.memory.focus, work.memory.listing = list(dict.fromkeys(touched))[:ROWS_PER_REPLY], None
        if len(work.memory.focus) > 1 and all(receipt.tool == "add_task" for receipt in receipts):
            work.memory.listed = work.memory.focus


def _repeats(operation: Operation, receipt: Receipt) -> bool:
    """Not by equal arguments: on a retry, "two days later" gives a new date, and a done task's name finds its next."""
    if operation.tool == receipt.tool and receipt.record:
        return operation.args == receipt.args
    if operation.tool != receipt.tool or receipt.task is None:
        return False
    if operation.tool == "add_task":
        return all(operation.args.get(name) == receipt.args.get(name) for name in ("title", "due_date"))
    same_task = operation.args["task_id"] in (task.id for task in (receipt.task, *receipt.created))
    return same_task and operation.args.keys() <= receipt.args.keys()


def _operation(request: EditTask | MarkTask, dates: Dates, task: Task) -> Operation:
    if isinstance(request, EditTask):
        return editing(request, dates, task)
    return Operation(tool=request.kind, args={"task_id": task.id}, version=task.version)


def _pinned(step: Step, request: EditTask | MarkTask, tasks: list[Task]) -> list[Step]:
    """What to run if the proposal is shown afresh: a filter again, but 它 and 第二个 as the ids that they meant."""
    if request.target.every and not request.target.recent:
        return [step]
    return [Step(request=request.model_copy(update={"target": Target(id=task.id)}), dates=step.dates) for task in tasks]
