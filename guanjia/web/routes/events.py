"""Reminders, as they fall due, for the pages that are open."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import asdict

from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from guanjia.reminding.notices import Notice
from guanjia.web.stewards import SignedIn

STREAM_SECONDS = 60  # the browser then connects again, which checks its token again

router = APIRouter(tags=["account"])


class OpenPages:
    def __init__(self) -> None:
        self._listeners: dict[asyncio.Queue[Notice | None], str] = {}

    def is_watched_by(self, user: str) -> bool:
        return user in self._listeners.values()

    async def show(self, notice: Notice) -> None:
        for queue, user in self._listeners.items():
            if user == notice.user:
                queue.put_nowait(notice)

    async def listen(self, user: str) -> AsyncIterator[ServerSentEvent]:
        queue: asyncio.Queue[Notice | None] = asyncio.Queue()
        self._listeners[queue] = user
        ending = asyncio.get_running_loop().call_later(STREAM_SECONDS, self._end, queue)
        try:
            yield ServerSentEvent(comment="listening")
            while notice := await queue.get():
                yield ServerSentEvent(json.dumps(asdict(notice), ensure_ascii=False), event="reminder")
        finally:
            ending.cancel()
            self._end(queue)

    def _end(self, queue: asyncio.Queue[Notice | None]) -> None:
        self._listeners.pop(queue, None)
        queue.put_nowait(None)


@router.get("/events", response_class=EventSourceResponse)
async def events(visitor: SignedIn, request: Request) -> EventSourceResponse:
    """Server-sent `reminder` events, for a minute. Connect again to go on."""
    return EventSourceResponse(request.app.state.pages.listen(visitor.user.name))
