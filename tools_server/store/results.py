"""Exactly once: a step's result is stored in the transaction that wrote it, and a retry is given that."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from pydantic import BaseModel
from sqlalchemy import bindparam, select

from guanjia.tools_server.store.scope import Scope, in_conversation
from guanjia.tools_server.store.tables import Row, results

R = TypeVar("R", bound=BaseModel)

_OF_REQUEST = select(results).where(in_conversation(results), results.c.request_id == bindparam("request"))


async def of_request(scope: Scope) -> list[Row]:
    """What the caller's request has committed, in step order."""
    if scope.request_id is None:
        return []
    return sorted(await scope.rows(_OF_REQUEST, {"request": scope.request_id}), key=lambda row: row["step"])


async def once(scope: Scope, tool: str, step: int, kind: type[R], work: Callable[[], Awaitable[R]]) -> R:
    for row in await of_request(scope):
        if (row["tool"], row["step"]) == (tool, step):
            return kind.model_validate(row["result"])
    result = await work()
    if scope.request_id is not None:
        key = {"user_id": scope.user, "conversation": scope.conversation, "request_id": scope.request_id}
        stored = {"tool": tool, "step": step, "result": result.model_dump(mode="json", exclude_defaults=True)}
        await scope.insert(results, [key | stored])
    return result
