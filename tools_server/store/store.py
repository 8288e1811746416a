"""The open database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Self, TypeVar
from weakref import WeakValueDictionary

import anyio
from sqlalchemy import Connection, insert, select, update
from sqlalchemy.exc import DBAPIError

from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Json
from guanjia.core.text import fold
from guanjia.tools_server.store import sqlite, title_index, transcript
from guanjia.tools_server.store.database import EVERYONE, Database
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import users
from guanjia.tools_server.store.transaction import Transaction
from guanjia.tools_server.store.transcript import ListedTurn, StoredTurn

T = TypeVar("T")


class Store:
    """Any method raises `ToolError` (`tool_unavailable`) if the database is locked, full or damaged."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir: Path, url: str | None = None, *, busy_seconds: float = 10) -> AsyncIterator[Self]:
        """Create or migrate the folder's database, or PostgreSQL's at `url`. Raises `SetupError` if it is unusable."""
        database = await asyncio.to_thread(_open, data_dir, url, busy_seconds)
        try:
            await asyncio.to_thread(fold, "書")  # the first use reads dictionaries from disk
            yield cls(database)
        finally:
            with anyio.CancelScope(shield=True):
                await database.aclose()

    @asynccontextmanager
    async def reading(self, caller: Caller) -> AsyncIterator[Scope]:
        """One consistent view of the caller's rows."""
        async with self._read() as connection:
            yield Scope(connection, caller)

    @asynccontextmanager
    async def writing(self, caller: Caller) -> AsyncIterator[Scope]:
        """Commits if the block ends well, and otherwise writes nothing."""
        async with self._write(caller.user) as connection:
            scope = Scope(connection, caller)
            yield scope
            if scope.changes:
                await scope.in_one_go(title_index.follow)

    async def read(self, caller: Caller, job: Callable[[Scope], Awaitable[T]]) -> T:
        """`reading` in one go, on the terms of `Transaction.in_one_go`."""
        async with self._read() as connection:
            return await connection.in_one_go(partial(_to_the_end, caller, job))

    async def write(self, caller: Caller, job: Callable[[Scope], Awaitable[T]]) -> T:
        """Likewise, `writing`."""
        async with self._write(caller.user) as connection:
            return await connection.in_one_go(partial(_to_the_end, caller, job))

    async def timezone_of(self, user: str) -> str | None:
        async with self._read() as connection:
            name: str | None = await connection.scalar(select(users.c.timezone).where(users.c.user_id == user))
        return name

    async def set_timezone(self, user: str, name: str) -> None:
        async with self._write(user) as connection:
            changed = await connection.execute(update(users).where(users.c.user_id == user).values(timezone=name))
            if not changed:
                await connection.execute(insert(users).values(user_id=user, timezone=name))

    async def find_turn(self, user: str, conversation: str, request_id: str) -> StoredTurn | None:
        def find(blocking: Connection) -> StoredTurn | None:
            found = transcript.find(blocking, user, conversation, request_id)
            blocking.commit()
            return found

        async with self._read() as connection:
            return await connection.run(find)

    async def list_turns(
        self, user: str, *, conversation: str | None = None, request_id: str | None = None, limit: int
    ) -> list[ListedTurn]:
        """The user's latest turns that match, oldest first."""
        async with self._read() as connection:
            return await connection.run(
                lambda blocking: transcript.latest(blocking, user, conversation, request_id, limit)
            )

    async def save_turn(
        self, user: str, conversation: str, request_id: str, *, said: str, turn: Json, memory: Json, at: datetime
    ) -> None:
        """Make this the conversation's newest turn, in place of any earlier one with the same id."""

        def save(blocking: Connection) -> None:
            transcript.save(blocking, user, conversation, request_id, said, turn, memory, at)
            blocking.commit()

        async with self._write(user) as connection:
            await connection.run(save)

    def across_users(self, *, writes: bool) -> AbstractAsyncContextManager[Transaction]:
        """A transaction that belongs to no caller: for accounts and reminders. Those that write take turns."""
        return self._write(EVERYONE) if writes else self._read()

    def _read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._guarded(self._database.reading())

    @asynccontextmanager
    async def _write(self, user: str) -> AsyncIterator[Transaction]:
        # Waiting in the database means polling, or holding a connection; this process's writers can queue instead.
        queue = self._queues.setdefault(EVERYONE if self._database.has_one_writer else user, asyncio.Lock())
        async with queue, self._guarded(self._database.writing(user)) as connection:
            yield connection

    @asynccontextmanager
    async def _guarded(self, transaction: AbstractAsyncContextManager[Transaction]) -> AsyncIterator[Transaction]:
        # A cancelled anyio scope would cancel the rollback too, and leave the database locked.
        with anyio.CancelScope(shield=True):
            try:
                async with transaction as connection:
                    yield connection
            except DBAPIError as error:
                raise ToolError("tool_unavailable", self._database.describe(error)) from error


async def _to_the_end(caller: Caller, job: Callable[[Scope], Awaitable[T]], connection: Transaction) -> T:
    result = await job(scope := Scope(connection, caller))
    await title_index.follow(scope)
    await connection.commit()
    return result


def _open(data_dir: Path, url: str | None, busy_seconds: float) -> Database:
    if not url:
        return sqlite.open_file(data_dir, busy_seconds)
    from guanjia.tools_server.store import postgres  # it loads SQLAlchemy's ORM, which is slow

    return postgres.open_server(url, data_dir, busy_seconds)
