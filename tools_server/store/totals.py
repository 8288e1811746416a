"""Sums over transactions and activities. The database adds them up, in whole fen and minutes."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import ColumnElement, func, select

from guanjia.core.calendar import DAY
from guanjia.core.ledger import to_amount
from guanjia.core.operations import Json
from guanjia.core.profile import monday_of
from guanjia.core.summaries import MoneyGroup, MoneyGrouping, MoneySummary, TimeGroup, TimeGrouping, TimeSummary
from guanjia.tools_server.store.ledger import Filter
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row

MOST_GROUPS = 1_000

_PREFIXES = {"day": 10, "month": 7, "year": 4}  # of an ISO date


async def money(scope: Scope, wanted: Filter, by: MoneyGrouping | None = None) -> MoneySummary:
    columns = wanted.table.c
    names = {"category": columns.category, "note": func.coalesce(columns.counterparty, columns.note)}
    rows = await _sums(scope, wanted, names.get(by or "", columns.date))
    grouped = _grouped(rows, by)
    if by in names:
        grouped = dict(sorted(grouped.items(), key=lambda group: _spending_first(group[1])))
    groups = [MoneyGroup(key=key, **_money(parts)) for key, parts in _limited(grouped, by)]
    return MoneySummary(**_money(rows), **_extent(rows), groups=groups)


async def time(scope: Scope, wanted: Filter, by: TimeGrouping | None = None) -> TimeSummary:
    columns = wanted.table.c
    names = {"kind": columns.kind, "subject": columns.subject}
    daily = await _sums(scope, wanted, columns.date)
    grouped = _grouped(await _sums(scope, wanted, names[by]) if by in names else daily, by)
    if by in names:
        grouped = dict(sorted(grouped.items(), key=lambda group: -_time(group[1])["minutes"]))
    days = {date.fromisoformat(row["key"]) for row in daily}
    return TimeSummary(
        **_time(daily),
        **_extent(daily),
        days=len(days),
        streak=await _streak(scope, wanted),
        longest_streak=max((_run(days, day) for day in days if day + DAY not in days), default=0),
        groups=[TimeGroup(key=key, **_time(parts)) for key, parts in _limited(grouped, by)],
    )


async def _sums(scope: Scope, wanted: Filter, key: ColumnElement[str]) -> list[Row]:
    columns = wanted.table.c
    sums = (func.sum(wanted.size).label("size"), func.count().label("count"))
    extent = (func.min(columns.date).label("first"), func.max(columns.date).label("last"))
    query = select(key.label("key"), columns.kind.label("kind"), *sums, *extent).where(*wanted.conditions(scope))
    return await scope.rows(query.group_by(key, columns.kind).order_by(key))


def _grouped(rows: list[Row], by: str | None) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows if by else ():
        grouped[_monday(row["key"]) if by == "week" else row["key"][: _PREFIXES.get(by or "")]].append(row)
    return grouped


def _monday(text: str) -> str:
    return monday_of(date.fromisoformat(text)).isoformat()


def _limited(grouped: dict[str, list[Row]], by: str | None) -> list[tuple[str, list[Row]]]:
    """The latest periods, or the largest of anything else."""
    groups = list(grouped.items())
    return groups[-MOST_GROUPS:] if by in ("week", *_PREFIXES) else groups[:MOST_GROUPS]


def _by_kind(rows: list[Row], column: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row["kind"]] += int(row[column])
    return totals


def _spending_first(rows: list[Row]) -> tuple[int, int]:
    fen = _by_kind(rows, "size")
    return fen["refund"] - fen["expense"], -fen["income"]


def _money(rows: list[Row]) -> Json:
    fen, counts = _by_kind(rows, "size"), _by_kind(rows, "count")
    spent = fen["expense"] - fen["refund"]
    amounts = {"expense": spent, "income": fen["income"], "refunds": fen["refund"], "balance": fen["income"] - spent}
    numbers = {"count": counts.total(), "expense_count": counts["expense"], "income_count": counts["income"]}
    return {name: to_amount(value) for name, value in amounts.items()} | numbers


def _time(rows: list[Row]) -> Json:
    return {"minutes": _by_kind(rows, "size").total(), "count": _by_kind(rows, "count").total()}


def _extent(rows: list[Row]) -> Json:
    return {"first": min(row["first"] for row in rows), "last": max(row["last"] for row in rows)} if rows else {}


async def _streak(scope: Scope, wanted: Filter) -> int:
    ever = replace(wanted, start=None, end=scope.today)
    rows = await scope.rows(select(wanted.table.c.date).where(*ever.conditions(scope)).distinct())
    days = {date.fromisoformat(row["date"]) for row in rows}
    return _run(days, scope.today) or _run(days, scope.today - DAY)


def _run(days: set[date], last: date) -> int:
    """How many days in a row end on `last`."""
    length = 0
    while last - timedelta(days=length) in days:
        length += 1
    return length
