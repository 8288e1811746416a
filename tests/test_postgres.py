"""What only several processes on one PostgreSQL database can show. `--postgres` runs the other tests on it."""

import asyncio
from contextlib import aclosing

import psycopg
import pytest
from served import open_site, say, titles
from talk import PLAN

from guanjia import SetupError, Steward
from guanjia.evals.benchmarks import classroom
from guanjia.graph.locks import Busy
from guanjia.graph.postgres_locks import AdvisoryLocks
from guanjia.graph.threads import KEPT_CHECKPOINTS, PRUNE_EVERY


@pytest.fixture
async def two(postgres_url, tmp_path, clock):
    """One user's clients for two servers that share nothing but the database."""
    async with (
        open_site(tmp_path / "one", clock, database_url=postgres_url) as one,
        open_site(tmp_path / "two", clock, database_url=postgres_url) as other,
    ):
        yield await one.client("ann"), await other.client("ann")


async def test_a_proposal_made_on_one_server_is_approved_on_the_other(two, tmp_path):
    await say(two[0], PLAN)
    assert (await say(two[1], "好的"))["calls"][0]["name"] == "add_plan"
    assert await titles(two[0]) and not list(tmp_path.rglob("*.db"))


async def test_one_key_sent_to_both_servers_writes_once(two):
    turns = await asyncio.gather(*(say(client, "明天交报告", **{"Idempotency-Key": "k"}) for client in two * 5))
    assert all(turn == turns[0] for turn in turns)


async def test_one_users_conversations_on_two_servers_never_share_an_id(two):
    await asyncio.gather(*(say(client, f"明天交报告{n}号楼", f"c{n}") for n, client in enumerate(two * 6)))
    assert sorted(task["id"] for task in (await two[0].get("/tasks")).json()["tasks"]) == list(range(1, 13))


async def test_checkpoints_stay_few(two, postgres_url):
    for number in range(10):
        await say(two[number % 2], f"明天交报告{number}号楼")
    with psycopg.connect(postgres_url) as connection:
        kept, blobs = connection.execute(
            "SELECT (SELECT count(*) FROM checkpoints), count(*) FROM checkpoint_blobs"
        ).fetchone()
    assert kept <= KEPT_CHECKPOINTS + PRUNE_EVERY and blobs <= 3 * kept
    assert "9号楼" in (await say(two[0], "把它改到周五"))["reply"]


async def test_a_lock_goes_with_its_holders_connection(postgres_url):
    first, second = AdvisoryLocks(postgres_url), AdvisoryLocks(postgres_url)
    async with aclosing(first), aclosing(second), first.holding("c"):
        for waiter in (first, second):
            with pytest.raises(Busy):
                async with waiter.holding("c", patience=0.2):
                    pass
        await first.aclose()
        async with second.holding("c", patience=30):
            pass


async def test_a_restart_of_the_database_costs_no_write(two, postgres):
    await say(two[0], "明天交报告")
    await asyncio.to_thread(postgres.start, "restart")
    body = {"json": {"message": "后天交论文"}, "headers": {"Idempotency-Key": "k"}}
    statuses = [(await two[0].post("/chat", **body)).status_code for _ in range(2)]
    assert (statuses[0] in (200, 503), statuses[1], await titles(two[0])) == (True, 200, ["交报告", "交论文"])


async def test_a_server_that_is_not_there_is_named_without_the_password(dead_url, monkeypatch):
    monkeypatch.setenv("GUANJIA_DATABASE_URL", dead_url.replace("http://", "postgres://ann:hunter2@") + "/class")
    with pytest.raises(SetupError, match=r"PostgreSQL 数据库 127\.0\.0\.1") as raised:
        async with Steward.open():
            pass
    assert "hunter2" not in str(raised.value)


async def test_a_small_class_keeps_exactly_its_rows_when_a_server_is_killed(postgres):
    tally, _ = await classroom.run(postgres.url, users=8)
    assert (tally.wrong, len(tally.seconds), tally.retried > 0) == ([], 56, True)
