"""The five writes to one task. Each is an operation of `apply` and a tool of its own."""

from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from guanjia.core.operations import Receipt
from guanjia.core.reminders import MOST_ALARMS, USUAL_TIME, Alarm, alarms_of, moments, recurring, written
from guanjia.tools_server.store import reminders, tables, tasks
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.transaction import off_the_loop
from guanjia.tools_server.tools import fields, timing
from guanjia.tools_server.tools.tool import ADDS, MARKS, OVERWRITES, task_tool

_INHERITED = ("title", "folded_title", "priority", "effort_minutes")
_SOON = timedelta(hours=1)

_Reminder = Annotated[fields.Line, AfterValidator(lambda text: written(alarms_of(text)))]


class _Details(fields.Arguments):
    due_date: fields.Day = Field(None, description="YYYY-MM-DD")
    due_time: fields.ClockTime = Field(None, description="HH:MM, 24-hour")
    repeat: fields.RepeatRule = Field(None, description="An RFC 5545 rule, such as FREQ=WEEKLY;BYDAY=MO,TH")
    repeat_calendar: fields.RepeatCalendar = Field(None, description="Repeat only on Chinese working days (with 调休)")
    effort_minutes: fields.Minutes = None
    reminder: _Reminder = Field(None, description="0m (at its time), 30m (before), 1d@20:00 or YYYY-MM-DDTHH:MM")


class AddTask(_Details):
    title: fields.Title
    priority: fields.AnyPriority = "中"


class OneTask(fields.Arguments):
    task_id: fields.RecordId


class UpdateTask(_Details, OneTask):
    title: fields.Title | None = None
    priority: fields.AnyPriority | None = None
    applies_to: timing.Reach | None = Field(None, description="Of a repeating task's new date or time")


async def add_task(scope: Scope, args: AddTask) -> Receipt:
    """Add a task. A time or a repeat with no date gets the first fitting day from now."""
    return await _add(scope, await _new_content(scope, args))


async def add_task_unless_pending(scope: Scope, args: AddTask) -> Receipt:
    content = await _new_content(scope, args)
    if twin := await tasks.pending_twin(scope, content):
        if content["reminder"] and not twin["reminder"]:  # 提醒我 about what is already on the list
            return await with_delivery(
                scope, await change(scope, "update_task", twin, {"reminder": content["reminder"]})
            )
        return Receipt(tool="add_task", args={}, outcome="duplicate", task=tasks.as_task(scope, twin))
    return await _add(scope, content)


async def update_task(scope: Scope, args: UpdateTask) -> Receipt:
    """Change only the given fields. "" clears a time, a repeat, a reminder, or a date with its time and repeat.
    Changing the date of a repeating task moves that one occurrence."""
    row = await tasks.require(scope, args.task_id)
    content = await _retimed(scope, row, _given_timing(args), args.applies_to)
    if args.title:
        content |= tasks.titled(args.title)
    if args.priority:
        content["priority"] = tasks.PRIORITIES.index(args.priority)
    if "effort_minutes" in args.model_fields_set:
        content["effort_minutes"] = args.effort_minutes
    if "reminder" in args.model_fields_set:
        content["reminder"] = _still_to_come(args.reminder, content, scope.now)
    receipt = await change(scope, "update_task", row, content)
    return await with_delivery(scope, receipt) if args.reminder else receipt


async def complete_task(scope: Scope, args: OneTask) -> Receipt:
    """Mark a task done. A repeating task also gets its next occurrence, as a new task."""
    row = await tasks.require(scope, args.task_id)
    done = {"status": "done", "completed_at": row["completed_at"] or tables.instant(scope.now)}
    receipt = await change(scope, "complete_task", row, done)
    if receipt.outcome == "written" and row["repeat"] and not await tasks.has_successor(scope, row):
        receipt.created = [tasks.as_task(scope, added) for added in await _add_next_occurrence(scope, row)]
    return receipt


