"""The figures of an import, the same for its preview and for its receipt."""

from collections import Counter
from hashlib import blake2b

from guanjia.core.imports import Merge, Outcome, RowSource
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.tools_server.store.staging import Entry
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tasks import PRIORITIES
from guanjia.tools_server.tools.imports.sorting import Sorted

_SAMPLED = 5
_SHOWN = (
    *("date", "time", "kind", "fen", "category", "note", "minutes", "subject"),
    *("title", "due_date", "due_time", "status", "repeat", "repeat_calendar"),
)
_SIGNS = {"expense": 1, "refund": -1}


def outcome_of(source: RowSource, result: Sorted) -> Outcome:
    contents = [entry.content for entry in result.new]
    days = [day for content in contents if (day := content.get("date") or content.get("due_date"))]
    return Outcome(
        source=source,
        added=len(contents),
        known=result.known,
        deleted=result.deleted,
        merged=len(result.merges),
        merges=[_merge(entry, typed) for entry, typed in result.merges[:ROWS_PER_REPLY]],
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        totals=_totals(contents),
        by_category=_by_category(contents),
        sample=[_shown(content) for content in contents[:_SAMPLED]],
        digest=_digest(result),
    )


def _merge(entry: Entry, typed: Row) -> Merge:
    said = typed["note"] or typed["category"]
    return Merge(
        transaction_id=typed["id"], date=typed["date"], fen=typed["fen"], typed=said, billed=entry.content["note"]
    )


def _totals(contents: list[Row]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for content in contents:
        totals[content.get("kind") or content["status"]] += content.get("fen") or content.get("minutes") or 1
    return dict(totals)


def _by_category(contents: list[Row]) -> dict[str, int]:
    sums: Counter[str] = Counter()
    for content in contents:
        if sign := _SIGNS.get(content.get("kind", "")):
            sums[content["category"]] += sign * content["fen"]
    return {category: fen for category, fen in sums.most_common() if fen}


def _shown(content: Row) -> Row:
    shown = {column: content[column] for column in _SHOWN if column in content}
    return shown | ({"priority": PRIORITIES[content["priority"]]} if "priority" in content else {})


def _digest(result: Sorted) -> str:
    lines = [entry.key + entry.order for entry in result.new]
    lines += [f"{entry.key} {typed['id']} {typed['version']}" for entry, typed in result.merges]
    return blake2b("\n".join(lines).encode(), digest_size=8).hexdigest()
