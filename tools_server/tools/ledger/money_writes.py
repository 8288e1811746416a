"""The writes to transactions, budgets and learned categories."""

from datetime import date

from pydantic import Field
from sqlalchemy import select

from guanjia.core.categories import OTHER, category_of
from guanjia.core.errors import ToolError
from guanjia.core.ledger import TransactionKind
from guanjia.core.operations import Json, Receipt
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.store import budgets, ledger
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.ledger import learned_categories, transactions
from guanjia.tools_server.store.transaction import off_the_loop
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.ledger import arguments
from guanjia.tools_server.tools.ledger.views import BUDGET, LEARNED, TRANSACTION

_NO_BUDGET = Words("没有设过这项预算。", "No such budget has been set.")


class _Details(fields.Arguments):
    category: arguments.Category = Field(
        None,
        description="餐饮 交通 购物 学习 住房 娱乐 医疗 通讯 人情 其他; income: 生活费 工资 奖学金; or the user's own",
    )
    date: fields.Day = Field(None, description="YYYY-MM-DD")
    time: fields.ClockTime = Field(None, description="HH:MM")
    note: fields.Line = None
    counterparty: fields.Line = None


class AddTransaction(_Details):
    amount: arguments.Fen
    kind: TransactionKind = "expense"


class OneTransaction(fields.Arguments):
    transaction_id: fields.RecordId


class UpdateTransaction(_Details, OneTransaction):
    amount: arguments.Fen | None = None
    kind: TransactionKind | None = None
    learn: bool = Field(True, description="Give a new category to later transactions with the same note")


class SetBudget(fields.Arguments):
    amount: arguments.FenOrZero
    category: arguments.Category = Field(None, description="Leave out for all spending")
    month: arguments.Month = Field(None, description="YYYY-MM; leave out for every month")


class LearnCategory(fields.Arguments):
    words: fields.Title
    category: arguments.Category = None  # none forgets them


async def add_transaction(scope: Scope, args: AddTransaction) -> Receipt:
    """Record money spent, received or refunded, today unless dated."""
    when = {"date": (args.date or scope.today).isoformat(), "time": args.time}
    what = {"fen": args.amount, "kind": args.kind, "category": args.category or await _guess(scope, args)}
    content = when | what | ledger.described(args.note or "", args.counterparty)
    return await _with_budgets(scope, await TRANSACTION.write(scope, "add_transaction", None, content))


async def update_transaction(scope: Scope, args: UpdateTransaction) -> Receipt:
    """Change only the given fields of a transaction. "" clears a time, a note or a counterparty."""
    row = await ledger.require(scope, transactions, args.transaction_id)
    content = _changes(row, args)
    receipt = await TRANSACTION.write(scope, "update_transaction", row, content)
    words = _learnable(content["counterparty"] or content["note"])
    if args.learn and words and args.category not in (None, row["category"]) and args.kind in (None, row["kind"]):
        await _learn(scope, words, args.category)
        receipt.details["learned"] = {"words": words, "category": args.category}
    return await _with_budgets(scope, receipt)


async def delete_transaction(scope: Scope, args: OneTransaction) -> Receipt:
    """Delete a transaction, and return it as it last stood. `undo` brings it back."""
    row = await ledger.require(scope, transactions, args.transaction_id)
    return await TRANSACTION.write(scope, "delete_transaction", row, None)


async def set_budget(scope: Scope, args: SetBudget) -> Receipt:
    """Set a monthly limit on spending, overall or for one category. An amount of 0 removes it."""
    key = {"category": args.category, "month": args.month and f"{args.month:%Y-%m}"}
    row = next((row for row in await budgets.every(scope) if row | key == row), None)
    if not (row or args.amount):
        raise ToolError("not_found", _NO_BUDGET)
    receipt = await BUDGET.write(scope, "set_budget", row, key | {"fen": args.amount} if args.amount else None)
    receipt.details["budgets"] = await _standing(scope, args.month or scope.today, {args.category})
    return receipt


async def learn_category(scope: Scope, args: LearnCategory) -> Receipt:
    return await _learn(scope, _learnable(args.words), args.category)


def _learnable(text: str) -> str:
    return " ".join(fold(text).split())


async def _learn(scope: Scope, words: str, category: str | None) -> Receipt:
    known = select(learned_categories).where(scope.owns(learned_categories), learned_categories.c.words == words)
    content = {"words": words, "category": category} if category else None
    return await LEARNED.write(scope, "learn_category", await scope.first(known), content)


async def _guess(scope: Scope, args: AddTransaction) -> str:
    words, learned = f"{args.counterparty or ''} {args.note or ''}", await ledger.learned(scope)
    return await off_the_loop(category_of, words, args.kind, learned) or OTHER  # its first use reads a file


def _changes(row: Row, args: UpdateTransaction) -> Row:
    given = {"fen": args.amount, "kind": args.kind, "category": args.category, "date": args.date and str(args.date)}
    clearable = row | {name: getattr(args, name) for name in args.model_fields_set & {"time", "note", "counterparty"}}
    text = ledger.described(clearable["note"] or "", clearable["counterparty"])
    return {name: value for name, value in given.items() if value} | text | {"time": clearable["time"]}


async def _with_budgets(scope: Scope, receipt: Receipt) -> Receipt:
    assert receipt.record is not None
    record = receipt.record.latest
    if record["kind"] != "income":
        day = date.fromisoformat(record["date"])
        receipt.details["budgets"] = await _standing(scope, day, {None, record["category"]})
    return receipt


async def _standing(scope: Scope, month: date, categories: set[str | None]) -> list[Json]:
    return [status.model_dump() for status in await budgets.statuses(scope, month) if status.category in categories]
