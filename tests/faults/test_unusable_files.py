"""The records or the checkpoints are locked or damaged, as the terminal and an HTTP client meet it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from served import open_site, say, titles
from typer.testing import CliRunner

from guanjia.cli.app import app
from guanjia.graph import checkpoints
from guanjia.tools_server.store import sqlite

pytestmark = [pytest.mark.sqlite, pytest.mark.parametrize("name", ["guanjia.db", "checkpoints.db"])]

MESSAGE = {"json": {"conversation_id": "c", "message": "后天交论文"}, "headers": {"Idempotency-Key": "r1"}}


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    open_file = sqlite.open_file
    monkeypatch.setattr(sqlite, "open_file", lambda folder, _: open_file(folder, 0.2))
    monkeypatch.setattr(checkpoints, "_WAIT_SECONDS", 0.2)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def damage(path):
    """Every page but those of the schema, so that the file still opens."""
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = other.execute("PRAGMA page_size").fetchone()
        roots = other.execute("SELECT rootpage FROM sqlite_master WHERE rootpage AND tbl_name != 'alembic_version'")
        pages = [page for (page,) in roots]
        other.execute("PRAGMA user_version = 1")  # a write makes those who have it open read it afresh
        with path.open("rb+") as file:
            for page in pages:
                file.seek((page - 1) * size)
                file.write(b"\xff" * size)


def guanjia(data_dir, *arguments, piped=None):
    return CliRunner().invoke(app, ["--data-dir", str(data_dir), *arguments], input=piped, catch_exceptions=False)


def test_say_names_a_locked_file_and_its_retry_writes(data_dir, name):
    guanjia(data_dir, "say", "明天交报告")
    with locked(data_dir / name):
        refused = guanjia(data_dir, "say", "后天交论文", "--request-id", "r1")
    assert (refused.exit_code, refused.output.count("\n")) == (1, 1)
    assert name in refused.output
    assert "锁" in refused.output or "locked" in refused.output
    assert guanjia(data_dir, "say", "后天交论文", "--request-id", "r1").output.startswith("已添加：#2")


def test_say_and_the_chat_name_a_damaged_file_and_the_way_out(data_dir, name):
    guanjia(data_dir, "say", "明天交报告")
    damage(data_dir / name)
    for refused in (guanjia(data_dir, "say", "后天交论文"), guanjia(data_dir, piped="后天交论文\n")):
        assert (refused.exit_code, refused.output.count(f"{name} 已损坏")) == (1, 1)
        assert ("guanjia restore" if name == "guanjia.db" else "移走") in refused.output


async def test_the_server_answers_503_while_a_file_is_locked_and_then_recovers(data_dir, clock, name):
    async with open_site(data_dir, clock) as site:
        alice = await site.client("alice")
        await say(alice, "明天交报告")
        with locked(data_dir / name):
            refused = await alice.post("/chat", **MESSAGE)
            assert await titles(alice) == ["交报告"]
        assert refused.status_code == 503
        assert name in refused.json()["error"]["message"]
        assert (await alice.post("/chat", **MESSAGE)).status_code == 200
        assert await titles(alice) == ["交报告", "交论文"]


async def test_the_server_answers_503_when_a_file_is_damaged_under_it(data_dir, clock, name, caplog):
    async with open_site(data_dir, clock) as site:
        alice = await site.client("alice")
        await say(alice, "明天交报告")
        damage(data_dir / name)
        refused = await alice.post("/chat", **MESSAGE)
        assert refused.status_code == 503
        assert f"{name} 已损坏" in refused.json()["error"]["message"]
        assert f"{name} 已损坏" in (await alice.post("/chat/stream", **MESSAGE)).text
    assert "Traceback" not in caplog.text
