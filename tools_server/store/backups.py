"""A backup is one SQLite file, whichever database it came from and whichever it goes into. All of this blocks."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DBAPIError

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.tools_server.store import copying, migrations, postgres, sqlite
from guanjia.tools_server.store.tables.accounts import tokens

_BUSY_SECONDS = 60
_EXISTS = Words("{path} 已经存在，没有覆盖它。", "{path} already exists, and was left as it is.")
_NOTHING_STORED = Words("{path} 里还没有数据，没有可备份的。", "There is nothing in {path} to back up yet.")
_NO_FILE = Words("找不到备份文件 {path}。", "There is no backup file {path}.")
_NOT_A_BACKUP = Words(
    "{path} 不是完好的管家备份（{why}），没有做任何改动。",
    "{path} is no sound guanjia backup ({why}), so nothing was changed.",
)
_EMPTY = Words("文件是空的", "it is empty")
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
_FULL = Words("磁盘已满或者出了故障", "the disk is full or failing")
_UNWRITABLE = Words("无法写入 {path}（{why}）。", "Cannot write to {path} ({why}).")


def back_up(data_dir: Path, url: str | None, target: Path) -> None:
    if target.exists():
        raise SetupError("backup_exists", _EXISTS.format(path=target))
    with _explained(data_dir, url, target):
        if url:
            postgres.open_server(url, data_dir, _BUSY_SECONDS)
            postgres.save_as_file(url, target)
        elif sqlite.revision_of(data_dir / sqlite.FILE_NAME):
            _snapshot(data_dir / sqlite.FILE_NAME, target)
        else:
            raise SetupError("nothing_stored", _NOTHING_STORED.format(path=data_dir))


def restore(data_dir: Path, url: str | None, backup: Path, displaced: Path) -> dict[str, int]:
    """Replaces every user's rows in one transaction, and returns how many each table now has.

    What was there is first saved to `displaced`. Tokens in use are kept, so that no revoked one comes back.
    """
    with _explained(data_dir, url, displaced), _up_to_date(backup) as source:
        if not url:
            _set_aside_if_damaged(data_dir / sqlite.FILE_NAME, displaced)
        tables = copying.tables_of(source)
        with _locked(data_dir, url, tables) as target:
            if any(_counts(target, tables).values()):
                back_up(data_dir, url, displaced)
                tables = [table for table in tables if table.name != tokens.name]
            copying.replace_rows(tables, source, target)
        return _counts(source, tables)


def _snapshot(path: Path, target: Path) -> None:
    """With no room for the copy, it is the copy's place that is named, and not the sound database."""
    try:
        sqlite.snapshot(path, target)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname in _NO_ROOM:
            raise SetupError("data_unwritable", _UNWRITABLE.format(path=target, why=_FULL)) from error
        raise


def _counts(connection: Connection, tables: list[Table]) -> dict[str, int]:
    return {table.name: connection.scalar(select(func.count()).select_from(table)) or 0 for table in tables}


@contextmanager
def _up_to_date(backup: Path) -> Iterator[Connection]:
    """A migrated copy, so that the backup itself stays as it is."""
    if not backup.is_file():
        raise SetupError("no_backup", _NO_FILE.format(path=backup))
    if why := sqlite.first_fault(backup) or (not sqlite.revision_of(backup) and _EMPTY):
        raise SetupError("bad_backup", _NOT_A_BACKUP.format(path=backup, why=why))
    with tempfile.TemporaryDirectory(prefix="guanjia-") as folder:
        copy = Path(folder) / sqlite.FILE_NAME
        _snapshot(backup, copy)
        if not migrations.is_current(sqlite.revision_of(copy), backup):
            sqlite.migrate(copy)
        with sqlite.plain_engine(copy).connect() as connection:
            yield connection


def _set_aside_if_damaged(path: Path, displaced: Path) -> None:
    if path.exists() and sqlite.first_fault(path):
        displaced.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for suffix in ("-wal", "-shm", ""):
            if (part := path.with_name(path.name + suffix)).exists():
                part.replace(displaced.with_name(displaced.name + suffix))


@contextmanager
def _locked(data_dir: Path, url: str | None, tables: list[Table]) -> Iterator[Connection]:
    """Others can read, but not write."""
    if url:
        postgres.open_server(url, data_dir, _BUSY_SECONDS)
        engine = postgres.plain_engine(url)
        lock = f"LOCK TABLE {', '.join(map(engine.dialect.identifier_preparer.format_table, tables))} IN EXCLUSIVE MODE"
    else:
        sqlite.open_file(data_dir, _BUSY_SECONDS)
        engine, lock = sqlite.plain_engine(data_dir / sqlite.FILE_NAME, _BUSY_SECONDS), sqlite.BEGIN_WRITE
    with engine.begin() as connection:
        connection.exec_driver_sql(lock)
        yield connection


@contextmanager
def _explained(data_dir: Path, url: str | None, written: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError("data_unwritable", _UNWRITABLE.format(path=written, why=error.strerror)) from error
    except (sqlite3.Error, DBAPIError) as error:
        if url and isinstance(error, DBAPIError) and not isinstance(error.orig, sqlite3.Error):
            raise SetupError("data_unusable", postgres.describe_fault(error, url)) from None
        raise SetupError("data_unusable", sqlite.describe_fault(error, data_dir / sqlite.FILE_NAME)) from error
