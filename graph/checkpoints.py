"""Checkpoints in SQLite."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import AsyncFileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.sqlite import SqliteSaver

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.graph.threads import PLAIN_JSON, UserThreads

T = TypeVar("T")

_WAIT_SECONDS = 30
_PRAGMAS = """
    PRAGMA synchronous = NORMAL;  -- a power cut can lose the last checkpoints, but no record lives here
    PRAGMA wal_autocheckpoint = 200;
    PRAGMA journal_size_limit = 819200;
    PRAGMA user_version = 1;  -- a write, so that a read-only file is found now and not in mid-turn
"""
_OLDER_THAN_KEPT = """
    thread_id = :thread AND checkpoint_id < (
        SELECT checkpoint_id FROM checkpoints WHERE thread_id = :thread ORDER BY checkpoint_id DESC LIMIT 1 OFFSET :last
    )
"""
_OF_RUN = """
    (thread_id, checkpoint_id) IN (
        SELECT thread_id, checkpoint_id FROM checkpoints
        WHERE instr(thread_id, :prefix) = 1 AND json_extract(CAST(metadata AS TEXT), '$.run_id') = :run
    )
"""

_UNWRITABLE = Words("无法写入对话状态文件 {path}：{cause}。", "Cannot write the conversation file {path}: {cause}.")
_DAMAGED = Words(
    "对话状态文件 {path} 已损坏，把它移走即可继续使用，任务不在这个文件里。",
    "The conversation file {path} is damaged: move it away to carry on, as it holds no tasks.",
)


class _ThreadedSaver(BaseCheckpointSaver[str]):
    """The blocking saver on a thread of its own: one trip there for each call, where `AsyncSqliteSaver` makes three."""

    def __init__(self, connection: sqlite3.Connection, thread: ThreadPoolExecutor) -> None:
        super().__init__(serde=PLAIN_JSON)
        self.conn = connection
        self._blocking = SqliteSaver(connection, serde=PLAIN_JSON)
        self._thread = thread

    def get_next_version(self, current: str | None, channel: None) -> str:
        return self._blocking.get_next_version(current, channel)

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._on_thread(partial(self._blocking.get_tuple, config))

    async def alist(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> AsyncIterator[CheckpointTuple]:
        rows = partial(self._blocking.list, config, filter=filter, before=before, limit=limit)
        for row in await self._on_thread(lambda: [*rows()]):
            yield row

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return await self._on_thread(partial(self._blocking.put, config, checkpoint, metadata, new_versions))

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        await self._on_thread(partial(self._blocking.put_writes, config, writes, task_id, task_path))

    async def adelete_thread(self, thread_id: str) -> None:
        await self._on_thread(partial(self._blocking.delete_thread, thread_id))

    async def _on_thread(self, job: Callable[[], T]) -> T:
        def whole() -> T:
            with self.conn:  # rolls back what a fault has left open
                return job()

        return await asyncio.wrap_future(self._thread.submit(whole))


class UserSaver(UserThreads, _ThreadedSaver):
    def __init__(self, connection: sqlite3.Connection, thread: ThreadPoolExecutor, path: Path, user: str) -> None:
        _ThreadedSaver.__init__(self, connection, thread)
        self._path = path
        self.user = user

    async def set_up(self) -> None:
        await self._on_thread(self._blocking.setup)
        await self._on_thread(partial(self.conn.executescript, _PRAGMAS))

    async def _keep_last(self, thread: str, count: int) -> None:
        await self._on_thread(partial(self._delete, _OLDER_THAN_KEPT, thread=thread, last=count - 1))

    async def _delete_run(self, run_id: str) -> None:
        await self._on_thread(partial(self._delete, _OF_RUN, prefix=self._prefix, run=run_id))

    def _delete(self, condition: str, **values: object) -> None:
        with self._blocking.cursor() as cursor:
            for table in ("writes", "checkpoints"):  # in this order, since the conditions read `checkpoints`
                cursor.execute(f"DELETE FROM {table} WHERE {condition}", values)

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise _setup_error(self._path, error) from error


@asynccontextmanager
async def open_checkpoints(path: Path, user: str) -> AsyncIterator[UserSaver]:
    async with AsyncExitStack() as stack:
        thread = ThreadPoolExecutor(1, "checkpoints")
        stack.callback(thread.shutdown, wait=False)
        try:
            # Two processes that set up a new file at once get "database is locked".
            async with AsyncFileLock(path.with_suffix(".lock"), timeout=_WAIT_SECONDS):
                connecting = thread.submit(sqlite3.connect, path, timeout=_WAIT_SECONDS, check_same_thread=False)
                connection = await asyncio.wrap_future(connecting)
                stack.push_async_callback(lambda: asyncio.shield(asyncio.wrap_future(thread.submit(connection.close))))
                saver = UserSaver(connection, thread, path, user)
                await saver.set_up()
        except (sqlite3.Error, OSError) as error:
            raise _setup_error(path, error) from error
        yield saver


def _setup_error(path: Path, error: Exception) -> SetupError:
    damaged = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    return SetupError("data_unusable", (_DAMAGED if damaged else _UNWRITABLE).format(path=path, cause=error))
