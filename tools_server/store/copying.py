"""Moving every row from one database to another at the same revision. All of it blocks."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import JSON, Connection, MetaData, Table, delete, insert, inspect, select

from guanjia.tools_server.store import sqlite
from guanjia.tools_server.store.files import written_whole

_ROWS_AT_A_TIME = 2_000


def tables_of(file: Connection) -> list[Table]:
    """As a SQLite file has them, whatever its revision. Those with no user are rebuilt by the database itself."""
    found, names = MetaData(), inspect(file).get_table_names()
    owned = [name for name in names if any(column["name"] == "user_id" for column in inspect(file).get_columns(name))]
    found.reflect(file, only=owned)
    for column in (column for table in found.sorted_tables for column in table.c):
        if isinstance(column.type, JSON):
            column.type = JSON(none_as_null=bool(column.nullable))
    return found.sorted_tables


def replace_rows(tables: Collection[Table], source: Connection, target: Connection) -> None:
    for table in tables:
        target.execute(delete(table))
        rows = source.execute(select(table), execution_options={"yield_per": _ROWS_AT_A_TIME}).mappings()
        for some in rows.partitions():
            target.execute(insert(table), [dict(row) for row in some])


def save_as_file(source: Connection, revision: str, target: Path) -> None:
    with written_whole(target) as partial:
        sqlite.migrate(partial, revision=revision)
        with sqlite.plain_engine(partial).begin() as file:
            file.exec_driver_sql(sqlite.BEGIN_WRITE)
            replace_rows(tables_of(file), source, file)
