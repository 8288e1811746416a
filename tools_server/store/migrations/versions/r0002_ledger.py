"""Transactions, activities and budgets."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

from guanjia.tools_server.store.migrations.columns import create_records, integer, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_transactions()
    _create_activities()
    create_records(
        "budgets", Column("fen", BigInteger, nullable=False), Column("category", Text), Column("month", Text)
    )
    create_records("learned_categories", text("words"), text("category"))
    op.create_index("learned_categories_by_words", "learned_categories", ["user_id", "words"])


def _create_transactions() -> None:
    create_records(
        "transactions",
        Column("fen", BigInteger, nullable=False),
        text("kind"),
        text("category"),
        text("date"),
        Column("time", Text),
        text("note"),
        Column("counterparty", Text),
        text("folded"),
        Column("source", Text),
    )
    op.create_index("transactions_by_date", "transactions", ["user_id", "date", "kind", "category", "fen"])


def _create_activities() -> None:
    create_records(
        "activities",
        integer("minutes"),
        text("kind"),
        text("date"),
        Column("time", Text),
        text("subject"),
        text("folded"),
    )
    op.create_index("activities_by_date", "activities", ["user_id", "date", "kind", "minutes"])
