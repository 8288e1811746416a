"""Drafting study plans: content, constraints, and the days that they give."""

from guanjia.agents.scheduler.plans.drafting import draft_plan, revise_plan
from guanjia.agents.scheduler.plans.notes import plan_notes
from guanjia.agents.scheduler.plans.types import PlanDraft
from guanjia.agents.scheduler.plans.views import plan_card, plan_operation, plan_tree

__all__ = ["PlanDraft", "draft_plan", "plan_card", "plan_notes", "plan_operation", "plan_tree", "revise_plan"]
