"""Conversations through the real graph and store, judged by what was stored."""

import pytest
from talk import PLAN, titles


async def given(steward, *tasks):
    for task in tasks:
        await steward.call("add_task", **(task if isinstance(task, dict) else {"title": task}))


async def stored(steward, task_id):
    tasks = (await steward.call("list_tasks", status="all", limit=200))["tasks"]
    return next(task for task in tasks if task["id"] == task_id)


async def statuses(steward, *texts):
    return [(await steward.say(text)).status for text in texts]


async def test_one_unclear_request_holds_back_the_rest_until_it_is_answered(steward):
    await given(steward, "物理实验报告", "化学实验报告")
    turn = await steward.say("明天交周记，实验报告写完了")
    assert (turn.status, await titles(steward)) == ("needs_input", ["物理实验报告", "化学实验报告"])
    assert (await steward.say("化学那个")).status == "ok"
    assert [(await stored(steward, n))["status"] for n in (1, 2, 3)] == ["pending", "done", "pending"]
    await steward.say("撤销")
    assert (await titles(steward), (await stored(steward, 2))["status"]) == (
        ["物理实验报告", "化学实验报告"],
        "pending",
    )


async def test_an_answer_after_midnight_keeps_the_day_that_was_meant(steward, clock):
    await given(steward, "英语作业", "数学作业")
    clock.advance(hours=13, minutes=58)
    await steward.say("作业改到明天")
    clock.advance(minutes=5)
    await steward.say("第一个")
    assert (await stored(steward, 1))["due_date"] == "2026-10-22"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("明天交周记，11月31号交论文", "11月31号"),
        ("明天交周记，完成任务77", "77"),
        ("添加任务：周记，优先级超级", "超级"),
        ("添加任务：" + "长" * 201, "200"),
        ("明天25点开会", "25点"),
        ("  ", "空"),
        ("记" * 20_001, "20000"),
    ],
)
async def test_an_invalid_request_names_its_cause_and_writes_none(steward, text, cause):
    turn = await steward.say(text)
    assert (turn.status, cause in turn.reply, await titles(steward)) == ("rejected", True, [])


async def test_an_impossible_date_can_be_put_right_without_retyping(steward):
    assert await statuses(steward, "11月31号交论文", "那就11月30号") == ["rejected", "ok"]
    assert (await stored(steward, 1))["due_date"] == "2026-11-30"


@pytest.mark.parametrize(
    ("answer", "due"), [("今年", "2026-10-15"), ("明年", "2027-10-15"), ("11月15日", "2026-11-15")]
)
async def test_a_day_that_has_just_passed_gets_a_question(steward, answer, due):
    assert await statuses(steward, "10月15日交材料", answer) == ["needs_input", "ok"]
    assert (await stored(steward, 1))["due_date"] == due


async def test_past_midnight_the_reply_says_which_day_it_took_and_its_advice_works(steward, clock):
    clock.advance(hours=15)
    turn = await steward.say("明天交周记")
    assert "10月23日 周五" in turn.reply
    assert "「提前一天」" in turn.reply
    await steward.say("提前一天")
    assert (await stored(steward, 1))["due_date"] == "2026-10-22"


async def test_an_offer_takes_a_yes_a_date_or_a_no(steward):
    await statuses(steward, "买牛奶", "好", "修台灯", "周六", "洗球鞋", "不用")
    assert await titles(steward) == ["买牛奶", "修台灯"]
    assert (await stored(steward, 2))["due_date"] == "2026-10-24"


async def test_changing_the_date_keeps_the_time_and_the_reverse(steward):
    await given(steward, {"title": "组会", "due_date": "2026-10-22", "due_time": "19:00"})
    await statuses(steward, "组会改到周五", "再改到8点半")
    task = await stored(steward, 1)
    assert (task["due_date"], task["due_time"]) == ("2026-10-23", "20:30")


async def test_a_priority_after_a_list_belongs_to_its_change(steward):
    await given(steward, "还书")
    await statuses(steward, "查看待办", "任务1改到周五，优先级高")
    assert (await stored(steward, 1))["priority"] == "高"


async def test_a_twin_of_an_open_task_is_pointed_to(steward):
    await steward.say("明天交周记")
    turn = await steward.say("提醒我明天交周记")
    assert (turn.status, "#1" in turn.reply, await titles(steward)) == ("ok", True, ["交周记"])


async def test_a_list_goes_on_by_pages_and_places_follow_the_page(steward):
    await given(steward, *(f"事项{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"))
    first, second = await steward.say("查看待办"), await steward.say("下一页")
    assert (first.reply.count("\n- #"), second.reply.count("\n- #"), "23" in first.reply) == (20, 3, True)
    await steward.say("第二个做完了")
    assert (await stored(steward, 22))["status"] == "done"


async def test_a_repeat_can_end_or_leave_days_out(steward):
    await statuses(steward, "每天练字，直到11月30日", "除了周日每天晚上8点刷题")
    assert (await stored(steward, 1))["repeat"].endswith("UNTIL=20261130")
    assert (await stored(steward, 2))["repeat"] == "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA"


async def test_writes_that_need_no_approval_go_ahead_of_those_that_do(steward):
    await given(steward, "还书")
    turn = await steward.say("明天交周记，然后删除任务1")
    assert (turn.status, await titles(steward)) == ("needs_approval", ["还书", "交周记"])


