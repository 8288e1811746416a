from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

import pytest
from conftest import Clock
from langchain_core.runnables import RunnableConfig
from talk import APPROVE, PLAN, THREAD, said, titles

from guanjia import SetupError, Steward, ToolError


async def test_what_is_said_is_stored(steward: Steward) -> None:
    turn = await steward.say("明天交软工作业，优先级高")
    (task,) = (await steward.call("list_tasks"))["tasks"]
    assert (turn.status, [call.name for call in turn.calls]) == ("ok", ["add_task"])
    assert (task["title"], task["due_date"], task["priority"]) == ("交软工作业", "2026-10-22", "高")


@pytest.mark.parametrize("consent", [said("好的"), APPROVE])
async def test_a_waiting_proposal_survives_a_restart(data_dir: Path, clock: Clock, consent: Any) -> None:
    async with Steward.open(data_dir, clock=clock) as steward:
        assert (await steward.say(PLAN, "c1")).status == "needs_approval"
    async with Steward.open(str(data_dir), clock=clock) as steward:
        assert await titles(steward) == []
        assert (await steward.graph.ainvoke(consent, THREAD))["turn"]["status"] == "ok"
        assert await titles(steward)


async def test_consent_in_another_conversation_approves_nothing(steward: Steward) -> None:
    await steward.say(PLAN, "c1")
    assert (await steward.say("好的", "c2")).pending is None
    assert await titles(steward) == []


async def test_another_user_can_neither_see_nor_approve(steward: Steward, data_dir: Path, clock: Clock) -> None:
    await steward.call("add_task", title="复习数据库")
    await steward.say("删除任务1", "c1", "r1")
    naming_the_owner: RunnableConfig = {"configurable": {"thread_id": "c1", "user": "local"}}
    async with Steward.open(data_dir, user="bob", clock=clock) as bob:
        assert (await bob.graph.aget_state(THREAD)).values == {}
        assert (await bob.graph.ainvoke(APPROVE, naming_the_owner))["turn"]["status"] == "rejected"
        assert (await bob.say("明天背单词", "c1", "r1")).status == "ok"
        assert await titles(bob) == ["背单词"]
    assert await titles(steward) == ["复习数据库"]


async def test_days_turn_in_the_users_stored_zone(data_dir: Path) -> None:
    clock = Clock(datetime(2026, 10, 21, 22, 0, tzinfo=UTC))
    async with Steward.open(data_dir, timezone="Asia/Tokyo", clock=clock):
        pass
    async with Steward.open(data_dir, clock=clock) as steward:
        assert steward.now().isoformat() == "2026-10-22T07:00:00+09:00"
        await steward.say("明天交软工作业")
        assert (await steward.call("list_tasks"))["tasks"][0]["due_date"] == "2026-10-23"


async def test_the_zone_defaults_to_the_machines(data_dir: Path) -> None:
    async with Steward.open(data_dir) as steward:
        assert steward.now().utcoffset() == steward.now().astimezone().utcoffset()


async def test_the_clock_is_read_once_a_turn(data_dir: Path, clock: Clock) -> None:
    readings: list[datetime] = []

    def counting() -> datetime:
        readings.append(clock())
        return readings[-1]

    async with Steward.open(data_dir, clock=counting) as steward:
        readings.clear()
        await steward.say("明天交软工作业")
    assert len(readings) == 1


