"""Requests that committed, and whose answer a crash or a failure kept out of the transcript."""

from sqlalchemy import select

from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import results, turns


async def request_starting(scope: Scope, prefix: str) -> str | None:
    """One such request in the scope's conversation, by how its id begins."""
    its_turn = scope.in_conversation(turns) & (turns.c.request_id == results.c.request_id)
    query = select(results.c.request_id, turns.c.turn).outerjoin(turns, its_turn)
    query = query.where(scope.in_conversation(results), results.c.request_id.startswith(prefix, autoescape=True))
    rows = await scope.rows(query)
    return next((row["request_id"] for row in rows if not row["turn"] or row["turn"]["status"] == "failed"), None)


async def has_committed(scope: Scope, request_id: str) -> bool:
    query = select(results.c.step).where(scope.in_conversation(results), results.c.request_id == request_id)
    return await scope.first(query.limit(1)) is not None
