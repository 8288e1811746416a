"""All of a message's writes, gathered first and then committed in one transaction."""

from dataclasses import dataclass, field

from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.requests import AddTask, AnswerProposal, EditTask, MarkTask, Target
from guanjia.agents.replies.receipts import tell_receipts
from guanjia.agents.scheduler.plans import PlanDraft, plan_operation
from guanjia.agents.task_ops.operations import adding, editing
from guanjia.agents.task_ops.proposals import Deferred
from guanjia.agents.task_ops.references import resolve
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Dates, Step
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Applied, Consent, Operation
from guanjia.core.records import Status, Task
from guanjia.core.words import Words

_DROPPED = {
    "plan": Words("好，这份计划不加入了。", "All right, the plan is dropped."),
    "delete": Words("好，不删了。", "All right, nothing was deleted."),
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
        if isinstance(request, AddTask):
            self.at_once.append(adding(request, dates))
        elif isinstance(request, EditTask | MarkTask):
            await self._take_change(step, request, dates)
        elif isinstance(request, MakePlan):
            self.deferred.add_plan(step)
        elif isinstance(request, AnswerProposal):
            await self._take_answer(step, request)

    async def _take_change(
        self, step: Step, request: EditTask | MarkTask, dates: Dates, *, defer: bool = False
    ) -> None:
        memory, target, deletes = self.tools.work.memory, request.target, request.kind == "delete_task"
        prefer: Status = "done" if request.kind == "reopen_task" else "pending"
        tasks = await resolve(self.tools, target, dates.window, prefer, any_status=deletes)
        changes = [(_operation(request, dates, task), task) for task in tasks]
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
            self.at_once += [plan_operation(PlanDraft.model_validate(step.plan))] if step.plan else proposal.operations
            work.said = proposal.source["said"]
        else:
            self.deferred.revises, work.said = proposal.id, proposal.source["said"]
            for earlier in work.steps_of(answer):
                if isinstance(earlier.request, EditTask | MarkTask):
                    await self._take_change(earlier, earlier.request, earlier.dates or Dates(), defer=True)
                else:
                    self.deferred.add_plan(step if step.plan else earlier)

    async def commit(self) -> Applied:
        work = self.tools.work
        propose = self.deferred.draft(work)
        if not (self.at_once or propose or self.drop):
            return Applied()
        args = {
            "operations": self.at_once,
            "said": work.said,
            "consume": self.consume,
            "propose": propose,
            "drop": self.drop,
        }
        applied = Applied.model_validate(await self.tools.quietly("apply", **args))
        if self.drop and work.memory.pending:
            work.tell(_DROPPED.get(work.memory.pending.kind, _DROPPED_OTHER))
        if self.drop or self.consume:
            work.memory.pending = None
        report(self.tools, applied)
        work.paragraphs += dict.fromkeys(self.notes)
        return applied


def report(tools: Tools, applied: Applied) -> None:
    work = tools.work
    tools.trace(applied.receipts)
    for words in tell_receipts(applied.receipts, work.today):
        work.tell(words)
    if applied.receipts:
        touched = (receipt.task.id for receipt in applied.receipts if receipt.task and receipt.tool != "delete_task")
        work.memory.focus, work.memory.listing = list(dict.fromkeys(touched))[:ROWS_PER_REPLY], None
        if len(work.memory.focus) > 1 and all(receipt.tool == "add_task" for receipt in applied.receipts):
            work.memory.listed = work.memory.focus


def _operation(request: EditTask | MarkTask, dates: Dates, task: Task) -> Operation:
    if isinstance(request, EditTask):
        return editing(request, dates, task)
    return Operation(tool=request.kind, args={"task_id": task.id}, version=task.version)


def _pinned(step: Step, request: EditTask | MarkTask, tasks: list[Task]) -> list[Step]:
    """What to run if the proposal must be shown afresh: a filter again, but 它 and 第二个 as the ids that they meant."""
    if request.target.every and not request.target.recent:
        return [step]
    return [Step(request=request.model_copy(update={"target": Target(id=task.id)}), dates=step.dates) for task in tasks]
