"""Listing plans."""

from guanjia.core.slack import PlanStates, plan_states
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.progress.loads import workload_of
from guanjia.tools_server.tools.tool import READS, Context, tool


class ListPlans(fields.Arguments):
    pass


@tool(READS)
async def list_plans(context: Context, args: ListPlans) -> PlanStates:
    """List the study plans that still hold tasks, oldest first, each with its progress, how far behind it is, and
    its slack before its deadline. `list_tasks` with `plan_id` gives a plan's tasks."""
    async with context.store.reading(context.caller) as scope:
        return PlanStates(plans=plan_states(await workload_of(scope)))
