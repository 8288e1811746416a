"""Conversations, their turns with traces, and undoing one."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from guanjia.core.errors import GuanjiaError
from guanjia.core.limits import ROWS_PER_CALL
from guanjia.core.turn import Turn
from guanjia.core.words import Words
from guanjia.tools_server.store import conversations
from guanjia.tools_server.store.conversations import Conversation, PastTurn
from guanjia.tools_server.store.tables import LARGEST_ID
from guanjia.web.clicks import Click
from guanjia.web.stewards import SignedIn
from guanjia.web.turns import FAILED_TURNS, Id, IdempotencyKey, answer

router = APIRouter(prefix="/conversations", tags=["conversations"])

Limit = Annotated[int, Query(ge=1, le=ROWS_PER_CALL)]
Place = Annotated[int, Query(ge=0, le=LARGEST_ID)]

_NO_CONVERSATION = Words("没有这段对话。", "There is no such conversation.")
_NOTHING_TO_UNDO = Words("这一轮没有写入，或者已经撤销了。", "That turn wrote nothing, or is already undone.")


class ConversationPage(BaseModel):
    conversations: list[Conversation]
    total: int


class TurnPage(BaseModel):
    turns: list[PastTurn]


class Undo(BaseModel):
    turn_id: Id


@router.get("")
async def list_conversations(visitor: SignedIn, limit: Limit = 50, offset: Place = 0) -> ConversationPage:
    """The latest first. A conversation begins with its first message."""
    async with visitor.reading() as scope:
        found, total = await conversations.listing(scope, limit, offset)
    return ConversationPage(conversations=found, total=total)


@router.get("/{conversation_id:path}/turns")
async def list_turns(visitor: SignedIn, conversation_id: Id, limit: Limit = 50, before: Place = LARGEST_ID) -> TurnPage:
    """The last turns before that `position`, oldest first, each with its trace."""
    async with visitor.reading(conversation_id) as scope:
        return TurnPage(turns=await conversations.history(scope, limit, before))


@router.post("/{conversation_id:path}/undo", response_model=Turn, responses=FAILED_TURNS)
async def undo_turn(
    visitor: SignedIn, conversation_id: Id, body: Undo, idempotency_key: IdempotencyKey = None
) -> JSONResponse:
    """Revert what one turn wrote. 409 if it is already undone, or if one of its records has changed since."""
    async with visitor.reading(conversation_id) as scope:
        found = await conversations.history(scope, 1, turn_id=body.turn_id)
    click = Click(visitor, conversation_id, ["undo", body.turn_id], idempotency_key)
    refusal = GuanjiaError("nothing_to_undo", _NOTHING_TO_UNDO)
    request_id = click.new_id() if any(turn.can_undo for turn in found) else await click.earlier_id(refusal)
    return await answer(visitor, visitor.steward.undo(body.turn_id, conversation_id, request_id), if_rejected=409)


@router.delete("/{conversation_id:path}", status_code=204)
async def delete_conversation(visitor: SignedIn, conversation_id: Id) -> None:
    """Forget its messages and its waiting proposal. The records that it wrote stay."""
    async with visitor.steward.graph.forgetting(conversation_id), visitor.writing(conversation_id) as scope:
        existed = await conversations.forget(scope)
    if not existed:
        raise GuanjiaError("not_found", _NO_CONVERSATION)
