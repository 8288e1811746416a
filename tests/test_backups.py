import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest
from processes import run
from talk import PLAN, titles

from guanjia import SetupError, Steward
from guanjia.tools_server.store import Store, migrations, postgres, sqlite
from guanjia.tools_server.store.accounts import Accounts
from guanjia.tools_server.store.backups import back_up, restore

pytestmark = pytest.mark.sqlite


async def test_a_backup_made_while_writing_holds_whole_messages(steward, data_dir, tmp_path):
    async def write():
        for number in range(12):
            await steward.say(f"明天交报告{number}号楼，后天交论文{number}号楼")

    writing, copies = asyncio.create_task(write()), []
    while not writing.done():
        copies.append(tmp_path / f"{len(copies)}.db")
        await asyncio.to_thread(back_up, data_dir, None, copies[-1])
    await writing
    counts = set()
    for copy in copies:
        with closing(sqlite3.connect(copy)) as database:
            counts.add(
                database.execute("SELECT (SELECT count(*) FROM tasks), count(*) FROM journal_changes").fetchone()
            )
    assert len(counts) > 2 and all(tasks == changes and tasks % 2 == 0 for tasks, changes in counts)


async def test_a_restore_reaches_a_running_steward_and_keeps_what_it_replaced(steward, data_dir, tmp_path):
    await steward.say("明天交报告")
    await steward.call("save_note", title="二叉树", body="先序遍历")
    back_up(data_dir, None, tmp_path / "one.db")
    await steward.say("后天交论文")
    await steward.call("delete_note", note_id=1)
    restore(data_dir, None, tmp_path / "one.db", tmp_path / "two.db")
    assert (await titles(steward), (await steward.call("search_notes", query="遍历"))["total"]) == (["交报告"], 1)
    restore(data_dir, None, tmp_path / "two.db", tmp_path / "three.db")
    assert await titles(steward) == ["交报告", "交论文"]


async def test_a_restore_brings_back_no_revoked_token(steward, data_dir, tmp_path, clock):
    async with Store.open(data_dir) as store:
        token = await Accounts(store).issue("ann", "token", clock())
        back_up(data_dir, None, tmp_path / "one.db")
        await Accounts(store).revoke("ann")
        restore(data_dir, None, tmp_path / "one.db", tmp_path / "two.db")
        assert await Accounts(store).holder(token, "token", clock()) is None


@pytest.mark.parametrize(
    "spoil", [lambda whole: whole[: len(whole) // 2], lambda _: b"", lambda _: b"title,date\n" * 99]
)
async def test_a_bad_backup_changes_nothing(steward, data_dir, tmp_path, spoil):
    await steward.say("明天交报告")
    back_up(data_dir, None, path := tmp_path / "one.db")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(SetupError, match="不是完好的管家备份"):
        restore(data_dir, None, path, tmp_path / "two.db")
    with pytest.raises(SetupError, match="已经存在"):
        back_up(data_dir, None, path)
    assert await titles(steward) == ["交报告"]


def test_a_name_that_ends_in_a_slash_is_a_folder_to_make(data_dir, tmp_path):
    guanjia = [sys.executable, "-m", "guanjia", f"--data-dir={data_dir}"]
    run(*guanjia, "say", "明天交报告", cwd=tmp_path)
    run(*guanjia, "backup", "usb/", cwd=tmp_path)
    assert [path.suffix for path in (tmp_path / "usb").iterdir()] == [".db"]


def test_the_commands_bring_back_a_damaged_folder(data_dir, tmp_path):
    guanjia = [sys.executable, "-m", "guanjia", f"--data-dir={data_dir}"]
    run(*guanjia, "say", "明天交报告", cwd=tmp_path)
    backup = run(*guanjia, "backup", cwd=tmp_path).splitlines()[-1]
    (data_dir / "guanjia.db").write_bytes(b"damaged" * 999)
    kept = run(*guanjia, "restore", backup, "--yes", cwd=tmp_path).splitlines()[-1]
    assert (data_dir / "backups" / kept).read_bytes() == b"damaged" * 999
    assert "交报告" in run(*guanjia, "say", "看看待办", cwd=tmp_path)


async def test_a_migration_is_preceded_by_a_backup_that_restores(data_dir, tmp_path):
    data_dir.mkdir()
    sqlite.migrate(data_dir / "guanjia.db", revision="0001")
    with closing(sqlite3.connect(data_dir / "guanjia.db")) as database, database:
        database.execute("INSERT INTO users (user_id, timezone) VALUES ('ann', 'Asia/Tokyo')")
    async with Store.open(data_dir):
        backup = migrations.backup_path(data_dir, "0001")
    assert sqlite.revision_of(backup) == "0001"
    restore(tmp_path / "other", None, backup, tmp_path / "none.db")
    async with Store.open(tmp_path / "other") as store:
        assert await store.timezone_of("ann") == "Asia/Tokyo"


async def test_postgresql_is_backed_up_before_a_migration_too(postgres_url, data_dir):
    with postgres.plain_engine(postgres_url).begin() as connection:
        migrations.upgrade(connection, "0001")
        connection.exec_driver_sql("INSERT INTO users (user_id, timezone) VALUES ('ann', 'Asia/Tokyo')")
    async with Store.open(data_dir, postgres_url):
        with closing(sqlite3.connect(migrations.backup_path(data_dir, "0001"))) as database:
            assert database.execute("SELECT user_id FROM users").fetchall() == [("ann",)]


async def test_a_backup_goes_from_sqlite_into_postgresql_and_back(
    steward, data_dir, tmp_path, postgres_url, clock, monkeypatch
):
    await steward.call("save_note", title="二叉树", body="先序遍历")
    await steward.say("明天交报告")
    await steward.say(PLAN)
    back_up(data_dir, None, tmp_path / "one.db")
    restore(tmp_path / "server", postgres_url, tmp_path / "one.db", tmp_path / "none.db")
    back_up(tmp_path / "server", postgres_url, tmp_path / "two.db")
    assert rows_in(tmp_path / "two.db") == rows_in(tmp_path / "one.db")
    monkeypatch.setenv("GUANJIA_DATABASE_URL", postgres_url)
    async with Steward.open(tmp_path / "server", clock=clock) as moved:
        assert (await moved.call("search_notes", query="遍历"))["total"] == 1
        assert (await moved.say("那个计划加上吧")).status == "ok"
        assert len(await titles(moved)) > 4
        await moved.say("撤销")
        await moved.say("撤销")
        assert await titles(moved) == []


def rows_in(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(line for line in database.iterdump() if line.startswith("INSERT") and "notes_index" not in line)
