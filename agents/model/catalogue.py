"""The tools that a model sees."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from guanjia.agents.language.lookups import Calculate, GetWeather, SearchWeb
from guanjia.agents.language.plans import MakePlan, PlanWishes
from guanjia.agents.language.references import Selection, Target
from guanjia.agents.language.requests import AddTask, EditTask, Export, ListTasks, MarkTask, Request
from guanjia.agents.model.arguments import schema_of
from guanjia.agents.model.messages import tool_listing
from guanjia.agents.model.record_tools import RECORD_TOOLS
from guanjia.agents.model.tool import Heard, Line, ModelTool
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.operations import Json
from guanjia.core.records import ExportFormat, Priority, StatusFilter

_LEVELS = {"high": "高", "medium": "中", "normal": "中", "low": "低"}
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def _in_chinese(level: Any) -> Any:
    return _LEVELS.get(level.lower(), level) if isinstance(level, str) else level


Level = Annotated[Priority, BeforeValidator(_in_chinese)]
Days = Annotated[int, Field(ge=1, le=PLAN_DAYS)]
Minutes = Annotated[int, Field(ge=1, le=24 * 60)]
Lead = Annotated[int, Field(ge=0, le=7 * 24 * 60)]


def _reminder(minutes_before: int | None) -> str | None:
    return None if minutes_before is None else f"{minutes_before}m"


class _AddTask(ModelTool):
    """Add a task."""

    title: Line = Field(min_length=1, description="Without its date or priority")
    when: Line = Field("", description="Due day and time, in the user's own words")
    repeat: Line = Field("", description="In the user's own words, such as 每周四")
    priority: Level | None = None
    effort_minutes: Minutes | None = None
    remind_minutes_before: Lead | None = None

    def request(self, heard: Heard) -> Request:
        same = self.model_dump(exclude={"remind_minutes_before"})
        return AddTask(reminder=_reminder(self.remind_minutes_before), **same)

    def quotes(self) -> list[str]:
        return [self.when, self.repeat]


class _OfOneTask(ModelTool):
    task_id: int | None = Field(None, ge=1, lt=2**31)
    task: Line = Field("", description="Words of its title, if the id is unknown")

    @model_validator(mode="after")
    def _names_a_task(self) -> Self:
        if self.task_id is None and not self.task:
            raise ValueError("give task_id or task")
        return self

    def target(self) -> Target:
        return Target(id=self.task_id) if self.task_id else Target(words=self.task)


class _UpdateTask(_OfOneTask):
    """Change a task. Give only what changes."""

    title: Line | None = Field(None, description="The new title")
    when: Line = Field("", description="New due day or time, in the user's own words")
    later_by: Line = Field("", description="In the user's own words, such as 两天")
    earlier_by: Line = ""
    repeat: Line = ""
    priority: Level | None = None
    effort_minutes: Minutes | None = None
    remind_minutes_before: Lead | None = None
    clear: list[Literal["due_date", "due_time", "repeat"]] = Field([])

    @model_validator(mode="after")
    def _moves_one_way(self) -> Self:
        if sum(map(bool, (self.when, self.later_by, self.earlier_by))) > 1:
            raise ValueError("give only one of when, later_by and earlier_by")
        return self

    def request(self, heard: Heard) -> Request:
        same = self.model_dump(include={"title", "when", "repeat", "priority", "effort_minutes", "clear"})
        same["reminder"] = _reminder(self.remind_minutes_before)
        shift = self.later_by or self.earlier_by
        return EditTask(target=self.target(), shift=shift, earlier=bool(self.earlier_by), **same)

    def quotes(self) -> list[str]:
        return [self.when, self.later_by, self.earlier_by, self.repeat]


class _Marking(_OfOneTask):
    kind: ClassVar[Literal["complete_task", "reopen_task", "delete_task"]]

    def request(self, heard: Heard) -> Request:
        return MarkTask(kind=self.kind, target=self.target())


class _CompleteTask(_Marking):
    """Mark a task as done."""

    kind = "complete_task"


class _ReopenTask(_Marking):
    """Mark a done task as not done."""

    kind = "reopen_task"


class _DeleteTask(_Marking):
    """Delete a task."""

    kind = "delete_task"


class _ListTasks(ModelTool):
    """List tasks with their ids, soonest due first. By default, all pending ones."""

    status: StatusFilter | None = None
    due: Line = Field("", description="Such as 下周 or by Friday")
    keyword: Line = ""
    priority: Level | None = None
    overdue: bool = False

    def request(self, heard: Heard) -> Request:
        return ListTasks(selection=Selection(**self.model_dump()))


class _ExportTasks(ModelTool):
    """Export tasks to a file that the app names."""

    format: ExportFormat = "markdown"
    status: StatusFilter = "all"

    def request(self, heard: Heard) -> Request:
        return Export(**self.model_dump())


class _MakePlan(ModelTool):
    """Draft a day-by-day study plan. The app writes the outline. Dates are in the user's own words."""

    goal: Line = Field(min_length=1, description="What to study")
    days: Days | None = None
    daily_minutes: Minutes | None = None
    start: Line | None = None
    deadline: Line | None = None
    exam: Line | None = None
    away: list[Line] = Field([], max_length=31, description="Days to skip")
    weekdays_off: list[Literal["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]] = Field([])

    def request(self, heard: Heard) -> Request:
        weekdays = [_WEEKDAYS.index(day) for day in self.weekdays_off]
        wishes = PlanWishes(weekdays_off=weekdays, **self.model_dump(exclude={"goal", "weekdays_off"}))
        return MakePlan(goal=self.goal, wishes=wishes)

    def quotes(self) -> list[str]:
        return [phrase for phrase in (self.start, self.deadline, self.exam, *self.away) if phrase]


class _Calculate(ModelTool):
    """Exact arithmetic. Never do a sum yourself."""

    expression: str = Field(min_length=1, max_length=500, description="Such as (12.5+3)*4")

    def request(self, heard: Heard) -> Request:
        return Calculate(expression=self.expression)


class _GetWeather(ModelTool):
    """A city's forecast, up to 16 days ahead."""

    city: Line = Field(min_length=1)
    when: Line = Field("", description="In the user's own words; today by default")

    def request(self, heard: Heard) -> Request:
        return GetWeather(city=self.city, when=self.when)


class _SearchWeb(ModelTool):
    """Search the web, not the user's tasks."""

    query: Line = Field(min_length=1)

    def request(self, heard: Heard) -> Request:
        return SearchWeb(query=self.query)


CATALOGUE: dict[str, type[ModelTool]] = {
    "add_task": _AddTask,
    "update_task": _UpdateTask,
    "complete_task": _CompleteTask,
    "reopen_task": _ReopenTask,
    "delete_task": _DeleteTask,
    "list_tasks": _ListTasks,
    "export_tasks": _ExportTasks,
    "make_plan": _MakePlan,
    "calculate": _Calculate,
    "get_weather": _GetWeather,
    "search_web": _SearchWeb,
    **RECORD_TOOLS,
}


def listing_of(name: str) -> Json:
    schema = schema_of(CATALOGUE[name])
    return tool_listing(name, schema.pop("description"), schema)