async def reopen_task(scope: Scope, args: OneTask) -> Receipt:
    """Make a done task pending again."""
    row = await tasks.require(scope, args.task_id)
    return await change(scope, "reopen_task", row, {"status": "pending", "completed_at": None})


async def delete_task(scope: Scope, args: OneTask) -> Receipt:
    """Delete a task, and return it as it last stood. `undo` brings it back."""
    row = await tasks.require(scope, args.task_id)
    await scope.remove(tables.tasks, row)
    task = tasks.as_task(scope, row)
    return Receipt(tool="delete_task", args={}, task=task, before=task)


def _given_timing(args: _Details) -> Row:
    given = {name: getattr(args, name) for name in timing.ARGUMENTS if name in args.model_fields_set}
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in given.items()}


async def _retimed(scope: Scope, row: Row, given: Row, reach: timing.Reach | None = None) -> Row:
    if given.get("repeat") or "repeat_calendar" in given or reach:
        return await off_the_loop(timing.retimed, row, given, scope.now, reach)
    return dict(timing.retimed(row, given, scope.now))


async def _new_content(scope: Scope, args: AddTask) -> Row:
    given = {name: value for name, value in _given_timing(args).items() if value}
    rest = {
        "status": "pending",
        "priority": tasks.PRIORITIES.index(args.priority),
        "effort_minutes": args.effort_minutes,
    }
    when = await _retimed(scope, timing.UNTIMED, given)
    return tasks.titled(args.title) | when | rest | {"reminder": _still_to_come(args.reminder, when, scope.now)}


def _still_to_come(reminder: str | None, when: Row, now: datetime) -> str | None:
    """Today's task would never remind if its moments have all passed. It reminds at its time, or in an hour."""
    wall = now.replace(tzinfo=None, second=0, microsecond=0)
    day = date.fromisoformat(when["due_date"]) if when["due_date"] else None
    if not reminder or not day or any(moment >= wall for moment in moments(reminder, day, when["due_time"])):
        return reminder
    kept = alarms_of(recurring(reminder))[: MOST_ALARMS - 1] if when["repeat"] else []
    if f"{day}T{when['due_time'] or USUAL_TIME}" >= f"{wall:%Y-%m-%dT%H:%M}":
        return written([*kept, Alarm(once=Alarm().moment(day, when["due_time"])) if kept else Alarm()])
    if day == now.date() and not when["due_time"]:
        return written([*kept, Alarm(once=min(wall + _SOON, wall.replace(hour=23, minute=59)))])
    return written(kept)


async def with_delivery(scope: Scope, receipt: Receipt) -> Receipt:
    receipt.details = {"delivery": (await reminders.delivery(scope)).model_dump()}
    return receipt


async def _add(scope: Scope, content: Row) -> Receipt:
    (row,) = await scope.add(tables.tasks, [content])
    receipt = Receipt(tool="add_task", args={}, task=tasks.as_task(scope, row))
    return await with_delivery(scope, receipt) if row["reminder"] else receipt


async def change(scope: Scope, tool: str, row: Row, content: Row) -> Receipt:
    changed = await scope.change(tables.tasks, row, content)
    task, before = tasks.as_task(scope, changed), tasks.as_task(scope, row)
    return Receipt(tool=tool, args={}, outcome="unchanged" if changed is row else "written", task=task, before=before)


async def _add_next_occurrence(scope: Scope, row: Row) -> list[Row]:
    when = await off_the_loop(timing.following, row, scope.now)
    if when is None:
        return []
    return await scope.add(tables.tasks, [inherited(row) | when | {"series_id": row["series_id"] or row["id"]}])


def inherited(row: Row) -> Row:
    """What every occurrence of a series has."""
    return {name: row[name] for name in _INHERITED} | {"status": "pending", "reminder": recurring(row["reminder"])}


TOOLS = (
    task_tool(add_task, ADDS),
    task_tool(update_task, OVERWRITES),
    task_tool(complete_task, MARKS),
    task_tool(reopen_task, MARKS),
    task_tool(delete_task, OVERWRITES),
)
