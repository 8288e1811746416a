"""The rows before and after every write, in one group for each message. It knows no table in particular."""

from collections.abc import Sequence

from sqlalchemy import Table, bindparam, func, select, update

from guanjia.core.errors import ToolError
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import RowChange, Scope, in_conversation, owned
from guanjia.tools_server.store.tables import LARGEST_ID, Row, instant, journal_changes, journal_groups, metadata

_NOTHING = Words("没有可以撤销的操作。", "There is nothing to undo.")
_CHANGED_SINCE = Words(
    "“{title}”（编号 {id}）在那之后又被改动或删除过，所以没有撤销。",
    '"{title}" (#{id}) has been changed or deleted since, so nothing was undone.',
)

_OUTSIDE = "outside"  # in place of a table's name
_NAMING_COLUMNS = ("title", "name", "note", "subject", "category", "kind")

_SINGULARS = {"activities": "activity", "classes": "class", "learned_categories": "learned_category"}
_groups, _changes = journal_groups.c, journal_changes.c
_UNDOABLE = ~_groups.is_undo & ~_groups.undone
_OF_REQUEST = select(_groups.id).where(
    in_conversation(journal_groups), _groups.request_id == bindparam("request"), _UNDOABLE
)
_LAST_GROUP = select(func.max(_groups.id)).where(owned(journal_groups))


async def record(scope: Scope, said: str, *, is_undo: bool = False) -> None:
    """Journal what the scope has written. A later step of a request joins the group of the earlier ones."""
    if not scope.changes:
        return
    group_id = None if is_undo else await _group_of_request(scope)
    start = await _next_position(scope, group_id) if group_id else 0
    group_id = group_id or await _add_group(scope, said, is_undo)
    key = {"user_id": scope.user, "group_id": group_id}
    rows = (key | {"position": position} | vars(change) for position, change in enumerate(scope.changes, start))
    await scope.insert(journal_changes, rows)


def note_outside_call(scope: Scope, tool: str) -> None:
    """It changes no row, but undo must stop at it rather than revert an earlier message."""
    scope.changes.append(RowChange(_OUTSIDE, 0, None, {"tool": tool}))


def outside_calls(scope: Scope) -> list[str]:
    return [change.after["tool"] for change in scope.changes if change.table_name == _OUTSIDE and change.after]


async def _group_of_request(scope: Scope) -> int | None:
    if scope.request_id is None:
        return None
    group_id: int | None = await scope.scalar(_OF_REQUEST, {"request": scope.request_id})
    return group_id


async def _next_position(scope: Scope, group_id: int) -> int:
    query = select(func.count()).where(scope.owns(journal_changes), _changes.group_id == group_id)
    return await scope.connection.scalar(query) or 0


async def _add_group(scope: Scope, said: str, is_undo: bool) -> int:
    last = await scope.scalar(_LAST_GROUP)
    group_id: int = (last or 0) + 1
    origin = {"user_id": scope.user, "conversation": scope.conversation, "request_id": scope.request_id}
    group = {"id": group_id, "at": instant(scope.now), "said": said, "is_undo": is_undo, "undone": False}
    await scope.insert(journal_groups, [origin | group])
    return group_id


async def undoable_requests(scope: Scope, request_ids: list[str]) -> set[str]:
    of_requests = scope.in_conversation(journal_groups) & _groups.request_id.in_(request_ids)
    return set(await scope.connection.scalars(select(_groups.request_id).where(of_requests, _UNDOABLE)))


async def undo(scope: Scope, request_id: str | None = None) -> str:
    """Revert the conversation's last group, or that request's, and return what was said.

    `scope.changes` then holds the reverts.
    """
    undoable = select(journal_groups).where(scope.in_conversation(journal_groups), _UNDOABLE)
    undoable = undoable.where(_groups.request_id == request_id) if request_id else undoable
    group = await scope.first(undoable.order_by(_groups.id.desc()).limit(1))
    if group is None:
        raise ToolError("nothing_to_undo", _NOTHING)
    by_table = await _changes_by_table(scope, group["id"])
    scope.changes += by_table.pop(_OUTSIDE, [])
    for name, changes in by_table.items():
        table = metadata.tables[name]
        current = await scope.get(table, (change.record_id for change in changes))
        await scope.restore(table, _reverts(changes, current))
    this_group = scope.owns(journal_groups) & (_groups.id == group["id"])
    await scope.connection.execute(update(journal_groups).where(this_group).values(undone=True))
    await record(scope, group["said"], is_undo=True)
    return str(group["said"])


