"""Listing plans."""

from sqlalchemy import Executable, case, func, select

from guanjia.core.plans import PlanList, PlanProgress
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import plans, tasks
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.tool import READS, Context, tool


class ListPlans(fields.Arguments):
    pass


@tool(READS)
async def list_plans(context: Context, args: ListPlans) -> PlanList:
    """List the study plans that still hold tasks, oldest first, each with its first and last day and its progress.
    `list_tasks` with `plan_id` gives a plan's tasks."""
    async with context.store.reading(context.caller) as scope:
        return PlanList(plans=[PlanProgress.model_validate(row) for row in await scope.rows(_progress(scope))])


def _progress(scope: Scope) -> Executable:
    figures = (
        func.min(tasks.c.due_date).label("first_day"),
        func.max(tasks.c.due_date).label("last_day"),
        func.count(case((tasks.c.status == "done", 1))).label("done"),
        func.count().label("total"),
    )
    query = select(plans.c.id, plans.c.title, *figures).join_from(plans, tasks, tasks.c.plan_id == plans.c.id)
    return query.where(scope.owns(plans), scope.owns(tasks)).group_by(plans.c.id, plans.c.title).order_by(plans.c.id)
