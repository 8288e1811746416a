"""One turn at a time in a conversation, across all processes that share a PostgreSQL database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import psycopg

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.graph.locks import PATIENCE_SECONDS, Busy

_POLL_SECONDS = 0.03
_KEY = "hashtextextended(current_schema() || ' ' || %s, 0)"
_UNREACHABLE = Words("连不上 PostgreSQL（{cause}）。", "PostgreSQL cannot be reached ({cause}).")


class AdvisoryLocks:
    """A process holds all of its locks on one connection, so they go with the process if it dies."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection: psycopg.AsyncConnection[tuple[bool]] | None = None
        self._dialling = asyncio.Lock()
        # A connection can take its own lock again, so this process's turns queue here first.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def holding(self, name: str, patience: float = PATIENCE_SECONDS) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(patience):
                    await held.enter_async_context(self._queues.setdefault(name, asyncio.Lock()))
                    held.push_async_callback(self._release, name)  # first, since a cancelled attempt may have won
                    while not await self._try(name):  # noqa: ASYNC110 - waiting in the database would block the others
                        await asyncio.sleep(_POLL_SECONDS)
            except TimeoutError:
                raise Busy from None
            yield

    async def aclose(self) -> None:
        if self._connection:
            await self._connection.close()

    async def _try(self, name: str) -> bool:
        with suppress(psycopg.OperationalError):  # a connection lost since its last use shows only now
            return await self._ask("pg_try_advisory_lock", name)
        try:
            return await self._ask("pg_try_advisory_lock", name)
        except psycopg.Error as error:
            raise SetupError("data_unusable", _UNREACHABLE.format(cause=str(error).partition("\n")[0])) from error

    async def _release(self, name: str) -> None:
        with suppress(psycopg.Error):  # a lost connection holds nothing
            await asyncio.shield(self._ask("pg_advisory_unlock", name))

    async def _ask(self, function: str, name: str) -> bool:
        async with self._dialling:
            if self._connection is None or self._connection.closed:
                self._connection = await psycopg.AsyncConnection.connect(self._url, autocommit=True, connect_timeout=10)
        row = await (await self._connection.execute(f"SELECT {function}({_KEY})", [name])).fetchone()
        return bool(row and row[0])


@dataclass(frozen=True)
class UserLocks:
    locks: AdvisoryLocks
    user: str

    @asynccontextmanager
    async def hold(self, conversation: str) -> AsyncIterator[None]:
        async with self.locks.holding(f"talks\n{self.user}\n{conversation}"):
            yield
