"""Finding transactions and activities, and turning their rows into the records that callers see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal

from sqlalchemy import ColumnElement, Executable, Table, func, or_, select

from guanjia.core.errors import ToolError
from guanjia.core.ledger import Activity, Budget, LearnedCategory, Transaction, to_amount
from guanjia.core.text import search_key
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope, owned
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.ledger import activities, learned_categories, transactions

Order = Literal["newest", "oldest", "largest", "smallest"]

_MOST_LEARNED = 1_000
_LEARNED = (
    select(learned_categories.c.words, learned_categories.c.category)
    .where(owned(learned_categories))
    .order_by(learned_categories.c.id.desc())
    .limit(_MOST_LEARNED)
)
_NOT_FOUND = {
    transactions.name: Words("没有编号为 {id} 的账目。", "There is no transaction {id}."),
    activities.name: Words("没有编号为 {id} 的时间记录。", "There is no activity {id}."),
}


def as_transaction(scope: Scope, row: Row) -> Transaction:
    return Transaction.model_validate(row | {"amount": to_amount(row["fen"])})


def as_activity(scope: Scope, row: Row) -> Activity:
    return Activity.model_validate(row)


def as_budget(scope: Scope, row: Row) -> Budget:
    return Budget.model_validate(row | {"amount": to_amount(row["fen"])})


def as_learned(scope: Scope, row: Row) -> LearnedCategory:
    return LearnedCategory.model_validate(row)


def described(note: str, counterparty: str | None = None) -> Row:
    """A transaction's columns of text."""
    return {
        "note": note,
        "counterparty": counterparty,
        "folded": f"{search_key(note)} {search_key(counterparty or '')}",
    }


async def require(scope: Scope, table: Table, record_id: int) -> Row:
    if row := await scope.one(table, record_id):
        return row
    raise ToolError("not_found", _NOT_FOUND[table.name].format(id=record_id), id=record_id)


async def learned(scope: Scope) -> dict[str, str]:
    return {row["words"]: row["category"] for row in await scope.rows(_LEARNED)}


async def last_written(scope: Scope, table: Table, limit: int) -> list[Row]:
    return await scope.rows(_newest(table, limit))


@cache
def _newest(table: Table, limit: int) -> Executable:
    return select(table).where(owned(table)).order_by(table.c.id.desc()).limit(limit)


@dataclass(frozen=True)
class Filter:
    """Rows of `transactions` or of `activities`. A size is fen in the one and minutes in the other."""

    table: Table
    start: date | None = None
    end: date | None = None
    kinds: Sequence[str] = ()
    category: str | None = None
    keywords: Sequence[str] = ()  # any of them
    least: int | None = None
    most: int | None = None
    ids: Sequence[int] = ()

    @property
    def size(self) -> ColumnElement[int]:
        return self.table.c.fen if self.table is transactions else self.table.c.minutes

    def conditions(self, scope: Scope) -> Iterator[ColumnElement[bool]]:
        columns = self.table.c
        yield scope.owns(self.table)
        if self.start:
            yield columns.date >= self.start.isoformat()
        if self.end:
            yield columns.date <= self.end.isoformat()
        if self.kinds:
            yield columns.kind.in_(self.kinds)
        if self.category:
            yield columns.category == self.category
        if self.keywords:
            yield or_(*map(self._mentions, self.keywords))
        if self.least is not None:
            yield self.size >= self.least
        if self.most is not None:
            yield self.size <= self.most
        if self.ids:
            yield columns.id.in_(self.ids)

    def _mentions(self, keyword: str) -> ColumnElement[bool]:
        """A category of the user's own making is a keyword too."""
        in_text = self.table.c.folded.contains(search_key(keyword), autoescape=True)
        return in_text | (self.table.c.category == keyword) if self.table is transactions else in_text


async def find(
    scope: Scope, wanted: Filter, order: Order = "newest", limit: int | None = None, offset: int = 0
) -> list[Row]:
    columns = wanted.table.c
    newest = (columns.date.desc(), columns.time.desc().nulls_first(), columns.id.desc())
    oldest = (columns.date.asc(), columns.time.asc().nulls_last(), columns.id.asc())
    orders = {
        "newest": newest,
        "oldest": oldest,
        "largest": (wanted.size.desc(), *newest),
        "smallest": (wanted.size.asc(), *newest),
    }
    query = select(wanted.table).where(*wanted.conditions(scope)).order_by(*orders[order])
    return await scope.rows(query.limit(limit).offset(offset))


async def count(scope: Scope, wanted: Filter) -> int:
    return await scope.connection.scalar(select(func.count()).where(*wanted.conditions(scope))) or 0
