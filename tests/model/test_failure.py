"""Each way for a turn to fail, and what still works."""

import pytest
from model.cast import UNREAD, UNSURE, Open
from model.endpoint import Endpoint, Reply, calls, keeps_alive, refuses, says
from talk import titles

from guanjia import SetupError, Steward
from guanjia.settings import load_settings


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ([refuses(503, "overloaded")], "model_unavailable"),
        ([says("")], "model_unavailable"),
        ([calls(("list_tasks", {"keyword": str(number)})) for number in range(6)], "step_limit"),
        ([calls(*(("add_task", {"title": f"任务{number}"}) for number in range(9)))] * 2, "step_limit"),
        ([calls(("send_email", {}))] * 2, "unknown_tool"),
        ([calls(("add_task", {"colour": "red"}))] * 2, "bad_arguments"),
    ],
)
async def test_a_failure_has_its_code(steward: Steward, endpoint: Endpoint, script: list[Reply], code: str) -> None:
    endpoint.will(*script, says("This is never asked for."))
    turn = await steward.say(UNREAD)
    assert (turn.status, turn.error.code, turn.model_requests) == ("failed", code, len(script))
    assert turn.error.message in turn.reply and await titles(steward) == []


async def test_an_endless_answer_times_out(open_steward: Open, endpoint: Endpoint) -> None:
    endpoint.will(keeps_alive())
    assert (await (await open_steward(LLM_TIMEOUT="1")).say(UNREAD)).error.code == "timeout"


async def test_the_deadline_is_for_the_whole_turn(
    steward: Steward, endpoint: Endpoint, monkeypatch: pytest.MonkeyPatch
) -> None:
    readings = iter(range(0, 4_000, 40))  # each request seems to take 40 s of the 60
    monkeypatch.setattr("guanjia.agents.model.adviser.perf_counter", lambda: next(readings))
    endpoint.will(*[calls(("list_tasks", {}))] * 6)
    turn = await steward.say(UNREAD)
    assert (turn.error.code, len(endpoint.requests)) == ("timeout", 1)


@pytest.mark.parametrize("mode", ["auto", "rules", "llm"])
async def test_the_rules_still_work_when_the_endpoint_is_down(open_steward: Open, dead_url: str, mode: str) -> None:
    steward = await open_steward(mode, LLM_BASE_URL=dead_url)
    turn = await steward.say("明天交报告")
    assert (turn.status, turn.error, await titles(steward)) == ("ok", None, ["交报告"])
    assert ("连不上模型服务" in turn.reply) == (mode == "llm")


async def test_the_rules_ask_their_own_question_when_the_settings_are_wrong(open_steward: Open) -> None:
    steward = await open_steward(LLM_API_KEY="your-key")
    turn = await steward.say(UNSURE)
    assert (turn.status, turn.model_requests, "占位符" in turn.reply) == ("needs_input", 0, True)
    await steward.say("好")
    assert await titles(steward) == [UNSURE]


async def test_a_failure_after_all_is_written_is_no_failed_turn(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    endpoint.will(calls(("add_task", {"title": "报告", "when": "明天"})), refuses(503, "overloaded"))
    assert ((await steward.say("明天交报告")).status, await titles(steward)) == ("ok", ["报告"])


async def test_a_retry_skips_what_was_written(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward()
    await steward.call("add_task", title="报告", due_date="2026-11-02")
    await steward.call("add_task", title="跑步", due_date="2026-10-21", repeat="FREQ=DAILY")
    first = [("update_task", {"task_id": 1, "later_by": "两天"}), ("complete_task", {"task": "跑步"})]
    endpoint.will(calls(*first), refuses(503, "overloaded"))
    text = f"报告推迟两天，跑步做完了，看看待办，{UNREAD}"
    failed = await steward.say(text, request_id="r1")
    assert (failed.status, [call.name for call in failed.calls]) == ("failed", ["update_task", "complete_task"])

    endpoint.will(calls(*first), calls(("add_task", {"title": "甲"})), says(""))
    retried = await (await open_steward()).say(text, request_id="r1")
    assert [call.name for call in retried.calls] == ["update_task", "complete_task", "add_task"]
    assert await _pending(steward) == [("跑步", "2026-10-22"), ("报告", "2026-11-04"), ("甲", None)]
    await steward.say("撤销")
    assert await _pending(steward) == [("跑步", "2026-10-21"), ("报告", "2026-11-02")]


async def _pending(steward: Steward) -> list[tuple[str, str | None]]:
    return [(task["title"], task["due_date"]) for task in (await steward.call("list_tasks"))["tasks"]]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LLM_TIMEOUT", "0"),
        ("LLM_TIMEOUT", "301"),
        ("LLM_TIMEOUT", "nan"),
        ("LLM_EXTRA_BODY", "{thinking"),
        ("LLM_EXTRA_BODY", "[]"),
        ("GUANJIA_SEARXNG_URL", "searx"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch: pytest.MonkeyPatch, name: str, value: str) -> None:
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        load_settings()
