"""What an export format is given."""

from dataclasses import dataclass
from datetime import date, datetime

from guanjia.core.records import Task
from guanjia.core.repeats import Series


@dataclass(frozen=True)
class Occurrence:
    """Where its series put a task, which is not where it is due if it was moved."""

    series: Series
    day: date
    time: str | None


@dataclass(frozen=True)
class Export:
    user: str
    now: datetime  # in the user's zone
    tasks: list[Task]
    occurrences: dict[int, Occurrence]  # of the pending repeating tasks, by id
