"""Listing tasks."""

from pydantic import Field

from guanjia.core.records import StatusFilter, TaskPage
from guanjia.tools_server.store import tasks
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.tool import READS, Context, tool


class ListTasks(fields.Arguments):
    status: StatusFilter = "pending"
    keyword: fields.Line = Field(None, description="Part of the title")
    due_before: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")
    due_after: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")
    priority: fields.AnyPriority | None = None
    undated: bool | None = None
    overdue: bool | None = Field(None, description="Pending, and its day or time has passed")
    plan_id: fields.Natural | None = None
    in_plan: bool | None = None
    completed_after: fields.Day = Field(None, description="YYYY-MM-DD, inclusive; use with status done")
    completed_before: fields.Day = Field(None, description="YYYY-MM-DD, inclusive; use with status done")
    limit: fields.Limit = 50
    offset: fields.Natural = 0


@tool(READS)
async def list_tasks(context: Context, args: ListTasks) -> TaskPage:
    """List the tasks that pass every given filter, by due date (undated last), then priority, then id.
    `total` counts them all, beyond this page."""
    wanted = tasks.Filter(**{name: value for name, value in args if name not in ("limit", "offset")})
    async with context.store.reading(context.caller) as scope:
        rows = await tasks.find(scope, wanted, args.limit, args.offset)
        return TaskPage(tasks=[tasks.as_task(scope, row) for row in rows], total=await tasks.count(scope, wanted))
