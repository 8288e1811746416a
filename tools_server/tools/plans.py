"""Storing an approved plan with its tasks. It is an operation of `apply` only."""

from pydantic import Field, JsonValue

from guanjia.core import limits
from guanjia.core.operations import Receipt
from guanjia.tools_server.store import tables, tasks
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields


class Leaf(fields.Arguments):
    title: fields.Title
    due_date: fields.Day = None
    effort_minutes: fields.Minutes = None
    chapter: fields.Line = None


class AddPlan(fields.Arguments):
    title: fields.Title
    deadline: fields.Day = None
    daily_minutes: fields.Minutes = None
    spec: JsonValue = None
    tasks: list[Leaf] = Field(min_length=1, max_length=limits.PLAN_LEAVES)


async def add_plan(scope: Scope, args: AddPlan) -> Receipt:
    deadline = args.deadline and args.deadline.isoformat()
    content = {"title": args.title, "deadline": deadline, "daily_minutes": args.daily_minutes, "spec": args.spec}
    (plan,) = await scope.add(tables.plans, [content])
    rows = await scope.add(tables.tasks, [_content(leaf, plan["id"]) for leaf in args.tasks])
    created = [tasks.as_task(scope, row) for row in rows]
    return Receipt(tool="add_plan", args={}, plan=tasks.as_plan(scope, plan), created=created)


def _content(leaf: Leaf, plan_id: int) -> Row:
    return tasks.titled(leaf.title) | {
        "due_date": leaf.due_date and leaf.due_date.isoformat(),
        "effort_minutes": leaf.effort_minutes,
        "chapter": leaf.chapter,
        "plan_id": plan_id,
        "priority": tasks.PRIORITIES.index("中"),
        "status": "pending",
    }
