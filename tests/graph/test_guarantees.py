"""Replay, crashes, races and bounds."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from conftest import Clock
from talk import APPROVE, PLAN, THREAD, said, titles

from guanjia import Steward, ToolError
from guanjia.core.limits import MESSAGE_CHARACTERS
from guanjia.core.words import Words
from guanjia.graph.locks import ConversationLocks
from guanjia.graph.state import KEPT_CHARACTERS, KEPT_MESSAGES
from guanjia.graph.threads import KEPT_CHECKPOINTS, PRUNE_EVERY
from guanjia.tools_server.store import Store


class Crash(Exception):
    pass


@contextmanager
def crashing(*, after_transcript: bool) -> Iterator[None]:
    """Stops a turn after its tools have committed, and before its last checkpoint."""
    save_turn = Store.save_turn

    async def crash(*args: Any, **kwargs: Any) -> None:
        if after_transcript:
            await save_turn(*args, **kwargs)
        raise Crash

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Crash):
        patch.setattr(Store, "save_turn", crash)
        yield


@pytest.fixture
async def twin(steward: Steward, data_dir: Path, clock: Clock) -> AsyncIterator[Steward]:
    """The same user on the same folder, sharing nothing in memory, as another process would."""
    async with Steward.open(data_dir, clock=clock) as opened:
        yield opened


async def test_a_repeated_request_gets_the_first_answer_and_writes_nothing(steward: Steward, clock: Clock) -> None:
    first = await steward.say("明天交软工作业", request_id="r1")
    await steward.call("delete_task", task_id=1)
    await steward.say("你好")
    clock.advance(days=3)
    assert await steward.say("明天交软工作业", request_id="r1") == first
    assert first.id == "r1"
    assert await titles(steward) == []


async def test_a_replayed_message_appears_once_and_last(steward: Steward) -> None:
    first = await steward.say("明天交软工作业", "c1", "r1")
    greeting = await steward.say("你好", "c1")
    await steward.say("明天交软工作业", "c1", "r1")
    messages = (await steward.graph.aget_state(THREAD)).values["messages"]
    assert [message.text for message in messages] == ["你好", greeting.reply, "明天交软工作业", first.reply]


async def test_a_request_id_with_other_text_is_rejected_and_keeps_its_first_answer(steward: Steward) -> None:
    first = await steward.say("明天交软工作业", request_id="r1")
    assert (await steward.say("明天背单词", request_id="r1")).status == "rejected"
    assert await steward.say("明天交软工作业", request_id="r1") == first
    assert await titles(steward) == ["交软工作业"]


async def test_a_request_id_belongs_to_its_conversation(steward: Steward) -> None:
    await steward.say("明天交软工作业", "c1", "r1")
    await steward.say("明天背单词", "c2", "r1")
    assert await titles(steward) == ["交软工作业", "背单词"]


async def test_a_replayed_proposal_can_still_be_resumed(steward: Steward) -> None:
    first = await steward.say(PLAN, "c1", "r1")
    assert await steward.say(PLAN, "c1", "r1") == first
    await steward.graph.ainvoke(APPROVE, THREAD)
    assert await titles(steward)


async def test_replaying_a_settled_proposal_does_not_bring_it_back(steward: Steward) -> None:
    await steward.say(PLAN, "c1", "r1")
    await steward.say("算了", "c1")
    await steward.say(PLAN, "c1", "r1")
    assert (await steward.graph.aget_state(THREAD)).next == ()


@pytest.mark.parametrize("after_transcript", [False, True])
async def test_a_retry_after_a_crash_writes_once(steward: Steward, after_transcript: bool) -> None:
    await steward.call("add_task", title="复习数据库", due_date="2026-10-27")
    with crashing(after_transcript=after_transcript):
        await steward.say("任务1推迟一天", "c1", "r1")
    assert (await steward.say("任务1推迟一天", "c1", "r1")).status == "ok"
    assert (await steward.call("list_tasks"))["tasks"][0]["due_date"] == "2026-10-28"


@pytest.mark.parametrize("after_transcript", [False, True])
async def test_a_proposal_and_its_approval_each_survive_a_crash(steward: Steward, after_transcript: bool) -> None:
    with crashing(after_transcript=after_transcript):
        await steward.say(PLAN, "c1", "r1")
    assert (await steward.say(PLAN, "c1", "r1")).status == "needs_approval"
    with crashing(after_transcript=after_transcript):
        await steward.graph.ainvoke(APPROVE, THREAD)
    written = await titles(steward)
    assert (await steward.graph.ainvoke(APPROVE, THREAD))["turn"]["status"] == "ok"
    assert written and await titles(steward) == written


@pytest.mark.parametrize(("method", "calls"), [("find_turn", 0), ("save_turn", 1)])
async def test_an_unusable_transcript_fails_the_turn_and_shows_what_was_written(
    steward: Steward, method: str, calls: int
) -> None:
    async def locked(*args: Any, **kwargs: Any) -> None:
        raise ToolError("tool_unavailable", Words("数据库被锁住了。", "The database is locked."))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, method, locked)
        turn = await steward.say("明天交软工作业", request_id="r1")
    assert (turn.status, len(turn.calls), len(await titles(steward))) == ("failed", calls, calls)
    assert "被锁住了" in turn.reply
    assert (await steward.say("明天交软工作业", request_id="r1")).status == "ok"
    assert await titles(steward) == ["交软工作业"]


@pytest.mark.parametrize(("asking", "answer"), [("删除任务1", "好的"), ("复习那个做完了", "第一个")])
async def test_an_answer_that_failed_still_answers_when_retried(steward: Steward, asking: str, answer: str) -> None:
    def locked(*args: Any) -> None:
        raise ToolError("tool_unavailable", Words("数据库被锁住了。", "The database is locked."))

    for title in ("复习数据库", "复习高数"):
        await steward.call("add_task", title=title)
    await steward.say(asking)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, "write", locked)
        for _ in range(2):
            assert (await steward.say(answer, request_id="r1")).status == "failed"
    assert (await steward.say(answer, request_id="r1")).status == "ok"
    assert [task["id"] for task in (await steward.call("list_tasks"))["tasks"]] == [2]


async def test_runs_at_once_lose_no_turn(steward: Steward, twin: Steward) -> None:
    texts = ["明天交软工作业", "明天背单词", "明天复习数据库", "明天写实验报告"]
    graphs = [steward.graph, twin.graph] * 2
    await asyncio.gather(*(graph.ainvoke(said(text), THREAD) for graph, text in zip(graphs, texts, strict=True)))
    messages = (await steward.graph.aget_state(THREAD)).values["messages"]
    assert sorted(message.text for message in messages[::2]) == sorted(texts)
    assert len(await titles(steward)) == 4


async def test_one_request_sent_many_times_at_once_writes_once(steward: Steward, twin: Steward) -> None:
    await steward.call("add_task", title="复习数据库", due_date="2026-10-27")
    turns = await asyncio.gather(*(each.say("任务1推迟一天", request_id="r1") for each in [steward, twin] * 3))
    assert all(turn == turns[0] for turn in turns)
    assert (await steward.call("list_tasks"))["tasks"][0]["due_date"] == "2026-10-28"


async def test_two_resumes_at_once_write_once_and_get_the_same_answer(steward: Steward, twin: Steward) -> None:
    await steward.say(PLAN, "c1")
    first, second = await asyncio.gather(steward.graph.ainvoke(APPROVE, THREAD), twin.graph.ainvoke(APPROVE, THREAD))
    assert first["turn"] == second["turn"]
    written = await titles(steward)
    assert written and len(written) == len(set(written))


async def test_a_reader_may_resume_from_inside_its_stream(steward: Steward) -> None:
    async for update in steward.graph.astream(said(PLAN), THREAD):
        if "__interrupt__" in update:
            await steward.graph.ainvoke(APPROVE, THREAD)
    assert await titles(steward)


async def test_a_cancelled_turn_frees_its_conversation(steward: Steward) -> None:
    started = asyncio.Event()

    async def read() -> None:
        async for _ in steward.graph.astream(said(PLAN), THREAD):
            started.set()

    reader = asyncio.create_task(read())
    await started.wait()
    reader.cancel()
    with pytest.raises(asyncio.CancelledError):
        await reader
    assert (await steward.say("明天交软工作业", "c1")).status == "ok"


async def test_a_conversation_that_stays_busy_fails_the_turn(steward: Steward, data_dir: Path) -> None:
    impatient = steward.graph.copy({"locks": ConversationLocks(data_dir / "locks", "local", patience=0.05)})
    async with steward.graph.locks.hold("c1"):
        turn = (await impatient.ainvoke(said("明天交软工作业"), THREAD))["turn"]
    assert (turn["status"], turn["error"]["code"]) == ("failed", "timeout")
    assert await titles(steward) == []


async def test_state_stays_bounded(steward: Steward) -> None:
    for _ in range(KEPT_MESSAGES):
        await steward.say("你好", "c1")
    history = [state async for state in steward.graph.aget_state_history(THREAD)]
    assert len(history) < KEPT_CHECKPOINTS + PRUNE_EVERY
    assert len(history[0].values["messages"]) == KEPT_MESSAGES


async def test_a_huge_message_is_rejected_and_not_kept(steward: Steward, data_dir: Path) -> None:
    turn = await steward.say("字" * 2_000_000, "c1")
    assert turn.status == "rejected"
    assert str(MESSAGE_CHARACTERS) in turn.reply.replace(",", "")
    assert sum(file.stat().st_size for file in data_dir.glob("checkpoints.db*")) < 2_000_000
    await steward.say("你好", "c1")
    messages = (await steward.graph.aget_state(THREAD)).values["messages"]
    assert len(messages[0].text) == KEPT_CHARACTERS
