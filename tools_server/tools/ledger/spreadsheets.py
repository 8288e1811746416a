"""Transactions and activities as CSV files."""

from collections.abc import Callable

from guanjia.core.ledger import to_amount
from guanjia.tools_server.formats.plain import as_csv, as_text
from guanjia.tools_server.store import ledger
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools.exports import Exported, save
from guanjia.tools_server.tools.ledger.arguments import WhichActivities, WhichTransactions
from guanjia.tools_server.tools.tool import ADDS, Context, tool

Cells = tuple[object, ...]

_MONEY_COLUMNS = ("编号", "日期", "时间", "类型", "分类", "金额", "备注", "交易对方")
_TIME_COLUMNS = ("编号", "日期", "开始时间", "类型", "内容", "分钟")
_KINDS = {"expense": "支出", "income": "收入", "refund": "退款"}


@tool(ADDS)
async def export_transactions(context: Context, args: WhichTransactions) -> Exported:
    """Write the transactions that pass every given filter to a new CSV file in the user's export folder."""
    return await _export(context, args.wanted, _MONEY_COLUMNS, _money_cells)


@tool(ADDS)
async def export_activities(context: Context, args: WhichActivities) -> Exported:
    """Write the activities that pass every given filter to a new CSV file in the user's export folder."""
    return await _export(context, args.wanted, _TIME_COLUMNS, _time_cells)


async def _export(context: Context, wanted: ledger.Filter, columns: Cells, cells: Callable[[Row], Cells]) -> Exported:
    async with context.store.reading(context.caller) as scope:
        rows = await ledger.find(scope, wanted, "oldest")
    path = await save(context, wanted.table.name, "csv", lambda: as_csv([columns, *map(cells, rows)]))
    return Exported(path=path, count=len(rows))


def _money_cells(row: Row) -> Cells:
    category, note, counterparty = (as_text(row[name] or "") for name in ("category", "note", "counterparty"))
    return row["id"], row["date"], row["time"], _KINDS[row["kind"]], category, to_amount(row["fen"]), note, counterparty


def _time_cells(row: Row) -> Cells:
    return row["id"], row["date"], row["time"], row["kind"], as_text(row["subject"]), row["minutes"]
