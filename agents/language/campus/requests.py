"""Requests about preferences, classes and exams."""

from typing import Literal

from pydantic import BaseModel

from guanjia.core.preferences import Kind, Preference
from guanjia.core.profile import Course, Hours


class Remember(BaseModel):
    kind: Literal["remember"] = "remember"
    preferences: list[Preference]
    when: str = ""  # quoted: the days of a make-up day or of cancelled classes
    moves: bool = False  # a commitment that takes the place of those with its name, and keeps what it leaves unsaid


class SetTerm(BaseModel):
    kind: Literal["set_term"] = "set_term"
    when: str = ""  # quoted: the first day, or with `week` a day of that week
    week: int | None = None
    weeks: int | None = None  # in all


class Forget(BaseModel):
    """With nothing set, everything."""

    kind: Literal["forget"] = "forget"
    kinds: list[Kind] = []
    weekdays: list[int] = []
    words: str = ""
    ids: list[int] = []
    is_news: bool = False  # 周日可以学了 changes a preference at once, where a deletion would wait for consent


class ShowMemory(BaseModel):
    kind: Literal["show_memory"] = "show_memory"
    kinds: list[Kind] = []


class AddClass(BaseModel):
    """What is missing is asked for."""

    kind: Literal["add_class"] = "add_class"
    name: str = ""
    weekdays: list[int] = []
    start_time: str | None = None
    end_time: str | None = None
    first_period: int | None = None
    last_period: int | None = None
    weeks: list[int] = []
    location: str = ""
    teacher: str = ""

    @property
    def has_hours(self) -> bool:
        return bool(self.start_time or self.first_period)

    def on(self, weekday: int) -> Course:
        return Course(weekday=weekday, **self.model_dump(exclude={"kind", "weekdays"}))


class EditClass(BaseModel):
    kind: Literal["edit_class"] = "edit_class"
    words: str
    weekdays: list[int] = []
    to: AddClass  # the fields that are set
    on_day: str = ""  # quoted: only that day's lesson moves
    to_day: str = ""  # quoted


class DropClass(BaseModel):
    kind: Literal["drop_class"] = "drop_class"
    words: str = ""  # empty for the whole timetable
    weekdays: list[int] = []
    ids: list[int] = []


class AskClasses(BaseModel):
    kind: Literal["ask_classes"] = "ask_classes"
    asks: Literal["days", "next", "slots", "week", "free"]
    when: str = ""  # quoted
    words: str = ""
    hours: Hours | None = None


class AddExam(BaseModel):
    kind: Literal["add_exam"] = "add_exam"
    name: str
    when: str = ""
    location: str = ""


class EditExam(BaseModel):
    kind: Literal["edit_exam"] = "edit_exam"
    words: str
    when: str = ""
    days_later: int = 0
    location: str = ""


class DropExam(BaseModel):
    kind: Literal["drop_exam"] = "drop_exam"
    words: str


class AskExams(BaseModel):
    kind: Literal["ask_exams"] = "ask_exams"
    words: str = ""
    when: str = ""  # quoted: only those within it


Requests = (
    Remember
    | SetTerm
    | Forget
    | ShowMemory
    | AddClass
    | EditClass
    | DropClass
    | AskClasses
    | AddExam
    | EditExam
    | DropExam
    | AskExams
)
READS: tuple[str, ...] = ("show_memory", "ask_classes", "ask_exams")
