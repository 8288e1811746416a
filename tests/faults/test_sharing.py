"""Several processes on one folder, and a tools server that dies."""

import asyncio
from contextlib import ExitStack
from multiprocessing import get_context

import anyio
from children import Child
from mcp import ClientSession
from talk import APPROVE, PLAN, THREAD, titles

from guanjia import Steward


def approve(data_dir, now, way, proposal_id, gate):
    async def approving():
        async with Steward.open(data_dir, clock=lambda: now) as steward:
            await steward.explain("好的")  # so that none is still loading when the gate opens
            await asyncio.to_thread(gate.wait, 120)
            if way == "resume":
                return (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["reply"]
            turn = await (
                steward.say("好的", "c1") if way == "say" else steward.decide(proposal_id, 1, "approve", "c1")
            )
            return turn.reply

    return asyncio.run(approving())


async def test_approvals_that_race_from_three_processes_write_once(steward, data_dir, clock):
    pending = (await steward.say(PLAN, "c1")).pending
    gate = get_context("forkserver").Barrier(3)
    with ExitStack() as stack:
        racers = [
            stack.enter_context(Child(approve, data_dir, clock.now, way, pending.id, gate))
            for way in ("say", "resume", "decide")
        ]
        replies = [racer.result() for racer in racers]
    assert sum(reply.startswith("已加入") for reply in replies) == 1
    assert len((await steward.call("list_plans"))["plans"]) == (await steward.call("list_history"))["total"] == 1


async def test_a_child_that_dies_after_its_commit_is_replaced_and_the_write_reported(data_dir, clock, monkeypatch):
    children, open_process, send_request = [], anyio.open_process, ClientSession.send_request

    async def recording(*args, **options):
        children.append(await open_process(*args, **options))
        return children[-1]

    async def losing_the_answer(session, request, *args, **options):
        result = await send_request(session, request, *args, **options)
        if len(children) == 1 and getattr(request.root.params, "name", "") == "apply":
            children[0].kill()
            await children[0].wait()
            return await send_request(session, request, *args, **options)  # fails, as the first would have
        return result

    monkeypatch.setattr(anyio, "open_process", recording)
    monkeypatch.setattr(ClientSession, "send_request", losing_the_answer)
    async with Steward.open(data_dir, clock=clock, transport="mcp") as steward:
        turn = await steward.say("明天交报告，午饭花了18元")
        assert (turn.status, len(children)) == ("ok", 2)
        assert "18.00" in turn.reply
        assert await titles(steward) == ["交报告"]
        assert (await steward.call("list_history"))["total"] == 1


async def test_a_server_that_stays_away_after_a_commit_leaves_a_warning(steward, monkeypatch):
    send_request, sent = ClientSession.send_request, []

    async def going_away(session, request, *args, **options):
        if "apply" not in sent:
            sent.append(getattr(request.root.params, "name", ""))
            result = await send_request(session, request, *args, **options)
        if "apply" in sent:
            raise anyio.BrokenResourceError
        return result

    with monkeypatch.context() as patch:
        patch.setattr(ClientSession, "send_request", going_away)
        turn = await steward.say("明天交报告", request_id="r1")
    assert turn.status == "failed"
    assert "可能已经写入" in turn.reply
    assert (await steward.say("明天交报告", request_id="r1")).reply.startswith("已添加")
    assert await titles(steward) == ["交报告"]
