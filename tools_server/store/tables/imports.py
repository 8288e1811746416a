"""Files that wait to be imported, and what earlier ones became."""

from sqlalchemy import JSON, Column, Integer, Text

from guanjia.tools_server.store.tables.base import records, user_table

# A file's rows between its preview and the user's consent. They are no records, so the journal never sees them.
staged_parts = user_table(
    "staged_parts",
    Column("import_id", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("source", Text, nullable=False),
    Column("staged_at", Text, nullable=False),
    Column("entries", JSON, nullable=False),
)

# One row for each approved file. Its marks, [key, order, record id], let a row be known again after its record
# was edited or deleted. An undo takes them away with the records.
imported_files = records(
    "imported_files",
    Column("source", Text, nullable=False),
    Column("marks", JSON, nullable=False),
)
