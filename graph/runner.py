"""What wraps every run, whoever starts it: `say`, a program that holds the graph, or Studio."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, Self

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from guanjia.core.errors import ToolError
from guanjia.core.limits import is_usable_name
from guanjia.graph.approval import read_decision
from guanjia.graph.intake import admit_message, admit_resume
from guanjia.graph.locks import Busy, Locks
from guanjia.graph.refusals import Cause, stand_in, words_for

_DONE = object()


class ConversationGraph(CompiledStateGraph[Any, None, Any, Any]):
    """Runs one turn at a time in each conversation. `ainvoke` and `astream_events` both come through `astream`."""

    def __init__(self, *, locks: Locks, **parts: Any) -> None:
        super().__init__(**parts)
        self.locks = locks  # named like the argument, because `copy` hands every attribute back to `__init__`

    @classmethod
    def around(cls, graph: CompiledStateGraph[Any, None, Any, Any], locks: Locks) -> Self:
        return cls(locks=locks, **{name: part for name, part in vars(graph).items() if name != "__orig_class__"})

    async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> AsyncIterator[Any]:
        # The turn is a task of its own, so that the lock never waits for a reader, who may answer from inside its loop.
        chunks: asyncio.Queue[Any] = asyncio.Queue()
        turn = asyncio.create_task(self._take_turn(input, config, options, chunks))
        turn.add_done_callback(lambda _: chunks.put_nowait(_DONE))
        try:
            while (chunk := await chunks.get()) is not _DONE:
                yield chunk
        except asyncio.CancelledError:
            turn.cancel()
            raise
        finally:
            await turn

    @asynccontextmanager
    async def forgetting(self, conversation: str) -> AsyncIterator[None]:
        """Removes the conversation's checkpoints, and keeps its turns out until the block ends."""
        try:
            async with self.locks.hold(conversation):
                if isinstance(self.checkpointer, BaseCheckpointSaver):
                    await self.checkpointer.adelete_thread(conversation)
                yield
        except Busy:
            raise ToolError("conflict", words_for("busy")) from None

    async def _take_turn(
        self, given: Any, config: RunnableConfig | None, options: dict[str, Any], chunks: asyncio.Queue[Any]
    ) -> None:
        thread = ensure_config(config).get("configurable", {}).get("thread_id")
        if thread is None:
            thread = (self.config or {}).get("configurable", {}).get("thread_id", "")
        if not is_usable_name(str(thread)):
            return await self._refuse("bad_conversation_id", options, chunks)
        with suppress(Busy):
            async with self.locks.hold(str(thread)):
                return await self._run(await self._admit(given, str(thread)), config, options, chunks)
        return await self._refuse("busy", options, chunks)

    async def _run(
        self, admitted: Any, config: RunnableConfig | None, options: dict[str, Any], chunks: asyncio.Queue[Any]
    ) -> None:
        # LangGraph's server passes "async" when its client names nothing, so only "exit" counts as a choice.
        durability = "exit" if options.get("durability") == "exit" else "sync"
        options = options | {"durability": durability if self.checkpointer else None}
        async for chunk in super().astream(admitted, config, **options):
            chunks.put_nowait(chunk)

    async def _refuse(self, cause: Cause, options: dict[str, Any], chunks: asyncio.Queue[Any]) -> None:
        """Answer without touching any conversation's checkpoints."""
        await self.copy({"checkpointer": False})._run({"messages": [stand_in(cause)]}, None, options, chunks)

    async def _admit(self, given: Any, conversation: str) -> Any:
        if given is None or (isinstance(given, Command) and given.resume is None):
            return given  # a debugger carrying on from a checkpoint
        if not isinstance(given, Command):
            return {"messages": [admit_message(given)]}
        if await self._is_resumable(given.resume, conversation):
            return replace(given, resume=admit_resume(given.resume))
        if isinstance(given.resume, str):
            return {"messages": [admit_message({"messages": given.resume})]}
        return {"messages": [stand_in("nothing_waits")]}

    async def _is_resumable(self, resume: object, conversation: str) -> bool:
        """A repeat of the last decision counts: LangGraph then runs nothing, and returns that decision's answer."""
        if not self.checkpointer:
            return False
        state = await self.aget_state({"configurable": {"thread_id": conversation}})
        last_request: str = state.values.get("turn", {}).get("id", "")
        # Not `state.next`, which leaves out a node whose writes were saved just before a crash.
        return bool(state.tasks) or last_request.startswith(f"{read_decision(resume)}:")
