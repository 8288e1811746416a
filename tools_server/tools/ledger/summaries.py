"""Totals of money and time."""

from datetime import date

from guanjia.core.summaries import MoneyGrouping, MoneySummary, MonthlySummary, TimeGrouping, TimeSummary
from guanjia.tools_server.store import budgets, totals
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.ledger import arguments
from guanjia.tools_server.tools.tool import READS, Context, tool


class OneMonth(fields.Arguments):
    month: arguments.Month = None


class SummarizeMoney(arguments.WhichTransactions):
    group_by: MoneyGrouping | None = None


class SummarizeTime(arguments.WhichActivities):
    group_by: TimeGrouping | None = None


@tool(READS)
async def monthly_summary(context: Context, args: OneMonth) -> MonthlySummary:
    """A month's spending (less refunds), income, categories and what is left of its budgets. This month by default."""
    async with context.store.reading(context.caller) as scope:
        return await of_month(scope, args.month or scope.today)


@tool(READS)
async def summarize_money(context: Context, args: SummarizeMoney) -> MoneySummary:
    """Exact totals of the transactions that pass every given filter. `expense` is less refunds."""
    async with context.store.reading(context.caller) as scope:
        return await totals.money(scope, args.wanted, args.group_by)


@tool(READS)
async def summarize_time(context: Context, args: SummarizeTime) -> TimeSummary:
    """Total minutes, active days and streaks of the activities that pass every given filter."""
    async with context.store.reading(context.caller) as scope:
        return await totals.time(scope, args.wanted, args.group_by)


async def of_month(scope: Scope, month: date) -> MonthlySummary:
    summary = await budgets.spending(scope, month)
    return MonthlySummary(
        **summary.model_dump(),
        month=f"{month:%Y-%m}",
        by_category={group.key: group.expense for group in summary.groups if group.count > group.income_count},
        income_by_category={group.key: group.income for group in summary.groups if group.income_count},
        budgets=await budgets.statuses(scope, month),
    )