async def _changes_by_table(scope: Scope, group_id: int) -> dict[str, list[RowChange]]:
    query = select(journal_changes).where(scope.owns(journal_changes), _changes.group_id == group_id)
    by_table: dict[str, list[RowChange]] = {}
    for row in await scope.rows(query.order_by(_changes.position)):
        by_table.setdefault(row["table_name"], []).append(_row_change(row))
    return by_table


def _row_change(row: Row) -> RowChange:
    return RowChange(row["table_name"], row["record_id"], row["before"], row["after"])


def _reverts(changes: Sequence[RowChange], current: dict[int, Row]) -> list[RowChange]:
    by_record: dict[int, list[RowChange]] = {}
    for change in changes:
        by_record.setdefault(change.record_id, []).append(change)
    reverts = [_revert(history, current.get(id_)) for id_, history in by_record.items()]
    return [revert for revert in reverts if revert.before or revert.after]


def _revert(history: Sequence[RowChange], current: Row | None) -> RowChange:
    """Walk one record back step by step, which also notices a stranger's write between two steps."""
    row = current
    for change in reversed(history):
        if _content(row) != _content(change.after):
            raise _conflict(change, current)
        row = change.before
    last = history[-1]
    version = (current or last.before or {}).get("version", 0) + 1
    return RowChange(last.table_name, last.record_id, current, row and row | {"version": version})


def _content(row: Row | None) -> Row | None:
    """Empty columns are left out, so a column that a later migration adds does not count as a change."""
    return row and {name: value for name, value in row.items() if name != "version" and value is not None}


def _conflict(change: RowChange, current: Row | None) -> ToolError:
    row = current or change.after or change.before or {}
    title = next((row[column] for column in _NAMING_COLUMNS if row.get(column)), "")
    kind = _SINGULARS.get(change.table_name, change.table_name.removesuffix("s"))
    details = {f"{kind}_id": change.record_id, "title": title}
    return ToolError("conflict", _CHANGED_SINCE.format(title=title, id=change.record_id), **details)


async def page(scope: Scope, limit: int, offset: int) -> tuple[list[Row], int]:
    """The user's groups, newest first, and how many there are."""
    query = select(journal_groups).where(scope.owns(journal_groups)).order_by(_groups.id.desc())
    total = await scope.connection.scalar(select(func.count()).where(scope.owns(journal_groups)))
    return await scope.rows(query.limit(limit).offset(offset)), total or 0


async def sample(scope: Scope, group_id: int, table_names: list[str], size: int) -> tuple[list[RowChange], int]:
    """A group's first changes to these tables, and how many it made."""
    of_group = (scope.owns(journal_changes), _changes.group_id == group_id, _changes.table_name.in_(table_names))
    rows = await scope.rows(select(journal_changes).where(*of_group).order_by(_changes.position).limit(size))
    total = len(rows) if len(rows) < size else await scope.connection.scalar(select(func.count()).where(*of_group))
    return [_row_change(row) for row in rows], total or 0


async def last_known(scope: Scope, table: Table, record_id: int) -> Row | None:
    """A record that is gone, as it last stood."""
    if not 0 < record_id <= LARGEST_ID:
        return None
    of_record = (scope.owns(journal_changes), _changes.table_name == table.name, _changes.record_id == record_id)
    newest_first = (_changes.group_id.desc(), _changes.position.desc())
    change = await scope.first(select(_changes.before).where(*of_record).order_by(*newest_first).limit(1))
    return change["before"] if change else None
