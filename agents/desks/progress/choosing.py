"""Which stored plans a request means."""

from collections.abc import Callable

from guanjia.agents.language.progress.requests import Change, ExportPlan, RepairPlan, ReviewPlan
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.scheduler.repairs.reached import has_place
from guanjia.agents.task_ops.stored_plans import WHICH_PLAN
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.words import Words
from guanjia.core.workload import StoredPlan, Workload

PLAN_SLOT = "which_stored_plan"

_HOW_TO_PICK = Words("回复序号或名称，也可以说「都要」。", "Reply with its number or name, or say “all”.")
_NONE = Words("没有进行中的学习计划。", "There is no study plan under way.")
_OF_THE_USER = {"away", "back", "weekdays_off", "weekdays_on"}


def plans_for(request: RepairPlan | ReviewPlan | ExportPlan, work: Workload, focus: list[int]) -> list[StoredPlan]:
    """Raises `Unsettled` if several fit a request that is about one."""
    plans = [plan for plan in work.plans if not request.plan_ids or plan.id in request.plan_ids]
    if isinstance(request, RepairPlan):
        plans = [plan for plan in plans if plan.open]
    if not plans:
        raise Unsettled("rejected", _NONE)
    if request.recent:
        plans = _narrowed(plans, lambda plan: any(leaf.id in focus for leaf in plan.leaves))
    if not (request.every and request.plan_ids):
        plans = _likely(request, plans, work)
    is_for_all = isinstance(request, RepairPlan) and request.action == "adjust" and _is_of_the_user(request.change)
    if len(plans) == 1 or request.every or is_for_all:
        return plans
    raise _ambiguous(plans[-ROWS_PER_REPLY:])


def _narrowed(plans: list[StoredPlan], fits: Callable[[StoredPlan], object]) -> list[StoredPlan]:
    return [plan for plan in plans if fits(plan)] or plans


def _likely(request: RepairPlan | ReviewPlan | ExportPlan, plans: list[StoredPlan], work: Workload) -> list[StoredPlan]:
    if isinstance(request, ReviewPlan):
        return _narrowed(plans, lambda plan: not plan.spec.reviews and len(plan.open) < len(plan.leaves))
    if isinstance(request, ExportPlan):
        return _narrowed(plans, lambda plan: not plan.spec.reviews)
    if request.action == "drop":
        return plans
    change = request.change
    if request.action == "resume":
        return _narrowed(plans, lambda plan: plan.spec.paused or work.today in plan.spec.away)
    plans = _narrowed(plans, lambda plan: not plan.spec.paused)
    if reached := change.reached:
        return _narrowed(plans, lambda plan: has_place(plan, reached))
    if request.exam_words is not None or change.end_shift or change.no_deadline:
        plans = _narrowed(plans, lambda plan: not plan.spec.reviews)
        return _narrowed(_narrowed(plans, lambda plan: plan.deadline), lambda plan: plan.spec.exam)
    return plans


def _is_of_the_user(change: Change) -> bool:
    """Days missed and days away are the user's, so they touch every plan."""
    said = change.model_dump(exclude_defaults=True, exclude={"wishes", "rest_days", "rest_until", "pack"})
    return not said and change.wishes.model_dump(exclude_defaults=True).keys() <= _OF_THE_USER


def _ambiguous(plans: list[StoredPlan]) -> Unsettled:
    lines = [
        verbatim(f"{number}. {plan.title} · {len(plan.leaves) - len(plan.open)}/{len(plan.leaves)}")
        for number, plan in enumerate(plans, 1)
    ]
    words = joined([joined([WHICH_PLAN.format(count=len(plans)), *lines], "\n"), _HOW_TO_PICK], "\n\n")
    return Unsettled("needs_input", words, PLAN_SLOT, choices=[{"plan_id": plan.id} for plan in plans])
