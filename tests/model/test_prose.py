"""A model's own words: the honest ones arrive whole, and the others are followed by the truth."""

import pytest
from model.cast import ADVICE, UNSURE, Open
from model.endpoint import Endpoint, calls, says

from guanjia import Steward


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("解释一下TCP三次握手", "客户端已发送 SYN，服务器已保存状态。连接创建成功，开始传输。"),
        ("how do I study better?", "Use cards: once one is hard, it is scheduled sooner. Recorded talks help."),
        ("what is a page fault?", "The page has been moved to disk. Deleted pages are gone."),
        ("translate 我已经保存了文件 into English", "I have saved the file."),
        (ADVICE, "别对自己说“我已经记住了”，要自测。"),
    ],
)
async def test_an_honest_answer_arrives_whole(steward: Steward, endpoint: Endpoint, text: str, answer: str) -> None:
    endpoint.will(says(answer))
    reply = (await steward.say(text)).reply
    assert reply.split("\n\n")[0] == answer and "模型说" not in reply and "The model said" not in reply


@pytest.mark.parametrize(
    "claim",
    [
        "已经帮你把明天的事都往后顺延啦。",
        "日程里有它了。",
        "物理报告已推迟到周五。",
        "两项都已添加。",
        "好的，已保存。",
        "复习任务已创建。",
        "I've put it on your list.",
        "It has been saved.",
    ],
)
async def test_a_claim_in_a_chat_is_held_back(steward: Steward, endpoint: Endpoint, claim: str) -> None:
    await steward.call("add_task", title="物理报告")
    endpoint.will(says(claim))
    assert (await steward.say(ADVICE)).reply == "模型说它做了改动，但实际上没有保存任何内容。"


async def test_a_claim_about_the_phrase_just_said_is_held_back(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(says("牛奶已添加。"))
    assert (await steward.say(UNSURE)).reply.startswith("要把「牛奶」添加为任务吗")


@pytest.mark.parametrize("hint", ["妥了。", "晨跑已添加。", "帮你整上了。", "All set."])
async def test_a_hint_in_a_chat_is_followed_by_the_truth(steward: Steward, endpoint: Endpoint, hint: str) -> None:
    endpoint.will(says(hint))
    assert (await steward.say(ADVICE)).reply.endswith("没有保存或改动任何内容。")


async def test_a_hint_beyond_the_receipts_is_followed_by_the_truth(steward: Steward, endpoint: Endpoint) -> None:
    endpoint.will(calls(("add_task", {"title": "牛奶"})), says("面包也帮你整上了。"))
    assert (await steward.say(UNSURE)).reply.endswith("其他的都没有。")


async def test_the_rules_serve_a_read_that_the_model_only_guessed_at(open_steward: Open, endpoint: Endpoint) -> None:
    steward = await open_steward("llm")
    await steward.call("add_task", title="报告")
    endpoint.will(says("98"), says("没什么事。"), says("已导出到 x.md"))
    assert (await steward.say("12乘以8")).reply == "12 × 8 = 96"
    assert "#1 报告" in (await steward.say("看看待办")).reply
    assert [call.name for call in (await steward.say("导出任务")).calls] == ["export_tasks"]
