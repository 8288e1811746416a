"""Reminders and series. Setting a task's reminder, effort or repeat is an `AddTask` or an `EditTask`."""

from typing import Literal

from pydantic import BaseModel

from guanjia.agents.language.references import Target


class ListReminders(BaseModel):
    kind: Literal["list_reminders"] = "list_reminders"
    offset: int = 0


class SetBrief(BaseModel):
    kind: Literal["set_brief"] = "set_brief"
    when: str = ""  # quoted: 早上7点
    stop: bool = False


class Snooze(BaseModel):
    kind: Literal["snooze"] = "snooze"
    target: Target  # with nothing set, the task that last reminded
    when: str = ""  # quoted: 明天早上
    minutes: int | None = None
    postpones: bool = False  # the minutes count from a reminder that is yet to come, if there is one


class SkipOccurrence(BaseModel):
    kind: Literal["skip_occurrence"] = "skip_occurrence"
    target: Target
    on: str = ""  # quoted: 下周; without it, the current occurrence


class MoveOccurrence(BaseModel):
    kind: Literal["move_occurrence"] = "move_occurrence"
    target: Target
    on: str
    to: str


class EndSeries(BaseModel):
    kind: Literal["end_series"] = "end_series"
    target: Target
    until: str = ""  # quoted: 12月底
    before: bool = False  # 从下周起不开了 ends it before those days
    times: int | None = None  # with the current occurrence
    days: int | None = None


OfTask = Snooze | SkipOccurrence | MoveOccurrence | EndSeries
Requests = ListReminders | SetBrief | OfTask
READS: tuple[str, ...] = ("list_reminders",)
