"""Understanding requests for study plans, and changes to one that waits."""

from guanjia.agents.language.plans.answers import answer_plan
from guanjia.agents.language.plans.parts import read_content_wishes
from guanjia.agents.language.plans.reading import find_plan, read_plan
from guanjia.agents.language.plans.requests import MakePlan, PlanWishes, Quantity
from guanjia.agents.language.plans.wishes import read_wishes

__all__ = [
    "MakePlan",
    "PlanWishes",
    "Quantity",
    "answer_plan",
    "find_plan",
    "read_content_wishes",
    "read_plan",
    "read_wishes",
]
