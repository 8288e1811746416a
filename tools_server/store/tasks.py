"""Finding tasks, and turning their rows into the records that callers see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import get_args

from sqlalchemy import ColumnElement, bindparam, func, select

from guanjia.core.errors import ToolError
from guanjia.core.operations import Change
from guanjia.core.records import Plan, Priority, StatusFilter, Task
from guanjia.core.repeats import Series, parse_rule
from guanjia.core.text import search_key
from guanjia.core.words import Words
from guanjia.tools_server.store import title_index
from guanjia.tools_server.store.scope import RowChange, Scope, owned
from guanjia.tools_server.store.tables import Row, instant, plans, tasks

PRIORITIES: tuple[Priority, ...] = get_args(Priority)

_NOT_FOUND = Words("没有编号为 {id} 的任务。", "There is no task {id}.")
_ORDER = (tasks.c.due_date.nulls_last(), tasks.c.priority, tasks.c.id)
_LAST = "~"  # sorts after any day or instant
_OF_TITLE = select(tasks).where(
    owned(tasks), tasks.c.folded_title == bindparam("key"), tasks.c.due_date.is_not_distinct_from(bindparam("day"))
)


def titled(title: str) -> Row:
    return {"title": title, "folded_title": search_key(title)}


def as_task(scope: Scope, row: Row) -> Task:
    completed_at = row["completed_at"] and scope.local(row["completed_at"])
    shown = {"priority": PRIORITIES[row["priority"]], "created_at": scope.local(row["created_at"])}
    skipped = sorted(day for day in skips_of(row) if str(day) > row["due_date"])
    return Task.model_validate(row | shown | {"completed_at": completed_at, "skipped_dates": skipped or None})


def as_plan(scope: Scope, row: Row) -> Plan:
    return Plan.model_validate(row | {"created_at": scope.local(row["created_at"])})


def as_change(scope: Scope, change: RowChange) -> Change:
    before, after = (as_task(scope, row) if row else None for row in (change.before, change.after))
    return Change(before=before, after=after)


def series_of(row: Row) -> Series:
    anchor = date.fromisoformat(row["series_anchor"])
    return Series(parse_rule(row["repeat"]), anchor, row["repeat_calendar"] == "workdays", skips_of(row))


def skips_of(row: Row) -> frozenset[date]:
    return frozenset(date.fromisoformat(day) for day in (row.get("series_skips") or "").split(",") if day)


def occurrences(row: Row, since: date) -> Iterator[date]:
    """The days of a repeating task's later occurrences. Workdays are read from disk, so call it in a thread."""
    series = series_of(row)
    first = series.following(date.fromisoformat(row["series_date"]), date.fromisoformat(row["due_date"]), since)
    return series.days(first) if first else iter(())


async def require(scope: Scope, task_id: int) -> Row:
    if row := await scope.one(tasks, task_id):
        return row
    raise ToolError("not_found", _NOT_FOUND.format(id=task_id), task_id=task_id)


async def pending_twin(scope: Scope, content: Row) -> Row | None:
    named = await scope.rows(_OF_TITLE, {"key": content["folded_title"], "day": content["due_date"]})
    same = [row for row in named if (row["due_time"], row["status"]) == (content["due_time"], content["status"])]
    return min(same, key=lambda row: row["id"], default=None)


async def has_successor(scope: Scope, row: Row) -> bool:
    # Compared here: given `id > ?`, SQLite walks every later task in place of using the series index.
    series = select(tasks.c.id).where(scope.owns(tasks), tasks.c.series_id == (row["series_id"] or row["id"]))
    return any(other["id"] > row["id"] for other in await scope.rows(series))


@dataclass(frozen=True)
class Filter:
    status: StatusFilter = "pending"
    keyword: str | None = None
    due_before: date | None = None
    due_after: date | None = None
    priority: Priority | None = None
    undated: bool | None = None
    overdue: bool | None = None
    plan_id: int | None = None
    in_plan: bool | None = None
    completed_after: date | None = None
    completed_before: date | None = None


