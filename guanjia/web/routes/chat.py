"""One turn, answered whole or as it goes."""

import asyncio
import json
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from sse_starlette import EventSourceResponse, ServerSentEvent

from guanjia.core.errors import GuanjiaError
from guanjia.core.turn import Call, Turn
from guanjia.web.refusals import response_to
from guanjia.web.stewards import SignedIn
from guanjia.web.turns import FAILED_TURNS, Id, IdempotencyKey, answer

router = APIRouter(tags=["chat"])


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    conversation_id: Id = "default"
    message: str


@router.post("/chat", response_model=Turn, responses=FAILED_TURNS)
async def chat(visitor: SignedIn, body: Message, idempotency_key: IdempotencyKey = None) -> JSONResponse:
    """Say something. Turns in one conversation run in order."""
    return await answer(visitor, visitor.steward.say(body.message, body.conversation_id, idempotency_key))


@router.post("/chat/stream", response_class=EventSourceResponse)
async def chat_stream(visitor: SignedIn, body: Message, idempotency_key: IdempotencyKey = None) -> EventSourceResponse:
    """The same as server-sent events: `step`, `tool` and `text`, and last `turn` (or `error`)."""
    events = _Events()
    saying = visitor.steward.say(body.message, body.conversation_id, idempotency_key, events.text, events.step)
    return EventSourceResponse(events.until(visitor.stewards.start(saying)))


class _Events:
    def __init__(self) -> None:
        self._queue: asyncio.Queue[ServerSentEvent | None] = asyncio.Queue()
        self._sent = 0  # characters of the reply

    def text(self, piece: str) -> None:
        self._sent += len(piece)
        self._queue.put_nowait(_event("text", {"text": piece}))

    def step(self, node: str, calls: list[Call]) -> None:
        for call in calls:
            self._queue.put_nowait(_event("tool", call.model_dump(mode="json")))
        self._queue.put_nowait(_event("step", {"node": node}))

    async def until(self, running: asyncio.Task[Turn]) -> AsyncIterator[ServerSentEvent]:
        running.add_done_callback(lambda _: self._queue.put_nowait(None))
        while event := await self._queue.get():
            yield event
        try:
            turn = running.result()
        except GuanjiaError as error:
            yield ServerSentEvent(bytes(response_to(error).body).decode(), event="error")
            return
        if rest := turn.reply[self._sent :]:
            yield _event("text", {"text": rest})
        yield _event("turn", turn.model_dump(mode="json"))


def _event(name: str, data: object) -> ServerSentEvent:
    return ServerSentEvent(json.dumps(data, ensure_ascii=False), event=name)
