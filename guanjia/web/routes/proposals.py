"""The waiting proposal, and answering it by its id, so that a stale or repeated click does nothing."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, field_validator

from guanjia.core.errors import GuanjiaError
from guanjia.core.operations import Json
from guanjia.core.turn import Turn
from guanjia.core.words import Words
from guanjia.steward import Decision
from guanjia.tools_server.store import conversations, proposals
from guanjia.tools_server.tools.refusals import parse
from guanjia.web.clicks import Click
from guanjia.web.stewards import SignedIn
from guanjia.web.turns import FAILED_TURNS, Id, IdempotencyKey, answer

router = APIRouter(tags=["proposals"])

_NO_PROPOSAL = Words("没有这份提案。", "There is no such proposal.")
_STALE = Words("这份提案已经处理过或者更新了。", "That proposal was already settled or revised.")


class ShownProposal(BaseModel):
    id: str
    revision: int
    kind: str
    summary: str
    shown_at: datetime
    cards: Annotated[list[Json], Field(description="What a page draws it from. Each has a `type`.")]


class Waiting(BaseModel):
    proposal: ShownProposal | None


class _Changes(BaseModel):
    changes: Json


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    revision: Annotated[int, Field(description="The one that was shown.")]
    changes: Annotated[Json, Field(description="For `edit` and `approve`, in the shape that its card takes.")] = {}

    @field_validator("changes")
    @classmethod
    def _storable(cls, changes: Json) -> Json:
        return parse(_Changes, {"changes": changes}).changes


@router.get("/conversations/{conversation_id:path}/proposal")
async def waiting_proposal(visitor: SignedIn, conversation_id: Id) -> Waiting:
    async with visitor.reading(conversation_id) as scope:
        found = await proposals.latest(scope, "waiting")
    shown = found and ShownProposal(**found.model_dump(exclude={"operations"}), cards=found.source.get("cards", []))
    return Waiting(proposal=shown)


@router.post("/proposals/{proposal_id}/{decision}", response_model=Turn, responses=FAILED_TURNS)
async def decide(
    visitor: SignedIn, proposal_id: Id, decision: Decision, body: Answer, idempotency_key: IdempotencyKey = None
) -> JSONResponse:
    """`edit` shows it again with the changes. 409 if that revision no longer waits, or cannot be changed so."""
    async with visitor.reading() as scope:
        conversation = await conversations.of_proposal(scope, proposal_id)
    if conversation is None:
        raise GuanjiaError("not_found", _NO_PROPOSAL)
    waiting = (await waiting_proposal(visitor, conversation)).proposal
    click = Click(visitor, conversation, [proposal_id, decision, body.revision, body.changes], idempotency_key)
    # The graph checks again, but would leave a turn behind.
    is_fresh = waiting and (waiting.id, waiting.revision) == (proposal_id, body.revision)
    request_id = click.new_id() if is_fresh else await click.earlier_id(GuanjiaError("stale_proposal", _STALE))
    deciding = visitor.steward.decide(proposal_id, body.revision, decision, conversation, body.changes, request_id)
    return await answer(visitor, deciding, if_rejected=409)
