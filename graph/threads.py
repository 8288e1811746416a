"""Checkpoints that are keyed by user and stay small, in any database."""

from abc import abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from copy import copy
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

KEPT_CHECKPOINTS = 12  # two turns: enough for Studio's time travel, and for rolling a run back
PRUNE_EVERY = 12  # steps

PLAIN_JSON = JsonPlusSerializer(allowed_msgpack_modules=None)


class UserThreads(BaseCheckpointSaver[str]):
    """Goes in front of a database's saver. Callers see their own thread ids; the rows carry the user's name."""

    user: str

    def for_user(self, user: str) -> Self:
        """Another user's threads, over the same connection."""
        other = copy(self)
        other.user = user
        return other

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
                await self._keep_last(_thread(stored), KEPT_CHECKPOINTS)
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
                await self._delete_run(str(run_id))

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        for thread_id in thread_ids:
            if strategy == "keep_latest":
                async with self._explained():
                    await self._keep_last(f"{self._prefix}{thread_id}", 1)
            elif strategy in ("delete", "delete_all"):  # the base class's name for it, and the server's
                await self.adelete_thread(thread_id)
            else:
                raise ValueError(f"Unknown pruning strategy: {strategy}")

    @abstractmethod
    async def _keep_last(self, thread: str, count: int) -> None: ...

    @abstractmethod
    async def _delete_run(self, run_id: str) -> None: ...

    @abstractmethod
    def _explained(self) -> AbstractAsyncContextManager[None]:
        """Turns the driver's errors into `SetupError`."""

    @property
    def _prefix(self) -> str:
        return f"{self.user}\n"  # no user name holds a line break

    def _inward(self, config: RunnableConfig) -> RunnableConfig:
        return _with_thread(config, self._prefix + _thread(config))

    def _outward(self, config: RunnableConfig) -> RunnableConfig:
        return _with_thread(config, _thread(config).removeprefix(self._prefix))

    def _shown(self, row: CheckpointTuple) -> CheckpointTuple:
        parent = self._outward(row.parent_config) if row.parent_config else None
        return row._replace(config=self._outward(row.config), parent_config=parent)


def _thread(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])


def _with_thread(config: RunnableConfig, thread: str) -> RunnableConfig:
    return {**config, "configurable": {**config["configurable"], "thread_id": thread}}
