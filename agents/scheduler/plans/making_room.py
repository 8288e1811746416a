"""The earliest deadline first: how stored plans give way to a draft."""

from dataclasses import replace

from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.agents.scheduler.repairs.laying import lay_out
from guanjia.agents.scheduler.repairs.types import Repair
from guanjia.agents.scheduler.repairs.wishing import begin
from guanjia.agents.unsettled import Unsettled
from guanjia.core.workload import Item, StoredPlan, Workload


def giving_way(draft: PlanDraft, work: Workload) -> list[Repair]:
    """The repairs of the plans that the draft goes ahead of. There are none if those have no days to move to."""
    work = work.less_task(draft.content.task_id)
    leaves = [Item(id=0, title="", day=day.day, minutes=day.minutes) for day in draft.days]
    drafted = StoredPlan(id=0, title=draft.title, deadline=draft.last_day, leaves=leaves)
    later = [replace(begin(plan, work), gives_way=True) for plan in work.plans if plan.id in draft.ahead_of]
    try:
        laid = lay_out(later, work.model_copy(update={"plans": [*work.plans, drafted]})) if later else []
    except Unsettled:
        return []
    return [each for each in laid if each.pairs]
