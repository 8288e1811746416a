"""A stored plan as a tree, to draw or to export."""

from typing import Literal

from pydantic import Field

from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.core.profile import Profile
from guanjia.core.words import Language, Words
from guanjia.tools_server.formats import mind_map
from guanjia.tools_server.formats.mind_map import Node
from guanjia.tools_server.store import workload
from guanjia.tools_server.tools import exports, fields
from guanjia.tools_server.tools.tool import ADDS, READS, Context, tool

NO_PLAN = Words("没有编号为 {id} 的计划。", "There is no plan {id}.")
_FORMATS = {"markdown": ("md", mind_map.markdown), "mermaid": ("mmd", mind_map.mermaid)}


class GetPlan(fields.Arguments):
    plan_id: fields.RecordId
    language: Language = "zh"


class ExportPlan(GetPlan):
    format: Literal["markdown", "mermaid"] = "markdown"


class PlanTree(mind_map.Figures):
    # Left open, because tools' schemas are inlined and so cannot recurse.
    children: list[Json] = Field(description="Nodes with these same fields")


async def _tree(context: Context, args: GetPlan) -> Node:
    async with context.store.reading(context.caller) as scope:
        plans = (await workload.read(scope, Profile())).plans
    if plan := next((plan for plan in plans if plan.id == args.plan_id), None):
        return mind_map.tree_of(plan, scope.today, args.language)
    raise ToolError("not_found", NO_PLAN.format(id=args.plan_id), plan_id=args.plan_id)


@tool(READS)
async def get_plan(context: Context, args: GetPlan) -> PlanTree:
    """Get a study plan as a tree (plan, day, chapter, task), with the progress of each node."""
    return PlanTree.model_validate((await _tree(context, args)).model_dump(mode="json"))


@tool(ADDS)
async def export_plan(context: Context, args: ExportPlan) -> exports.Exported:
    """Write a study plan with its progress to a new file in the user's export folder, as a mind map."""
    tree, (extension, render) = await _tree(context, args), _FORMATS[args.format]
    path = await exports.save(context, f"plan-{args.plan_id}", extension, lambda: render(tree, args.language).encode())
    return exports.Exported(path=path, count=tree.total)
