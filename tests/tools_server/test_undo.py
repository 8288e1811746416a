from .harness import SUNDAY, Client, op, plan


async def test_undo_reverts_a_whole_message_and_then_goes_further_back(client: Client) -> None:
    await client.asking("r1").apply(
        op("add_task", title="a"), op("add_task", title="b", repeat="FREQ=DAILY"), said="one"
    )
    before = await client.tasks()
    await client.asking("r2").apply(op("delete_task", task_id=1), op("complete_task", task_id=2), said="two")
    assert (await client.asking("r3").call("undo"))["said"] == "two"
    assert await client.tasks() == [before[0] | {"version": 3}, before[1] | {"version": 2}]
    assert (await client.asking("r4").call("undo"))["said"] == "one"
    assert await client.tasks() == []
    assert (await client.asking("r5").refused("undo"))["code"] == "nothing_to_undo"
    assert (await client.add("c"))["id"] == 4


async def test_steps_of_one_request_are_undone_together(client: Client) -> None:
    await client.asking("r1").apply(op("add_task", title="a"), op("add_task", title="gone"))
    await client.asking("r1").apply(op("update_task", task_id=1, title="b"), op("delete_task", task_id=2), step=1)
    (change,) = (await client.asking("r2").call("undo"))["tasks"]
    assert (change["before"]["title"], change["after"]) == ("b", None)


async def test_a_message_that_changed_nothing_is_skipped(client: Client) -> None:
    await client.asking("r1").apply(op("add_task", title="a"), said="first")
    await client.asking("r2").apply(op("add_task", title="a"), op("update_task", task_id=1, title="a"), said="again")
    assert (await client.asking("r3").call("undo"))["said"] == "first"


async def test_a_repeated_request_undoes_once(client: Client) -> None:
    await client.asking("r1").apply(op("add_task", title="a"))
    await client.asking("r2").apply(op("add_task", title="b"))
    assert await client.asking("r3").call("undo") == await client.asking("r3").call("undo")
    assert await client.titles() == ["a"]


async def test_conversations_and_direct_calls_each_undo_their_own(client: Client) -> None:
    await client.add("direct")
    await client.asking("r1").apply(op("add_task", title="c1"))
    await client.asking("r1", "c2").apply(op("add_task", title="c2"))
    assert (await client.but(user="other").refused("undo"))["code"] == "nothing_to_undo"
    assert (await client.call("undo"))["said"] == "add_task"
    await client.asking("r2").call("undo")
    assert await client.titles() == ["c2"]


async def test_a_plan_goes_with_its_tasks_unless_one_has_changed(client: Client) -> None:
    await client.asking("r1").apply(plan("a", "b"))
    await client.call("complete_task", task_id=2)
    refusal = await client.asking("r2").refused("undo")
    assert (refusal["code"], refusal["details"]) == ("conflict", {"task_id": 2, "title": "b"})
    assert await client.titles() == ["a", "b"]
    await client.call("reopen_task", task_id=2)
    undone = await client.asking("r3").call("undo")
    assert ([gone["title"] for gone in undone["plans"]], len(undone["tasks"])) == (["二叉树"], 2)
    assert (await client.apply(plan("c")))["receipts"][0]["plan"]["id"] == 2


async def test_a_deletion_elsewhere_blocks_undo(client: Client) -> None:
    await client.asking("r1").apply(op("add_task", title="a"))
    await client.call("delete_task", task_id=1)
    assert (await client.asking("r2").refused("undo"))["details"] == {"task_id": 1, "title": "a"}


async def test_a_blocked_undo_names_the_id_as_the_tools_of_that_record_do(client: Client) -> None:
    await client.asking("r1").apply(op("add_activity", minutes=30, subject="a"))
    await client.call("delete_activity", activity_id=1)
    assert (await client.asking("r2").refused("undo"))["details"] == {"activity_id": 1, "title": "a"}


async def test_a_write_from_elsewhere_between_two_steps_blocks_undo(client: Client) -> None:
    await client.asking("r1").apply(op("add_task", title="a"))
    await client.call("update_task", task_id=1, priority="高")
    await client.asking("r1").apply(op("complete_task", task_id=1), step=1)
    assert (await client.asking("r2").refused("undo"))["code"] == "conflict"


async def test_history_lists_writes_newest_first(client: Client) -> None:
    await client.asking("r1").apply(plan(*"abcdefg"), said="加入吧")
    await client.call("complete_task", task_id=1)
    await client.call("undo")
    page = await client.call("list_history")
    summary = [(e["said"], e["conversation"], e["is_undo"], e["undone"], e["total_changes"]) for e in page["entries"]]
    assert summary == [
        ("complete_task", None, True, False, 1),
        ("complete_task", None, False, True, 1),
        ("加入吧", "c1", False, False, 7),
    ]
    oldest = await client.call("list_history", limit=1, offset=2)
    assert (oldest["total"], oldest["entries"][0]["at"]) == (3, SUNDAY)
    assert [change["after"]["title"] for change in oldest["entries"][0]["changes"]] == list("abcde")
