"""When a task reminds. A reminder is short text on its task, so it moves, repeats and is undone with the task.

It is a list of alarms, joined by commas: `30m` is 30 minutes before the task's time, `1d@20:00` is 20:00 on the day
before it, and `2026-10-21T15:00` is that moment alone. All are wall-clock times in the user's zone.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from pydantic import BaseModel

from guanjia.core.errors import ToolError
from guanjia.core.records import Task
from guanjia.core.words import Words

USUAL_TIME = "09:00"  # stands for the time of a task that has only a date
AT_ITS_TIME = "0m"
MOST_ALARMS = 5
LONGEST_LEAD = timedelta(days=366)

_MINUTES = re.compile(r"(\d{1,9})m", re.ASCII)
_DAYS_AND_CLOCK = re.compile(r"(\d{1,6})d@(\d\d:\d\d)", re.ASCII)
_MOMENT = re.compile(r"(?:19|2\d)\d\d-\d\d-\d\dT\d\d:\d\d", re.ASCII)

_UNUSABLE = Words(
    "提醒“{text}”无效，要写成 30m、1d@20:00 或 2026-10-21T15:00 这样。",
    'The reminder "{text}" is not like 30m, 1d@20:00 or 2026-10-21T15:00.',
)
_TOO_EARLY = Words("提醒最多提前 366 天。", "A reminder can be at most 366 days ahead of its task.")
_TOO_MANY = Words(f"一项任务最多设 {MOST_ALARMS} 个提醒。", f"A task can have at most {MOST_ALARMS} reminders.")


@dataclass(frozen=True)
class Alarm:
    before: timedelta = timedelta()
    clock: time | None = None  # then `before` is whole days
    once: datetime | None = None

    def __str__(self) -> str:
        if self.once:
            return f"{self.once:%Y-%m-%dT%H:%M}"
        return f"{self.before.days}d@{self.clock:%H:%M}" if self.clock else f"{self.before // timedelta(minutes=1)}m"

    def moment(self, day: date | None, due_time: str | None) -> datetime | None:
        if self.once or day is None:
            return self.once
        return datetime.combine(day, self.clock or time.fromisoformat(due_time or USUAL_TIME)) - self.before


class Upcoming(BaseModel):
    task: Task
    at: datetime


class Delivery(BaseModel):
    """Whether anything will bring a reminder to the user. It never holds an address."""

    addresses: int
    running: bool  # something has looked for due reminders lately


class Reminders(BaseModel):
    reminders: list[Upcoming]
    total: int
    brief_time: str | None
    last_sent_task_id: int | None
    delivery: Delivery


def alarms_of(reminder: str | None) -> list[Alarm]:
    """Raises `ToolError` for anything but a well-formed reminder."""
    alarms = list(dict.fromkeys(_alarm(part.strip()) for part in reminder.split(","))) if reminder else []
    if len(alarms) > MOST_ALARMS:
        raise ToolError("bad_arguments", _TOO_MANY, argument="reminder")
    if any(alarm.before > LONGEST_LEAD for alarm in alarms):
        raise ToolError("bad_arguments", _TOO_EARLY, argument="reminder")
    return alarms


def _alarm(text: str) -> Alarm:
    try:
        if found := _MINUTES.fullmatch(text):
            return Alarm(timedelta(minutes=int(found[1])))
        if found := _DAYS_AND_CLOCK.fullmatch(text):
            return Alarm(timedelta(days=int(found[1])), time.fromisoformat(found[2]))
        if _MOMENT.fullmatch(text):
            return Alarm(once=datetime.fromisoformat(text))
    except ValueError:
        pass
    raise ToolError("bad_arguments", _UNUSABLE.format(text=text[:40]), argument="reminder")


def written(alarms: Iterable[Alarm]) -> str | None:
    return ",".join(dict.fromkeys(map(str, alarms))) or None


def moments(reminder: str | None, day: date | None, due_time: str | None) -> list[datetime]:
    return sorted({moment for alarm in alarms_of(reminder) if (moment := alarm.moment(day, due_time))})


def recurring(reminder: str | None) -> str | None:
    """What the next occurrence inherits."""
    return written(alarm for alarm in alarms_of(reminder) if not alarm.once)


def tied_to(reminder: str, day: date | None, due_time: str | None) -> str | None:
    """The same moments, counted back from the task wherever they can be, so that they follow it when it moves."""
    return written(_tied(alarm, day, due_time) for alarm in alarms_of(reminder))


def _tied(alarm: Alarm, day: date | None, due_time: str | None) -> Alarm:
    moment = alarm.moment(day, due_time)
    if not (day and moment and (alarm.once or alarm.clock)) or not timedelta() <= day - moment.date() <= LONGEST_LEAD:
        return alarm
    due = datetime.combine(day, time.fromisoformat(due_time)) if due_time else None
    if due and moment.date() == day and moment <= due:
        return Alarm(due - moment)
    return Alarm(day - moment.date(), moment.time())
