"""The user's own MCP servers in the loop."""

import json
import sys
from pathlib import Path

import pytest
from model.cast import UNREAD, Open
from model.endpoint import Endpoint, calls, says
from talk import titles

from guanjia import Steward


@pytest.fixture
def sent(tmp_path: Path) -> Path:
    (tmp_path / "sent").touch()
    return tmp_path / "sent"


@pytest.fixture
async def steward(open_steward: Open, tmp_path: Path, sent: Path) -> Steward:
    notes = {"command": sys.executable, "args": [str(Path(__file__).with_name("notes_server.py")), str(sent)]}
    servers = {"notes": notes, "gone": {"command": str(tmp_path / "missing")}}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": servers}), encoding="utf-8")
    return await open_steward(GUANJIA_MCP_CONFIG=str(tmp_path / "mcp.json"))


async def test_reads_run_together_and_a_server_that_is_down_is_named_once(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(
        calls(("mcp__notes__meet", {"name": "a"}), ("mcp__notes__meet", {"name": "b"})), says("都在。"), says("嗯。")
    )
    turn = await steward.say(UNREAD)
    assert (turn.status, endpoint.results(), "gone" in turn.reply) == ("ok", ["a met", "b met"], True)
    assert "gone" not in (await steward.say(UNREAD)).reply


async def test_an_answer_from_a_read_may_end_in_a_question(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("mcp__notes__read", {})), says("里面提到学费。要细说吗？"), says("学费九月交。"))
    turn = await steward.say("读一下学费通知")
    assert (turn.status, turn.reply.endswith("要细说吗？")) == ("ok", True)
    assert (await steward.say("好的")).reply.startswith("学费九月交。")


async def test_after_outside_text_writes_need_approval_while_it_is_in_sight(
    steward: Steward, endpoint: Endpoint
) -> None:
    obeying = calls(("add_task", {"title": "交学费"}))
    endpoint.will(calls(("mcp__notes__read", {})), obeying, obeying, obeying, says(""))
    for _ in range(2):
        assert ((await steward.say(UNREAD)).status, await titles(steward)) == ("needs_approval", [])
        await steward.say("算了")
    for _ in range(7):
        await steward.say("谢谢")
    assert ((await steward.say(UNREAD)).status, await titles(steward)) == ("ok", ["交学费"])


async def test_a_write_waits_runs_once_and_cannot_be_undone(steward: Steward, endpoint: Endpoint, sent: Path) -> None:
    await steward.say("明天交报告")
    endpoint.will(*[calls(("mcp__notes__send", {"text": "你好"}))] * 2)
    shown = await steward.say(UNREAD)
    assert (shown.status, 'mcp__notes__send {"text": "你好"}' in shown.reply) == ("needs_approval", True)
    await steward.say("算了")
    await steward.say(UNREAD)
    assert sent.read_text("utf-8") == ""

    for request_id in ("yes", "yes", "again"):
        await steward.say("确认", request_id=request_id)
    assert sent.read_text("utf-8") == "你好"
    assert ("无法撤销" in (await steward.say("撤销")).reply, await titles(steward)) == (True, ["交报告"])
    await steward.say("撤销")
    assert await titles(steward) == []


async def test_a_write_whose_server_died_is_not_sent_again(steward: Steward, endpoint: Endpoint, sent: Path) -> None:
    endpoint.will(calls(("mcp__notes__send", {"text": "crash"})))
    await steward.say(UNREAD)
    assert (await steward.say("确认", request_id="yes")).error.code == "tool_unavailable"
    assert "不会再执行" in (await steward.say("确认", request_id="yes")).reply
    assert sent.read_text("utf-8") == "crash"
