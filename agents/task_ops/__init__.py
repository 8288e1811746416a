"""Task-ops: matches references to records, and is the only caller of the tools."""

from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.loop import serve_round
from guanjia.agents.task_ops.running import report_committed, run_steps
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Work


async def execute(work: Work, toolbox: Toolbox, model: Adviser | None) -> None:
    """Leaves `work.delegate` at the reply, unless the model has asked for more steps."""
    tools, work.delegate = Tools(work, toolbox), "reply"
    if model and work.is_led_by_model:
        await serve_round(tools, model)
    elif work.recalled.applied or work.recalled.undone:
        report_committed(tools)
    else:
        await run_steps(tools)
