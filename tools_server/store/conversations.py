"""A user's conversations as a page lists them. The scope's conversation is the one meant."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import delete, func, select

from guanjia.core.turn import Turn
from guanjia.tools_server.store import journal
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import proposals, turns

_TITLE_CHARACTERS = 40


class Conversation(BaseModel):
    id: str
    title: str  # how its first message began
    turns: int
    updated_at: datetime
    waiting: bool  # a proposal does


class PastTurn(Turn):
    position: int
    at: datetime
    said: str
    can_undo: bool


async def listing(scope: Scope, limit: int, offset: int) -> tuple[list[Conversation], int]:
    """The latest first, and how many there are."""
    first, latest = func.min(turns.c.position).label("first"), func.max(turns.c.at).label("latest")
    counted = select(turns.c.conversation, first, latest, func.count().label("turns")).where(scope.owns(turns))
    each = counted.group_by(turns.c.conversation).subquery()
    opening = scope.owns(turns) & (turns.c.conversation == each.c.conversation) & (turns.c.position == each.c.first)
    query = select(each, turns.c.said).join(turns, opening).order_by(each.c.latest.desc(), each.c.conversation)
    is_waiting = scope.owns(proposals) & (proposals.c.status == "waiting")
    waiting = set(await scope.connection.scalars(select(proposals.c.conversation).where(is_waiting)))
    found = [
        Conversation(
            id=row["conversation"],
            title=" ".join(row["said"].split())[:_TITLE_CHARACTERS],
            turns=row["turns"],
            updated_at=scope.local(row["latest"]),
            waiting=row["conversation"] in waiting,
        )
        for row in await scope.rows(query.limit(limit).offset(offset))
    ]
    return found, await scope.connection.scalar(select(func.count()).select_from(each)) or 0


async def history(scope: Scope, limit: int, before: int | None = None, turn_id: str | None = None) -> list[PastTurn]:
    """The last turns before that position, oldest first."""
    query = select(turns).where(scope.in_conversation(turns)).order_by(turns.c.position.desc()).limit(limit)
    query = query if before is None else query.where(turns.c.position < before)
    rows = await scope.rows(query if turn_id is None else query.where(turns.c.request_id == turn_id))
    undoable = await journal.undoable_requests(scope, [row["request_id"] for row in rows])
    return [
        PastTurn(
            **row["turn"],
            position=row["position"],
            at=scope.local(row["at"]),
            said=row["said"],
            can_undo=row["request_id"] in undoable,
        )
        for row in reversed(rows)
    ]


async def of_proposal(scope: Scope, proposal_id: str) -> str | None:
    """The conversation that the user's proposal belongs to."""
    query = select(proposals.c.conversation).where(scope.owns(proposals), proposals.c.id == proposal_id)
    conversation: str | None = await scope.connection.scalar(query)
    return conversation


async def forget(scope: Scope) -> bool:
    """Removes its turns and proposals. What it wrote stays, and so does the journal."""
    await scope.connection.execute(delete(proposals).where(scope.in_conversation(proposals)))
    return bool(await scope.connection.execute(delete(turns).where(scope.in_conversation(turns))))
