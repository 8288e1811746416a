"""The scheduler's part of a turn."""

from guanjia.agents.desks.registry import desk_for
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.scheduler import settling
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Dates, Step, Work
from guanjia.core.errors import ToolError
from guanjia.core.profile import on_campus


def needs_scheduling(step: Step) -> bool:
    desk = desk_for(step.request)
    return desk.needs_scheduling(step) if desk else settling.needs_scheduling(step.request)


async def schedule(work: Work, toolbox: Toolbox, model: Adviser | None) -> None:
    """Steps that an earlier turn already settled keep their dates, so an answer after midnight moves nothing."""
    for index, step in enumerate(work.steps):
        if not needs_scheduling(step) or step.dates is not None:
            continue
        try:
            with on_campus(work.recalled.profile):
                await _settle(Tools(work, toolbox), step, model)
        except Unsettled as problem:
            work.stop(index, problem)
            return
        except ToolError as error:
            work.fail(error)
            return
    work.delegate = "task_ops"


async def _settle(tools: Tools, step: Step, model: Adviser | None) -> None:
    if desk := desk_for(step.request):
        await desk.settle(tools, step, model)
        step.dates = step.dates or Dates()
    else:
        await settling.settle_with(tools, step, model)
