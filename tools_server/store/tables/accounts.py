"""Who may sign in."""

from sqlalchemy import Column, Index, Text

from guanjia.tools_server.store.tables.base import user_table

tokens = user_table(
    "tokens",
    Column("digest", Text, primary_key=True),  # SHA-256; the token itself is never stored
    Column("kind", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("expires_at", Text),
    Index("tokens_by_digest", "digest", unique=True),
)
