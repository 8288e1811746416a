"""Writes that wait for consent. A conversation has at most one waiting."""

import secrets

from sqlalchemy import bindparam, func, insert, select, update

from guanjia.core.errors import ToolError
from guanjia.core.operations import Consent, Proposal, ProposalDraft
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope, in_conversation
from guanjia.tools_server.store.tables import Row, instant, proposals

_STALE = Words(
    "提案 {id} 已经处理过或者被改动了，不再等待确认。", "Proposal {id} was settled or revised, and no longer waits."
)
_OPEN = ("waiting", "replaced")
_LATEST = (
    select(proposals)
    .where(in_conversation(proposals), proposals.c.status == bindparam("wanted"))
    .order_by(proposals.c.position.desc())
    .limit(1)
)


async def latest(scope: Scope, status: str) -> Proposal | None:
    row = await scope.first(_LATEST, {"wanted": status})
    return _proposal(scope, row) if row else None


async def consume(scope: Scope, consent: Consent) -> None:
    row = await _find(scope, consent.id, ("waiting",))
    if row["revision"] != consent.revision:
        raise _stale(consent.id)
    await _update(scope, consent.id, {"status": "applied"})


async def drop(scope: Scope, proposal_id: str) -> None:
    await _find(scope, proposal_id, (*_OPEN, "dropped"))
    await _update(scope, proposal_id, {"status": "dropped"})


async def propose(scope: Scope, draft: ProposalDraft) -> tuple[Proposal, Proposal | None]:
    """Returns the proposal that now waits, and the other one that it pushed aside."""
    replaced = await _push_aside(scope, keep=draft.revises)
    shown = {
        "position": await _next_position(scope),
        "status": "waiting",
        "shown_at": instant(scope.now),
        "draft": draft.model_dump(mode="json", exclude={"revises"}),
    }
    row = await _revise(scope, draft.revises, shown) if draft.revises else await _add(scope, shown)
    return _proposal(scope, row), replaced


async def _push_aside(scope: Scope, keep: str | None) -> Proposal | None:
    waiting = await latest(scope, "waiting")
    if waiting is None or waiting.id == keep:
        return None
    await _update(scope, waiting.id, {"status": "replaced"})
    return waiting.model_copy(update={"status": "replaced"})


async def _add(scope: Scope, shown: Row) -> Row:
    row = shown | {"user_id": scope.user, "conversation": scope.conversation, "id": secrets.token_hex(6), "revision": 1}
    await scope.connection.execute(insert(proposals), row)
    return row


async def _revise(scope: Scope, proposal_id: str, shown: Row) -> Row:
    row = await _find(scope, proposal_id, _OPEN)
    revised = shown | {"revision": row["revision"] + 1}
    await _update(scope, proposal_id, revised)
    return row | revised


async def _next_position(scope: Scope) -> int:
    last = await scope.connection.scalar(select(func.max(proposals.c.position)).where(scope.in_conversation(proposals)))
    return int(last or 0) + 1


async def _find(scope: Scope, proposal_id: str, statuses: tuple[str, ...]) -> Row:
    query = select(proposals.c.id, proposals.c.revision, proposals.c.status)
    row = await scope.first(query.where(scope.in_conversation(proposals), proposals.c.id == proposal_id))
    if row is None or row["status"] not in statuses:
        raise _stale(proposal_id)
    return row


async def _update(scope: Scope, proposal_id: str, values: Row) -> None:
    await scope.connection.execute(
        update(proposals).where(scope.owns(proposals), proposals.c.id == proposal_id), values
    )


def _stale(proposal_id: str) -> ToolError:
    return ToolError("stale_proposal", _STALE.format(id=proposal_id), proposal_id=proposal_id)


def _proposal(scope: Scope, row: Row) -> Proposal:
    shown_at = scope.local(row["shown_at"])
    return Proposal(id=row["id"], revision=row["revision"], status=row["status"], shown_at=shown_at, **row["draft"])
