"""What migrations build tables from. Released migrations use these, so they must not change."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Column, Integer, PrimaryKeyConstraint, Text


def create(name: str, key: list[str], *columns: Column[Any]) -> None:
    op.create_table(name, text("user_id"), *columns, PrimaryKeyConstraint("user_id", *key, name=f"pk_{name}"))


def text(name: str) -> Column[Any]:
    return Column(name, Text, nullable=False)


def integer(name: str) -> Column[Any]:
    return Column(name, Integer, nullable=False)


def json_column(name: str) -> Column[Any]:
    return Column(name, JSON, nullable=False)


def create_records(name: str, *columns: Column[Any]) -> None:
    create(name, ["id"], integer("id"), integer("version"), text("created_at"), *columns)
