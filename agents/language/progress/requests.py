"""How stored plans are going, and repairs to them. With no `plan_ids`, the desk works out which plans are meant."""

from typing import Literal

from pydantic import BaseModel, Field

from guanjia.agents.language.plans.requests import PlanWishes


class _OfPlans(BaseModel):
    plan_ids: list[int] = []
    every: bool = False  # all of them: 所有计划
    recent: bool = False  # 这个计划


class Outlook(_OfPlans):
    """来得及吗, for one deadline or for all."""

    kind: Literal["outlook"] = "outlook"
    task_ids: list[int] = []
    by: str | None = None  # quoted: a deadline to suppose
    daily_minutes: int | None = None  # a daily time to suppose
    effort_minutes: int | None = None  # to suppose of the task that is named
    title: str = ""  # of that task, if it is not stored


class PlanStatus(_OfPlans):
    kind: Literal["plan_status"] = "plan_status"


class HowBusy(BaseModel):
    kind: Literal["how_busy"] = "how_busy"
    when: str = ""  # quoted; the next seven days if empty


class WhatToStudy(_OfPlans):
    kind: Literal["what_to_study"] = "what_to_study"
    when: str = ""  # quoted; today if empty


class ExportPlan(_OfPlans):
    kind: Literal["export_plan"] = "export_plan"
    format: Literal["markdown", "mermaid"] = "markdown"


class Reached(BaseModel):
    """How far the user has come: a number of some unit, or a topic."""

    number: int | None = None
    unit: str = ""
    topic: str = ""
    finished: bool = False  # that chapter or topic is itself done. A page or a word always is


class Change(BaseModel):
    """What is asked of a stored plan. With nothing set, it is only to catch up."""

    wishes: PlanWishes = Field(default_factory=PlanWishes)
    end_shift: int = 0  # days by which the exam or the deadline moves
    no_deadline: bool = False
    rest_days: int = 0  # a break of so many days from today
    rest_until: str | None = None  # quoted: the day on which study resumes
    reached: Reached | None = None
    pack: bool = False  # bring the rest forward


class RepairPlan(_OfPlans):
    kind: Literal["repair_plan"] = "repair_plan"
    action: Literal["adjust", "pause", "resume", "drop"] = "adjust"
    change: Change = Field(default_factory=Change)
    is_absence: bool = False  # its days away hold for later plans too
    exam_words: str | None = None  # set when an exam itself moved: its name, if one was said


class ReviewPlan(_OfPlans):
    kind: Literal["review_plan"] = "review_plan"


Requests = Outlook | PlanStatus | HowBusy | WhatToStudy | ExportPlan | RepairPlan | ReviewPlan
READS: tuple[str, ...] = ("outlook", "plan_status", "how_busy", "what_to_study", "export_plan")
