"""What goes to the model, what it is shown, and how its steps build on each other."""

import json
import re
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from model.cast import ADVICE, UNREAD, UNSURE, Open
from model.endpoint import Endpoint, Reply, calls, ending, event, says
from processes import run
from talk import THREAD, said, titles

from guanjia import Steward
from guanjia.agents.language.requests import Remark
from guanjia.agents.model.catalogue import CATALOGUE, listing_of
from guanjia.agents.planner.handover import tools_for


async def test_sure_requests_and_answers_cost_no_model_call(steward: Steward, endpoint: Endpoint) -> None:
    for text in ("明天交报告", "看看待办", "删除任务1", "确认", "撤销", "帮助"):
        assert (await steward.say(text)).model_requests == 0
    assert not endpoint.requests


async def test_the_rules_mode_never_asks_a_model(open_steward: Open, endpoint: Endpoint) -> None:
    assert (await (await open_steward("rules")).say(UNREAD)).status == "needs_input"
    assert not endpoint.requests


def test_with_no_model_its_library_is_never_imported(tmp_path: Path) -> None:
    program = (
        "import asyncio, sys, guanjia\n"
        "async def main():\n"
        "    async with guanjia.Steward.open('data', timezone='UTC') as steward: await steward.say('zxcv?')\n"
        "asyncio.run(main()); print({'langchain_openai', 'openai'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", program, cwd=tmp_path).strip() == "set()"


async def test_the_model_is_shown_the_date_ten_turns_and_the_records(steward: Steward, endpoint: Endpoint) -> None:
    for number in range(12):
        await steward.say(f"明天交报告{number}")
    endpoint.will(says("间隔复习。"))
    turn = await steward.say(ADVICE)
    system, *history, last = (message["content"] for message in endpoint.requests[0]["messages"])
    assert "2026-10-21" in system and "周三" in system and "#1 交报告0" in system
    assert (history[0], len(history), last) == ("明天交报告2", 20, ADVICE)
    assert (turn.status, turn.reply) == ("ok", "间隔复习。")


async def test_a_call_takes_the_rules_path_and_code_computes_its_date(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    endpoint.will(
        calls(("add_task", {"title": "交报告", "when": "下周五晚上八点", "priority": "high"})), says("加油！")
    )
    turn = await steward.say("下周五晚上八点交报告，很重要")
    assert turn.reply == "已添加：#1 交报告 · 10月30日 周五 20:00 · 优先级高\n\n加油！"
    assert turn.route == [timing.node for timing in turn.timings] == ["planner", "scheduler", "task_ops", "reply"]
    assert (turn.model_requests, turn.tokens.input, turn.tokens.output) == (2, 200, 20)
    assert turn.calls[0].ms is not None


async def test_a_later_step_uses_an_earlier_result(steward: Steward, endpoint: Endpoint) -> None:
    for day in range(1, 26):
        await steward.call("add_task", title=f"作业{day}", due_date=f"2026-11-{day:02}")

    def move_the_last(request: dict) -> Reply:
        last = re.findall(r"#(\d+)", request["messages"][-1]["content"])[-1]
        return calls(("update_task", {"task_id": last, "when": "周五"}))

    endpoint.will(calls(("list_tasks", {})), move_the_last, says(""))
    turn = await steward.say("把最晚截止的那项提前到周五")
    assert turn.reply == "已修改：#25 作业25 · 11月25日 周三 → 10月23日 周五"
    assert [call.name for call in turn.calls] == ["list_tasks", "update_task"]


async def test_a_list_that_answers_the_message_is_shown_and_can_be_pointed_into(
    steward: Steward, endpoint: Endpoint
) -> None:
    await steward.call("add_task", title="报告")
    endpoint.will(calls(("list_tasks", {})), says("先做这个。"))
    assert "#1 报告" in (await steward.say(ADVICE)).reply
    assert "已完成" in (await steward.say("第一个做完了")).reply


async def test_several_commits_are_undone_as_one(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("add_task", {"title": "甲"})), calls(("add_task", {"title": "乙"})), says("好。"))
    await steward.say(UNREAD)
    assert await titles(steward) == ["甲", "乙"]
    await steward.say("撤销")
    assert await titles(steward) == []


async def test_a_task_can_be_changed_in_one_round_after_another(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("add_task", {"title": "报告"})), calls(("update_task", {"task": "报告", "priority": "高"})))
    endpoint.will(calls(("complete_task", {"task_id": 1})), says(""))
    assert [call.result["version"] for call in (await steward.say(UNREAD)).calls] == [1, 2, 3]


async def test_a_repeated_call_runs_once(steward: Steward, endpoint: Endpoint) -> None:
    await steward.call("add_task", title="报告", due_date="2026-11-02")
    later = ("update_task", {"task_id": 1, "later_by": "两天"})
    endpoint.will(calls(later, later), calls(later), says("好。"))
    await steward.say(f"{UNREAD}，两天")
    assert (await steward.call("list_tasks"))["tasks"][0]["due_date"] == "2026-11-04"
    assert endpoint.results()[-1].startswith("Already done")


