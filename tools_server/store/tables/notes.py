"""Notes. Their search index is no table of ours: triggers fill it from the `*_terms` columns, so it follows an undo."""

from sqlalchemy import JSON, Column, Index, Text

from guanjia.tools_server.store.tables.base import records

notes = records(
    "notes",
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("domain", Text),
    Column("topic", Text),
    Column("tags", JSON, nullable=False),
    Column("sources", JSON, nullable=False),
    Column("labels", Text, nullable=False),  # the folded tags and domain, one a line, for filters
    Column("title_terms", Text, nullable=False),
    Column("label_terms", Text, nullable=False),
    Column("body_terms", Text, nullable=False),
    Index("notes_by_date", "user_id", "date", "id"),
)
