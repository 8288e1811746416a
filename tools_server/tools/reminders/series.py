"""The occurrences of repeating tasks: listing them, and skipping or moving one."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import takewhile

from pydantic import BaseModel, Field
from sqlalchemy import select

from guanjia.core.operations import Receipt
from guanjia.core.records import Priority
from guanjia.core.reminders import recurring
from guanjia.core.words import Words
from guanjia.tools_server.store import tables, tasks
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.transaction import off_the_loop
from guanjia.tools_server.tools import fields, timing
from guanjia.tools_server.tools.refusals import refusal
from guanjia.tools_server.tools.task_writes import OneTask, change, inherited
from guanjia.tools_server.tools.tool import READS, Context, tool

_LONGEST_RANGE = timedelta(days=366)
_MOST_OCCURRENCES = 5000

_NO_SERIES = Words("#{id} {title} 不是待办的重复任务。", "#{id} {title} is not a pending task that repeats.")
_NOT_THEN = Words("#{id} {title} 在 {days} 没有安排。", "#{id} {title} does not come up on {days}.")
_THE_LAST = Words(
    "#{id} {title} 之后没有下一次了；不需要的话可以删除它。",
    "#{id} {title} has no occurrence after that. If it is not needed, delete it.",
)
_SEVERAL = Words(
    "#{id} {title} 在 {days} 不止一次，请说明是哪一天。", "#{id} {title} comes up more than once in {days}."
)
_BAD_RANGE = Words("end 不能早于 start，且最多晚 366 天。", "end must be from 0 to 366 days after start.")
_NO_RANGE = Words("start 和 end 都要给出。", "Both start and end must be given.")


class ListOccurrences(fields.Arguments):
    start: fields.Day = Field(description="YYYY-MM-DD")
    end: fields.Day = Field(description="Inclusive, at most 366 days later")


class Occurrence(BaseModel):
    task_id: int
    title: str
    date: date
    time: str | None
    priority: Priority
    repeat: str
    projected: bool  # it is no task yet: it becomes one when those before it are done


class Occurrences(BaseModel):
    occurrences: list[Occurrence]
    total: int


class SkipOccurrence(OneTask):
    start: fields.Day = Field(None, description="The day to skip, if not the current occurrence")
    end: fields.Day = Field(None, description="Skip every occurrence from start to this day")


class MoveOccurrence(SkipOccurrence):
    due_date: fields.Day = None
    due_time: fields.ClockTime = None


@tool(READS)
async def list_occurrences(context: Context, args: ListOccurrences) -> Occurrences:
    """List the days on which pending repeating tasks fall in a range, for a calendar (the first 5,000)."""
    if not (args.start and args.end):
        raise refusal(_NO_RANGE, "end" if args.start else "start")
    start, end = _range(args.start, args.end)
    repeats = (tables.tasks.c.status == "pending") & tables.tasks.c.repeat.is_not(None)
    async with context.store.reading(context.caller) as scope:
        rows = await scope.rows(select(tables.tasks).where(scope.owns(tables.tasks), repeats))
    found = await off_the_loop(lambda: [each for row in rows for each in _within(row, start, end)])
    found.sort(key=lambda each: (each.date, each.time or "", each.task_id))
    return Occurrences(occurrences=found[:_MOST_OCCURRENCES], total=len(found))


def _range(start: date, end: date) -> tuple[date, date]:
    if not timedelta() <= end - start <= _LONGEST_RANGE:
        raise refusal(_BAD_RANGE, "end")
    return start, end


def _within(row: Row, start: date, end: date) -> Iterator[Occurrence]:
    about = {name: row[name] for name in ("title", "repeat")} | {"priority": tasks.PRIORITIES[row["priority"]]}
    if start <= (due := date.fromisoformat(row["due_date"])) <= end:
        yield Occurrence(task_id=row["id"], date=due, time=row["due_time"], projected=False, **about)
    for day in takewhile(lambda day: day <= end, tasks.occurrences(row, start)):
        yield Occurrence(task_id=row["id"], date=day, time=row["series_time"], projected=True, **about)


async def skip_occurrence(scope: Scope, args: SkipOccurrence) -> Receipt:
    """Skip a repeating task's current occurrence, or those on given days. The task keeps its id and its series."""
    row = await tasks.require(scope, args.task_id)
    return await _skip(scope, row, await _chosen(row, args))


async def move_occurrence(scope: Scope, args: MoveOccurrence) -> Receipt:
    """A later occurrence leaves its series and becomes a task of its own."""
    row = await tasks.require(scope, args.task_id)
    chosen, *others = await _chosen(row, args)
    if others:
        raise refusal(_SEVERAL, "end", id=row["id"], title=row["title"], days=_days(args))
    when = {"due_date": (args.due_date or chosen.date).isoformat(), "due_time": args.due_time or chosen.time}
    if not chosen.projected:
        return await change(scope, "update_task", row, when)
    receipt = await _skip(scope, row, [chosen])
    added = await scope.add(tables.tasks, [inherited(row) | when])
    receipt.created = [tasks.as_task(scope, each) for each in added]
    return receipt


async def _chosen(row: Row, args: SkipOccurrence) -> list[Occurrence]:
    if not row["repeat"] or row["status"] != "pending":
        raise refusal(_NO_SERIES, "task_id", id=row["id"], title=row["title"])
    first = args.start or date.fromisoformat(row["due_date"])
    start, end = _range(first, args.end or first)
    if chosen := await off_the_loop(lambda: list(_within(row, start, end))):
        return chosen
    raise refusal(_NOT_THEN, "start", id=row["id"], title=row["title"], days=_days(args))


def _days(args: SkipOccurrence) -> str:
    return " ~ ".join(dict.fromkeys(str(day) for day in (args.start, args.end) if day))


async def _skip(scope: Scope, row: Row, chosen: list[Occurrence]) -> Receipt:
    skips = tasks.skips_of(row) | {each.date for each in chosen if each.projected}
    content: Row = {"series_skips": ",".join(sorted(map(str, skips))) or None}
    if not chosen[0].projected:
        when = await off_the_loop(timing.following, row | content, scope.now)
        if when is None:
            raise refusal(_THE_LAST, "task_id", id=row["id"], title=row["title"])
        content = when | {"reminder": recurring(row["reminder"])}
    receipt = await change(scope, "skip_occurrence", row, content)
    receipt.details = {"skipped": [each.date.isoformat() for each in chosen]}
    return receipt
