"""A plan as it stands before approval. Everything here is resolved, and survives a trip through JSON."""

from datetime import date

from pydantic import BaseModel

from guanjia.agents.language.plans import Quantity


class Leaf(BaseModel):
    """One knowledge point, which becomes one task."""

    title: str
    chapter: str | None = None
    minutes: int | None = None


class Content(BaseModel):
    """What is studied: fixed leaves, or a quantity that is cut to fit the days."""

    title: str
    leaves: list[Leaf] = []
    quantity: Quantity | None = None
    subject: str = ""  # goes before each range of the quantity


class Constraints(BaseModel):
    """What the user asked for, and nothing that was chosen for them."""

    start: date
    deadline: date | None = None  # the last day that may be used
    exam: date | None = None  # set when the deadline is its eve, and so cannot move
    days: int | None = None
    calendar_days: int | None = None
    daily_minutes: int | None = None
    daily_quantity: Quantity | None = None
    away: list[date] = []
    weekdays_off: list[int] = []
    workdays_only: bool = False
    every_other_day: bool = False


class StudyDay(BaseModel):
    day: date
    leaves: list[Leaf]

    @property
    def minutes(self) -> int | None:
        """None unless every leaf's effort is known."""
        efforts = [leaf.minutes for leaf in self.leaves if leaf.minutes is not None]
        return sum(efforts) if len(efforts) == len(self.leaves) else None


class PlanDraft(BaseModel):
    content: Content
    constraints: Constraints
    days: list[StudyDay]
    drafted_on: date
    dropped_deadline: date | None = None  # an earlier wish that the latest one overruled
    unmatched: list[str] = []  # parts that the latest wishes named, and the content lacks

    @property
    def title(self) -> str:
        return self.content.title

    @property
    def first_day(self) -> date:
        return self.days[0].day

    @property
    def last_day(self) -> date:
        return self.days[-1].day

    @property
    def leaves(self) -> list[Leaf]:
        return [leaf for day in self.days for leaf in day.leaves]
