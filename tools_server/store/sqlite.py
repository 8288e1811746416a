"""All that is particular to SQLite: the file, its locks and its faults. `open_file` blocks; run it in a thread."""

import os
import sqlite3
import time
from contextlib import AbstractAsyncContextManager, closing
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.tools_server.store import migrations
from guanjia.tools_server.store.database import compact_json
from guanjia.tools_server.store.files import written_whole
from guanjia.tools_server.store.sqlite_lanes import Lanes
from guanjia.tools_server.store.transaction import Transaction

FILE_NAME = "guanjia.db"
BEGIN_READ = "BEGIN"
BEGIN_WRITE = "BEGIN IMMEDIATE"  # a reader that turns writer fails at once when busy; this waits its turn

_MIGRATION_WAIT_SECONDS = 120
_RETRY_SECONDS = 0.05

_NOT_A_FOLDER = Words("数据目录 {path} 是一个文件，不是文件夹。", "The data folder {path} is a file, not a folder.")
_UNWRITABLE = Words("数据目录 {path} 无法写入（{why}）。", "The data folder {path} cannot be written to ({why}).")
_NO_PERMISSION = Words("没有权限", "permission denied")
_FOREIGN = Words("{path} 不是管家的数据库。", "{path} is not a guanjia database.")
_LOCKED = Words("数据库 {path} 被另一个程序锁住了，请稍后再试。", "The database {path} is locked by another program.")
_DAMAGED = Words(
    "数据库 {path} 已损坏，无法读取；可以用 guanjia restore 恢复备份。",
    "The database {path} is damaged and cannot be read: `guanjia restore` brings back a backup.",
)
_FAULTS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: Words("磁盘已满，数据库 {path} 写不进去。", "The disk is full, so {path} cannot be written."),
    sqlite3.SQLITE_READONLY: Words("数据库 {path} 是只读的。", "The database {path} is read-only."),
}
_OTHER_FAULT = Words("数据库 {path} 无法使用（{why}）。", "The database {path} cannot be used ({why}).")


def describe_fault(error: BaseException, path: object) -> Words:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return _FAULTS.get(_primary_code(cause), _OTHER_FAULT).format(path=path, why=cause)


def _primary_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@dataclass(frozen=True)
class SQLite:
    path: Path
    _lanes: Lanes
    has_one_writer = True

    def reading(self) -> AbstractAsyncContextManager[Transaction]:
        return self._lanes.transaction(BEGIN_READ)

    def writing(self, user: str) -> AbstractAsyncContextManager[Transaction]:
        return self._lanes.transaction(BEGIN_WRITE)

    def describe(self, error: DBAPIError) -> Words:
        return describe_fault(error, self.path)

    async def aclose(self) -> None:
        await self._lanes.aclose()


def plain_engine(path: Path, busy_seconds: float = _MIGRATION_WAIT_SECONDS) -> Engine:
    """It blocks, and its transactions need their own BEGIN."""
    url, arguments = URL.create("sqlite", database=str(path)), _connect_args(busy_seconds)
    return create_engine(url, connect_args=arguments, json_serializer=compact_json, poolclass=NullPool)


def open_file(data_dir: Path, busy_seconds: float) -> SQLite:
    path = data_dir.absolute() / FILE_NAME
    try:
        _prepare(path, busy_seconds)
    except Timeout as error:
        raise SetupError("data_unusable", _LOCKED.format(path=path)) from error
    except OSError as error:
        raise SetupError("data_unwritable", _UNWRITABLE.format(path=path.parent, why=error.strerror)) from error
    except (sqlite3.Error, DBAPIError) as error:
        raise SetupError("data_unusable", describe_fault(error, path)) from error
    return SQLite(path, Lanes(plain_engine(path, busy_seconds)))


def _connect_args(busy_seconds: float) -> dict[str, object]:
    return {"timeout": busy_seconds, "isolation_level": None}  # the driver's own BEGIN comes too late


def _prepare(path: Path, busy_seconds: float) -> None:
    _check_folder(path)
    if _is_current(path, busy_seconds):
        return
    with FileLock(path.with_suffix(".lock"), timeout=_MIGRATION_WAIT_SECONDS):
        if not _is_current(path, busy_seconds):
            if revision := revision_of(path, busy_seconds):
                snapshot(path, migrations.backup_path(path.parent, revision))
            _use_write_ahead_log(path, busy_seconds)
            migrate(path, busy_seconds)


def _check_folder(path: Path) -> None:
    folder = path.parent
    if folder.exists() and not folder.is_dir():
        raise SetupError("data_unwritable", _NOT_A_FOLDER.format(path=folder))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise SetupError("data_unwritable", _UNWRITABLE.format(path=folder, why=_NO_PERMISSION))


def _is_current(path: Path, busy_seconds: float) -> bool:
    revision = revision_of(path, busy_seconds)
    return migrations.is_current(revision, path.parent)


def revision_of(path: Path, busy_seconds: float = _MIGRATION_WAIT_SECONDS) -> str | None:
    """None for a file that is missing or empty."""
    if not path.exists():
        return None
    with closing(sqlite3.connect(path, timeout=busy_seconds)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not names:
            return None
        found = "alembic_version" in names and database.execute("SELECT version_num FROM alembic_version").fetchone()
    if not found:
        raise SetupError("data_unusable", _FOREIGN.format(path=path))
    return str(found[0])


def _use_write_ahead_log(path: Path, busy_seconds: float) -> None:
    """The switch can ignore the busy timeout while another process is reading the file, so it is retried."""
    for retries_left in range(int(busy_seconds / _RETRY_SECONDS), -1, -1):
        try:
            with closing(sqlite3.connect(path, timeout=0)) as database:
                database.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if _primary_code(error) != sqlite3.SQLITE_BUSY or not retries_left:
                raise
            time.sleep(_RETRY_SECONDS)


def migrate(path: Path, busy_seconds: float = _MIGRATION_WAIT_SECONDS, revision: str = "head") -> None:
    with plain_engine(path, busy_seconds).begin() as connection:
        connection.exec_driver_sql(BEGIN_WRITE)
        migrations.upgrade(connection, revision)


def snapshot(path: Path, target: Path) -> None:
    """One moment of the database as a single file, while others go on writing."""
    with written_whole(target) as partial, closing(sqlite3.connect(path, timeout=_MIGRATION_WAIT_SECONDS)) as source:
        source.execute("VACUUM INTO ?", [str(partial)])


def first_fault(path: Path) -> str | None:
    try:
        with closing(sqlite3.connect(path)) as database:
            (answer,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError:
        raise  # locked or unreadable, which says nothing of what it holds
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if answer == "ok" else str(answer).splitlines()[-1]
