"""Tasks, plans, the journal, proposals and the transcript."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, PrimaryKeyConstraint, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create("users", [], Column("timezone", Text))
    _create("counters", ["table_name"], _text("table_name"), _integer("last_id"))
    _create_records()
    _create_journal()
    _create_conversations()


def _create_records() -> None:
    _create(
        "tasks",
        ["id"],
        _integer("id"),
        _integer("version"),
        _text("created_at"),
        _text("title"),
        _text("folded_title"),
        Column("due_date", Text),
        Column("due_time", Text),
        _integer("priority"),
        _text("status"),
        Column("completed_at", Text),
        Column("effort_minutes", Integer),
        Column("plan_id", Integer),
        Column("chapter", Text),
        Column("repeat", Text),
        Column("repeat_calendar", Text),
        Column("series_id", Integer),
        Column("series_anchor", Text),
        Column("series_date", Text),
        Column("series_time", Text),
    )
    op.create_index("tasks_in_order", "tasks", ["user_id", "status", "due_date", "priority", "id"])
    op.create_index("tasks_by_title", "tasks", ["user_id", "folded_title"])
    op.create_index("tasks_by_series", "tasks", ["user_id", "series_id"])
    _create(
        "plans",
        ["id"],
        _integer("id"),
        _integer("version"),
        _text("created_at"),
        _text("title"),
        Column("deadline", Text),
        Column("daily_minutes", Integer),
        _json("spec"),
    )


def _create_journal() -> None:
    _create(
        "journal_groups",
        ["id"],
        _integer("id"),
        _text("conversation"),
        Column("request_id", Text),
        _text("at"),
        _text("said"),
        Column("is_undo", Boolean, nullable=False),
        Column("undone", Boolean, nullable=False),
    )
    op.create_index("journal_groups_by_conversation", "journal_groups", ["user_id", "conversation", "id"])
    op.create_index("journal_groups_by_request", "journal_groups", ["user_id", "conversation", "request_id"])
    _create(
        "journal_changes",
        ["group_id", "position"],
        _integer("group_id"),
        _integer("position"),
        _text("table_name"),
        _integer("record_id"),
        Column("before", JSON),
        Column("after", JSON),
    )
    _create(
        "results",
        ["conversation", "request_id", "tool", "step"],
        _text("conversation"),
        _text("request_id"),
        _text("tool"),
        _integer("step"),
        _json("result"),
    )


def _create_conversations() -> None:
    _create(
        "proposals",
        ["id"],
        _text("id"),
        _text("conversation"),
        _integer("position"),
        _integer("revision"),
        _text("status"),
        _text("shown_at"),
        _json("draft"),
    )
    op.create_index("proposals_by_status", "proposals", ["user_id", "conversation", "status", "position"])
    _create(
        "turns",
        ["conversation", "request_id"],
        _text("conversation"),
        _text("request_id"),
        _integer("position"),
        _text("at"),
        _json("said"),
        _json("turn"),
        _json("memory"),
    )
    op.create_index("turns_in_order", "turns", ["user_id", "conversation", "position"])


def _create(name: str, key: list[str], *columns: Column[Any]) -> None:
    op.create_table(name, _text("user_id"), *columns, PrimaryKeyConstraint("user_id", *key, name=f"pk_{name}"))


def _text(name: str) -> Column[Any]:
    return Column(name, Text, nullable=False)


def _integer(name: str) -> Column[Any]:
    return Column(name, Integer, nullable=False)


def _json(name: str) -> Column[Any]:
    return Column(name, JSON, nullable=False)
