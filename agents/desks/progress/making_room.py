"""Moving stored plans out of the way of a new one that is due sooner."""

import asyncio

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.progress import previews
from guanjia.agents.replies.tasks import joined
from guanjia.agents.scheduler.plans import PlanDraft
from guanjia.agents.scheduler.plans.making_room import giving_way
from guanjia.agents.task_ops.tools import Tools
from guanjia.core.workload import Workload


async def room_for(tools: Tools, draft: PlanDraft) -> Writes | None:
    if not draft.ahead_of:
        return None
    work = Workload.model_validate(await tools.quietly("read_workload"))
    if not (repairs := await asyncio.to_thread(giving_way, draft, work)):
        return None
    return Writes(
        [*map(previews.operation_of, repairs)],
        joined([previews.preview_of(each, work) for each in repairs], "\n\n"),
        "plan",
        needs_consent=True,
        card=previews.card_of(repairs, "adjust"),
    )
