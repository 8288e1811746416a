"""Money and time."""

from guanjia.core.ledger import Activity, Budget, LedgerContext, Transaction
from guanjia.core.operations import Json
from guanjia.tools_server.store import budgets, ledger
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables.ledger import activities, transactions
from guanjia.tools_server.tools.family import Family
from guanjia.tools_server.tools.ledger import (
    lists,
    money_writes,
    resources,
    review,
    spreadsheets,
    summaries,
    time_writes,
    views,
)
from guanjia.tools_server.tools.tool import ADDS, OVERWRITES, Writer, record_tool

_RECALLED = 30

_WRITERS: tuple[Writer, ...] = (
    money_writes.add_transaction,
    money_writes.update_transaction,
    money_writes.delete_transaction,
    money_writes.set_budget,
    money_writes.learn_category,
    time_writes.add_activity,
    time_writes.update_activity,
    time_writes.delete_activity,
)


async def _recall(scope: Scope, terms: list[str]) -> Json:
    money, time = [await ledger.last_written(scope, table, _RECALLED) for table in (transactions, activities)]
    context = LedgerContext(
        learned=await ledger.learned(scope),
        transactions=[ledger.as_transaction(scope, row) for row in money],
        activities=[ledger.as_activity(scope, row) for row in time],
        budgets=[ledger.as_budget(scope, row) for row in await budgets.every(scope)],
    )
    return {"ledger": context}


FAMILY = Family(
    tools=(
        record_tool(money_writes.add_transaction, Transaction, ADDS),
        record_tool(money_writes.update_transaction, Transaction, OVERWRITES),
        record_tool(money_writes.delete_transaction, Transaction, OVERWRITES),
        lists.list_transactions,
        record_tool(time_writes.add_activity, Activity, ADDS),
        record_tool(time_writes.update_activity, Activity, OVERWRITES),
        record_tool(time_writes.delete_activity, Activity, OVERWRITES),
        lists.list_activities,
        record_tool(money_writes.set_budget, Budget, OVERWRITES),
        summaries.monthly_summary,
        summaries.summarize_money,
        summaries.summarize_time,
        review.review_period,
        spreadsheets.export_transactions,
        spreadsheets.export_activities,
    ),
    writers={writer.__name__: writer for writer in _WRITERS},
    views=(views.TRANSACTION, views.ACTIVITY, views.BUDGET, views.LEARNED),
    resources=resources.ALL,
    recall=_recall,
)