async def test_near_miss_names_are_mended(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    endpoint.will(calls(("add_task", {"name": "开会", "due_date": "2026-10-22", "due_time": "15:00"})), says(""))
    assert "开会 · 10月22日 周四 15:00" in (await steward.say("明天下午三点开会")).reply


async def test_one_bad_call_holds_back_its_message_and_goes_back_once(steward: Steward, endpoint: Endpoint) -> None:
    first, second = ("add_task", {"title": "甲"}), ("add_task", {"title": "乙"})
    endpoint.will(calls(first, ("add_task", '{"title": 乙}')), calls(first, second), says(""))
    turn = await steward.say(UNREAD)
    assert [result[:7] for result in endpoint.results(1)] == ["Not run", "Error: "]
    assert (turn.status, await titles(steward)) == ("ok", ["甲", "乙"])


async def test_a_reference_that_fits_several_is_asked_about_by_code(steward: Steward, endpoint: Endpoint) -> None:
    for title in ("物理报告", "化学报告"):
        await steward.call("add_task", title=title)
    endpoint.will(calls(("complete_task", {"task": "报告"})))
    assert "有 2 条都对得上" in (await steward.say(UNREAD)).reply
    answer = await steward.say("2")
    assert ("化学报告" in answer.reply, answer.model_requests) == (True, 0)


async def test_a_task_that_does_not_exist_is_named_in_codes_words(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("complete_task", {"task_id": 999})), says("抱歉。"))
    turn = await steward.say(UNREAD)
    assert "999" in endpoint.results()[0]
    assert (turn.status, "没有编号为 999" in turn.reply) == ("rejected", True)


async def test_yes_to_the_models_own_question_goes_to_the_model(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(says("要记一条买牛奶吗？"), calls(("add_task", {"title": "买牛奶"})), says(""))
    assert (await steward.say(UNSURE)).status == "needs_input"
    await steward.say("好的")
    assert await titles(steward) == ["买牛奶"]


async def test_text_arrives_before_the_model_has_finished(steward: Steward, endpoint: Endpoint) -> None:
    arrived, pieces = threading.Event(), []

    def slowly() -> Iterator[str]:
        yield event({"content": "先做题。再"})
        yield event({"content": "看书。" if arrived.wait(60) else "（没人在听）"})
        yield from ending()

    endpoint.will(Reply(slowly()))
    turn = await steward.say(ADVICE, on_text=lambda piece: (pieces.append(piece), arrived.set()))
    assert (pieces, turn.reply) == (["先做题。", "再看书。"], "先做题。再看书。")


async def test_the_graph_streams_the_whole_reply_as_one_message(steward: Steward, endpoint: Endpoint) -> None:
    await steward.call("add_task", title="报告")
    endpoint.will(calls(("delete_task", {"task_id": 1}), text="我看看。已删除报告。"))
    chunks = [chunk async for chunk, _ in steward.graph.astream(said(UNREAD), THREAD, stream_mode="messages")]
    reply = (await steward.graph.aget_state(THREAD)).values["messages"][-1]
    assert "".join(chunk.text for chunk in chunks) == reply.text
    assert {chunk.id for chunk in chunks} == {reply.id}
    assert "已删除" not in reply.text and not any(chunk.tool_calls for chunk in chunks)


@pytest.mark.parametrize(
    ("text", "bound"),
    [("明天交报告", {"add_task"}), ("看看待办", {"list_tasks"}), (ADVICE, {"list_tasks", "make_plan"})],
)
async def test_only_the_tools_of_the_intent_are_bound(
    open_steward: Open, endpoint: Endpoint, text: str, bound: set[str]
) -> None:
    endpoint.will(says("嗯。"))
    await (await open_steward("llm")).say(text)
    assert set(endpoint.tool_names()) == bound


def most_tokens(text: str) -> int:
    """A bound with no tokenizer: 2 tokens for a character past ASCII, and 1 for every 2.5 others. JSON runs near 4."""
    wide = sum(not character.isascii() for character in text)
    return 2 * wide + round((len(text) - wide) / 2.5)


def test_the_most_tools_that_a_request_can_offer_stay_within_the_bound() -> None:
    every_cue = "算 天气 搜 导出 计划 提醒 改成 花了5块 半小时 开销 笔记 卡片"
    offered = tools_for([Remark(topic="not_understood")], every_cue)
    assert len(offered) == 12 and {"add_task", "list_tasks", "make_plan"} <= set(offered)
    each = sorted((json.dumps(listing_of(name), ensure_ascii=False) for name in CATALOGUE), key=most_tokens)
    assert most_tokens("".join(each[-12:])) < 2_500
    listings = "".join(each)
    assert not re.search(r'"(\$ref|anyOf|user|path|approve\w*)"', listings)


async def test_long_replies_are_cut_for_the_sake_of_small_contexts(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(*[says("间隔复习很有用，" * 200)] * 11)
    for _ in range(11):
        await steward.say(ADVICE)
    assert sum(len(message["content"]) for message in endpoint.requests[-1]["messages"]) < 4_000
