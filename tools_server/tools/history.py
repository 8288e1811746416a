"""Reading the journal, and going back through it."""

from guanjia.core import limits
from guanjia.core.operations import HistoryEntry, HistoryPage, RecordChange, Undone
from guanjia.tools_server.store import journal, results, tables, tasks
from guanjia.tools_server.store.scope import RowChange, Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.families import VIEWS
from guanjia.tools_server.tools.tool import READS, REWRITES, Context, tool

_CHANGES_SHOWN = 5


class ListHistory(fields.Arguments):
    limit: fields.Limit = limits.ROWS_PER_REPLY
    offset: fields.Natural = 0


class Undo(fields.Arguments):
    turn_id: fields.Line = None


@tool(REWRITES)
async def undo(context: Context, args: Undo) -> Undone:
    """Revert the last write; called again, it goes further back. Refused if a record has changed since."""
    async with context.store.writing(context.caller) as scope:
        return await results.once(scope, "undo", 0, Undone, lambda: _undo(scope, args.turn_id))


@tool(READS)
async def list_history(context: Context, args: ListHistory) -> HistoryPage:
    """List what has been written, newest first, each entry with its first few changes."""
    async with context.store.reading(context.caller) as scope:
        groups, total = await journal.page(scope, args.limit, args.offset)
        return HistoryPage(entries=[await _entry(scope, group) for group in groups], total=total)


async def _undo(scope: Scope, turn_id: str | None) -> Undone:
    said = await journal.undo(scope, turn_id)
    changes = [tasks.as_change(scope, change) for change in scope.changes if change.table_name == tables.tasks.name]
    plans = [change.before for change in scope.changes if change.table_name == tables.plans.name and not change.after]
    undone = Undone(said=said, tasks=changes, outside=journal.outside_calls(scope))
    undone.plans = [tasks.as_plan(scope, row) for row in plans if row]
    for name, view in VIEWS.items():
        if of_kind := [change for change in scope.changes if change.table_name == name]:
            undone.records += _records(scope, of_kind[: limits.ROWS_PER_REPLY])
            undone.counts[view.kind] = len(of_kind)
    return undone


def _records(scope: Scope, changes: list[RowChange]) -> list[RecordChange]:
    return [VIEWS[change.table_name].change(scope, change.before, change.after) for change in changes]


async def _entry(scope: Scope, group: Row) -> HistoryEntry:
    changes, total = await journal.sample(scope, group["id"], [tables.tasks.name, *VIEWS], _CHANGES_SHOWN)
    return HistoryEntry(
        id=group["id"],
        at=scope.local(group["at"]),
        conversation=group["conversation"] or None,
        said=group["said"],
        is_undo=group["is_undo"],
        undone=group["undone"],
        changes=[tasks.as_change(scope, change) for change in changes if change.table_name not in VIEWS],
        records=_records(scope, [change for change in changes if change.table_name in VIEWS]),
        total_changes=total,
    )
