"""The stored turns of one user, read back."""

from datetime import datetime
from zoneinfo import ZoneInfo

from guanjia.core.errors import ToolError
from guanjia.core.turn import Turn
from guanjia.core.words import Words
from guanjia.settings import Settings
from guanjia.storage import open_store

_NO_SUCH_TURN = Words(
    "没有 id 为 {id} 的一轮对话，用 guanjia trace 可以看最近几轮的 id。",
    "No turn has the id {id}: `guanjia trace` shows the latest ids.",
)


class Trace(Turn):
    conversation: str
    at: datetime
    said: str


async def read_traces(settings: Settings, conversation: str | None, turn_id: str | None, last: int) -> list[Trace]:
    """Oldest first, with times in the user's zone. Raises `ToolError` for an id that names no turn."""
    async with open_store(settings) as store:
        name = settings.timezone or await store.timezone_of(settings.user)
        rows = await store.list_turns(
            settings.user, conversation=_storable(conversation), request_id=_storable(turn_id), limit=last
        )
    if turn_id is not None and not rows:
        raise ToolError("not_found", _NO_SUCH_TURN.format(id=repr(turn_id)[:80]))
    zone = ZoneInfo(name) if name else None
    return [Trace(conversation=row.conversation, at=row.at.astimezone(zone), said=row.said, **row.turn) for row in rows]


def _storable(name: str | None) -> str | None:
    """An argument's undecodable bytes arrive as surrogates, which the database would choke on."""
    return name and name.encode(errors="backslashreplace").decode()
