"""A plan as it stands before approval. Everything here is resolved, and survives a trip through JSON."""

from datetime import date

from pydantic import BaseModel

from guanjia.agents.language.plans import Quantity
from guanjia.core.plans import Rhythm
from guanjia.core.words import Words


class Leaf(BaseModel):
    """One knowledge point, which becomes one task."""

    title: str
    chapter: str | None = None
    minutes: int | None = None
    first: int | None = None  # the pages, or the units of a quantity, that it covers
    last: int | None = None
    key: str = ""  # names it on the proposal's card, whatever it is renamed to and wherever it is moved


class Content(BaseModel):
    """What is studied: fixed leaves, or a quantity or one big task that is cut to fit the days."""

    title: str
    leaves: list[Leaf] = []
    quantity: Quantity | None = None
    subject: str = ""  # goes before each range of the quantity
    counted: Quantity | None = None  # the quantity that fixed leaves were cut from
    effort: int | None = None  # the minutes of a big task
    task_id: int | None = None  # the stored task that it is, if any
    alias: str = ""  # the user's own name for the subject, if the profile explained it
    passed_over: list[str] = []  # words beside the subject's name that name no part of it


class Constraints(Rhythm):
    """What the user asked for, and nothing that was chosen for them."""

    start: date
    start_stated: bool = False
    deadline: date | None = None  # the last day that may be used
    exam: date | None = None  # set when the deadline is its eve, and so cannot move
    exam_name: str = ""  # if the profile knew of it
    days: int | None = None
    calendar_days: int | None = None
    daily_quantity: Quantity | None = None

    @property
    def has_daily_time(self) -> bool:
        return bool(self.daily_minutes or self.weekday_minutes)


class StudyDay(BaseModel):
    day: date
    leaves: list[Leaf]
    room: int  # the minutes that were free for it

    @property
    def minutes(self) -> int:
        return sum(leaf.minutes or 0 for leaf in self.leaves)

    @property
    def excess(self) -> int:
        return max(0, self.minutes - self.room)


class PlanDraft(BaseModel):
    content: Content
    constraints: Constraints
    days: list[StudyDay]
    drafted_on: date
    dropped_deadline: date | None = None  # an earlier wish that the latest one overruled
    unmatched: list[str] = []  # parts that the latest wishes named, and the content lacks
    days_off: list[date] = []  # from its start to its last day, for whatever reason
    ahead_of: list[int] = []  # the stored plans that are due later, and give way
    notes: list[Words] = []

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
