"""The harness in a short run, and the retry of a click."""

import asyncio
import re
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count
from random import Random

import pytest
from children import Child
from processes import run
from served import open_site, say, titles
from talk import APPROVE, PLAN, THREAD

from guanjia.evals.faults import traps
from guanjia.evals.faults.oracle import Broken, check_folder
from guanjia.evals.faults.script import write_script
from guanjia.evals.faults.victim import Victim
from guanjia.graph.threads import UserThreads


@pytest.mark.sqlite
def test_a_short_run_of_kills_is_clean(tmp_path):
    report = run(sys.executable, "-m", "guanjia.evals.faults", "--kills", "22", "--seed", "3", cwd=tmp_path)
    assert int(re.search(r"22 kills, (\d+) inside a turn", report)[1]) >= 15
    assert re.search(r"\| after commit \| \d+ \| [1-9]", report)
    assert "| mid-write |" in report
    assert "Clean" in report


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM tasks WHERE id = (SELECT max(id) FROM tasks)",
        "UPDATE journal_groups SET id = id + 100; INSERT INTO journal_groups SELECT user_id, 1, conversation,"
        " 'again', at, said, is_undo, undone FROM journal_groups",
        "DELETE FROM turns",
    ],
    ids=["half a plan", "written twice", "no transcript"],
)
def test_the_oracle_sees_harm(data_dir, harm):
    script = write_script(Random(0))
    start = next(number for number, step in enumerate(script) if "学习计划" in step.text)
    plan = script[start : start + 2]
    Victim(data_dir, plan, [], lambda _: None).live()
    check_folder(data_dir, plan, 2, in_turn=False)
    with closing(sqlite3.connect(data_dir / "guanjia.db")) as database:
        database.executescript(harm)
    with pytest.raises(Broken):
        check_folder(data_dir, plan, 2, in_turn=False)


def click_and_die(data_dir, now, click):
    traps.watch(lambda moment: moment == traps.AFTER_COMMIT and signal.raise_signal(signal.SIGKILL))

    async def clicking():
        async with open_site(data_dir, lambda: now) as site:
            await (await site.client("alice")).post(**click)

    asyncio.run(clicking())


@pytest.mark.parametrize("button", ["approve", "undo"])
async def test_a_click_killed_after_its_commit_gets_its_receipt_once(data_dir, clock, button):
    async with open_site(data_dir, clock) as site:
        alice = await site.client("alice")
        turn = await say(alice, PLAN if button == "approve" else "明天交报告")
        click = {"url": "/conversations/c/undo", "json": {"turn_id": turn["id"]}}
        if button == "approve":
            click = {"url": f"/proposals/{turn['pending']['id']}/approve", "json": {"revision": 1}}
        with Child(click_and_die, data_dir, clock.now, click) as server:
            assert await asyncio.to_thread(server.status) == -signal.SIGKILL
        written = await titles(alice)
        assert bool(written) == (button == "approve")

        retried = await alice.post(**click)
        assert retried.status_code == 200
        assert retried.json()["reply"].startswith("已加入" if button == "approve" else "已撤销")
        assert (await alice.post(**click)).status_code == 409
        turns = (await alice.get("/conversations/c/turns")).json()["turns"]
        assert [each["reply"] for each in turns] == [turn["reply"], retried.json()["reply"]]
        assert await titles(alice) == written


async def test_a_click_with_a_key_gets_its_first_answer_again(data_dir, clock):
    async with open_site(data_dir, clock) as site:
        alice = await site.client("alice")
        url = f"/proposals/{(await say(alice, PLAN))['pending']['id']}/approve"
        clicks = [await alice.post(url, json={"revision": 1}, headers={"Idempotency-Key": key}) for key in "aab"]
    assert [click.status_code for click in clicks] == [200, 200, 409]
    assert clicks[0].json() == clicks[1].json()


@pytest.mark.parametrize("saved", range(4))
async def test_a_resume_that_dies_before_any_of_its_checkpoints_can_be_retried(steward, monkeypatch, saved):
    """The node before that checkpoint has saved its writes, so LangGraph no longer lists it as next."""
    await steward.say(PLAN, "c1")
    aput, calls = UserThreads.aput, count()

    async def dying(*args):
        if next(calls) >= saved:
            raise ConnectionAbortedError
        return await aput(*args)

    with monkeypatch.context() as patch, pytest.raises(ConnectionAbortedError):
        patch.setattr(UserThreads, "aput", dying)
        await steward.graph.ainvoke(APPROVE, THREAD)
    assert (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["reply"].startswith("已加入")
    assert (await steward.call("list_history"))["total"] == 1
