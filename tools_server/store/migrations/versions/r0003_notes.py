"""Notes and their search index."""

from alembic import op
from sqlalchemy import Column, Text

from guanjia.tools_server.store.migrations.columns import create_records, json_column, text

revision = "0003"
down_revision = "0002"

# An entry is found by its owner and id, as terms: a VACUUM may renumber the rowids of `notes`.
_ADD = """INSERT INTO notes_index (owner, note_id, title, labels, body)
    VALUES ('u' || hex(new.user_id) || '0', new.id, new.title_terms, new.label_terms, new.body_terms);"""
_REMOVE = """DELETE FROM notes_index
    WHERE notes_index MATCH 'owner:u' || hex(old.user_id) || '0 AND note_id:' || old.id;"""
_SQLITE_INDEX = (
    "CREATE VIRTUAL TABLE notes_index USING fts5(owner, note_id, title, labels, body, tokenize='porter unicode61')",
    f"CREATE TRIGGER notes_added AFTER INSERT ON notes BEGIN {_ADD} END",
    f"CREATE TRIGGER notes_changed AFTER UPDATE ON notes BEGIN {_REMOVE} {_ADD} END",
    f"CREATE TRIGGER notes_removed AFTER DELETE ON notes BEGIN {_REMOVE} END",
)
# English is stemmed, but no word is dropped as too common. The function keeps its path, which a restore empties.
_POSTGRES_INDEX = (
    "CREATE TEXT SEARCH DICTIONARY notes_stems (TEMPLATE = snowball, LANGUAGE = english)",
    "CREATE TEXT SEARCH CONFIGURATION notes_terms (COPY = simple)",
    "ALTER TEXT SEARCH CONFIGURATION notes_terms ALTER MAPPING FOR asciiword WITH notes_stems",
    """CREATE FUNCTION notes_document(title text, labels text, body text) RETURNS tsvector
        LANGUAGE sql IMMUTABLE SET search_path FROM CURRENT AS $$
        SELECT setweight(to_tsvector('notes_terms', title), 'A') || setweight(to_tsvector('notes_terms', labels), 'B')
            || to_tsvector('notes_terms', body) $$""",
    "CREATE INDEX notes_index ON notes USING gin (notes_document(title_terms, label_terms, body_terms))",
)


def upgrade() -> None:
    create_records(
        "notes",
        *map(text, ("title", "body", "date")),
        Column("domain", Text),
        Column("topic", Text),
        *map(json_column, ("tags", "sources")),
        *map(text, ("labels", "title_terms", "label_terms", "body_terms")),
    )
    op.create_index("notes_by_date", "notes", ["user_id", "date", "id"])
    connection = op.get_bind()
    for statement in _SQLITE_INDEX if connection.dialect.name == "sqlite" else _POSTGRES_INDEX:
        connection.exec_driver_sql(statement)
