from typing import Any

import pytest

from .harness import SUNDAY, Client, plan


async def test_a_new_task_keeps_its_title_as_typed(client: Client) -> None:
    task = await client.add("  複習 ５.3节  Ｑ&A ", due_date="2026-10-27", due_time="8:05", priority="High")
    assert task == {
        "id": 1,
        "title": "複習 ５.3节  Ｑ&A",
        "due_date": "2026-10-27",
        "due_time": "08:05",
        "priority": "高",
        "status": "pending",
        "repeat": None,
        "repeat_calendar": None,
        "skipped_dates": None,
        "reminder": None,
        "effort_minutes": None,
        "plan_id": None,
        "chapter": None,
        "created_at": SUNDAY,
        "completed_at": None,
        "version": 1,
    }
    assert await client.tasks() == [task]


async def test_the_direct_tool_adds_duplicates_and_never_reuses_an_id(client: Client) -> None:
    await client.add("a")
    await client.add("a")
    assert (await client.call("delete_task", task_id=2))["title"] == "a"
    assert (await client.add("b"))["id"] == 3


async def test_users_have_their_own_tasks_and_ids(client: Client) -> None:
    await client.add("mine")
    await client.add("mine too")
    other = client.but(user="小红")
    assert (await other.add("hers"))["id"] == 1
    assert (await other.refused("delete_task", task_id=2))["code"] == "not_found"
    await other.call("update_task", task_id=1, title="still hers")
    await other.call("delete_task", task_id=1)
    assert await client.titles() == ["mine", "mine too"]
    assert (await other.call("list_history"))["total"] == 3


@pytest.mark.parametrize(("time", "day"), [("09:00", "2026-10-25"), ("08:59", "2026-10-26")])
async def test_a_time_alone_is_today_until_it_has_passed(client: Client, time: str, day: str) -> None:
    assert (await client.add("a", due_time=time))["due_date"] == day


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"due_date": "2026-11-01"}, {"due_date": "2026-11-01"}),
        ({"due_time": "21:00"}, {"due_time": "21:00"}),
        ({"due_time": ""}, {"due_time": None}),
        ({"repeat": ""}, {"repeat": None}),
        ({"effort_minutes": ""}, {"effort_minutes": None}),
        ({"due_date": ""}, {"due_date": None, "due_time": None, "repeat": None}),
        ({"title": "b", "priority": "low", "due_date": None}, {"title": "b", "priority": "低"}),
    ],
)
async def test_an_update_changes_only_what_it_names(client: Client, change: Any, expected: Any) -> None:
    task = await client.add("a", due_date="2026-10-27", due_time="20:00", repeat="FREQ=DAILY", effort_minutes=30)
    assert await client.call("update_task", task_id=1, **change) == task | expected | {"version": 2}


async def test_a_renamed_task_is_found_by_its_new_title(client: Client) -> None:
    await client.add("高数")
    await client.call("update_task", task_id=1, title="线代")
    assert (await client.titles(keyword="线代"), await client.titles(keyword="高数")) == (["线代"], [])


async def test_completing_twice_keeps_the_first_time_and_reopening_clears_it(client: Client) -> None:
    await client.add("a")
    done = await client.call("complete_task", task_id=1)
    assert (done["status"], done["completed_at"]) == ("done", SUNDAY)
    assert await client.but(now="2026-10-26T09:00+08:00").call("complete_task", task_id=1) == done
    assert await client.call("reopen_task", task_id=1) == done | {
        "status": "pending",
        "completed_at": None,
        "version": 3,
    }


async def test_tasks_sort_by_day_then_priority_then_id_and_page(client: Client) -> None:
    await client.add("undated", priority="高")
    await client.add("low", due_date="2026-10-26", priority="低", due_time="07:00")
    await client.add("middle 1", due_date="2026-10-26", due_time="22:00")
    await client.add("middle 2", due_date="2026-10-26", due_time="08:00")
    await client.add("high", due_date="2026-10-26", priority="高")
    await client.add("soonest", due_date="2026-10-25", priority="低")
    assert await client.titles() == ["soonest", "high", "middle 1", "middle 2", "low", "undated"]
    page = await client.call("list_tasks", limit=2, offset=3)
    assert ([task["id"] for task in page["tasks"]], page["total"]) == ([4, 2], 6)


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ({"status": "done"}, ["done"]),
        ({"status": "pending", "due_before": "2026-10-24"}, ["yesterday"]),
        ({"due_after": "2026-10-25", "due_before": "2026-10-25"}, ["passed", "later", "all day"]),
        ({"priority": "high"}, ["undated"]),
        ({"undated": True}, ["undated"]),
        ({"undated": False, "due_after": "2026-10-26"}, ["leaf"]),
        ({"overdue": True}, ["yesterday", "passed"]),
        ({"overdue": False}, ["done", "later", "all day", "leaf", "undated"]),
        ({"plan_id": 1}, ["leaf"]),
        ({"plan_id": 2}, []),
        ({"in_plan": True}, ["leaf"]),
        ({"in_plan": False, "due_after": "2026-10-26"}, []),
    ],
)
async def test_filters_choose_tasks(client: Client, filters: Any, titles: list[str]) -> None:
    await client.add("done", due_date="2026-10-20")
    await client.call("complete_task", task_id=1)
    await client.add("yesterday", due_date="2026-10-24")
    await client.add("passed", due_date="2026-10-25", due_time="08:59")
    await client.add("later", due_date="2026-10-25", due_time="09:01")
    await client.add("all day", due_date="2026-10-25")
    await client.add("undated", priority="高")
    await client.apply(plan("leaf"))
    assert await client.titles(**filters) == titles


async def test_days_of_completion_turn_in_the_callers_zone(client: Client) -> None:
    await client.add("a")
    done = await client.but(now="2026-10-24T16:00:00Z").call("complete_task", task_id=1)
    assert done["completed_at"] == "2026-10-25T00:00:00+08:00"
    assert await client.titles(completed_after="2026-10-25", completed_before="2026-10-25") == ["a"]
    assert await client.titles(completed_before="2026-10-24") == []
    assert await client.but(timezone="Europe/London").titles(completed_before="2026-10-24") == ["a"]


@pytest.mark.parametrize(
    ("keyword", "titles"),
    [("复习sql", ["複習 ＳＱＬ"]), ("习 S", ["複習 ＳＱＬ"]), ("%", ["50%"]), ("_", ["a_b"]), ("/", ["I/O"])],
)
async def test_a_keyword_is_folded_plain_text(client: Client, keyword: str, titles: list[str]) -> None:
    for title in ("複習 ＳＱＬ", "50%", "a_b", "I/O"):
        await client.add(title)
    assert await client.titles(keyword=keyword) == titles
