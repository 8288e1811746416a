"""All that is particular to SQLite: the file, its locks and its faults. `open_engine` blocks; run it in a thread."""

import json
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.tools_server.store import migrations

FILE_NAME = "guanjia.db"
BEGIN_READ = "BEGIN"
BEGIN_WRITE = "BEGIN IMMEDIATE"  # a reader that turns writer fails at once when busy; this waits its turn

_MIGRATION_WAIT_SECONDS = 120
_RETRY_SECONDS = 0.05

_NOT_A_FOLDER = Words("数据目录 {path} 是一个文件，不是文件夹。", "The data folder {path} is a file, not a folder.")
_UNWRITABLE = Words("数据目录 {path} 无法写入（{why}）。", "The data folder {path} cannot be written to ({why}).")
_NO_PERMISSION = Words("没有权限", "permission denied")
_FOREIGN = Words("{path} 不是管家的数据库。", "{path} is not a guanjia database.")
_NEWER = Words(
    "数据目录 {path} 来自更新版本的管家（格式 {revision}），请先升级管家。",
    "The data folder {path} was written by a newer guanjia (format {revision}), so upgrade guanjia first.",
)
_LOCKED = Words("数据库 {path} 被另一个程序锁住了，请稍后再试。", "The database {path} is locked by another program.")
_DAMAGED = Words("数据库 {path} 已损坏，无法读取。", "The database {path} is damaged and cannot be read.")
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


def open_engine(data_dir: Path, busy_seconds: float) -> AsyncEngine:
    path = data_dir.absolute() / FILE_NAME
    try:
        _prepare(path, busy_seconds)
    except Timeout as error:
        raise SetupError("data_unusable", _LOCKED.format(path=path)) from error
    except OSError as error:
        raise SetupError("data_unwritable", _UNWRITABLE.format(path=path.parent, why=error.strerror)) from error
    except (sqlite3.Error, DBAPIError) as error:
        raise SetupError("data_unusable", describe_fault(error, path)) from error
    return create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args=_connect_args(busy_seconds),
        json_serializer=_compact_json,
        max_overflow=-1,
    )


def _connect_args(busy_seconds: float) -> dict[str, object]:
    return {"timeout": busy_seconds, "isolation_level": None}  # the driver's own BEGIN comes too late


def _compact_json(value: object) -> str:
    """Chinese stays as it is, at half the size; a lone surrogate, which has no UTF-8 form, becomes its escape."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace").decode()


def _prepare(path: Path, busy_seconds: float) -> None:
    _check_folder(path)
    if _is_current(path, busy_seconds):
        return
    with FileLock(path.with_suffix(".lock"), timeout=_MIGRATION_WAIT_SECONDS):
        if not _is_current(path, busy_seconds):
            _use_write_ahead_log(path, busy_seconds)
            _migrate(path, busy_seconds)


def _check_folder(path: Path) -> None:
    folder = path.parent
    if folder.exists() and not folder.is_dir():
        raise SetupError("data_unwritable", _NOT_A_FOLDER.format(path=folder))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise SetupError("data_unwritable", _UNWRITABLE.format(path=folder, why=_NO_PERMISSION))


def _is_current(path: Path, busy_seconds: float) -> bool:
    revision = _revision(path, busy_seconds) if path.exists() else None
    if revision is not None and revision not in migrations.REVISIONS:
        raise SetupError("data_too_new", _NEWER.format(path=path.parent, revision=revision))
    return revision == migrations.REVISIONS[-1]


def _revision(path: Path, busy_seconds: float) -> str | None:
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


def _migrate(path: Path, busy_seconds: float) -> None:
    url = URL.create("sqlite", database=str(path))
    with create_engine(url, connect_args=_connect_args(busy_seconds), poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql(BEGIN_WRITE)
        migrations.upgrade(connection)
