import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine, inspect

from guanjia.core.errors import SetupError, ToolError
from guanjia.tools_server.store import Store, StoredTurn, migrations, tables

from .harness import LOCAL, Client, connected, server_for

OPEN_AND_ADD = """
import asyncio, pathlib, sys
from guanjia.core.operations import Caller
from guanjia.tools_server.store import Store, tables

async def main():
    caller = Caller(user="local", now="2026-10-25T01:00Z", timezone="UTC")
    async with Store.open(pathlib.Path(sys.argv[1]), busy_seconds=60) as store, store.writing(caller) as scope:
        (row,) = await scope.add(tables.plans, [{"title": "a"}])
    print(row["id"], "alembic" in sys.modules)

print("ready", flush=True)
sys.stdin.read()
asyncio.run(main())
"""


def execute(folder: Path, statement: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(folder / "guanjia.db", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def create(folder: Path) -> None:
    async def open_and_close() -> None:
        async with Store.open(folder):
            pass

    asyncio.run(open_and_close())


def refusal_of(folder: Path, watched: Path) -> str:
    before = contents(watched)
    with pytest.raises(SetupError) as caught:
        create(folder)
    assert contents(watched) == before
    assert str(folder) in caught.value.message
    return caught.value.words.en


def test_the_migrations_give_exactly_the_declared_tables(tmp_path: Path) -> None:
    create(tmp_path)
    with create_engine(f"sqlite:///{tmp_path / 'guanjia.db'}", poolclass=NullPool).connect() as connection:
        ours = {"include_name": lambda name, *_: not str(name).startswith("notes_index")}  # FTS5 keeps its own tables
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), tables.metadata) == []
        for name, table in tables.metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys() and key[0] == "user_id"
    assert execute(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def test_the_list_of_revisions_is_complete() -> None:
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


def test_processes_open_a_new_folder_together_and_only_one_loads_alembic(tmp_path: Path) -> None:
    command = [sys.executable, "-c", OPEN_AND_ADD, str(tmp_path / "新 100%?")]
    children = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(4)]
    assert [child.stdout and child.stdout.readline() for child in children] == ["ready\n"] * 4
    for child in children:
        assert child.stdin
        child.stdin.close()
        child.stdin = None
    ids, migrated = zip(*(child.communicate()[0].split() for child in children), strict=True)
    assert (sorted(ids), migrated.count("True")) == (["1", "2", "3", "4"], 1)


def test_a_newer_folder_is_left_alone(tmp_path: Path) -> None:
    create(tmp_path)
    execute(tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer guanjia (format 9999)" in refusal_of(tmp_path, tmp_path)


def test_a_damaged_file_is_left_alone(tmp_path: Path) -> None:
    (tmp_path / "guanjia.db").write_bytes(b"not a database" * 100)
    assert "damaged" in refusal_of(tmp_path, tmp_path)


def test_a_truncated_file_is_left_alone(tmp_path: Path) -> None:
    create(tmp_path)
    os.truncate(tmp_path / "guanjia.db", 10_000)
    assert "damaged" in refusal_of(tmp_path, tmp_path)


def test_another_programs_database_is_left_alone(tmp_path: Path) -> None:
    execute(tmp_path, "CREATE TABLE recipes (name)")
    assert "not a guanjia database" in refusal_of(tmp_path, tmp_path)


def test_a_file_is_not_a_folder(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    assert "is a file" in refusal_of(tmp_path / "file", tmp_path)
    assert "cannot be written" in refusal_of(tmp_path / "file" / "below", tmp_path)


def test_an_unwritable_folder_is_named(tmp_path: Path) -> None:
    (folder := tmp_path / "read-only").mkdir(mode=0o500)
    if os.access(folder, os.W_OK):
        pytest.skip("this account can write anywhere")
    assert "cannot be written" in refusal_of(folder, tmp_path)


async def test_a_locked_database_can_be_read_and_recovers(tmp_path: Path) -> None:
    async with Store.open(tmp_path, busy_seconds=0.05) as store, connected(server_for(store, tmp_path)) as client:
        with closing(sqlite3.connect(tmp_path / "guanjia.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            refusal = await client.refused("add_task", title="a")
            assert (refusal["code"], "locked" in refusal["en"]) == ("tool_unavailable", True)
            assert await client.tasks() == []
        assert (await client.add("a"))["id"] == 1


@pytest.mark.sqlite
async def test_a_full_database_is_named(store: Store) -> None:
    with pytest.raises(ToolError, match="磁盘已满"):
        async with store.writing(LOCAL) as scope:
            await scope.connection.run(lambda blocking: blocking.exec_driver_sql("PRAGMA max_page_count = 1").all())
            await scope.add(tables.plans, [{"title": "a" * 100_000}])


@pytest.mark.sqlite
async def test_a_cancelled_write_leaves_nothing_and_no_lock(store: Store, client: Client, tmp_path: Path) -> None:
    written = asyncio.Event()

    async def write_and_hang() -> None:
        async with store.writing(LOCAL) as scope:
            await scope.add(tables.plans, [{"title": "a"}])
            written.set()
            await asyncio.Event().wait()

    writer = asyncio.create_task(write_and_hang())
    await written.wait()
    writer.cancel()
    await asyncio.wait([writer])
    await client.add("a")
    assert execute(tmp_path, "SELECT * FROM plans") == []


async def test_each_user_has_a_time_zone(store: Store) -> None:
    await store.set_timezone("a", "Asia/Tokyo")
    await store.set_timezone("a", "Asia/Shanghai")
    assert (await store.timezone_of("a"), await store.timezone_of("b")) == ("Asia/Shanghai", None)


async def test_a_saved_turn_replaces_its_earlier_try_and_becomes_the_latest(store: Store) -> None:
    said = "交作业\0\ud800\\"
    await store.save_turn("a", "c1", "r1", said=said, turn={"status": "failed"}, memory={}, at=LOCAL.now)
    await store.save_turn("a", "c1", "r2", said="123", turn={}, memory={}, at=LOCAL.now)
    assert await store.find_turn("a", "c1", "r1") == StoredTurn(said, {"status": "failed"}, {}, is_latest=False)
    await store.save_turn("a", "c1", "r1", said=said, turn={"status": "ok"}, memory={"focus": [1]}, at=LOCAL.now)
    assert await store.find_turn("a", "c1", "r1") == StoredTurn(said, {"status": "ok"}, {"focus": [1]}, is_latest=True)
    assert await store.find_turn("a", "c1", "r2") == StoredTurn("123", {}, {}, is_latest=False)
    assert (await store.find_turn("b", "c1", "r1"), await store.find_turn("a", "c2", "r1")) == (None, None)
