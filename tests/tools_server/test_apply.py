import asyncio

from guanjia.core import limits

from .harness import SUNDAY, Client, op, plan


async def test_operations_run_in_order_and_get_receipts(client: Client) -> None:
    applied = await client.apply(
        op("add_task", title="a"), op("update_task", task_id=1, title="b"), op("reopen_task", task_id=1)
    )
    added, renamed, reopened = applied["receipts"]
    assert (added["tool"], added["args"], added["before"]) == ("add_task", {"title": "a"}, None)
    assert (renamed["before"]["title"], renamed["task"]["title"], renamed["outcome"]) == ("a", "b", "written")
    assert (reopened["outcome"], reopened["task"]["version"]) == ("unchanged", 2)


async def test_one_refusal_writes_none_of_it(client: Client) -> None:
    operations = [op("add_task", title="a"), op("complete_task", task_id=7)]
    refusal = await client.asking("r1").refused("apply", operations=operations)
    assert (refusal["code"], refusal["details"]) == ("not_found", {"task_id": 7})
    assert (await client.refused("apply", operations=[operations[0], op("undo")]))["code"] == "unknown_tool"
    assert await client.tasks() == []
    assert (await client.asking("r1").apply(operations[0]))["receipts"][0]["task"]["id"] == 1


async def test_a_task_like_a_pending_one_is_a_duplicate(client: Client) -> None:
    await client.add("複習 SQL", due_date="2026-10-27")
    await client.add("done")
    await client.call("complete_task", task_id=2)
    applied = await client.apply(
        op("add_task", title="复习sql", due_date="2026-10-27"),
        op("add_task", title="复习sql", due_date="2026-10-27", due_time="08:00"),
        op("add_task", title="done"),
        op("add_task", title="done"),
    )
    outcomes = [(receipt["outcome"], receipt["task"]["id"]) for receipt in applied["receipts"]]
    assert outcomes == [("duplicate", 1), ("written", 3), ("written", 4), ("duplicate", 4)]


async def test_racing_retries_write_once_and_get_one_answer(client: Client) -> None:
    first, *others = await asyncio.gather(*(client.asking("r1").apply(plan("a")) for _ in range(10)))
    assert others == [first] * 9
    assert await client.titles() == ["a"]


async def test_a_request_id_belongs_to_its_conversation_and_user(client: Client) -> None:
    for caller in (client.asking("r1"), client.asking("r1", "c2"), client.asking("r1").but(user="other")):
        await caller.apply(plan("a"))
    assert (await client.titles(), await client.but(user="other").titles()) == (["a", "a"], ["a"])


async def test_a_record_that_changed_or_went_since_it_was_seen_conflicts(client: Client) -> None:
    await client.add("a")
    await client.apply(op("update_task", 1, task_id=1, title="b"), op("complete_task", 1, task_id=1))
    changed = await client.refused("apply", operations=[op("delete_task", 1, task_id=1)])
    await client.call("delete_task", task_id=1)
    gone = await client.refused("apply", operations=[op("delete_task", 3, task_id=1)])
    for refusal in (changed, gone):
        assert (refusal["code"], refusal["details"]) == ("conflict", {"task_id": 1, "title": "b"})


async def test_a_plans_tasks_get_ids_in_its_order(client: Client) -> None:
    await client.add("前序")
    (receipt,) = (await client.apply(plan("前序", "中序", "前序")))["receipts"]
    expected = {"id": 1, "title": "二叉树", "deadline": "2026-10-30", "daily_minutes": 60, "created_at": SUNDAY}
    assert receipt["plan"] == expected | {"version": 1}
    assert [(task["id"], task["title"]) for task in receipt["created"]] == [(2, "前序"), (3, "中序"), (4, "前序")]
    assert await client.tasks(plan_id=1) == receipt["created"]
    assert (receipt["created"][0]["chapter"], receipt["created"][0]["effort_minutes"]) == ("树", 20)


async def test_the_largest_plan_is_stored_and_undone_and_a_larger_one_refused(client: Client) -> None:
    titles = [f"知识点{number}" for number in range(limits.PLAN_LEAVES)]
    assert "5001" in (await client.refused("apply", operations=[plan(*titles, "one more")]))["zh"]
    await client.apply(plan(*titles))
    assert await client.titles(offset=4999) == ["知识点4999"]
    assert len((await client.call("undo"))["tasks"]) == 5000
    assert await client.tasks() == []


async def test_recall_ranks_by_matched_length_then_pending(client: Client) -> None:
    for title in ("数据库作业", "数据结构", "数据库实验", "数学", "跑步", "买菜"):
        await client.add(title)
    await client.call("complete_task", task_id=1)
    await client.but(user="other").add("数据库")
    recalled = await client.call("recall", terms=["数", "數據", "据库", "%", " ", "\0"], task_ids=[6, 2, 99, 2**70])
    assert [task["id"] for task in recalled["tasks"]] == [6, 2, 3, 1, 4]


async def test_recall_gives_at_most_sixty_matches(client: Client) -> None:
    await client.apply(plan(*(f"树{number}" for number in range(70)), "二叉树"))
    recalled = await client.call("recall", terms=["树", "二叉", *map(chr, range(0x9000, 0x9000 + 78))], task_ids=[])
    assert [task["id"] for task in recalled["tasks"]] == [71, *range(1, 60)]


async def test_recall_shows_what_the_request_already_committed(client: Client) -> None:
    request = client.asking("r1")
    assert (await request.recalled())["applied"] is None
    first = await request.apply(op("add_task", title="a"), said="a\0")
    second = await request.apply(op("add_task", title="b"), step=1)
    assert (await request.recalled())["applied"]["receipts"] == first["receipts"] + second["receipts"]
    undone = await client.asking("r2").call("undo")
    recalled = await client.asking("r2").recalled()
    assert (recalled["applied"], recalled["undone"]) == (None, undone)
