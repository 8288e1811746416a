"""Tasks and plans."""

from sqlalchemy import JSON, Column, Index, Integer, LargeBinary, Text

from guanjia.tools_server.store.tables.base import records, user_table

tasks = records(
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
    Column("reminder", Text),
    Column("series_skips", Text),  # days, joined by commas
    Index("tasks_in_order", "user_id", "status", "due_date", "priority", "id", "due_time", "plan_id"),
    Index("tasks_by_plan", "user_id", "plan_id", "status", "due_date"),
    Index("tasks_by_title", "user_id", "folded_title", "due_date"),
    Index("tasks_by_series", "user_id", "series_id"),
)

# Kept by `title_index.py`.
title_pieces = user_table(
    "title_pieces",
    Column("piece", Text, primary_key=True),
    Column("block", Integer, primary_key=True),
    Column("bits", LargeBinary, nullable=False),
)

plans = records(
    "plans",
    Column("title", Text, nullable=False),
    Column("deadline", Text),
    Column("daily_minutes", Integer),
    Column("spec", JSON, nullable=False),
)
