"""Preferences, classes and exams."""

from sqlalchemy import Column, Integer, Text

from guanjia.tools_server.store.migrations.columns import create_records, integer, json_column, text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    create_records("preferences", text("kind"), text("key"), json_column("content"))
    create_records(
        "classes",
        text("name"),
        integer("weekday"),
        Column("start_time", Text),
        Column("end_time", Text),
        Column("first_period", Integer),
        Column("last_period", Integer),
        json_column("weeks"),
        Column("week_one", Text),
        text("location"),
        text("teacher"),
    )
    create_records("exams", text("name"), text("date"), Column("time", Text), text("location"))
