"""SQLite connections, each with a thread of its own.

SQLAlchemy's aiosqlite dialect crosses to a thread four times for each statement, and imports the whole ORM.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from guanjia.tools_server.store.transaction import Transaction

T = TypeVar("T")

_MOST_IDLE = 5


class _Lane:
    """Its jobs run in order, so a rollback always follows the statement whose caller was cancelled."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._connection: Connection | None = None

    @property
    def is_in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction()

    def run(self, begin: str, job: Callable[[Connection], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._thread.submit(lambda: job(self._begun(begin))))

    def roll_back(self) -> Future[None]:
        return self._thread.submit(self._roll_back)

    def close(self) -> asyncio.Future[None]:
        closing = asyncio.wrap_future(self._thread.submit(self._close))
        self._thread.shutdown(wait=False)
        return closing

    def _begun(self, begin: str) -> Connection:
        self._connection = self._connection or self._engine.connect()
        if not self._connection.in_transaction():
            self._connection.exec_driver_sql(begin)
        return self._connection

    def _roll_back(self) -> None:
        """The connection is kept if it can be: with a full disk, a new one could not even read."""
        try:
            if self._connection:
                self._connection.rollback()
                self._connection.connection.rollback()  # SQLAlchemy sends none after a commit that failed
        except (SQLAlchemyError, sqlite3.Error):
            self._close()

    def _close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()


class Lanes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._idle: list[_Lane] = []
        self._room = _MOST_IDLE

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[Transaction]:
        """`begin` is sent with the first statement."""
        lane = self._idle.pop() if self._idle else _Lane(self._engine)
        try:
            yield Transaction("sqlite", lambda job: lane.run(begin, job), _has_thread=True)
            if lane.is_in_transaction:
                await lane.run(begin, Connection.commit)
        except BaseException:
            await asyncio.shield(asyncio.wrap_future(lane.roll_back()))
            raise
        finally:
            await self._take_back(lane)

    async def _take_back(self, lane: _Lane) -> None:
        if len(self._idle) < self._room:
            self._idle.append(lane)
        else:
            await asyncio.shield(lane.close())

    async def aclose(self) -> None:
        idle, self._idle, self._room = self._idle, [], 0
        await asyncio.shield(asyncio.gather(*(lane.close() for lane in idle)))
