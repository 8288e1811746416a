"""One request to a model: bounded in time, and raising nothing but `ModelError`."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from typing import TYPE_CHECKING

from guanjia.agents.model import faults
from guanjia.agents.model.assembly import Assembly
from guanjia.agents.model.config import ModelConfig
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.messages import Answer, said_by, tool_listing
from guanjia.core.operations import Json
from guanjia.core.words import Words

if TYPE_CHECKING:
    from guanjia.agents.model.chat import Chat

_PROBE = "Call the tool add_task with the title: read chapter 1"
_PROBE_TOOL = tool_listing(
    "add_task", "Add a task.", {"type": "object", "properties": {"title": {"type": "string"}}, "required": ["title"]}
)
_WORKS = Words("{address} 上的 {model} 完成了一次工具调用。", "{model} at {address} made a tool call.")


class ModelClient:
    def __init__(self, config: ModelConfig) -> None:
        self.config = config
        self._chat: Chat | None = None
        self._loading = asyncio.Lock()
        self._asks_for_usage = True

    async def load(self) -> "Chat":
        """Checks the settings and, the first time, imports the library."""
        faults.check_config(self.config)
        async with self._loading:
            self._chat = self._chat or await asyncio.to_thread(_load, self.config)
        return self._chat

    async def ask(
        self, messages: list[Json], tools: list[Json], on_sentence: Callable[[str], None] = lambda _: None
    ) -> Answer:
        chat = await self.load()
        try:
            # Not the HTTP client's timeout, which every keep-alive line restarts.
            async with asyncio.timeout(self.config.timeout):
                answer = await self._ask(chat, messages, tools, on_sentence)
        except TimeoutError:
            raise faults.timed_out(self.config) from None
        except (ValueError, TypeError, LookupError, AttributeError):  # a 200 can hold anything
            raise faults.malformed(self.config) from None
        return answer

    async def aclose(self) -> None:
        if self._chat:
            await self._chat.aclose()

    async def _ask(
        self, chat: "Chat", messages: list[Json], tools: list[Json], on_sentence: Callable[[str], None]
    ) -> Answer:
        assembly, usage = Assembly(self.config, on_sentence), self._asks_for_usage
        try:
            async with aclosing(chat.chunks(messages, tools, usage=usage)) as chunks:
                async for chunk in chunks:
                    assembly.take(chunk)
        except ModelError as error:
            if not (usage and error.details.get("refuses_usage")):
                raise
            self._asks_for_usage = False
            return await self._ask(chat, messages, tools, on_sentence)
        return assembly.finish()


async def probe(config: ModelConfig) -> Words:
    """Has the model make one tool call, which is not run. Raises `ModelError` with the cause and the fix."""
    async with aclosing(ModelClient(config)) as client:
        answer = await client.ask([said_by("user", _PROBE)], [_PROBE_TOOL])
    if not any(call.name == "add_task" and call.parsed() for call in answer.calls):
        raise faults.no_tool_support(config)
    return _WORKS.format(model=config.name, address=config.address)


def _load(config: ModelConfig) -> "Chat":
    from guanjia.agents.model.chat import Chat

    try:
        return Chat.of(config)
    except (ValueError, ImportError, OSError):  # a proxy or certificate variable that the HTTP client cannot use
        raise faults.unreachable(config) from None
