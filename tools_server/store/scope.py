"""One caller's part of the database, within one transaction."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, insert, select, update

from guanjia.core.operations import Caller
from guanjia.tools_server.store.tables import LARGEST_ID, Row, counters, instant
from guanjia.tools_server.store.transaction import Transaction

T = TypeVar("T")

_ROWS_PER_INSERT = 500
_IDS_PER_QUERY = 900  # old SQLite builds take 999 parameters


def owned(table: Table) -> ColumnElement[bool]:
    """`Scope.owns`, for a statement that is built once: building one takes longer than running it."""
    return table.c.user_id == bindparam("user")


def in_conversation(table: Table) -> ColumnElement[bool]:
    """Likewise, `Scope.in_conversation`."""
    return owned(table) & (table.c.conversation == bindparam("in_conversation"))


_COUNTER = owned(counters) & (counters.c.table_name == bindparam("counted"))
_LAST_ID = select(counters.c.last_id).where(_COUNTER).with_for_update()
_SET_LAST_ID = update(counters).where(_COUNTER)


@dataclass(frozen=True)
class RowChange:
    table_name: str
    record_id: int
    before: Row | None
    after: Row | None


class Scope:
    """Records written through `add`, `change`, `remove` and `restore` are noted in `changes`, for the journal."""

    def __init__(self, connection: Transaction, caller: Caller) -> None:
        self.connection = connection
        self.user = caller.user
        self.conversation = caller.conversation or ""
        self.request_id = caller.request_id or None
        self.now = caller.now  # already in the caller's zone
        self.changes: list[RowChange] = []

    @property
    def today(self) -> date:
        return self.now.date()

    def local(self, stored_instant: str) -> datetime:
        return datetime.fromisoformat(stored_instant).astimezone(self.now.tzinfo)

    def owns(self, table: Table) -> ColumnElement[bool]:
        return table.c.user_id == self.user

    def in_conversation(self, table: Table) -> ColumnElement[bool]:
        return self.owns(table) & (table.c.conversation == self.conversation)

    async def in_one_go(self, job: Callable[["Scope"], Coroutine[Any, Any, T]]) -> T:
        """See `Transaction.in_one_go`."""

        def over(connection: Transaction) -> Coroutine[Any, Any, T]:
            same = copy(self)
            same.connection = connection
            return job(same)

        return await self.connection.in_one_go(over)

    async def rows(self, query: Executable, values: Row | None = None) -> list[Row]:
        """The values of `owned` and `in_conversation` are filled in."""
        whose = {"user": self.user, "in_conversation": self.conversation}
        return await self.connection.rows(query, whose | (values or {}))

    async def first(self, query: Executable, values: Row | None = None) -> Row | None:
        return next(iter(await self.rows(query, values)), None)

    async def scalar(self, query: Executable, values: Row | None = None) -> Any:
        row = await self.first(query, values)
        return next(iter(row.values())) if row else None

    async def every(self, table: Table) -> list[Row]:
        """The user's records, oldest first."""
        return await self.rows(_statements(table).every)

    async def get(self, table: Table, ids: Iterable[int]) -> dict[int, Row]:
        wanted = sorted({id_ for id_ in ids if 0 < id_ <= LARGEST_ID})
        found: dict[int, Row] = {}
        for start in range(0, len(wanted), _IDS_PER_QUERY):
            rows = await self.rows(_statements(table).by_ids, {"ids": wanted[start : start + _IDS_PER_QUERY]})
            found |= {row["id"]: row for row in rows}
        return found

    async def one(self, table: Table, record_id: int) -> Row | None:
        return (await self.get(table, [record_id])).get(record_id)

    async def add(self, table: Table, contents: Sequence[Row]) -> list[Row]:
        """Insert new records, with ids in their order."""
        first_id = await self._take_ids(table, len(contents))
        names = map(str, table.c.keys())  # SQLAlchemy's own kind of string is many times slower to write as JSON
        common = dict.fromkeys(names) | {"user_id": self.user, "version": 1, "created_at": instant(self.now)}
        rows: list[Row] = [common | content | {"id": id_} for id_, content in enumerate(contents, first_id)]
        await self._write(table, [RowChange(table.name, row["id"], None, row) for row in rows])
        return rows

    async def change(self, table: Table, row: Row, content: Row) -> Row:
        """Returns `row` itself if it already has this content."""
        if row | content == row:
            return row
        changed = row | content | {"version": row["version"] + 1}
        await self._write(table, [RowChange(table.name, row["id"], row, changed)])
        return changed

    async def remove(self, table: Table, row: Row) -> None:
        await self._write(table, [RowChange(table.name, row["id"], row, None)])

    async def restore(self, table: Table, changes: Sequence[RowChange]) -> None:
        """Write whole rows as given, ids and versions included."""
        await self._write(table, changes)

    async def insert(self, table: Table, rows: Iterable[Row]) -> None:
        """Not noted in `changes`. In batches, because the driver makes several copies of whatever it is sent."""
        remaining = iter(rows)
        while batch := list(islice(remaining, _ROWS_PER_INSERT)):
            await self.connection.execute(_inserting(table), batch)

    async def _write(self, table: Table, changes: Sequence[RowChange]) -> None:
        if added := [change.after for change in changes if change.after and not change.before]:
            await self.insert(table, added)
        if changed := [
            {**c.after, "user": self.user, "record_id": c.record_id} for c in changes if c.after and c.before
        ]:
            await self.connection.execute(_statements(table).change, changed)
        if removed := [{"user": self.user, "record_id": change.record_id} for change in changes if not change.after]:
            await self.connection.execute(_statements(table).remove, removed)
        self.changes += changes

    async def _take_ids(self, table: Table, count: int) -> int:
        counter = {"user": self.user, "counted": table.name}
        last: int | None = await self.connection.scalar(_LAST_ID, counter)
        if last is None:
            await self.connection.execute(
                insert(counters), {"user_id": self.user, "table_name": table.name, "last_id": count}
            )
        else:
            await self.connection.execute(_SET_LAST_ID, counter | {"last_id": last + count})
        return (last or 0) + 1


class _Statements:
    def __init__(self, table: Table) -> None:
        record = owned(table) & (table.c.id == bindparam("record_id"))
        self.every = select(table).where(owned(table)).order_by(table.c.id)
        self.by_ids = select(table).where(owned(table), table.c.id.in_(bindparam("ids", expanding=True)))
        self.change = update(table).where(record)
        self.remove = delete(table).where(record)


_statements = cache(_Statements)
_inserting = cache(insert)
