"""The records that users keep, as the tools return them."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel

Priority = Literal["高", "中", "低"]
Status = Literal["pending", "done"]
StatusFilter = Literal["pending", "done", "all"]
ExportFormat = Literal["markdown", "csv", "ics", "json"]


class Task(BaseModel):
    id: int
    title: str
    due_date: date | None = None
    due_time: str | None = None
    priority: Priority = "中"
    status: Status = "pending"
    repeat: str | None = None
    repeat_calendar: Literal["workdays"] | None = None
    skipped_dates: list[date] | None = None  # the later occurrences that will not come up
    reminder: str | None = None  # as `core.reminders` writes it
    effort_minutes: int | None = None
    plan_id: int | None = None
    chapter: str | None = None  # of a plan's task
    created_at: datetime
    completed_at: datetime | None = None
    version: int = 1


class Plan(BaseModel):
    id: int
    title: str
    deadline: date | None = None
    daily_minutes: int | None = None
    created_at: datetime
    version: int = 1


class TaskPage(BaseModel):
    tasks: list[Task]
    total: int
