"""Tasks, plans, the journal, proposals and the transcript."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, LargeBinary, Text

from guanjia.tools_server.store.migrations.columns import create, integer, json_column, text

revision = "0001"
down_revision = None


def upgrade() -> None:
    create("users", [], Column("timezone", Text))
    create("counters", ["table_name"], text("table_name"), integer("last_id"))
    _create_records()
    _create_journal()
    _create_conversations()


def _create_records() -> None:
    create(
        "tasks",
        ["id"],
        integer("id"),
        integer("version"),
        text("created_at"),
        text("title"),
        text("folded_title"),
        Column("due_date", Text),
        Column("due_time", Text),
        integer("priority"),
        text("status"),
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
    op.create_index(
        "tasks_in_order", "tasks", ["user_id", "status", "due_date", "priority", "id", "due_time", "plan_id"]
    )
    op.create_index("tasks_by_plan", "tasks", ["user_id", "plan_id", "status", "due_date"])
    op.create_index("tasks_by_title", "tasks", ["user_id", "folded_title", "due_date"])
    op.create_index("tasks_by_series", "tasks", ["user_id", "series_id"])
    create(
        "title_pieces", ["piece", "block"], text("piece"), integer("block"), Column("bits", LargeBinary, nullable=False)
    )
    create(
        "plans",
        ["id"],
        integer("id"),
        integer("version"),
        text("created_at"),
        text("title"),
        Column("deadline", Text),
        Column("daily_minutes", Integer),
        json_column("spec"),
    )


def _create_journal() -> None:
    create(
        "journal_groups",
        ["id"],
        integer("id"),
        text("conversation"),
        Column("request_id", Text),
        text("at"),
        text("said"),
        Column("is_undo", Boolean, nullable=False),
        Column("undone", Boolean, nullable=False),
    )
    op.create_index("journal_groups_by_conversation", "journal_groups", ["user_id", "conversation", "id"])
    op.create_index("journal_groups_by_request", "journal_groups", ["user_id", "conversation", "request_id"])
    create(
        "journal_changes",
        ["group_id", "position"],
        integer("group_id"),
        integer("position"),
        text("table_name"),
        integer("record_id"),
        Column("before", JSON),
        Column("after", JSON),
    )
    create(
        "results",
        ["conversation", "request_id", "tool", "step"],
        text("conversation"),
        text("request_id"),
        text("tool"),
        integer("step"),
        json_column("result"),
    )


def _create_conversations() -> None:
    create(
        "proposals",
        ["id"],
        text("id"),
        text("conversation"),
        integer("position"),
        integer("revision"),
        text("status"),
        text("shown_at"),
        json_column("draft"),
    )
    op.create_index("proposals_by_status", "proposals", ["user_id", "conversation", "status", "position"])
    create(
        "turns",
        ["conversation", "request_id"],
        text("conversation"),
        text("request_id"),
        integer("position"),
        text("at"),
        json_column("said"),
        json_column("turn"),
        json_column("memory"),
    )
    op.create_index("turns_in_order", "turns", ["user_id", "conversation", "position"])
