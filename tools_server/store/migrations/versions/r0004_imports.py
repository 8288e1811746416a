"""Files that wait to be imported, and what earlier ones became."""

from guanjia.tools_server.store.migrations.columns import create, create_records, integer, json_column, text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    parts = (text("import_id"), integer("part"), text("source"), text("staged_at"), json_column("entries"))
    create("staged_parts", ["import_id", "part"], *parts)
    create_records("imported_files", text("source"), json_column("marks"))
