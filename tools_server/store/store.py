"""The open database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Self

import anyio
from sqlalchemy import insert, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Json
from guanjia.core.text import fold
from guanjia.tools_server.store import sqlite, transcript
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import users
from guanjia.tools_server.store.transcript import ListedTurn, StoredTurn


class Store:
    """Any method raises `ToolError` (`tool_unavailable`) if the database is locked, full or damaged."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._one_writer = asyncio.Lock()  # SQLite makes its waiting writers poll; ours can queue instead

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir: Path, *, busy_seconds: float = 10) -> AsyncIterator[Self]:
        """Create or migrate the folder's database. Raises `SetupError` if it cannot be used."""
        engine = await asyncio.to_thread(sqlite.open_engine, data_dir, busy_seconds)
        try:
            await asyncio.to_thread(fold, "書")  # the first use reads dictionaries from disk
            yield cls(engine)
        finally:
            with anyio.CancelScope(shield=True):
                await engine.dispose()

    @asynccontextmanager
    async def reading(self, caller: Caller) -> AsyncIterator[Scope]:
        """One consistent view of the caller's rows."""
        async with self._transaction(sqlite.BEGIN_READ) as connection:
            yield Scope(connection, caller)

    @asynccontextmanager
    async def writing(self, caller: Caller) -> AsyncIterator[Scope]:
        """Commits if the block ends well, and otherwise writes nothing."""
        async with self._write() as connection:
            yield Scope(connection, caller)

    async def timezone_of(self, user: str) -> str | None:
        async with self._transaction(sqlite.BEGIN_READ) as connection:
            name: str | None = await connection.scalar(select(users.c.timezone).where(users.c.user_id == user))
        return name

    async def set_timezone(self, user: str, name: str) -> None:
        async with self._write() as connection:
            changed = await connection.execute(update(users).where(users.c.user_id == user).values(timezone=name))
            if not changed.rowcount:
                await connection.execute(insert(users).values(user_id=user, timezone=name))

    async def find_turn(self, user: str, conversation: str, request_id: str) -> StoredTurn | None:
        async with self._transaction(sqlite.BEGIN_READ) as connection:
            return await transcript.find(connection, user, conversation, request_id)

    async def list_turns(
        self, user: str, *, conversation: str | None = None, request_id: str | None = None, limit: int
    ) -> list[ListedTurn]:
        """The user's latest turns that match, oldest first."""
        async with self._transaction(sqlite.BEGIN_READ) as connection:
            return await transcript.latest(connection, user, conversation, request_id, limit)

    async def save_turn(
        self, user: str, conversation: str, request_id: str, *, said: str, turn: Json, memory: Json, at: datetime
    ) -> None:
        """Make this the conversation's newest turn, in place of any earlier one with the same id."""
        async with self._write() as connection:
            await transcript.save(connection, user, conversation, request_id, said, turn, memory, at)

    @asynccontextmanager
    async def _write(self) -> AsyncIterator[AsyncConnection]:
        async with self._one_writer, self._transaction(sqlite.BEGIN_WRITE) as connection:
            yield connection

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[AsyncConnection]:
        # A cancelled anyio scope would cancel the rollback too, and leave the database locked.
        with anyio.CancelScope(shield=True):
            try:
                async with self._engine.begin() as connection:
                    await connection.exec_driver_sql(begin)
                    yield connection
            except DBAPIError as error:
                raise ToolError("tool_unavailable", sqlite.describe_fault(error, self._engine.url.database)) from error
