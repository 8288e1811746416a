"""From a settled request and its tasks to the operations that carry it out."""

from datetime import date

from guanjia.agents.language.requests import AddTask, EditTask
from guanjia.agents.scheduler.dates import WHEN_SLOT, shifted
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Dates
from guanjia.core.operations import Json, Operation
from guanjia.core.records import Task
from guanjia.core.reminders import moments, tied_to
from guanjia.core.repeats import moved_to
from guanjia.core.text import fold
from guanjia.core.words import Words

TITLE_SLOT = "title"
CHANGE_SLOT = "change"

_LEVELS = "低中高"
_NO_TITLE = Words("要添加什么任务？任务的标题不能为空。", "What is the task? Its title can't be empty.")
_NO_DATE_TO_REMIND = Words(
    "#{id} {title} 还没有时间，没法提醒。它是什么时候？", "#{id} {title} has no date to remind you of. When is it?"
)
_NO_CHANGE = Words(
    "#{id} {title} 要怎么改？告诉我新的日期、优先级或标题。",
    "How should #{id} {title} change? Give me a new date, priority or title.",
)


def adding(request: AddTask, dates: Dates) -> Operation:
    if not request.title:
        raise Unsettled("needs_input", _NO_TITLE, TITLE_SLOT)
    args = {
        "title": request.title,
        "due_date": dates.day and dates.day.isoformat(),
        "due_time": dates.clock,
        "priority": request.priority,
        "effort_minutes": request.effort_minutes,
        "reminder": request.reminder and tied_to(request.reminder, dates.day, dates.clock),
    }
    return Operation(tool="add_task", args={name: value for name, value in args.items() if value} | _repeat(dates))


def editing(request: EditTask, dates: Dates, task: Task) -> Operation:
    if request.changes_nothing:
        raise Unsettled("needs_input", _NO_CHANGE.format(id=task.id, title=task.title), CHANGE_SLOT)
    args: Json = dict.fromkeys(request.clear, "") | _due(request, dates, task) | _repeat(dates)
    if request.title is not None:
        args["title"] = _title(request.title, request.replaces, task.title)
    if request.priority:
        args["priority"] = request.priority
    elif request.priority_step:
        args["priority"] = _LEVELS[max(0, min(2, _LEVELS.index(task.priority) + request.priority_step))]
    if request.effort_minutes:
        args["effort_minutes"] = request.effort_minutes
    args |= _reach(request, args, task) | _reminder(request, args, task)
    return Operation(tool="update_task", args={"task_id": task.id} | args, version=task.version)


def _reach(request: EditTask, args: Json, task: Task) -> Json:
    """以后都改到周五 moves the rule as well as this occurrence."""
    if not (request.applies_to and task.repeat) or "repeat" in args:
        return {}
    moves_the_rule = request.applies_to == "series" and args.get("due_date")
    rule = {"repeat": moved_to(task.repeat, date.fromisoformat(args["due_date"]))} if moves_the_rule else {}
    return rule | {"applies_to": request.applies_to}


def _reminder(request: EditTask, args: Json, task: Task) -> Json:
    if not request.reminder:
        return {} if request.reminder is None else {"reminder": ""}
    day = date.fromisoformat(args["due_date"]) if args.get("due_date") else task.due_date
    clock = args.get("due_time", task.due_time) or None
    if not moments(request.reminder, day, clock):
        raise Unsettled("needs_input", _NO_DATE_TO_REMIND.format(id=task.id, title=task.title), WHEN_SLOT)
    return {"reminder": tied_to(request.reminder, day, clock)}


def _repeat(dates: Dates) -> Json:
    return ({"repeat": dates.repeat} if dates.repeat else {}) | (
        {"repeat_calendar": "workdays"} if dates.workdays else {}
    )


def _due(request: EditTask, dates: Dates, task: Task) -> Json:
    """Changing the date keeps the time, and the reverse."""
    if request.shift:
        day, clock = shifted(task, request.shift, request.earlier)
        return {"due_date": day.isoformat()} | ({"due_time": clock} if clock != task.due_time else {})
    if task.due_date and not request.when and "BY" not in (dates.repeat or "BY") and "DAILY" not in str(dates.repeat):
        return {}  # 改成隔周 keeps the weekday that it has
    args: Json = {}
    if dates.day and (dates.day_stated or task.due_date is None or not dates.clock):
        args["due_date"] = dates.day.isoformat()
    if dates.clock:
        args["due_time"] = dates.clock if dates.half_day_stated else _in_the_same_half_day(dates.clock, task.due_time)
    return args


def _in_the_same_half_day(clock: str, old: str | None) -> str:
    """A task at 19:00 that moves to 8点 stays in the evening."""
    hour = int(clock[:2])
    return f"{hour + 12}{clock[2:]}" if old and old >= "17:00" and 7 <= hour <= 11 else clock


def _title(new: str, part: str, old: str) -> str:
    start = fold(old).find(part) if part else -1
    kept = (old[:start], old[start + len(part) :])
    if start < 0 or any(piece and fold(piece) in fold(new) for piece in kept):
        return new
    return kept[0] + new + kept[1]
