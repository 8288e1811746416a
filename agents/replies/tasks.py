"""Tasks as lines of a reply."""

from collections.abc import Iterable
from datetime import date, datetime

from guanjia.agents.replies.repeats import rule_words
from guanjia.core.calendar import day_words
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.records import Task
from guanjia.core.reminders import moments
from guanjia.core.words import Words

PRIORITIES = {"高": Words("高", "high"), "中": Words("中", "medium"), "低": Words("低", "low")}
NO_DATE = Words("无日期", "no date")

_PRIORITY = Words("优先级{level}", "{level} priority")
_DONE = Words("已完成", "done")
_OVERDUE = Words("已逾期", "overdue")
_BEHIND = Words("落后", "behind")
_AND_MORE = Words("- ……另有 {count} 项", "- …and {count} more")
_TAKES = Words("预计 {length}", "takes {length}")
_NO_EFFORT = Words("未估时", "no estimate")
_REMINDS = Words("提醒 {moments}", "reminder {moments}")
_NO_REMINDER = Words("不提醒", "no reminder")
_SKIPPING = Words("{rule}（跳过 {days}）", "{rule} (skipping {days})")
_MOST_SKIPS_NAMED = 3


def verbatim(text: str) -> Words:
    return Words(text, text)


def joined(parts: Iterable[Words], zh: str, en: str | None = None) -> Words:
    parts = list(parts)
    return Words(zh.join(part.zh for part in parts), (zh if en is None else en).join(part.en for part in parts))


def length_words(minutes: int) -> Words:
    hours, rest = divmod(minutes, 60)
    parts = [Words(f"{hours} 小时", f"{hours} h")] * bool(hours)
    return joined(parts + [Words(f"{rest} 分钟", f"{rest} min")] * bool(rest or not hours), " ")


def counted(count: int) -> Words:
    return Words("{count} 项任务", "{count} tasks").format(count=count)


def name_of(task: Task) -> Words:
    return verbatim(f"#{task.id} {task.title}")


def due_of(task: Task, today: date) -> Words:
    if task.due_date is None:
        return NO_DATE
    return joined([day_words(task.due_date, today), *([verbatim(task.due_time)] if task.due_time else [])], " ")


def repeat_of(task: Task, today: date) -> Words:
    if not task.repeat:
        return Words("不重复", "no repeat")
    rule = rule_words(task.repeat, bool(task.repeat_calendar), today)
    return _SKIPPING.format(rule=rule, days=days_of(task.skipped_dates, today)) if task.skipped_dates else rule


def days_of(days: list[date], today: date) -> Words:
    if len(days) <= _MOST_SKIPS_NAMED:
        return joined((day_words(day, today) for day in days), "、", ", ")
    span = Words("{first} 到 {last} 之间的 {count} 次", "{count} from {first} to {last}")
    return span.format(first=day_words(days[0], today), last=day_words(days[-1], today), count=len(days))


def effort_of(task: Task) -> Words:
    return _TAKES.format(length=length_words(task.effort_minutes)) if task.effort_minutes else _NO_EFFORT


def moment_of(moment: datetime, today: date) -> Words:
    return joined([day_words(moment.date(), today), verbatim(f"{moment:%H:%M}")], " ")


def reminder_of(task: Task, today: date) -> Words:
    """A moment on the task's own day needs no date."""
    times = [
        verbatim(f"{moment:%H:%M}") if moment.date() == task.due_date else moment_of(moment, today)
        for moment in moments(task.reminder, task.due_date, task.due_time)
    ]
    return _REMINDS.format(moments=joined(times, "、", ", ")) if times else _NO_REMINDER


def line_of(task: Task, today: date, *, with_status: bool = True) -> Words:
    parts = [name_of(task)]
    if task.due_date:
        parts.append(due_of(task, today))
    if task.repeat:
        parts.append(repeat_of(task, today))
    if task.status == "pending" and (reminder := reminder_of(task, today)) != _NO_REMINDER:
        parts.append(reminder)
    if task.effort_minutes:
        parts.append(effort_of(task))
    if task.priority != "中":
        parts.append(_PRIORITY.format(level=PRIORITIES[task.priority]))
    if with_status and task.status == "done":
        parts.append(_DONE)
    elif with_status and task.due_date and task.due_date < today:
        parts.append(_BEHIND if task.plan_id else _OVERDUE)
    return joined(parts, " · ")


def bulleted(heading: Words, lines: Iterable[Words]) -> Words:
    """A heading over at most one page of lines."""
    items = [Words("- {line}", "- {line}").format(line=line) for line in lines]
    more = [_AND_MORE.format(count=len(items) - ROWS_PER_REPLY)] if len(items) > ROWS_PER_REPLY else []
    return joined([heading, *items[:ROWS_PER_REPLY], *more], "\n")


def differences(before: Task, after: Task, today: date) -> Words:
    """Each field that differs, as old → new."""
    priorities = (_PRIORITY.format(level=PRIORITIES[before.priority]), PRIORITIES[after.priority])
    pairs = [
        (verbatim(before.title), verbatim(after.title)),
        (due_of(before, today), due_of(after, today)),
        *([priorities] if before.priority != after.priority else []),
        (repeat_of(before, today), repeat_of(after, today)),
        (reminder_of(before, today), reminder_of(after, today)),
        (effort_of(before), effort_of(after)),
        tuple(_DONE if task.status == "done" else Words("待办", "to do") for task in (before, after)),
    ]
    return joined((joined([old, new], " → ") for old, new in pairs if old != new), "；", "; ")
