"""The model as the agents use it in a turn: counted, under one deadline, and streaming into the reply."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter

from guanjia.agents.model import faults
from guanjia.agents.model.client import ModelClient
from guanjia.agents.model.dialogue import MOST_REQUESTS
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.messages import Answer
from guanjia.agents.work import Work
from guanjia.core.operations import Json
from guanjia.core.words import Words

_STEP_LIMIT = Words(
    "一条消息最多向模型请求 {limit} 次，它还没有做完：请把事情分开说。",
    "A message may take {limit} model requests, and the model had not finished: ask for one thing at a time.",
)


@dataclass(frozen=True)
class Adviser:
    client: ModelClient
    goes_first: bool  # it reads even what the rules are sure of
    send: Callable[[str, str], None]  # takes the reply's id and its next piece

    async def ask(
        self, work: Work, messages: list[Json], tools: list[Json], on_sentence: Callable[[str], None] = lambda _: None
    ) -> Answer:
        if work.model_requests >= MOST_REQUESTS:
            raise ModelError("step_limit", _STEP_LIMIT.format(limit=MOST_REQUESTS))
        await self.client.load()
        async with self.deadline(work):
            work.model_requests += 1
            answer = await self.client.ask(messages, tools, on_sentence)
        work.tokens.input += answer.tokens.input
        work.tokens.output += answer.tokens.output
        return answer

    @asynccontextmanager
    async def deadline(self, work: Work) -> AsyncIterator[None]:
        """A turn's requests and lookups share one allowance. Commits stay outside it, so none is cut in half."""
        began = perf_counter()
        try:
            async with asyncio.timeout(self.client.config.timeout - work.model_seconds):
                yield
        except TimeoutError:
            raise faults.timed_out(self.client.config) from None
        finally:
            work.model_seconds += perf_counter() - began

    def stream(self, work: Work) -> None:
        """Sends what the reply has gained. From here on, it may only grow."""
        if piece := work.reply[work.streamed :]:
            self.send(work.reply_id, piece)
            work.streamed += len(piece)
