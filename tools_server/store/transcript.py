"""Each conversation's turns: what was said, what was answered, and what the agents remembered afterwards. It blocks."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from guanjia.core.operations import Json
from guanjia.tools_server.store.tables import instant, turns

_OF_CONVERSATION = (turns.c.user_id == bindparam("user_id")) & (turns.c.conversation == bindparam("conversation"))
_OF_REQUEST = _OF_CONVERSATION & (turns.c.request_id == bindparam("request_id"))
_LAST_POSITION = select(func.max(turns.c.position)).where(_OF_CONVERSATION)
_FIND = select(turns).where(_OF_REQUEST)
_ADD = insert(turns)
_FORGET = delete(turns).where(_OF_REQUEST)


@dataclass(frozen=True)
class StoredTurn:
    said: str
    turn: Json
    memory: Json
    is_latest: bool


@dataclass(frozen=True)
class ListedTurn:
    conversation: str
    at: datetime
    said: str
    turn: Json


def latest(
    connection: Connection, user: str, conversation: str | None, request_id: str | None, limit: int
) -> list[ListedTurn]:
    wanted = {"user_id": user, "conversation": conversation, "request_id": request_id}
    matches = [turns.c[column] == value for column, value in wanted.items() if value is not None]
    # Positions stay in order when the clock is set back, but they compare only within one conversation.
    order = [turns.c.at.desc(), turns.c.position.desc()] if conversation is None else [turns.c.position.desc()]
    rows = connection.execute(select(turns).where(*matches).order_by(*order).limit(limit))
    return [ListedTurn(row.conversation, datetime.fromisoformat(row.at), row.said, row.turn) for row in rows][::-1]


def find(connection: Connection, user: str, conversation: str, request_id: str) -> StoredTurn | None:
    key = {"user_id": user, "conversation": conversation, "request_id": request_id}
    row = connection.execute(_FIND, key).first()
    if row is None:
        return None
    return StoredTurn(row.said, row.turn, row.memory, row.position == connection.scalar(_LAST_POSITION, key))


def save(
    connection: Connection,
    user: str,
    conversation: str,
    request_id: str,
    said: str,
    turn: Json,
    memory: Json,
    at: datetime,
) -> None:
    key = {"user_id": user, "conversation": conversation, "request_id": request_id}
    position = (connection.scalar(_LAST_POSITION, key) or 0) + 1
    connection.execute(_FORGET, key)
    row = {**key, "position": position, "at": instant(at), "said": said, "turn": turn, "memory": memory}
    connection.execute(_ADD, row)
