"""Checkpoints in PostgreSQL, which any number of processes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

import psycopg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.graph.postgres_locks import AdvisoryLocks
from guanjia.graph.threads import PLAIN_JSON, UserThreads

CONNECTIONS = 6

Pool = AsyncConnectionPool[psycopg.AsyncConnection[DictRow]]

# Every part of one statement sees the rows as they were before it, so the blobs' test leaves out what is going.
_DELETE = """
    WITH gone AS (DELETE FROM checkpoints WHERE {condition} RETURNING thread_id, checkpoint_id),
    writes AS (DELETE FROM checkpoint_writes WHERE (thread_id, checkpoint_id) IN (SELECT * FROM gone))
    DELETE FROM checkpoint_blobs blob WHERE thread_id IN (SELECT thread_id FROM gone) AND NOT EXISTS (
        SELECT FROM checkpoints kept
        WHERE kept.thread_id = blob.thread_id AND kept.checkpoint -> 'channel_versions' ->> blob.channel = blob.version
        AND kept.checkpoint_id NOT IN (SELECT checkpoint_id FROM gone)
    )
"""
_OLDER_THAN_KEPT = """
    thread_id = %(thread)s AND checkpoint_id < (
        SELECT checkpoint_id FROM checkpoints WHERE thread_id = %(thread)s
        ORDER BY checkpoint_id DESC LIMIT 1 OFFSET %(last)s
    )
"""
_OF_RUN = "starts_with(thread_id, %(prefix)s) AND metadata ->> 'run_id' = %(run)s"
_UNUSABLE = Words(
    "无法在 PostgreSQL 里保存对话状态（{cause}）。", "The conversation's state cannot be kept in PostgreSQL ({cause})."
)


class PostgresSaver(UserThreads, AsyncPostgresSaver):
    def __init__(self, pool: Pool, user: str) -> None:
        AsyncPostgresSaver.__init__(self, pool, serde=PLAIN_JSON)
        self._pool = pool
        self.user = user

    def for_user(self, user: str) -> Self:
        other = super().for_user(user)
        other.lock = asyncio.Lock()  # the pool serves several users at once
        return other

    async def _keep_last(self, thread: str, count: int) -> None:
        await self._delete(_OLDER_THAN_KEPT, thread=thread, last=count - 1)

    async def _delete_run(self, run_id: str) -> None:
        await self._delete(_OF_RUN, prefix=self._prefix, run=run_id)

    async def _delete(self, condition: str, **values: object) -> None:
        async with self._pool.connection() as connection:
            await connection.execute(_DELETE.format(condition=condition), values)

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        try:
            yield
        except psycopg.Error as error:
            await self._pool.check()  # after a restart of the server, the other connections are dead too
            raise SetupError("data_unusable", _UNUSABLE.format(cause=str(error).partition("\n")[0])) from error


@asynccontextmanager
async def open_checkpoints(url: str, user: str, locks: AdvisoryLocks) -> AsyncIterator[PostgresSaver]:
    options = {"autocommit": True, "row_factory": dict_row, "connect_timeout": 10}
    pool: Pool = AsyncConnectionPool(url, kwargs=options, min_size=1, max_size=CONNECTIONS, open=False)
    async with pool:
        saver = PostgresSaver(pool, user)
        async with locks.holding("sets up checkpoints"), saver._explained():
            await saver.setup()
        yield saver
