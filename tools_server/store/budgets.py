"""Budgets, and how a month stands against them."""

import calendar
from datetime import date

from guanjia.core.ledger import BudgetStatus, to_amount, to_fen
from guanjia.core.summaries import MoneySummary
from guanjia.tools_server.store import totals
from guanjia.tools_server.store.ledger import Filter
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.ledger import budgets, transactions


def last_day(month: date) -> date:
    return month.replace(day=calendar.monthrange(month.year, month.month)[1])


async def every(scope: Scope) -> list[Row]:
    return await scope.every(budgets)


async def spending(scope: Scope, month: date) -> MoneySummary:
    return await totals.money(scope, Filter(transactions, month.replace(day=1), last_day(month)), "category")


async def statuses(scope: Scope, month: date) -> list[BudgetStatus]:
    """The overall budget first. `month` is any day in it."""
    rows = await every(scope)
    in_force = {row["category"]: row for wanted in (None, f"{month:%Y-%m}") for row in rows if row["month"] == wanted}
    if not in_force:
        return []
    summary = await spending(scope, month)
    spent = {None: summary.expense} | {group.key: group.expense for group in summary.groups}
    in_order = sorted(in_force.values(), key=lambda row: row["category"] is not None)
    return [_status(row, to_fen(spent.get(row["category"], "0")), month, scope.today) for row in in_order]


def _status(budget: Row, spent: int, month: date, today: date) -> BudgetStatus:
    left = budget["fen"] - spent
    days_left = max(0, (last_day(month) - max(today, month.replace(day=1))).days + 1)
    return BudgetStatus(
        category=budget["category"],
        month=f"{month:%Y-%m}",
        amount=to_amount(budget["fen"]),
        spent=to_amount(spent),
        left=to_amount(left),
        days_left=days_left,
        per_day=to_amount(left // days_left) if days_left and left > 0 else None,
    )
