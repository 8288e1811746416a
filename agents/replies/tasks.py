"""Tasks as lines of a reply."""

import re
from collections.abc import Iterable
from datetime import date

from guanjia.core.calendar import WEEKDAY_CODES, WEEKDAYS, day_words
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.records import Task
from guanjia.core.words import Words

PRIORITIES = {"高": Words("高", "high"), "中": Words("中", "medium"), "低": Words("低", "low")}
NO_DATE = Words("无日期", "no date")

_PRIORITY = Words("优先级{level}", "{level} priority")
_DONE = Words("已完成", "done")
_OVERDUE = Words("已逾期", "overdue")
_AND_MORE = Words("- ……另有 {count} 项", "- …and {count} more")
_WORKDAYS = Words("每个工作日", "every workday")
_REPEATS = Words("重复", "repeats")
_PERIODS = {
    "DAILY": Words("天", "day"),
    "WEEKLY": Words("周", "week"),
    "MONTHLY": Words("个月", "month"),
    "YEARLY": Words("年", "year"),
}


def verbatim(text: str) -> Words:
    return Words(text, text)


def joined(parts: Iterable[Words], zh: str, en: str | None = None) -> Words:
    parts = list(parts)
    return Words(zh.join(part.zh for part in parts), (zh if en is None else en).join(part.en for part in parts))


def counted(count: int) -> Words:
    return Words(f"{count} 项任务", f"{count} task{'s' * (count != 1)}")


def name_of(task: Task) -> Words:
    return verbatim(f"#{task.id} {task.title}")


def due_of(task: Task, today: date) -> Words:
    if task.due_date is None:
        return NO_DATE
    return joined([day_words(task.due_date, today), *([verbatim(task.due_time)] if task.due_time else [])], " ")


def repeat_of(task: Task) -> Words:
    rule = dict(re.findall(r"(\w+)=([^;]+)", task.repeat or ""))
    period, interval = _PERIODS.get(rule.get("FREQ", "")), rule.get("INTERVAL", "1")
    if task.repeat_calendar or period is None:
        return _WORKDAYS if task.repeat_calendar else _REPEATS
    days = [WEEKDAYS[WEEKDAY_CODES.index(code)] for code in rule.get("BYDAY", "").split(",") if code in WEEKDAY_CODES]
    if interval != "1":
        return Words(f"每 {interval} {period.zh}", f"every {interval} {period.en}s")
    if days and rule["FREQ"] == "WEEKLY":
        return Words("每{days}", "every {days}").format(days=joined(days, "、", ", "))
    return Words(f"每{period.zh.removeprefix('个')}", f"every {period.en}")


def line_of(task: Task, today: date, *, with_status: bool = True) -> Words:
    parts = [name_of(task)]
    if task.due_date:
        parts.append(due_of(task, today))
    if task.repeat:
        parts.append(repeat_of(task))
    if task.priority != "中":
        parts.append(_PRIORITY.format(level=PRIORITIES[task.priority]))
    if with_status and task.status == "done":
        parts.append(_DONE)
    elif with_status and task.due_date and task.due_date < today:
        parts.append(_OVERDUE)
    return joined(parts, " · ")


def bulleted(heading: Words, lines: Iterable[Words]) -> Words:
    """A heading over at most one page of lines."""
    items = [Words("- {line}", "- {line}").format(line=line) for line in lines]
    more = [_AND_MORE.format(count=len(items) - ROWS_PER_REPLY)] if len(items) > ROWS_PER_REPLY else []
    return joined([heading, *items[:ROWS_PER_REPLY], *more], "\n")


def differences(before: Task, after: Task, today: date) -> Words:
    """Each field that differs, as old → new."""
    none = Words("不重复", "no repeat")
    pairs = [
        (verbatim(before.title), verbatim(after.title)),
        (due_of(before, today), due_of(after, today)),
        (_PRIORITY.format(level=PRIORITIES[before.priority]), PRIORITIES[after.priority])
        if before.priority != after.priority
        else (none, none),
        (repeat_of(before) if before.repeat else none, repeat_of(after) if after.repeat else none),
        tuple(_DONE if task.status == "done" else Words("待办", "to do") for task in (before, after)),
    ]
    return joined((joined([old, new], " → ") for old, new in pairs if old != new), "；", "; ")