@pytest.mark.parametrize("text", ["我再想想", "可以吗？", "你好", "好，不过太多了", "加吧"])
async def test_nothing_short_of_consent_deletes(steward, text):
    await given(steward, "还书")
    await steward.say("删除任务1")
    turn = await steward.say(text)
    assert (turn.pending is not None, await titles(steward)) == (True, ["还书"])


async def test_a_bare_yes_after_another_request_shows_the_proposal_again(steward):
    await given(steward, "还书")
    assert await statuses(steward, "删除任务1", "查看待办", "好的") == ["needs_approval", "ok", "needs_approval"]
    assert (await statuses(steward, "好的"), await titles(steward)) == (["ok"], [])


async def test_consent_that_names_the_proposal_writes_after_another_request(steward):
    await given(steward, "还书")
    await statuses(steward, "删除任务1", "明天交周记", "确认删除还书")
    assert await titles(steward) == ["交周记"]


async def test_a_day_old_proposal_is_shown_afresh_with_no_past_day(steward, clock):
    await steward.say(PLAN)
    clock.advance(hours=25)
    assert (await statuses(steward, "好的"), await titles(steward)) == (["needs_approval"], [])
    await steward.say("好的")
    assert (await stored(steward, 1))["due_date"] == "2026-10-22"


async def test_a_proposal_whose_task_has_changed_is_shown_afresh(steward):
    await given(steward, "还书")
    await steward.say("删除任务1")
    await steward.call("update_task", task_id=1, title="还三本书")
    turn = await steward.say("确认")
    assert (turn.status, "还三本书" in turn.reply, await titles(steward)) == ("needs_approval", True, ["还三本书"])


async def test_a_replaced_proposal_can_be_called_back(steward):
    await given(steward, "还书", "取件")
    await steward.say("删除任务1")
    assert "换回上一个" in (await steward.say("删除任务2")).reply
    await statuses(steward, "换回上一个", "确认")
    assert await titles(steward) == ["取件"]


@pytest.mark.parametrize(("answer", "left", "waits"), [("1", ["还书", "交周记"], False), ("2", ["还书"], True)])
async def test_undo_asks_which_is_meant_while_a_proposal_waits(steward, answer, left, waits):
    await given(steward, "还书")
    assert (await statuses(steward, "明天交周记", "删除任务1", "撤销"))[-1] == "needs_input"
    turn = await steward.say(answer)
    assert (await titles(steward), turn.pending is not None) == (left, waits)


async def test_undo_names_a_task_that_has_changed_since(steward):
    await steward.say("明天交周记")
    await steward.call("update_task", task_id=1, priority="高")
    turn = await steward.say("撤销")
    assert (turn.status, "交周记" in turn.reply, await titles(steward)) == ("rejected", True, ["交周记"])


async def test_the_plan_that_is_stored_is_the_plan_that_was_shown(steward):
    tree = (await steward.say(PLAN)).pending.tree
    shown = [point.label for day in tree.children for chapter in day.children for point in chapter.children]
    await steward.say("加入，从23号开始，不过24号我要外出")
    tasks = (await steward.call("list_tasks", limit=200))["tasks"]
    assert await titles(steward) == shown
    assert sorted({task["due_date"][-2:] for task in tasks}) == ["23", "25", "26", "27"]


async def test_the_history_reads_back_what_was_said(steward):
    await statuses(steward, "明天交周记", "它推迟两天", "撤销")
    reply = (await steward.say("操作记录")).reply
    assert "「它推迟两天」#1 交周记 · 10月22日 周四 → 10月24日 周六（已撤销）" in reply
    assert "撤销「它推迟两天」#1 交周记 · 10月24日 周六 → 10月22日 周四\n" in reply


async def test_the_reply_is_in_the_language_of_the_message(steward):
    assert (await steward.say("essay due Friday")).reply == "Added: #1 essay · Fri 23 Oct"
    assert (await steward.say("周六交周记")).reply == "已添加：#2 交周记 · 10月24日 周六"


OVERDUE = [{"title": title, "due_date": "2026-10-19"} for title in ("交班费", "还书", "取件")]


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        (["可以，不过班费留着"], ["交班费"]),
        (["好，只删还书那个"], ["交班费", "取件"]),
        (["好，除了3"], ["取件"]),
        (["任务2不删", "确认"], ["还书"]),
        (["好，英语留着"], ["交班费", "还书", "取件"]),
    ],
)
async def test_consent_can_leave_some_tasks_out(steward, answers, left):
    await given(steward, *OVERDUE)
    await statuses(steward, "删除所有逾期的任务", *answers)
    assert await titles(steward) == left


async def test_a_task_left_out_stays_out_when_the_proposal_is_shown_afresh(steward, clock):
    await given(steward, *OVERDUE)
    await statuses(steward, "删除所有逾期的任务", "还书别删")
    clock.advance(hours=25)
    assert await statuses(steward, "确认", "确认") == ["needs_approval", "ok"]
    assert await titles(steward) == ["还书"]


@pytest.mark.parametrize("answers", [["好，不过改到周五吧"], ["周五呢", "行"]])
async def test_a_waiting_move_can_take_another_date(steward, answers):
    await given(steward, *OVERDUE)
    seen = await statuses(steward, "把逾期的都改到明天", *answers)
    assert seen == ["needs_approval"] * len(answers) + ["ok"]
    assert {(await stored(steward, n))["due_date"] for n in (1, 2, 3)} == {"2026-10-23"}
