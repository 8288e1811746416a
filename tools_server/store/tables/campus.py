"""Preferences, classes and exams."""

from sqlalchemy import JSON, Column, Integer, Text

from guanjia.tools_server.store.tables.base import records

preferences = records(
    "preferences",
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),  # what it is about, within its kind
    Column("content", JSON, nullable=False),
)

classes = records(
    "classes",
    Column("name", Text, nullable=False),
    Column("weekday", Integer, nullable=False),
    Column("start_time", Text),
    Column("end_time", Text),
    Column("first_period", Integer),
    Column("last_period", Integer),
    Column("weeks", JSON, nullable=False),
    Column("week_one", Text),
    Column("location", Text, nullable=False),
    Column("teacher", Text, nullable=False),
)

exams = records(
    "exams",
    Column("name", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("time", Text),
    Column("location", Text, nullable=False),
)
