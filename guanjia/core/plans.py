"""The wishes that a stored plan keeps."""

from datetime import date

from pydantic import BaseModel

from guanjia.core.workdays import is_workday


class Cycle(BaseModel):
    """So many days on and so many off, counted on the calendar."""

    first: date
    on: int
    off: int

    def rests(self, day: date) -> bool:
        return (day - self.first).days % (self.on + self.off) >= self.on


class Rhythm(BaseModel):
    """Which days a plan may use and for how long, as said of that plan. The profile's facts come on top."""

    daily_minutes: int | None = None
    weekday_minutes: dict[int, int] = {}  # in place of `daily_minutes` on those weekdays
    away: list[date] = []
    days_on: list[date] = []  # used whatever their weekday, and even if the profile keeps them off
    weekdays_off: list[int] = []  # Monday is 0
    weekdays_on: list[int] = []  # used by this plan even if the profile keeps them off
    workdays_only: bool = False
    every_other_day: bool = False
    cycle: Cycle | None = None

    def allows(self, day: date) -> bool:
        """`every_other_day` depends on the day before, so whoever walks the days applies it."""
        if day in self.away:
            return False
        is_usual = day.weekday() not in self.weekdays_off and (not self.workdays_only or is_workday(day))
        return (is_usual and not (self.cycle and self.cycle.rests(day))) or day in self.days_on

    def minutes_on(self, day: date) -> int | None:
        """The plan's own limit for that day, if it has one."""
        return self.weekday_minutes.get(day.weekday(), self.daily_minutes)


class Amount(BaseModel):
    """Numbered units, both ends included."""

    first: int = 1
    last: int
    unit: str  # 页, 章, 个, pages
    noun: str = ""  # what a measure word counts: 单词


class LeafRange(BaseModel):
    """The units that one task covers: its share of the plan's quantity, or its pages in a table of contents."""

    title: str
    chapter: str | None = None
    first: int
    last: int | None = None  # a table of contents does not say where its last entry ends


class PlanSpec(Rhythm):
    """The `spec` column of a stored plan. Its deadline is a column of its own."""

    start: date | None = None
    exam: date | None = None  # the deadline is then no later than its eve
    exam_name: str = ""  # the profile's exam, if the plan aims at one
    paused: bool = False
    subject: str = ""  # goes before each range of the quantity: 马原 第1–30页
    quantity: Amount | None = None
    daily_quantity: Amount | None = None
    ranges: list[LeafRange] = []  # in the quantity's unit if there is one, else in pages
    sittings: bool = False  # one big task, cut into sittings whose lengths may be changed freely
    task_id: int | None = None  # the stored task that the sittings stand for

    def range_of(self, title: str, chapter: str | None = None) -> LeafRange | None:
        return next((known for known in self.ranges if (known.title, known.chapter) == (title, chapter)), None)
