"""What a user asks of a study plan. Rules and models fill the same types, and neither computes a date."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Weekday = Annotated[int, Field(ge=0, le=6)]  # Monday is 0

# What drafting may ask for: the `slot` of its question, and of `answer_plan`.
CONTENT_SLOT = "plan_content"
LENGTH_SLOT = "plan_length"
START_SLOT = "plan_start"
DEADLINE_SLOT = "plan_deadline"
DAYS_OFF_SLOT = "plan_days_off"
EXAM_SLOT = "plan_exam"
EFFORT_SLOT = "plan_effort"
UNREAD_SLOT = "plan_unread"

_PACE = ("days", "calendar_days", "deadline", "daily_quantity")


class Quantity(BaseModel):
    """Numbered units, both ends included: 300页 is 1 to 300, and 第3到8章 is 3 to 8."""

    first: int = 1
    last: int
    unit: str  # 页, 章, 个, 套, lectures
    noun: str = ""  # what a measure word counts: 单词, 卷子

    @property
    def count(self) -> int:
        return self.last - self.first + 1

    def counts_like(self, whole: "Quantity") -> bool:
        """每天30道 or 每天30个 is a pace for 180题."""
        return self.unit in (whole.unit, "个", "") or {self.unit, whole.unit} == {"道", "题"}


class PlanWishes(BaseModel):
    """When, how fast and which parts to study. What was not said keeps its default; with nothing said it is falsy."""

    start: str | None = None  # quoted: 下周一
    deadline: str | None = None  # quoted: the last day that may be used
    exam: str | None = None  # quoted: a day that the plan must end before
    days_before_exam: int | None = None  # 考前三天学完; 1 for 考前学完
    away: list[str] = []  # quoted: 14号, 19、20号, 13号到15号
    back: list[str] = []  # quoted: days that are free after all
    days: int | None = None  # days of study
    calendar_days: int | None = None  # 两周, 十天内: days off count too
    extra_days: int = 0  # 多加两天; negative for fewer
    daily_minutes: int | None = None
    weekday_minutes: dict[Weekday, int] = {}  # 周末每天3小时
    topic_minutes: int | None = None  # 每项1小时: for the leaves that have no effort of their own
    total_minutes: int | None = None  # in place of the waiting big task's: 改成12小时
    daily_quantity: Quantity | None = None  # 每天50个, 20 pages a day
    weekdays_off: list[Weekday] = []
    weekdays_on: list[Weekday] = []  # free after all
    workdays_only: bool | None = None
    every_other_day: bool | None = None
    cycle: tuple[int, int] | None = None  # days on, then days off: 学三天休一天
    class_days_off: bool = False  # 有课的日子不排
    shift_days: int = 0  # the whole plan; negative for earlier
    without: list[str] = []  # parts to leave out, as typed: 哈夫曼树, 第一章, 前80页
    only: list[str] = []  # parts to keep
    subject: str | None = None  # in place of the waiting plan's: 换成概率论
    amount: Quantity | None = None  # in place of the waiting plan's: 改成2000个
    unread: list[str] = []  # as typed: words that seem to bear on the days, for drafting to ask about

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))

    @property
    def spreads(self) -> bool:
        """They say how to spread work over days, which a mere list of tasks never does."""
        rhythm = self.every_other_day or self.cycle or self.workdays_only or self.weekdays_off or self.class_days_off
        pace = self.daily_minutes or self.daily_quantity or self.weekday_minutes
        return bool(self.days or self.calendar_days or rhythm or pace or (self.start and (self.deadline or self.away)))

    def then(self, later: "PlanWishes") -> "PlanWishes":
        """These wishes, amended by later ones: lists add up, and a new length replaces the old one."""
        said = later.model_dump(exclude_defaults=True)
        kept = self.model_dump(exclude=set(_PACE) if said.keys() & set(_PACE) else None)
        joined = {name: [*kept[name], *value] for name, value in said.items() if isinstance(value, list)}
        times = {"weekday_minutes": self.weekday_minutes | later.weekday_minutes}
        return PlanWishes.model_validate(kept | said | joined | times)


class MakePlan(BaseModel):
    """A request for a plan. Its content is the outline if there is one, else the quantity, else the goal's subject."""

    kind: Literal["make_plan"] = "make_plan"
    goal: str = ""  # as typed: 数据结构的二叉树部分
    outline: str = ""  # as pasted
    quantity: Quantity | None = None
    effort_minutes: int | None = None  # the goal is one big task of this length, to be cut into sittings
    task_id: int | None = None  # the stored task that is that big task
    lacks_outline: bool = False  # the user said so, when asked for one
    wishes: PlanWishes = Field(default_factory=PlanWishes)
