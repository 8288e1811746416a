"""SQLite checkpoints that are keyed by user and stay small."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import AsyncFileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from guanjia.core.errors import SetupError
from guanjia.core.words import Words

KEPT_CHECKPOINTS = 12  # two turns: enough for Studio's time travel, and for rolling a run back
PRUNE_EVERY = 4  # steps

_WAIT_SECONDS = 30
_PRAGMAS = """
    PRAGMA synchronous = NORMAL;  -- a power cut can lose the last checkpoints, but no record lives here
    PRAGMA wal_autocheckpoint = 128;
    PRAGMA journal_size_limit = 524288;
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


class UserSaver(AsyncSqliteSaver):
    """One user's threads. Callers see their own thread ids; the rows carry the user's name in front."""

    def __init__(self, connection: aiosqlite.Connection, path: Path, user: str) -> None:
        super().__init__(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
        self._path = path
        self._prefix = f"{user}\n"  # no user name holds a line break

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        async with self._explained():
            found = await super().aget_tuple(self._inward(config))
        return self._shown(found) if found else None

    async def alist(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> AsyncIterator[CheckpointTuple]:
        # Read to the end first: the base class holds its lock for as long as its reader takes.
        async with self._explained():
            rows = [row async for row in super().alist(config and self._inward(config), filter=filter, before=before)]
        for row in [row for row in rows if _thread(row.config).startswith(self._prefix)][:limit]:
            yield self._shown(row)

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        async with self._explained():
            stored = await super().aput(self._inward(config), checkpoint, metadata, new_versions)
            if metadata.get("step", 0) % PRUNE_EVERY == 0:
                await self._delete(_OLDER_THAN_KEPT, thread=_thread(stored), last=KEPT_CHECKPOINTS - 1)
        return self._outward(stored)

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        async with self._explained():
            await super().aput_writes(self._inward(config), writes, task_id, task_path)

    async def adelete_thread(self, thread_id: str) -> None:
        async with self._explained():
            await super().adelete_thread(f"{self._prefix}{thread_id}")

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        """Without this, one rollback wedges `langgraph dev`."""
        async with self._explained():
            for run_id in run_ids:
                await self._delete(_OF_RUN, prefix=self._prefix, run=str(run_id))

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        for thread_id in thread_ids:
            if strategy == "keep_latest":
                async with self._explained():
                    await self._delete(_OLDER_THAN_KEPT, thread=f"{self._prefix}{thread_id}", last=0)
            elif strategy in ("delete", "delete_all"):  # the base class's name for it, and the server's
                await self.adelete_thread(thread_id)
            else:
                raise ValueError(f"Unknown pruning strategy: {strategy}")

    async def _delete(self, condition: str, **values: object) -> None:
        async with self.lock:
            for table in ("writes", "checkpoints"):  # in this order, since the conditions read `checkpoints`
                await self.conn.execute(f"DELETE FROM {table} WHERE {condition}", values)
            await self.conn.commit()

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                async with self.lock:
                    await self.conn.rollback()
            raise _setup_error(self._path, error) from error

    def _inward(self, config: RunnableConfig) -> RunnableConfig:
        return _with_thread(config, self._prefix + _thread(config))

    def _outward(self, config: RunnableConfig) -> RunnableConfig:
        return _with_thread(config, _thread(config).removeprefix(self._prefix))

    def _shown(self, row: CheckpointTuple) -> CheckpointTuple:
        parent = self._outward(row.parent_config) if row.parent_config else None
        return row._replace(config=self._outward(row.config), parent_config=parent)


@asynccontextmanager
async def open_checkpoints(path: Path, user: str) -> AsyncIterator[UserSaver]:
    async with AsyncExitStack() as stack:
        try:
            # Two processes that set up a new file at once get "database is locked".
            async with AsyncFileLock(path.with_suffix(".lock"), timeout=_WAIT_SECONDS):
                connection = await stack.enter_async_context(aiosqlite.connect(path, timeout=_WAIT_SECONDS))
                saver = UserSaver(connection, path, user)
                await saver.setup()
                await connection.executescript(_PRAGMAS)
        except (sqlite3.Error, OSError) as error:
            raise _setup_error(path, error) from error
        yield saver


def _setup_error(path: Path, error: Exception) -> SetupError:
    damaged = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    return SetupError("data_unusable", (_DAMAGED if damaged else _UNWRITABLE).format(path=path, cause=error))


def _thread(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])


def _with_thread(config: RunnableConfig, thread: str) -> RunnableConfig:
    return {**config, "configurable": {**config["configurable"], "thread_id": thread}}
