"""All that is particular to PostgreSQL: its locks and its faults. `open_server` blocks; run it in a thread."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.tools_server.store import copying, migrations
from guanjia.tools_server.store.database import compact_json
from guanjia.tools_server.store.transaction import Transaction

CONNECTIONS = 12  # that one process holds for records

BEGIN_READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"

_CONNECT = {"connect_timeout": 10}
# The schema is in each key, since advisory locks belong to the whole database.
_WRITE_FOR = text(
    "SELECT set_config('lock_timeout', :wait, true),"
    " pg_advisory_xact_lock(hashtextextended(current_schema() || ' writes for ' || :user, 0))"
)
_MIGRATE_ALONE = text("SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || ' migrates', 0))")
_FAULT = Words(
    "PostgreSQL 数据库 {place} 无法使用（{why}）。", "The PostgreSQL database {place} cannot be used ({why})."
)
_NO_DRIVER = Words(
    "要使用 PostgreSQL，请在管家的源码目录运行 pip install '.[postgres]'。",
    "PostgreSQL needs its driver: run pip install '.[postgres]' in guanjia's source folder.",
)
_NOT_UTF8 = Words("它的编码是 {encoding}，不是 UTF8", "its encoding is {encoding}, not UTF8")


@dataclass(frozen=True)
class PostgreSQL:
    engine: AsyncEngine
    busy_seconds: float
    has_one_writer = False

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        async with self.engine.begin() as connection:
            await connection.exec_driver_sql(BEGIN_READ)
            yield Transaction("postgresql", connection.run_sync)

    @asynccontextmanager
    async def writing(self, user: str) -> AsyncIterator[Transaction]:
        async with self.engine.begin() as connection:
            await connection.execute(_WRITE_FOR, {"user": user, "wait": f"{self.busy_seconds * 1000:.0f}ms"})
            yield Transaction("postgresql", connection.run_sync)

    async def aclose(self) -> None:
        await self.engine.dispose()

    def describe(self, error: DBAPIError) -> Words:
        return describe_fault(error, self.engine.url)


def place_of(url: URL | str) -> str:
    """Without the password."""
    address = make_url(url)
    return f"{address.host or 'localhost'}:{address.port or 5432}/{address.database or ''}"


def describe_fault(error: DBAPIError, url: URL | str) -> Words:
    return _FAULT.format(place=place_of(url), why=str(error.orig).strip().partition("\n")[0])


def plain_engine(url: str) -> Engine:
    """A blocking one, for migrations and backups."""
    try:
        return create_engine(_with_driver(url), connect_args=_CONNECT, json_serializer=compact_json, poolclass=NullPool)
    except ImportError:
        raise SetupError("bad_setting", _NO_DRIVER) from None


def open_server(url: str, data_dir: Path, busy_seconds: float) -> PostgreSQL:
    try:
        with plain_engine(url).begin() as connection:
            _prepare(connection, url, data_dir)
    except DBAPIError as error:
        raise SetupError("data_unusable", describe_fault(error, url)) from None
    engine = create_async_engine(
        _with_driver(url),
        connect_args=_CONNECT,
        json_serializer=compact_json,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=None,  # a turn's own patience bounds the wait
        pool_pre_ping=True,
    )
    return PostgreSQL(engine, busy_seconds)


def revision_of(connection: Connection) -> str | None:
    if connection.scalar(text("SELECT to_regclass('alembic_version')")) is None:
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def save_as_file(url: str, target: Path) -> None:
    with plain_engine(url).begin() as connection:
        connection.exec_driver_sql(BEGIN_READ)
        copying.save_as_file(connection, revision_of(connection) or "head", target)


def _with_driver(url: str) -> URL:
    return make_url(url).set(drivername="postgresql+psycopg")


def _prepare(connection: Connection, url: str, data_dir: Path) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise SetupError("data_unusable", _FAULT.format(place=place_of(url), why=_NOT_UTF8.format(encoding=encoding)))
    connection.execute(_MIGRATE_ALONE)
    revision = revision_of(connection)
    if not migrations.is_current(revision, place_of(url)):
        if revision:
            save_as_file(url, migrations.backup_path(data_dir, revision))
        migrations.upgrade(connection)
