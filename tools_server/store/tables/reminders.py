"""Where reminders go, and what has been sent. When a task reminds is a column of the task."""

from sqlalchemy import Column, Integer, Text

from guanjia.tools_server.store.tables.base import records, user_table

briefs = records("briefs", Column("time", Text, nullable=False), Column("language", Text, nullable=False))

# These hold secrets, so they stay out of the journal and out of every tool.
addresses = user_table(
    "reminder_addresses", Column("id", Integer, primary_key=True), Column("url", Text, nullable=False)
)

# Only the latest moment of each subject (a task or its series, or the brief) on each channel.
deliveries = user_table(
    "reminder_deliveries",
    Column("subject", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("moment", Text, nullable=False),
    Column("task_id", Integer),
    Column("attempts", Integer, nullable=False),
    Column("tried_at", Text, nullable=False),
    Column("state", Text, nullable=False),  # sending, sent or failed
)

passes = user_table("reminder_passes", Column("at", Text, nullable=False))
