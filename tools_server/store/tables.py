"""The tables as they stand after the newest migration.

Days, times and instants (UTC) are ISO 8601 text. It sorts rightly in any database, and it makes every row plain
JSON, which lets the journal keep and restore the rows of any table.
"""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Boolean, Column, Index, Integer, MetaData, Table, Text

Row = dict[str, Any]

LARGEST_ID = 2**31 - 1

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s"})


def instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def _owned(name: str, *parts: Column[Any] | Index) -> Table:
    return Table(name, metadata, Column("user_id", Text, primary_key=True), *parts)


def _records(name: str, *parts: Column[Any] | Index) -> Table:
    """A table of things that users keep. Its rows are written through the journal, so they can be undone."""
    return _owned(
        name,
        Column("id", Integer, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("created_at", Text, nullable=False),
        *parts,
    )


users = _owned("users", Column("timezone", Text))

# The last id given out for each table, because the highest id in use may have been deleted.
counters = _owned("counters", Column("table_name", Text, primary_key=True), Column("last_id", Integer, nullable=False))

tasks = _records(
    "tasks",
    Column("title", Text, nullable=False),
    Column("folded_title", Text, nullable=False),
    Column("due_date", Text),
    Column("due_time", Text),
    Column("priority", Integer, nullable=False),  # 0 is the highest
    Column("status", Text, nullable=False),
    Column("completed_at", Text),
    Column("effort_minutes", Integer),
    Column("plan_id", Integer),
    Column("chapter", Text),
    Column("repeat", Text),
    Column("repeat_calendar", Text),
    Column("series_id", Integer),  # on later occurrences, the id of the first
    Column("series_anchor", Text),
    Column("series_date", Text),  # where the series put this occurrence, before any move
    Column("series_time", Text),
    Index("tasks_in_order", "user_id", "status", "due_date", "priority", "id"),
    Index("tasks_by_title", "user_id", "folded_title"),
    Index("tasks_by_series", "user_id", "series_id"),
)

plans = _records(
    "plans",
    Column("title", Text, nullable=False),
    Column("deadline", Text),
    Column("daily_minutes", Integer),
    Column("spec", JSON, nullable=False),
)

# One row for each message that wrote something. Direct calls have the empty conversation.
journal_groups = _owned(
    "journal_groups",
    Column("id", Integer, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("request_id", Text),
    Column("at", Text, nullable=False),
    Column("said", Text, nullable=False),
    Column("is_undo", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Index("journal_groups_by_conversation", "user_id", "conversation", "id"),
    Index("journal_groups_by_request", "user_id", "conversation", "request_id"),
)

journal_changes = _owned(
    "journal_changes",
    Column("group_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("record_id", Integer, nullable=False),
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
)

# What each step of a request returned, so that a retry gets the same and writes nothing.
results = _owned(
    "results",
    Column("conversation", Text, primary_key=True),
    Column("request_id", Text, primary_key=True),
    Column("tool", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("result", JSON, nullable=False),
)

proposals = _owned(
    "proposals",
    Column("id", Text, primary_key=True),
    Column("conversation", Text, nullable=False),
    Column("position", Integer, nullable=False),  # rises each time the conversation is shown a proposal
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("shown_at", Text, nullable=False),
    Column("draft", JSON, nullable=False),
    Index("proposals_by_status", "user_id", "conversation", "status", "position"),
)

turns = _owned(
    "turns",
    Column("conversation", Text, primary_key=True),
    Column("request_id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("said", JSON, nullable=False),  # JSON keeps any string, even one with a NUL
    Column("turn", JSON, nullable=False),
    Column("memory", JSON, nullable=False),
    Index("turns_in_order", "user_id", "conversation", "position"),
)
