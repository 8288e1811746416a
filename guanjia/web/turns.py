"""What the routes that run a turn share."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any

from fastapi import Header
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, Field

from guanjia.core.limits import NAME_CHARACTERS, is_usable_name
from guanjia.core.turn import Turn
from guanjia.web.stewards import Visitor

_FAILURES = {"model_unavailable": 503, "tool_unavailable": 503, "data_unusable": 503, "timeout": 504}
_BAD_ANSWER_FROM_MODEL = 502

FAILED_TURNS: dict[int | str, dict[str, Any]] = {
    status: {"model": Turn, "description": "The turn failed. `calls` shows what was already written."}
    for status in (502, 503, 504)
}


def _usable(name: str) -> str:
    if not is_usable_name(name):
        raise ValueError("it must be printable text, and not blank")
    return name


Id = Annotated[str, Field(min_length=1, max_length=NAME_CHARACTERS), AfterValidator(_usable)]
IdempotencyKey = Annotated[
    Id | None, Header(description="Sent again, it returns the first answer and writes nothing. It is the turn's id.")
]


async def answer(visitor: Visitor, running: Coroutine[Any, Any, Turn], *, if_rejected: int = 200) -> JSONResponse:
    turn = await asyncio.shield(visitor.stewards.start(running))
    status = if_rejected if turn.status == "rejected" else 200
    if turn.status == "failed":
        status = _FAILURES.get(turn.error.code if turn.error else "", _BAD_ANSWER_FROM_MODEL)
    return JSONResponse(turn.model_dump(mode="json"), status)
