"""Understanding requests for study plans, and changes to one that waits."""

from guanjia.agents.language.plans.requests import MakePlan, PlanWishes, Quantity

__all__ = ["MakePlan", "PlanWishes", "Quantity"]
