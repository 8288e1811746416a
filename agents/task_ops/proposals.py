"""Proposals: what they would do, put so that the user can say yes or no."""

from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from pydantic import ValidationError

from guanjia.agents.desks.desk import Writes
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import target_of
from guanjia.agents.model.dialogue import OutsideCall
from guanjia.agents.replies.tasks import bulleted, counted, differences, joined, line_of, name_of, verbatim
from guanjia.agents.scheduler.plans import PlanDraft, plan_card, plan_notes, plan_operation, plan_tree
from guanjia.agents.scheduler.plans.texts import days_words
from guanjia.agents.task_ops.outside import operation_for, preview_calls
from guanjia.agents.work import Step, Work
from guanjia.core.operations import CALL_OUTSIDE, Applied, Json, Operation, Proposal, ProposalDraft, ProposalKind
from guanjia.core.records import Task
from guanjia.core.turn import Pending
from guanjia.core.words import Words

_KINDS: dict[str, ProposalKind] = {
    "add_plan": "plan",
    "add_task": "add",
    "delete_task": "delete",
    CALL_OUTSIDE: "mixed",
}
_HEADINGS = {
    "add_task": Words("将添加 {tasks}：", "This would add {tasks}:"),
    "delete_task": Words("将删除 {tasks}：", "This would delete {tasks}:"),
    "complete_task": Words("将把 {tasks}标记为完成：", "This would mark {tasks} as done:"),
    "reopen_task": Words("将把 {tasks}恢复为待办：", "This would reopen {tasks}:"),
    "update_task": Words("将修改 {tasks}：", "This would change {tasks}:"),
}
_PLAN = Words(
    "计划如下，共 {days} 天、{tasks}，还没有写入：", "Here is the plan: {length}, {tasks}. Nothing is written yet."
)
_ASK_PLAN = Words(
    "要加入待办吗？回复「加入」或「算了」；也可以调整，比如「从下周一开始」「周末不学」「改成6天」。",
    "Add it to your tasks? Say “yes” or “no”, or adjust it: “start Monday”, “skip weekends”, “make it 6 days”.",
)
_ASK = Words("确认吗？回复「确认」或「算了」。", "Go ahead? Say “yes” or “no”.")
_ASKS = {
    "plan": _ASK_PLAN,
    "note": Words(
        "保存吗？回复「保存」或「算了」；也可以改，比如「标题改成…」「加个标签…」。",
        "Save it? Say “save” or “no”, or change it: “change the title to …”, “add the tag …”.",
    ),
}
_UNCHANGED = Words("不变", "no change")
_REPLACED = Words(
    "它取代了之前还没确认的那一份；想要回来，说「换回上一个」。",
    "This replaces the one that was waiting. To get that back, say “bring back the previous one”.",
)


@dataclass
class Deferred:
    """The part of a message that waits for consent."""

    steps: list[Step] = field(default_factory=list)
    changes: list[tuple[Operation, Task]] = field(default_factory=list)
    additions: list[Operation] = field(default_factory=list)
    outside: list[OutsideCall] = field(default_factory=list)
    at_desks: list[Writes] = field(default_factory=list)
    plan: PlanDraft | None = None
    revises: str | None = None

    def add_plan(self, step: Step) -> PlanDraft:
        self.plan = PlanDraft.model_validate(step.plan)
        self.steps.append(Step(request=MakePlan(), plan=step.plan))
        return self.plan

    def leave_out(self, task_ids: list[int]) -> None:
        """The steps are narrowed too, so that showing it afresh doesn't bring those tasks back."""
        self.changes = [change for change in self.changes if change[1].id not in task_ids]
        targets = [(step, target_of(step.request)) for step in self.steps]
        self.steps = [step for step, target in targets if target is None or target.id not in task_ids]
        for _, target in targets:
            if target and target.every:
                target.sparing += [Target(id=task_id) for task_id in task_ids]

    def draft(self, work: Work) -> ProposalDraft | None:
        operations = [
            *([plan_operation(self.plan)] if self.plan else []),
            *self.additions,
            *(operation for operation, _ in self.changes),
            *map(operation_for, self.outside),
        ]
        kinds = {_KINDS.get(operation.tool, "change") for operation in operations} | {
            each.kind for each in self.at_desks
        }
        operations += [operation for writes in self.at_desks for operation in writes.operations]
        if not operations:
            return None
        source: Json = {"steps": [step.model_dump(mode="json") for step in self.steps], "said": work.said}
        source["cards"] = [plan_card(self.plan, work.memory.language)] if self.plan else []
        source["cards"] += [writes.card for writes in self.at_desks if writes.card]
        return ProposalDraft(
            kind=kinds.pop() if len(kinds) == 1 else "mixed",
            summary=self._summary(work),
            operations=operations,
            source=source,
            revises=self.revises,
        )

    def _summary(self, work: Work) -> str:
        language, parts = work.memory.language, []
        if self.plan:
            leaves = sum(len(day.leaves) for day in self.plan.days)
            parts += [
                _PLAN.format(days=len(self.plan.days), length=days_words(len(self.plan.days)), tasks=counted(leaves))
            ]
            parts += [verbatim(plan_tree(self.plan, language).as_markdown()), *plan_notes(self.plan)]
        if self.additions:
            parts += _previews_of_new(self.additions, work)
        for tool, run in groupby(self.changes, key=lambda change: change[0].tool):
            lines = [_preview(operation, task, work.today) for operation, task in run]
            parts.append(bulleted(_HEADINGS[tool].format(tasks=counted(len(lines))), lines))
        parts += [writes.preview for writes in self.at_desks]
        parts += [preview_calls(self.outside)] if self.outside else []
        return joined(parts, "\n\n")[language]

    def announce(self, work: Work, applied: Applied) -> None:
        if applied.proposal:
            work.tree = plan_tree(self.plan, work.memory.language) if self.plan else None
            show(work, applied.proposal, replacing=applied.replaced is not None)


def _previews_of_new(additions: list[Operation], work: Work) -> list[Words]:
    lines = [_preview_of_new(operation, work) for operation in additions]
    return [bulleted(_HEADINGS["add_task"].format(tasks=counted(len(lines))), lines)]


def _preview_of_new(operation: Operation, work: Work) -> Words:
    try:
        task = Task.model_validate(operation.args | {"id": 0, "created_at": work.caller.now})
    except ValidationError:
        return verbatim(operation.args["title"])  # the store refuses it, and names the cause
    line = line_of(task, work.today)
    return Words(line.zh.removeprefix("#0 "), line.en.removeprefix("#0 "))  # it has no id yet


def _preview(operation: Operation, task: Task, today: date) -> Words:
    if operation.tool != "update_task":
        return line_of(task, today)
    changes = {name: value or None for name, value in operation.args.items() if name != "task_id"}
    try:
        after = Task.model_validate(task.model_dump() | changes)
    except ValidationError:
        return name_of(task)  # the store refuses it, and names the cause
    changed = differences(task, after, today)
    return joined([name_of(task), changed if changed.zh else _UNCHANGED], " · ")


def show(work: Work, proposal: Proposal, *, replacing: bool = False) -> None:
    work.paragraphs.append(proposal.summary)
    if replacing:
        work.tell(_REPLACED)
    work.tell(_ASKS.get(proposal.kind, _ASK))
    work.status = "needs_approval"
    work.memory.pending, work.memory.pending_is_latest = pending_of(proposal), True


def pending_of(proposal: Proposal) -> Pending:
    return Pending(id=proposal.id, revision=proposal.revision, kind=proposal.kind, summary=proposal.summary)
