"""A file's rows while they wait for consent. They stay out of proposals and graph state, which must be small."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select

from guanjia.core.errors import ToolError
from guanjia.core.imports import RowSource
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row, instant
from guanjia.tools_server.store.tables.imports import staged_parts

_LIFETIME = timedelta(days=7)
_MOST_WAITING = 10
_GONE = Words("这份文件的预览已经过期，请重新导入。", "That file's preview has expired. Import the file again.")

_parts = staged_parts.c


class Entry(NamedTuple):
    key: str  # equal for rows that are the same, as far as every copy of the file can tell
    order: str  # tells such rows apart, if this copy still has its order ids
    content: Row  # of the record that it would become


@dataclass(frozen=True)
class Staged:
    source: RowSource
    entries: list[Entry]


async def put(scope: Scope, import_id: str, part: int, source: RowSource, entries: list[Entry]) -> None:
    """Sending a part again replaces it."""
    key = {"user_id": scope.user, "import_id": import_id, "part": part}
    await scope.connection.execute(delete(staged_parts).filter_by(**key))
    content = {"source": source, "staged_at": instant(scope.now), "entries": entries}
    await scope.connection.execute(insert(staged_parts), key | content)


async def get(scope: Scope, import_id: str) -> Staged:
    query = select(staged_parts).where(scope.owns(staged_parts), _parts.import_id == import_id)
    parts = await scope.rows(query.order_by(_parts.part))
    if not parts or any(part["source"] != parts[0]["source"] for part in parts):
        raise ToolError("not_found", _GONE)
    return Staged(parts[0]["source"], [Entry(*entry) for part in parts for entry in part["entries"]])


async def discard(scope: Scope, *import_ids: str) -> None:
    await scope.connection.execute(
        delete(staged_parts).where(scope.owns(staged_parts), _parts.import_id.in_(import_ids))
    )


async def discard_stale(scope: Scope) -> None:
    """Leaves room for one more."""
    latest = func.max(_parts.staged_at).label("at")
    query = select(_parts.import_id, latest).where(scope.owns(staged_parts)).group_by(_parts.import_id)
    waiting, cutoff = await scope.rows(query.order_by(latest.desc())), instant(scope.now - _LIFETIME)
    stale = [row for place, row in enumerate(waiting, 1) if place >= _MOST_WAITING or row["at"] < cutoff]
    await discard(scope, *(row["import_id"] for row in stale))
