"""Tokens."""

from alembic import op
from sqlalchemy import Column, Text

from guanjia.tools_server.store.migrations.columns import create, text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    create("tokens", ["digest"], text("digest"), text("kind"), text("created_at"), Column("expires_at", Text))
    op.create_index("tokens_by_digest", "tokens", ["digest"], unique=True)
