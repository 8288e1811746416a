"""Task-ops' part of a turn."""

from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.confirming import ConfirmingTools
from guanjia.agents.task_ops.loop import serve_round
from guanjia.agents.task_ops.running import report_committed, run_steps
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.work import Work
from guanjia.core.profile import on_campus


async def execute(work: Work, toolbox: Toolbox, model: Adviser | None) -> None:
    """Leaves `work.delegate` at the reply, unless the model has asked for more steps."""
    tools, work.delegate = ConfirmingTools(work, toolbox), "reply"
    with on_campus(work.recalled.profile):
        if model and work.is_led_by_model:
            await serve_round(tools, model)
        elif work.recalled.applied or work.recalled.undone:
            report_committed(tools)
        else:
            await run_steps(tools, model)
