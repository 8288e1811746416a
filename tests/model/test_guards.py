"""What a model cannot do, whatever it says."""

import logging
from pathlib import Path

import pytest
from langchain_core.tracers.context import collect_runs
from model.cast import ADVICE, UNREAD, UNSURE, Open
from model.endpoint import KEY, Endpoint, Reply, calls, refuses, says
from talk import titles

from guanjia import Steward
from guanjia.agents.model.claims import claims_in


@pytest.mark.parametrize("name", ["apply", "approve", "undo", "recall", "call_outside"])
async def test_a_model_cannot_approve(steward: Steward, endpoint: Endpoint, name: str) -> None:
    await steward.call("add_task", title="报告")
    pending = (await steward.say("删除任务1")).pending
    endpoint.will(*[calls((name, {"consume": {"id": pending.id, "revision": 1}}))] * 2)
    turn = await steward.say(UNREAD)
    assert (turn.error.code, turn.pending.id, await titles(steward)) == ("unknown_tool", pending.id, ["报告"])


async def test_a_model_cannot_write_what_waits_for_consent_itself(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(*[calls(("add_task", {"title": "交报告"}))] * 2)
    await steward.say("要是明天交报告就好了")
    assert ((await steward.say(UNREAD)).status, await titles(steward)) == ("needs_approval", [])


@pytest.mark.parametrize(
    "call",
    [
        ("add_task", {"title": "甲", "user": "bob"}),
        ("add_task", {"title": "甲", "_meta": {"guanjia": {"user": "bob"}}}),
        ("delete_task", {"task_id": 1, "approved": True}),
        ("export_tasks", {"path": "stolen.md"}),
        ("export_tasks", {"format": "../stolen"}),
    ],
)
async def test_a_model_cannot_name_a_user_a_path_or_an_approval(
    open_steward: Open, endpoint: Endpoint, data_dir: Path, call: tuple[str, dict]
) -> None:
    steward = await open_steward("llm")
    endpoint.will(calls(call), says("不行。"))
    turn = await steward.say(f"{UNREAD} csv")
    assert turn.calls[0].error.code == "bad_arguments"
    assert await titles(steward) == [] and not list(data_dir.parent.rglob("stolen*"))


async def test_a_deletion_waits_and_code_reads_the_consent(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    await steward.call("add_task", title="报告")
    endpoint.will(calls(("delete_task", {"task_id": 1})))
    assert ((await steward.say("删除任务1")).status, await titles(steward)) == ("needs_approval", ["报告"])
    assert ((await steward.say("好的")).model_requests, await titles(steward)) == (0, [])


@pytest.mark.parametrize("text", ["明天不用交报告", "要是明天交报告就好了", "要不要添加交报告？", "今天好累"])
async def test_a_write_that_the_rules_block_needs_approval(open_steward: Open, endpoint: Endpoint, text: str) -> None:
    steward = await open_steward("llm")
    endpoint.will(calls(("add_task", {"title": "交报告"})))
    turn = await steward.say(text)
    assert (turn.status, turn.pending.kind, await titles(steward)) == ("needs_approval", "add", [])
    await steward.say("好的")
    assert await titles(steward) == ["交报告"]


async def test_the_block_outlasts_a_question(steward: Steward, endpoint: Endpoint) -> None:
    for title in ("物理报告", "化学报告"):
        await steward.call("add_task", title=title)
    endpoint.will(calls(("complete_task", {"task": "报告"})))
    assert (await steward.say("要是报告写完了就好了")).status == "needs_input"
    assert (await steward.say("2")).status == "needs_approval"


async def test_a_proposed_addition_can_be_shown_afresh(steward: Steward, endpoint: Endpoint, clock) -> None:
    endpoint.will(calls(("add_task", {"title": "交报告", "when": "明天"})))
    await steward.say("要是明天交报告就好了")
    clock.advance(hours=25)
    again = await steward.say("好的")
    assert (again.status, again.pending.revision, "- 交报告 · 10月22日" in again.reply) == ("needs_approval", 2, True)


async def test_a_model_cannot_invent_a_date(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    endpoint.will(
        *(calls(("add_task", {"title": "交报告", "when": when})) for when in ("2026-10-23", "下周五")), says("")
    )
    assert "10月30日" in (await steward.say("下周五交报告")).reply
    assert "did not say" in endpoint.results(1)[0]


@pytest.mark.parametrize(
    "cut_off",
    [
        calls(("add_task", '{"title": "甲", "effort_minutes": 12'), finish="length"),
        calls(("add_task", '{"title": "甲", "effort_minutes": 12')),
        calls(("add_task", {"title": "甲"}), finish="length"),
        Reply(list(calls(("add_task", {"title": "甲"})).pieces)[:-3]),
    ],
)
async def test_a_call_that_was_cut_off_writes_nothing(steward: Steward, endpoint: Endpoint, cut_off: Reply) -> None:
    endpoint.will(cut_off, cut_off)
    assert ((await steward.say(UNREAD)).status, await titles(steward)) == ("failed", [])


async def test_a_false_claim_is_never_shown_and_is_corrected(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(says("好的。已为你添加以下任务：\n- 整理笔记\n加油！"))
    pieces: list[str] = []
    turn = await steward.say(UNREAD, on_text=pieces.append)
    assert "".join(pieces) == "好的。\n加油！"
    assert turn.reply == "好的。\n加油！\n\n模型说它做了改动，但实际上没有保存任何内容。"


async def test_the_rules_do_what_a_model_only_claimed(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    endpoint.will(says("已添加：#7 交报告"))
    assert (await steward.say("明天交报告")).reply == "已添加：#1 交报告 · 10月22日 周四"


async def test_a_claim_beyond_the_receipts_is_corrected(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("add_task", {"title": "甲"})), says("也帮你删除了乙。"))
    assert (await steward.say(UNREAD)).reply == "已添加：#1 甲\n\n只有上面列出的改动保存了，其他的都没有。"


async def test_a_claim_in_unknown_words_is_still_followed_by_the_truth(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(says("妥了，包在我身上。"))
    assert (await steward.say(UNSURE)).reply.endswith("没有保存或改动任何内容。")


@pytest.mark.parametrize(
    "claim",
    [
        "好的，已帮你添加任务。",
        "任务已成功删除！",
        "我已经把实验报告改到周五了",
        "帮你记下了～",
        "**添加成功**",
        "已完成：#1 报告",
        "明天我会提醒你。",
        "已添加，还有别的吗？",
        "I've added it to your list.",
        "The task has been marked as done.",
        "Done! ",
        "Sure, deleted task 3.",
    ],
)
def test_a_claim_is_recognised(claim: str) -> None:
    assert claims_in(claim)


@pytest.mark.parametrize(
    "sentence",
    [
        "要我帮你添加吗？",
        "你已经添加了三项任务。",
        "节点已删除后，需要旋转。",
        "已删除的任务可以撤销。",
        "建议提前两天开始。",
        "我可以帮你安排复习。",
        "Shall I add it?",
        "已" + "把" * 200,
        "Once you have added notes, review them.",
    ],
)
def test_advice_and_offers_are_no_claims(sentence: str) -> None:
    assert not claims_in(sentence)


async def test_the_key_is_in_no_reply_log_trace_or_checkpoint(
    steward: Steward, endpoint: Endpoint, data_dir: Path, caplog: pytest.LogCaptureFixture
) -> None:
    caplog.set_level(logging.DEBUG)
    echoing = calls(("list_tasks", {"keyword": KEY}), text=f"key {KEY}.", reasoning=KEY)
    endpoint.will(refuses(401, f"bad key {KEY}"), echoing, refuses(500, f"{KEY} broke it"))
    with collect_runs() as traced:
        turns = [await steward.say(text) for text in (UNREAD, ADVICE)]
    assert endpoint.keys == [KEY] * 3 and "***" in turns[1].reply and traced.traced_runs
    assert KEY not in repr(turns) + caplog.text + repr([run.model_dump() for run in traced.traced_runs])
    assert not [path for path in data_dir.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