async def find(scope: Scope, wanted: Filter, limit: int | None = None, offset: int = 0) -> list[Row]:
    query = select(tasks).where(*_conditions(scope, wanted)).order_by(*_ORDER)
    return await scope.rows(query.limit(limit).offset(offset))


async def count(scope: Scope, wanted: Filter) -> int:
    return await scope.connection.scalar(select(func.count()).where(*_conditions(scope, wanted))) or 0


def _conditions(scope: Scope, wanted: Filter) -> Iterator[ColumnElement[bool]]:
    yield scope.owns(tasks)
    if wanted.status != "all":
        yield tasks.c.status == wanted.status
    if wanted.keyword:
        yield tasks.c.folded_title.like(_containing(search_key(wanted.keyword)), escape="/")
    if wanted.priority:
        yield tasks.c.priority == PRIORITIES.index(wanted.priority)
    if wanted.plan_id is not None:
        yield tasks.c.plan_id == wanted.plan_id
    if wanted.in_plan is not None:
        yield _holds(tasks.c.plan_id.is_not(None), wanted.in_plan)
    yield from _date_conditions(scope, wanted)


def _date_conditions(scope: Scope, wanted: Filter) -> Iterator[ColumnElement[bool]]:
    if wanted.due_before:
        yield tasks.c.due_date <= wanted.due_before.isoformat()
    if wanted.due_after:
        yield tasks.c.due_date >= wanted.due_after.isoformat()
    if wanted.undated is not None:
        yield _holds(tasks.c.due_date.is_(None), wanted.undated)
    if wanted.overdue is not None:
        yield _overdue(scope) if wanted.overdue else _overdue(scope).is_not(True)  # it is NULL for an undated task
    if wanted.completed_after:
        yield tasks.c.completed_at >= _midnight(scope, wanted.completed_after)
    if wanted.completed_before:
        yield tasks.c.completed_at < _midnight(scope, wanted.completed_before + timedelta(days=1))


def _holds(condition: ColumnElement[bool], wanted: bool) -> ColumnElement[bool]:
    return condition if wanted else ~condition


def _overdue(scope: Scope) -> ColumnElement[bool]:
    today = scope.today.isoformat()
    passed_today = (tasks.c.due_date == today) & (tasks.c.due_time < f"{scope.now:%H:%M}")
    # A planned day that slipped is only behind, until the plan's own deadline passes.
    lapsed = select(plans.c.id).where(scope.owns(plans), plans.c.deadline < today)
    is_a_deadline = tasks.c.plan_id.is_(None) | tasks.c.plan_id.in_(lapsed)
    return (tasks.c.status == "pending") & ((tasks.c.due_date < today) | passed_today) & is_a_deadline


def _midnight(scope: Scope, day: date) -> str:
    return instant(datetime.combine(day, time.min, scope.now.tzinfo))


def _containing(key: str) -> str:
    return "%" + key.replace("/", "//").replace("%", "/%").replace("_", "/_") + "%"


async def best_matches(scope: Scope, terms: Sequence[str], limit: int) -> list[Row]:
    """Tasks whose titles hold any term, by the total length of the terms that they hold; then the open ones."""
    keys = {search_key(term) for term in terms} - {""}
    rows = await scope.get(tasks, await title_index.best(scope, keys, limit)) if keys else {}
    scores = {id_: sum(len(key) for key in keys if key in row["folded_title"]) for id_, row in rows.items()}
    ranked = sorted((row for id_, row in rows.items() if scores[id_]), key=_place_in_list)
    return sorted(ranked, key=lambda row: (scores[row["id"]], row["completed_at"] or _LAST), reverse=True)


def _place_in_list(row: Row) -> tuple[str, int, int]:
    return row["due_date"] or _LAST, row["priority"], row["id"]
