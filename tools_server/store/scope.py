"""One caller's part of the database, within one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from guanjia.core.operations import Caller
from guanjia.tools_server.store.tables import LARGEST_ID, Row, counters, instant

_IDS_PER_QUERY = 900  # old SQLite builds take 999 parameters


@dataclass(frozen=True)
class RowChange:
    table_name: str
    record_id: int
    before: Row | None
    after: Row | None


class Scope:
    """Records written through `add`, `change`, `remove` and `restore` are noted in `changes`, for the journal."""

    def __init__(self, connection: AsyncConnection, caller: Caller) -> None:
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

    async def rows(self, query: Executable, values: dict[str, Any] | None = None) -> list[Row]:
        return [dict(row) for row in (await self.connection.execute(query, values)).mappings()]

    async def first(self, query: Executable) -> Row | None:
        return next(iter(await self.rows(query)), None)

    async def get(self, table: Table, ids: Iterable[int]) -> dict[int, Row]:
        wanted = sorted({id_ for id_ in ids if 0 < id_ <= LARGEST_ID})
        found: dict[int, Row] = {}
        for start in range(0, len(wanted), _IDS_PER_QUERY):
            query = select(table).where(self.owns(table), table.c.id.in_(wanted[start : start + _IDS_PER_QUERY]))
            found |= {row["id"]: row for row in await self.rows(query)}
        return found

    async def add(self, table: Table, contents: Sequence[Row]) -> list[Row]:
        """Insert new records, with ids in their order."""
        first_id = await self._take_ids(table, len(contents))
        common = dict.fromkeys(table.c.keys()) | {"user_id": self.user, "version": 1, "created_at": instant(self.now)}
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

    async def _write(self, table: Table, changes: Sequence[RowChange]) -> None:
        record = self.owns(table) & (table.c.id == bindparam("record_id"))
        if added := [change.after for change in changes if change.after and not change.before]:
            await self.connection.execute(insert(table), added)
        if changed := [{**c.after, "record_id": c.record_id} for c in changes if c.after and c.before]:
            await self.connection.execute(update(table).where(record), changed)
        if removed := [{"record_id": change.record_id} for change in changes if not change.after]:
            await self.connection.execute(delete(table).where(record), removed)
        self.changes += changes

    async def _take_ids(self, table: Table, count: int) -> int:
        counter = self.owns(counters) & (counters.c.table_name == table.name)
        last: int | None = await self.connection.scalar(select(counters.c.last_id).where(counter).with_for_update())
        if last is None:
            await self.connection.execute(
                insert(counters), {"user_id": self.user, "table_name": table.name, "last_id": count}
            )
        else:
            await self.connection.execute(update(counters).where(counter), {"last_id": last + count})
        return (last or 0) + 1
