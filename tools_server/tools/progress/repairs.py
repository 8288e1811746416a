"""Writing an approved repair. It is an operation of `apply` only."""

from pydantic import Field

from guanjia.core import limits
from guanjia.core.errors import ToolError
from guanjia.core.operations import Json, Receipt
from guanjia.core.words import Words
from guanjia.core.workload import KeptSpec
from guanjia.tools_server.store import tables, tasks
from guanjia.tools_server.store.scope import RowChange, Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.progress.maps import NO_PLAN

_NOT_OPEN = Words("任务 {id} 不是这份计划里未完成的任务。", "Task {id} is not an open task of this plan.")


class LeafChange(fields.Arguments):
    """Only what is given changes, and "" clears the day."""

    task_id: fields.RecordId
    due_date: fields.Day = None
    title: fields.Line = None
    effort_minutes: fields.Minutes = None
    done: bool = False
    remove: bool = False


class RepairPlan(fields.Arguments):
    plan_id: fields.RecordId
    deadline: fields.Day = None
    daily_minutes: fields.Minutes = None
    spec: KeptSpec | None = None
    changes: list[LeafChange] = Field([], max_length=limits.PLAN_LEAVES)


async def repair_plan(scope: Scope, args: RepairPlan) -> Receipt:
    plan = await scope.one(tables.plans, args.plan_id)
    if plan is None:
        raise ToolError("not_found", NO_PLAN.format(id=args.plan_id), plan_id=args.plan_id)
    rows = await scope.get(tables.tasks, (change.task_id for change in args.changes))
    changes = [_change(scope, change, rows.get(change.task_id), plan) for change in args.changes]
    await scope.restore(tables.tasks, changes)
    after = await scope.change(tables.plans, plan, _settings(args, plan))
    left = await tasks.find(scope, tasks.Filter(plan_id=plan["id"], status="all"))
    if not left:
        await scope.remove(tables.plans, after)
    return Receipt(
        tool="repair_plan", args={}, plan=tasks.as_plan(scope, after), details=_details(changes, after, left)
    )


def _settings(args: RepairPlan, plan: Row) -> Row:
    given = args.model_dump(mode="json", include={"deadline", "daily_minutes"} & args.model_fields_set)
    return given | ({"spec": (plan["spec"] or {}) | args.spec.model_dump(mode="json")} if args.spec else {})


def _change(scope: Scope, change: LeafChange, row: Row | None, plan: Row) -> RowChange:
    if row is None or row["plan_id"] != plan["id"] or row["status"] != "pending":
        raise ToolError("conflict", _NOT_OPEN.format(id=change.task_id), task_id=change.task_id)
    content = change.model_dump(mode="json", include={"due_date", "effort_minutes"} & change.model_fields_set)
    content |= tasks.titled(change.title) if change.title else {}
    content |= {"status": "done", "completed_at": tables.instant(scope.now)} if change.done else {}
    after = None if change.remove else row | content | {"version": row["version"] + 1}
    return RowChange(tables.tasks.name, row["id"], row, after)


def _details(changes: list[RowChange], plan: Row, left: list[Row]) -> Json:
    pairs = [(change.before, change.after) for change in changes if change.before and change.after]
    days = [row["due_date"] for row in left if row["status"] == "pending" and row["due_date"]]
    return {
        "moved": sum(before["due_date"] != after["due_date"] for before, after in pairs),
        "done": sum(after["status"] == "done" for _, after in pairs),
        "removed": len(changes) - len(pairs),
        "kept_done": sum(row["status"] == "done" for row in left),
        "paused": bool((plan["spec"] or {}).get("paused")),
        "first_day": min(days, default=None),
        "last_day": max(days, default=None),
    }