async def test_arguments_left_out_come_from_the_settings(data_dir: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("GUANJIA_DATA_DIR", str(data_dir))
    monkeypatch.setenv("GUANJIA_USER", "ann")
    async with Steward.open() as steward:
        await steward.call("add_task", title="背单词")
    async with Steward.open(data_dir, user="ann") as ann, Steward.open(data_dir, user="local") as local:
        assert (await titles(ann), await titles(local)) == (["背单词"], [])


@pytest.mark.parametrize("mode", ["auto", "rules", "demo", "llm"])
async def test_every_mode_works_with_no_model(data_dir: Path, clock: Clock, mode: str) -> None:
    async with Steward.open(data_dir, clock=clock, mode=mode) as steward:
        turn = await steward.say("明天交软工作业")
    assert (turn.status, turn.model_requests) == ("ok", 0)


@pytest.mark.parametrize(
    "argument",
    [{"timezone": "Mars/Olympus"}, {"mode": "x"}, {"transport": "x"}, {"user": ""}, {"clock": datetime.now}],
)
async def test_a_bad_argument_is_refused_before_the_folder_is_made(data_dir: Path, argument: dict[str, Any]) -> None:
    with pytest.raises(SetupError):
        async with Steward.open(data_dir, **argument):
            pass
    assert not data_dir.exists()


async def test_moving_damaged_checkpoints_away_loses_no_task(data_dir: Path) -> None:
    async with Steward.open(data_dir) as steward:
        await steward.say("明天交软工作业")
    (data_dir / "checkpoints.db").write_bytes(b"not a database " * 100)
    with pytest.raises(SetupError, match="已损坏"):
        async with Steward.open(data_dir):
            pass
    (data_dir / "checkpoints.db").unlink()
    async with Steward.open(data_dir) as steward:
        assert await titles(steward) == ["交软工作业"]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ({"conversation_id": ""}, "conversation_id"),
        ({"conversation_id": "c" * 201}, "conversation_id"),
        ({"conversation_id": "c\ud800"}, "conversation_id"),
        ({"request_id": ""}, "request_id"),
        ({"request_id": "r" * 201}, "request_id"),
        ({"request_id": "r\ud800"}, "request_id"),
        ({"text": "明天交\udc80作业"}, "Unicode"),
    ],
    ids=lambda value: ascii(value)[:40],
)
async def test_bad_ids_and_broken_text_are_rejected(steward: Steward, argument: dict[str, str], cause: str) -> None:
    turn = await steward.say(**{"text": "明天交软工作业"} | argument)
    assert turn.status == "rejected"
    assert cause in turn.reply
    assert await titles(steward) == []
    assert (await steward.say("明天背单词")).status == "ok"


async def test_call_takes_dates_and_times_as_objects(steward: Steward) -> None:
    task = await steward.call("add_task", title="背单词", due_date=date(2026, 10, 30), due_time=time(8, 30))
    assert (task["due_date"], task["due_time"]) == ("2026-10-30", "08:30")


@pytest.mark.parametrize("name", ["fly", "apply", "recall"])
async def test_call_knows_only_the_public_tools(steward: Steward, name: str) -> None:
    with pytest.raises(ToolError, match=name) as refusal:
        await steward.call(name)
    assert refusal.value.code == "unknown_tool"


@pytest.mark.parametrize(
    "args",
    [
        {"name": 1},
        {"self": 1},
        {"config": 1},
        {"runtime": 1},
        {"callbacks": 1},
        {"title": "\ud800"},
        {"title": object()},
    ],
)
async def test_call_names_an_argument_that_it_cannot_take(steward: Steward, args: dict[str, Any]) -> None:
    with pytest.raises(ToolError, match=next(iter(args))) as refusal:
        await steward.call("add_task", **{"title": "背单词"} | args)
    assert refusal.value.code == "bad_arguments"
    assert await titles(steward) == []


async def test_a_refusal_keeps_the_servers_code_and_both_languages(steward: Steward) -> None:
    with pytest.raises(ToolError, match="999") as refusal:
        await steward.call("complete_task", task_id=999)
    assert refusal.value.code == "not_found"
    assert refusal.value.words.en.isascii()


async def test_an_error_in_the_callers_block_comes_out_as_itself(data_dir: Path) -> None:
    with pytest.raises(ZeroDivisionError):
        async with Steward.open(data_dir) as steward:
            await steward.call("list_tasks")
            raise ZeroDivisionError
