import asyncio
import json

from served import open_site, say, titles
from talk import PLAN


async def events_of(client, message):
    response = await client.post("/chat/stream", json={"conversation_id": "c", "message": message})
    assert response.headers["content-type"].startswith("text/event-stream")
    blocks = [dict(line.split(": ", 1) for line in block.splitlines()) for block in response.text.split("\r\n\r\n")]
    return [(block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


async def test_a_message_is_answered_with_its_turn(alice):
    turn = await say(alice, "明天交软工作业，优先级高")
    assert (turn["status"], [call["name"] for call in turn["calls"]]) == ("ok", ["add_task"])
    assert await titles(alice) == ["交软工作业"]


async def test_twenty_requests_at_once_with_one_key_write_once(alice):
    turns = await asyncio.gather(*(say(alice, "跑步40分钟，明天交报告", **{"Idempotency-Key": "k"}) for _ in range(20)))
    assert all(turn == turns[0] for turn in turns)
    assert (await alice.get("/history")).json()["total"] == 1
    assert len((await alice.get("/conversations/c/turns")).json()["turns"]) == 1
    assert (await say(alice, "后天交论文", **{"Idempotency-Key": "k"}))["status"] == "rejected"


async def test_turns_sent_at_once_each_see_those_before(alice):
    await asyncio.gather(*(say(alice, f"明天交报告{letter}") for letter in "ABCDEF"))
    turns = (await alice.get("/conversations/c/turns")).json()["turns"]
    assert [turn["calls"][0]["result"]["id"] for turn in turns] == [1, 2, 3, 4, 5, 6]


async def test_a_stream_gives_steps_tools_text_and_then_the_turn(alice):
    events = await events_of(alice, "明天交报告")
    assert [data["node"] for name, data in events if name == "step"] == ["planner", "scheduler", "task_ops", "reply"]
    assert [data["name"] for name, data in events if name == "tool"] == ["add_task"]
    name, turn = events[-1]
    assert (name, "".join(data["text"] for name, data in events if name == "text")) == ("turn", turn["reply"])


async def test_a_stream_ends_when_a_proposal_waits(alice):
    name, turn = (await events_of(alice, PLAN))[-1]
    assert (name, turn["status"]) == ("turn", "needs_approval")


async def test_a_turn_finishes_when_its_client_leaves(alice):
    async with alice.stream("POST", "/chat/stream", json={"conversation_id": "c", "message": "明天交报告"}):
        pass
    assert "交报告" in (await say(alice, "看看待办"))["reply"]


async def test_a_failed_turn_is_a_5xx_that_holds_the_turn(data_dir, clock, dead_url, monkeypatch):
    monkeypatch.setenv("LLM_BASE_URL", dead_url)
    monkeypatch.setenv("LLM_MODEL", "none")
    async with open_site(data_dir, clock) as site:
        response = await (await site.client("alice")).post("/chat", json={"message": "呜啦啦巴拉巴拉？"})
    assert (response.status_code, response.json()["error"]["code"]) == (503, "model_unavailable")


async def test_json_that_is_sent_as_a_form_is_told_its_missing_header(alice):
    as_curl_does = {"Content-Type": "application/x-www-form-urlencoded"}
    response = await alice.post("/chat", content='{"message": "明天交作业"}', headers=as_curl_does)
    assert response.status_code == 422
    assert "Content-Type: application/json" in response.json()["error"]["message_en"]


async def test_a_bad_body_is_refused_in_one_sentence(alice):
    for body in ({}, {"message": 1}, {"message": "x", "conversation_id": " "}, {"message": "x", "user": "bob"}):
        response = await alice.post("/chat", json=body)
        assert (response.status_code, response.json()["error"]["code"]) == (422, "bad_arguments")
