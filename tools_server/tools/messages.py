"""The steward's own two tools: one read before a message is understood, and one write after."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from guanjia.core import limits
from guanjia.core.errors import ToolError
from guanjia.core.operations import (
    CALL_OUTSIDE,
    Applied,
    Consent,
    Json,
    Operation,
    ProposalDraft,
    Recalled,
    Receipt,
    Seen,
    Undone,
)
from guanjia.core.words import Words
from guanjia.tools_server.store import journal, proposals, results, tables, tasks
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields, plans, task_writes
from guanjia.tools_server.tools.families import FAMILIES, VIEWS
from guanjia.tools_server.tools.refusals import parse, unknown_tool
from guanjia.tools_server.tools.tool import OVERWRITES, READS, Context, Writer, arguments_of, tool

_MOST_RECORDS = 20_000
_MOST_TERMS = 80
_FEWEST_MATCHES, _MOST_MATCHES = 30, 60  # a longer message has more terms, and may name more tasks


class CallOutside(fields.Arguments):
    name: fields.Title
    arguments: Json


async def _note_outside_call(scope: Scope, args: CallOutside) -> Receipt:
    journal.note_outside_call(scope, args.name)
    return Receipt(tool=CALL_OUTSIDE, args={})


_WRITERS: dict[str, Writer] = {
    "add_task": task_writes.add_task_unless_pending,
    "update_task": task_writes.update_task,
    "complete_task": task_writes.complete_task,
    "reopen_task": task_writes.reopen_task,
    "delete_task": task_writes.delete_task,
    "add_plan": plans.add_plan,
    CALL_OUTSIDE: _note_outside_call,
    **{name: writer for family in FAMILIES for name, writer in family.writers.items()},
}
_ARGUMENTS = {name: arguments_of(writer) for name, writer in _WRITERS.items()}
_TABLES = {"task": tables.tasks, "plan": tables.plans} | {view.kind: view.table for view in VIEWS.values()}

_MOVED_ON = Words("记录 #{id} 在这期间被改动或删除了。", "Record #{id} has been changed or deleted in the meantime.")
_CHANGED = Words("任务 {id}“{title}”在这期间被改动过。", 'Task {id}, "{title}", has been changed in the meantime.')
_GONE = Words("任务 {id} 在这期间被删除了。", "Task {id} has been deleted in the meantime.")


class Apply(fields.Arguments):
    operations: list[Operation] = Field([], max_length=_MOST_RECORDS)
    said: str = ""
    consume: Consent | None = None
    propose: ProposalDraft | None = None
    drop: fields.Line = None
    step: fields.Natural = 0


class Recall(fields.Arguments):
    terms: list[str] = Field([], max_length=_MOST_TERMS)
    task_ids: list[int] = Field([], max_length=_MOST_RECORDS)


@dataclass(frozen=True)
class _Checked:
    operation: Operation
    args: BaseModel

    async def run(self, scope: Scope) -> Receipt:
        receipt = await _WRITERS[self.operation.tool](scope, self.args)
        receipt.args = self.operation.args
        return receipt


@tool(OVERWRITES, internal=True)
async def apply(context: Context, args: Apply) -> Applied:
    """Write a message's operations and settle its proposal: all or nothing, and once for each request and step."""
    return await context.store.write(
        context.caller, lambda scope: results.once(scope, "apply", args.step, Applied, lambda: _apply(scope, args))
    )


@tool(READS, internal=True, sparse=True)
async def recall(context: Context, args: Recall) -> Recalled:
    """Read the tasks that a message may mean, the conversation's proposals, and what this request has committed."""
    return await context.store.read(context.caller, lambda scope: _recall(scope, args))


async def _recall(scope: Scope, args: Recall) -> Recalled:
    committed = await results.of_request(scope)
    context_of_families = await _context(scope, args)
    args.terms += context_of_families["profile"].alias_terms(args.terms)
    return Recalled(
        **context_of_families,
        tasks=[tasks.as_task(scope, row) for row in await _candidates(scope, args)],
        proposal=await proposals.latest(scope, "waiting"),
        replaced=await proposals.latest(scope, "replaced"),
        applied=_joined([Applied.model_validate(row["result"]) for row in committed if row["tool"] == "apply"]),
        undone=next((Undone.model_validate(row["result"]) for row in committed if row["tool"] == "undo"), None),
        last_step=max((row["step"] for row in committed), default=0),
    )


