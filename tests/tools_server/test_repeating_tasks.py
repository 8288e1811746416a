from typing import Any

import pytest

from .harness import Client, op


async def complete(client: Client, task_id: int) -> list[tuple[str, str | None]]:
    (receipt,) = (await client.apply(op("complete_task", task_id=task_id)))["receipts"]
    return [(task["due_date"], task["due_time"]) for task in receipt["created"]]


async def test_the_next_occurrence_is_a_new_task_with_the_same_details(client: Client) -> None:
    first = await client.add("周报", repeat="rrule:freq=weekly;byday=th", priority="高", effort_minutes=40)
    assert (first["due_date"], first["repeat"]) == ("2026-10-29", "FREQ=WEEKLY;BYDAY=TH")
    assert (await client.call("complete_task", task_id=1))["status"] == "done"
    assert await client.tasks(status="pending") == [first | {"id": 2, "due_date": "2026-11-05"}]


@pytest.mark.parametrize(("time", "day"), [(None, "2026-10-25"), ("21:00", "2026-10-25"), ("07:00", "2026-10-26")])
async def test_occurrences_that_are_past_are_skipped(client: Client, time: str | None, day: str) -> None:
    await client.add("背单词", due_date="2026-10-01", due_time=time, repeat="FREQ=DAILY")
    assert await complete(client, 1) == [(day, time)]


@pytest.mark.parametrize(
    ("change", "following"),
    [
        ({"due_date": "2026-10-30"}, ("2026-11-05", "20:00")),
        ({"due_date": "2026-10-28"}, ("2026-11-05", "20:00")),
        ({"due_date": "2026-11-06"}, ("2026-11-12", "20:00")),
        ({"due_date": "2026-10-30", "due_time": "15:00", "repeat": "FREQ=WEEKLY"}, ("2026-11-05", "20:00")),
        ({"due_time": "15:00"}, ("2026-11-05", "15:00")),
        ({"due_date": "2026-10-30", "repeat": "FREQ=WEEKLY;INTERVAL=2"}, ("2026-11-13", "20:00")),
    ],
)
async def test_moving_one_occurrence_keeps_the_series(client: Client, change: Any, following: Any) -> None:
    await client.add("周报", due_date="2026-10-29", due_time="20:00", repeat="FREQ=WEEKLY")
    await client.call("update_task", task_id=1, **change)
    assert await complete(client, 1) == [following]


async def test_the_31st_does_not_drift(client: Client) -> None:
    await client.add("备份", due_date="2027-01-31", repeat="FREQ=MONTHLY")
    assert [(await complete(client, task_id))[0][0] for task_id in (1, 2, 3)] == [
        "2027-02-28",
        "2027-03-31",
        "2027-04-30",
    ]


async def test_workdays_follow_holidays_and_swapped_days(client: Client) -> None:
    client = client.but(now="2026-09-30T08:00+08:00")
    await client.add("听力", repeat_calendar="workdays")
    assert [(await complete(client, task_id))[0][0] for task_id in (1, 2, 3)] == [
        "2026-10-08",
        "2026-10-09",
        "2026-10-10",
    ]


async def test_a_new_rule_leaves_the_workday_calendar_behind(client: Client) -> None:
    await client.add("听力", repeat_calendar="workdays")
    assert (await client.call("update_task", task_id=1, repeat="FREQ=DAILY"))["repeat_calendar"] is None


async def test_a_counted_series_ends(client: Client) -> None:
    await client.add("吃药", repeat="FREQ=DAILY;COUNT=2")
    assert [await complete(client, 1), await complete(client, 2)] == [[("2026-10-26", None)], []]


async def test_completing_again_adds_no_second_successor(client: Client) -> None:
    await client.add("背单词", repeat="FREQ=DAILY")
    await complete(client, 1)
    assert await complete(client, 1) == []
    await complete(client, 2)
    await client.call("delete_task", task_id=2)
    await client.call("reopen_task", task_id=1)
    assert await complete(client, 1) == []


async def test_a_series_goes_on_after_a_mistaken_completion_is_tidied_away(client: Client) -> None:
    await client.add("背单词", repeat="FREQ=DAILY")
    await complete(client, 1)
    await client.apply(op("reopen_task", task_id=1), op("delete_task", task_id=2))
    assert await complete(client, 1) == [("2026-10-26", None)]
