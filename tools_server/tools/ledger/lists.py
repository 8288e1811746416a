"""Listing transactions and activities."""

from dataclasses import replace

from pydantic import Field

from guanjia.core import limits
from guanjia.core.ledger import ActivityPage, TransactionPage
from guanjia.tools_server.store import ledger
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.ledger.arguments import WhichActivities, WhichTransactions
from guanjia.tools_server.tools.tool import READS, Context, tool


class _Page(fields.Arguments):
    ids: list[fields.Natural] = Field([], max_length=limits.ROWS_PER_CALL)
    order: ledger.Order = "newest"
    limit: fields.Limit = 50
    offset: fields.Natural = 0

    async def read(self, scope: Scope, wanted: ledger.Filter) -> tuple[list[Row], int]:
        wanted = replace(wanted, ids=self.ids)
        return await ledger.find(scope, wanted, self.order, self.limit, self.offset), await ledger.count(scope, wanted)


class ListTransactions(_Page, WhichTransactions):
    pass


class ListActivities(_Page, WhichActivities):
    pass


@tool(READS)
async def list_transactions(context: Context, args: ListTransactions) -> TransactionPage:
    """List the transactions that pass every given filter. For sums, use `summarize_money`."""
    async with context.store.reading(context.caller) as scope:
        rows, total = await args.read(scope, args.wanted)
    return TransactionPage(transactions=[ledger.as_transaction(scope, row) for row in rows], total=total)


@tool(READS)
async def list_activities(context: Context, args: ListActivities) -> ActivityPage:
    """List the activities that pass every given filter. For sums, use `summarize_time`."""
    async with context.store.reading(context.caller) as scope:
        rows, total = await args.read(scope, args.wanted)
    return ActivityPage(activities=[ledger.as_activity(scope, row) for row in rows], total=total)
