from typing import Any

import pytest

from .harness import Client

BAD_ARGUMENTS = [
    ("add_task", {}, "title"),
    ("add_task", {"title": " \u3000\u200b"}, "empty"),
    ("add_task", {"title": "长" * 201}, "201"),
    ("add_task", {"title": "a\nb"}, r"a\nb"),
    ("add_task", {"title": "a\0b"}, r"a\x00b"),
    ("add_task", {"title": "a\ud800"}, r"a\ud800"),
    ("add_task", {"title": ["a"]}, '["a"]'),
    ("add_task", {"titel": "a"}, "titel"),
    ("add_task", {"title": "a", "user": "someone"}, "user"),
    ("add_task", {"title": "a", "due_date": "2026-02-30"}, "2026-02-30"),
    ("add_task", {"title": "a", "due_date": "{tomorrow}"}, "{tomorrow}"),
    ("add_task", {"title": "a", "due_date": "9999-12-31"}, "9999-12-31"),
    ("add_task", {"title": "a", "due_date": 20261025}, "20261025"),
    ("add_task", {"title": "a", "due_time": "24:00"}, "24:00"),
    ("add_task", {"title": "a", "priority": "urgent"}, "urgent"),
    ("add_task", {"title": "a", "effort_minutes": -5}, "-5"),
    ("add_task", {"title": "a", "effort_minutes": 2**70}, str(2**70)),
    ("add_task", {"title": "a", "effort_minutes": 10**200}, "too large"),
    ("add_task", {"title": "a", "repeat": "FREQ=SECONDLY"}, "SECONDLY"),
    ("add_task", {"title": "a", "repeat": "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"}, "no day"),
    ("add_task", {"title": "a", "repeat": "FREQ=DAILY;UNTIL=20200101"}, "no day"),
    ("add_task", {"title": "a", "repeat_calendar": "lunar"}, "lunar"),
    ("update_task", {"task_id": 1, "title": ""}, "empty"),
    ("update_task", {"task_id": 1, "due_date": "", "due_time": "08:00"}, "due_time"),
    ("complete_task", {"task_id": True}, "true"),
    ("complete_task", {"task_id": 1.5}, "1.5"),
    ("list_tasks", {"limit": 201}, "201"),
    ("list_tasks", {"offset": 2**64}, str(2**64)),
    ("list_tasks", {"status": "open"}, "open"),
    ("list_tasks", {"overdue": "perhaps"}, "perhaps"),
    ("export_tasks", {"format": "pdf"}, "pdf"),
    ("undo", {"steps": 2}, "steps"),
    ("recall", {"terms": ["a"] * 81}, "81"),
    ("apply", {"operations": [{"args": {}}]}, "operations.0.tool"),
]


@pytest.mark.parametrize(("tool", "args", "named"), BAD_ARGUMENTS, ids=range(len(BAD_ARGUMENTS)))
async def test_a_bad_argument_gets_one_sentence_and_writes_nothing(
    client: Client, tool: str, args: Any, named: str
) -> None:
    task = await client.add("kept")
    refusal = await client.refused(tool, **args)
    assert refusal["code"] == "bad_arguments"
    assert named in refusal["en"]
    assert refusal["zh"].count("。") == 1
    assert refusal["zh"].isprintable() and len(refusal["en"]) < 160
    assert await client.tasks() == [task]


@pytest.mark.parametrize("task_id", [999, 0, -1, 2**70])
async def test_an_unknown_id_is_named(client: Client, task_id: int) -> None:
    assert await client.refused("complete_task", task_id=task_id) == {
        "code": "not_found",
        "zh": f"没有编号为 {task_id} 的任务。",
        "en": f"There is no task {task_id}.",
        "details": {"task_id": task_id},
    }


async def test_an_unknown_tool_is_named(client: Client) -> None:
    refusal = await client.refused("fly")
    assert (refusal["code"], refusal["en"]) == ("unknown_tool", 'There is no tool named "fly".')


@pytest.mark.parametrize(
    "change",
    [
        {"timezone": "Mars/Olympus"},
        {"timezone": "../x"},
        {"now": "2026-10-25T09:00"},
        {"user": ""},
        {"request_id": "\0"},
    ],
)
async def test_an_unusable_caller_is_refused(client: Client, change: Any) -> None:
    assert (await client.but(**change).refused("list_tasks"))["code"] == "bad_arguments"