async def _apply(scope: Scope, args: Apply) -> Applied:
    if args.consume:
        await proposals.consume(scope, args.consume)
    if args.drop:
        await proposals.drop(scope, args.drop)
    applied = Applied(receipts=await _write(scope, args), consumed=args.consume.id if args.consume else None)
    if args.propose:
        _check(args.propose.operations)  # nobody should be asked to approve what cannot be written
        applied.proposal, applied.replaced = await proposals.propose(scope, args.propose)
    return applied


async def _write(scope: Scope, args: Apply) -> list[Receipt]:
    writes = _check(args.operations)
    await _check_versions(scope, writes)
    await _check_seen(scope, [seen for operation in args.operations for seen in operation.seen])
    receipts = [await write.run(scope) for write in writes]
    said = _storable(args.said) or ", ".join(dict.fromkeys(receipt.tool for receipt in receipts))
    await journal.record(scope, said)
    return receipts


def _check(operations: list[Operation]) -> list[_Checked]:
    if unknown := [operation.tool for operation in operations if operation.tool not in _WRITERS]:
        raise unknown_tool(unknown[0])
    return [_Checked(operation, parse(_ARGUMENTS[operation.tool], operation.args)) for operation in operations]


async def _check_versions(scope: Scope, writes: list[_Checked]) -> None:
    """Before any write, because two operations on one task have both seen the same version."""
    seen = [
        (write.args.task_id, write.operation.version)
        for write in writes
        if isinstance(write.args, task_writes.OneTask) and write.operation.version is not None
    ]
    rows = await scope.get(tables.tasks, (task_id for task_id, _ in seen))
    for task_id, version in seen:
        if task_id not in rows:
            title = (await journal.last_known(scope, tables.tasks, task_id) or {}).get("title", "")
            raise ToolError("conflict", _GONE.format(id=task_id), task_id=task_id, title=title)
        if rows[task_id]["version"] != version:
            title = rows[task_id]["title"]
            raise ToolError("conflict", _CHANGED.format(id=task_id, title=title), task_id=task_id, title=title)


async def _check_seen(scope: Scope, records: list[Seen]) -> None:
    for kind in {record.kind for record in records}:
        versions = {record.id: record.version for record in records if record.kind == kind}
        rows = await scope.get(_TABLES[kind], versions)
        for record_id, version in versions.items():
            if rows.get(record_id, {}).get("version") != version:
                raise ToolError("conflict", _MOVED_ON.format(id=record_id), kind=kind, id=record_id)


async def _context(scope: Scope, args: Recall) -> Json:
    terms = [_storable(term) for term in args.terms]
    context: Json = {}
    for family in FAMILIES:
        context |= await family.recall(scope, terms) if family.recall else {}
    return context


async def _candidates(scope: Scope, args: Recall) -> list[Row]:
    named = await scope.get(tables.tasks, args.task_ids)
    terms = [_storable(term) for term in args.terms if len(term) <= limits.TITLE_CHARACTERS]
    matches = await tasks.best_matches(scope, terms, min(max(len(terms), _FEWEST_MATCHES), _MOST_MATCHES))
    in_order_named = [named[task_id] for task_id in dict.fromkeys(args.task_ids) if task_id in named]
    return in_order_named + [row for row in matches if row["id"] not in named]


def _joined(steps: list[Applied]) -> Applied | None:
    if not steps:
        return None
    return Applied(
        receipts=[receipt for step in steps for receipt in step.receipts],
        proposal=next((step.proposal for step in reversed(steps) if step.proposal), None),
        replaced=next((step.replaced for step in reversed(steps) if step.replaced), None),
        consumed=next((step.consumed for step in reversed(steps) if step.consumed), None),
    )


def _storable(text: str) -> str:
    return text.replace("\0", "\ufffd")
