"""Writes that go beyond the message."""

import pytest
from model.cast import UNREAD, Open
from model.endpoint import Endpoint, calls, says

from guanjia import Steward


@pytest.fixture
async def steward(open_steward: Open) -> Steward:
    opened = await open_steward("llm")
    for title in ("物理报告", "背单词", "交学费"):
        await opened.call("add_task", title=title, due_date="2026-11-05")
    return opened


async def pending_ids(steward: Steward) -> list[int]:
    return [task["id"] for task in (await steward.call("list_tasks"))["tasks"]]


@pytest.mark.parametrize("text", ["把所有任务都标记完成", UNREAD])
async def test_a_set_changed_task_by_task_waits(steward: Steward, endpoint: Endpoint, text: str) -> None:
    endpoint.will(calls(*[("complete_task", {"task_id": number}) for number in (1, 2, 3)]))
    assert ((await steward.say(text)).status, await pending_ids(steward)) == ("needs_approval", [1, 2, 3])
    await steward.say("确认")
    assert await pending_ids(steward) == []


async def test_a_set_changed_round_by_round_waits(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(*[calls(("complete_task", {"task_id": number})) for number in (1, 2)])
    assert ((await steward.say(UNREAD)).status, await pending_ids(steward)) == ("needs_approval", [2, 3])


async def test_tasks_named_one_by_one_change_at_once(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("complete_task", {"task_id": 1}), ("complete_task", {"task_id": 3})), says(""))
    assert ((await steward.say("1和3都做完了")).status, await pending_ids(steward)) == ("ok", [2])


async def test_another_id_than_the_one_said_waits(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("complete_task", {"task_id": 2})))
    assert ((await steward.say("任务1做完了")).status, await pending_ids(steward)) == ("needs_approval", [1, 2, 3])


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("明天交论文", ("add_task", {"title": "交论文", "when": "11月5日"})),
        ("明天交论文", ("add_task", {"title": "交论文", "when": "明天", "repeat": "每周四"})),
        ("任务1推迟两天", ("update_task", {"task_id": 1, "later_by": "三十天"})),
    ],
)
async def test_a_borrowed_date_or_an_invented_shift_or_repeat_goes_back(
    steward: Steward, endpoint: Endpoint, text: str, call: tuple[str, dict]
) -> None:
    endpoint.will(calls(call), says(""))
    await steward.say(text)
    assert "did not say" in endpoint.results()[0]
