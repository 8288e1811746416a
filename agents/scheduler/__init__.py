"""The scheduler: resolves dates and lays plans on the calendar."""

import asyncio

from guanjia.agents.model.adviser import Adviser
from guanjia.agents.scheduler.outlining import outline_if_missing
from guanjia.agents.scheduler.settling import needs_scheduling, settle
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work

__all__ = ["needs_scheduling", "schedule"]


async def schedule(work: Work, model: Adviser | None) -> None:
    """Steps that an earlier turn already settled keep their dates, so an answer after midnight moves nothing."""
    for index, step in enumerate(work.steps):
        if not needs_scheduling(step.request) or step.dates is not None:
            continue
        if model:
            await outline_if_missing(step, work, model)
        try:
            await asyncio.to_thread(settle, step, work)  # it reads outlines from disk, and a long plan takes a while
        except Unsettled as problem:
            work.stop(index, problem)
            return
    work.delegate = "task_ops"
