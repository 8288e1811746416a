import asyncio

from served import say, titles
from talk import PLAN


def answering(turn, decision):
    return {"url": f"/proposals/{turn['pending']['id']}/{decision}", "json": {"revision": turn["pending"]["revision"]}}


async def test_conversations_are_listed_latest_first_with_what_waits(alice, clock):
    await say(alice, "明天交报告", "a/b 一")
    clock.advance(minutes=1)
    await say(alice, PLAN, "plans")
    listed = (await alice.get("/conversations")).json()["conversations"]
    assert [(each["id"], each["waiting"]) for each in listed] == [("plans", True), ("a/b 一", False)]
    assert listed[1]["title"] == "明天交报告"
    (turn,) = (await alice.get("/conversations/a/b 一/turns")).json()["turns"]
    assert (turn["said"], turn["can_undo"], turn["route"][0]) == ("明天交报告", True, "planner")


async def test_history_pages_backwards(alice):
    for letter in "ABC":
        await say(alice, f"明天交报告{letter}")
    turns = (await alice.get("/conversations/c/turns", params={"limit": 1, "before": 3})).json()["turns"]
    assert [turn["said"] for turn in turns] == ["明天交报告B"]


async def test_a_repeated_click_approves_once_and_leaves_no_second_turn(alice):
    turn = await say(alice, PLAN)
    assert (await alice.get("/conversations/c/proposal")).json()["proposal"]["id"] == turn["pending"]["id"]
    clicks = await asyncio.gather(*(alice.post(**answering(turn, "approve")) for _ in range(4)))
    assert sorted(click.status_code for click in clicks) == [200, 409, 409, 409]
    assert len((await alice.get("/plans")).json()["plans"]) == 1
    before = (await alice.get("/conversations/c/turns")).json()
    assert (await alice.post(**answering(turn, "reject"))).status_code == 409
    assert (await alice.get("/conversations/c/turns")).json() == before


async def test_a_click_on_an_older_revision_does_nothing(alice):
    first = await say(alice, PLAN)
    second = await say(alice, "从下周一开始呢")
    assert (await alice.post(**answering(first, "approve"))).status_code == 409
    assert await titles(alice) == []
    assert (await alice.post(**answering(second, "reject"))).json()["pending"] is None
    assert (await alice.get("/conversations/c/proposal")).json() == {"proposal": None}


async def test_an_undo_button_reverts_its_own_turn_once(alice):
    first = await say(alice, "明天交报告")
    await say(alice, "后天交论文")
    for status in (200, 409):
        assert (await alice.post("/conversations/c/undo", json={"turn_id": first["id"]})).status_code == status
    assert await titles(alice) == ["交论文"]


async def test_an_undo_of_a_record_changed_since_is_refused(alice):
    turn = await say(alice, "明天交报告")
    await alice.patch("/tasks/1", json={"title": "交周报"})
    response = await alice.post("/conversations/c/undo", json={"turn_id": turn["id"]})
    assert (response.status_code, await titles(alice)) == (409, ["交周报"])


async def test_a_deleted_conversation_keeps_its_records_and_loses_its_proposal(alice):
    await say(alice, "明天交报告")
    await say(alice, PLAN)
    assert [(await alice.delete("/conversations/c")).status_code for _ in range(2)] == [204, 404]
    assert (await say(alice, "好的"))["pending"] is None
    assert await titles(alice) == ["交报告"]
