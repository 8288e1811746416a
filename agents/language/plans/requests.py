"""What a user asks of a study plan. Rules and models fill the same types, and neither computes a date."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Weekday = Annotated[int, Field(ge=0, le=6)]  # Monday is 0

# What drafting may ask for: the `slot` of its question, and of `answer_plan`.
CONTENT_SLOT = "plan_content"
LENGTH_SLOT = "plan_length"
START_SLOT = "plan_start"
DEADLINE_SLOT = "plan_deadline"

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


class PlanWishes(BaseModel):
    """When, how fast and which parts to study. What was not said keeps its default; with nothing said it is falsy."""

    start: str | None = None  # quoted: 下周一
    deadline: str | None = None  # quoted: the last day that may be used
    exam: str | None = None  # quoted: a day that the plan must end before
    away: list[str] = []  # quoted: 14号, 19、20号, 13号到15号
    back: list[str] = []  # quoted: days that are free after all
    days: int | None = None  # days of study
    calendar_days: int | None = None  # 两周, 十天内: days off count too
    extra_days: int = 0  # 多加两天; negative for fewer
    daily_minutes: int | None = None
    daily_quantity: Quantity | None = None  # 每天50个, 20 pages a day
    weekdays_off: list[Weekday] = []
    weekdays_on: list[Weekday] = []  # free after all
    workdays_only: bool | None = None
    every_other_day: bool | None = None
    shift_days: int = 0  # the whole plan; negative for earlier
    without: list[str] = []  # parts to leave out, as typed: 哈夫曼树, 第一章, 前80页
    only: list[str] = []  # parts to keep
    subject: str | None = None  # in place of the waiting plan's: 换成概率论
    amount: Quantity | None = None  # in place of the waiting plan's: 改成2000个

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))

    def then(self, later: "PlanWishes") -> "PlanWishes":
        """These wishes, amended by later ones: lists add up, and a new length replaces the old one."""
        said = later.model_dump(exclude_defaults=True)
        kept = self.model_dump(exclude=set(_PACE) if said.keys() & set(_PACE) else None)
        joined = {name: [*kept[name], *value] for name, value in said.items() if isinstance(value, list)}
        return PlanWishes.model_validate(kept | said | joined)


class MakePlan(BaseModel):
    """A request for a plan. Its content is the outline if there is one, else the quantity, else the goal's subject."""

    kind: Literal["make_plan"] = "make_plan"
    goal: str = ""  # as typed: 数据结构的二叉树部分
    outline: str = ""  # as pasted
    quantity: Quantity | None = None
    lacks_outline: bool = False  # the user said so, when asked for one
    wishes: PlanWishes = Field(default_factory=PlanWishes)
