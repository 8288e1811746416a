"""Reminders and their deliveries."""

from alembic import op
from sqlalchemy import Column, Integer, Text

from guanjia.tools_server.store.migrations.columns import create, create_records, integer, text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tasks", Column("reminder", Text))
    op.add_column("tasks", Column("series_skips", Text))
    create_records("briefs", text("time"), text("language"))
    create("reminder_addresses", ["id"], integer("id"), text("url"))
    create(
        "reminder_deliveries",
        ["subject", "channel"],
        text("subject"),
        text("channel"),
        text("moment"),
        Column("task_id", Integer),
        integer("attempts"),
        text("tried_at"),
        text("state"),
    )
    create("reminder_passes", [], text("at"))
