"""What every table is made of."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Index, Integer, MetaData, Table, Text

Row = dict[str, Any]

LARGEST_ID = 2**31 - 1

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s"})


def instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def user_table(name: str, *parts: Column[Any] | Index) -> Table:
    return Table(name, metadata, Column("user_id", Text, primary_key=True), *parts)


def records(name: str, *parts: Column[Any] | Index) -> Table:
    """A table of things that users keep. Its rows are written through the journal, so they can be undone."""
    return user_table(
        name,
        Column("id", Integer, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("created_at", Text, nullable=False),
        *parts,
    )


users = user_table("users", Column("timezone", Text))

# The last id given out for each table, because the highest id in use may have been deleted.
counters = user_table(
    "counters", Column("table_name", Text, primary_key=True), Column("last_id", Integer, nullable=False)
)
