"""Transactions, activities and budgets."""

from sqlalchemy import BigInteger, Column, Index, Integer, Text

from guanjia.tools_server.store.tables.base import records

transactions = records(
    "transactions",
    Column("fen", BigInteger, nullable=False),  # always positive: `kind` gives the direction
    Column("kind", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("time", Text),
    Column("note", Text, nullable=False),
    Column("counterparty", Text),
    Column("folded", Text, nullable=False),  # the note and the counterparty, for searching
    Column("source", Text),
    Index("transactions_by_date", "user_id", "date", "kind", "category", "fen"),  # sums read nothing else
)

activities = records(
    "activities",
    Column("minutes", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("time", Text),
    Column("subject", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Index("activities_by_date", "user_id", "date", "kind", "minutes"),
)

budgets = records(
    "budgets",
    Column("fen", BigInteger, nullable=False),
    Column("category", Text),
    Column("month", Text),
)

learned_categories = records(
    "learned_categories",
    Column("words", Text, nullable=False),
    Column("category", Text, nullable=False),
    Index("learned_categories_by_words", "user_id", "words"),
)
