"""Stored plans as life happens to them. The clock starts on Wednesday 21 October."""

from pathlib import Path

import pytest

from guanjia import ToolError

TOPICS = "\n- 热力学\n- 波动\n- 光学\n- 电磁"
PLAN = "把下面的内容排成4天的计划，每天一小时" + TOPICS


async def last(steward, *texts):
    return [await steward.say(text) for text in texts][-1]


async def days(steward):
    """The day of the month of each task, by id."""
    tasks = sorted((await steward.call("list_tasks", status="all"))["tasks"], key=lambda task: task["id"])
    return [task["due_date"] and int(task["due_date"][-2:]) for task in tasks]


@pytest.fixture
async def planned(steward):
    await last(steward, PLAN, "好的")
    return steward


async def test_missed_days_are_shown_then_written_and_undone_at_once(planned, clock):
    await planned.say("完成任务1")
    clock.advance(days=3)
    assert "落后 2 项" in (await planned.say("进度怎么样")).reply
    agenda = await planned.call("get_agenda")
    assert (agenda["behind_count"], agenda["overdue_count"], agenda["task_count"]) == (2, 0, 1)
    turn = await planned.say("前两天没学")
    assert (turn.pending.kind, "10月22日 周四 → 10月24日 周六" in turn.reply) == ("repair", True)
    assert await days(planned) == [21, 22, 23, 24]
    await planned.say("确认")
    assert await days(planned) == [21, 24, 25, 26]
    await planned.say("撤销")
    assert await days(planned) == [21, 22, 23, 24]


async def test_a_repair_is_amended_and_its_days_off_are_remembered(planned):
    await last(planned, "明天我请假", "可以，不过周六也学不了")
    assert await days(planned) == [21, 23, 25, 26]
    assert (await planned.say("重新排一下")).pending is None


async def test_a_task_changed_meanwhile_shows_the_repair_afresh(planned):
    await planned.say("明天我请假")
    await planned.call("complete_task", task_id=4)
    assert (await planned.say("确认")).status == "needs_approval"
    await planned.say("确认")
    assert await days(planned) == [21, 23, 24, 24]


async def test_an_earlier_exam_squeezes_the_plan_and_says_so(planned):
    assert "超出" in (await planned.say("考试提前到24号")).reply
    await planned.say("确认")
    assert max(await days(planned)) == 23


async def test_a_passed_deadline_asks_for_a_new_one(planned, clock):
    await last(planned, "计划截止改到24号", "确认")
    clock.advance(days=5)
    assert (await planned.say("重新排一下")).status == "needs_input"
    await last(planned, "30号", "确认")
    assert await days(planned) == [26, 27, 28, 29]


async def test_a_paused_plan_is_never_behind_and_resumes_in_order(planned, clock):
    await last(planned, "暂停计划", "确认")
    clock.advance(days=6)
    (plan,) = (await planned.call("list_plans"))["plans"]
    assert (plan["paused"], plan["behind"]) == (True, 0)
    await last(planned, "恢复计划", "确认")
    assert await days(planned) == [27, 28, 29, 30]


async def test_more_time_a_day_finishes_sooner(planned):
    await last(planned, "计划改成每天两小时", "确认")
    assert await days(planned) == [21, 21, 22, 22]


async def test_a_standing_day_off_said_with_a_repair_already_counts(planned):
    await last(planned, "以后周五都不要给我排学习，重新排一下", "确认")
    assert await days(planned) == [21, 22, 24, 25]


async def test_dropping_keeps_what_is_done(planned):
    await last(planned, "完成任务1", "放弃这个计划", "确认")
    assert await days(planned) == [21]


async def test_a_page_reached_finishes_whole_ranges_and_trims_the_next(steward, clock):
    await last(steward, "帮我排个计划，4天看完120页，每天一小时", "好的")
    clock.advance(days=2)
    await last(steward, "只看到第40页", "确认")
    tasks = (await steward.call("list_tasks"))["tasks"]
    assert [task["id"] for task in tasks] == [2, 3, 4]
    assert ("第41–60页" in tasks[0]["title"], tasks[0]["effort_minutes"], tasks[0]["due_date"]) == (
        True,
        40,
        "2026-10-23",
    )


async def test_with_several_plans_a_shift_asks_which(planned):
    assert (await last(planned, "排个两天的死锁计划", "好的", "计划往后推一天")).status == "needs_input"
    before = await days(planned)
    await last(planned, "1", "确认")
    assert await days(planned) == [22, 23, 24, 25, *before[4:]]


@pytest.mark.parametrize("way", [0, 1])
async def test_a_way_out_of_a_shortfall_can_be_said_back(steward, way):
    await steward.call("add_task", title="写综述", due_date="2026-10-22", effort_minutes=600)
    await steward.call("add_task", title="改简历", due_date="2026-10-28")
    reply = (await steward.say("来得及吗")).reply
    assert ("来不及" in reply, "差 2小时" in reply, "#2 改简历" in reply) == (True, True, True)
    await steward.say(reply.split("：说「")[way + 1].partition("」")[0])
    assert "富余" in (await steward.say("综述来得及吗")).reply


async def test_reviews_are_spaced_and_end_before_the_exam(planned):
    await last(planned, "考试改到30号", "确认", "完成任务1", "帮我安排复习", "好的")
    assert (await days(planned))[4:] == [22, 24, 28]
    assert (await planned.say("帮我安排复习")).status == "rejected"


async def test_a_mind_map_shows_progress_and_escapes_labels(planned):
    await planned.call("update_task", task_id=1, title='a["b"] <i>*c*')
    await planned.call("complete_task", task_id=1)
    path = (await planned.say("把计划导出成思维导图")).reply.splitlines()[-1]
    assert r'- [x] a\["b"\] \<i\>\*c\*' in Path(path).read_text(encoding="utf-8")
    path = (await planned.call("export_plan", plan_id=1, format="mermaid"))["path"]
    assert '["✓ a#91;#34;b#34;#93; #60;i#62;#42;c#42;"]' in Path(path).read_text(encoding="utf-8")
    tree = await planned.call("get_plan", plan_id=1)
    assert (tree["done"], tree["total"], tree["children"][0]["children"][0]["task_id"]) == (1, 4, 1)


async def test_a_long_task_spills_onto_the_days_before_it(planned):
    await planned.call("add_task", title="写综述", due_date="2026-10-23", effort_minutes=300)
    loads = (await planned.call("list_day_loads", end="2026-10-23"))["days"]
    assert [(day["plan_minutes"], day["task_minutes"]) for day in loads] == [(60, 0), (60, 120), (60, 180)]
    with pytest.raises(ToolError):
        await planned.call("list_day_loads", end="2026-10-01")
    with pytest.raises(ToolError):
        await planned.call("get_plan", plan_id=7)


async def test_a_plan_that_is_due_sooner_moves_the_others_in_its_own_proposal(steward):
    await last(steward, "我每天最多学1小时", PLAN, "好的")
    turn = await steward.say("明天之前学完，每天一小时，排一下\n- 栈\n- 队列")
    assert (turn.pending.kind, "让出时间" in turn.reply) == ("plan", True)
    await steward.say("好的")
    assert await days(steward) == [23, 24, 25, 26, 21, 22]
    await steward.say("撤销")
    assert await days(steward) == [21, 22, 23, 24]


async def test_an_absence_holds_for_later_plans_until_it_is_taken_back(planned):
    await last(planned, "22号到23号请假", "好的", "23号不请假了", "好的", "排2天，明天开始\n- 栈\n- 队列", "好的")
    assert (await days(planned))[4:] == [23, 24]


async def test_a_stored_task_is_split_and_counted_once(steward):
    await steward.call("add_task", title="课设", due_date="2026-10-30")
    assert (await steward.say("课设帮我拆成几次做")).status == "needs_input"
    await last(steward, "大概6小时", "好的", "任务1要6小时")
    assert await days(steward) == [30, 21, 22, 23]
    assert "还需 6小时" in (await steward.say("课设来得及吗")).reply


async def test_many_moves_are_shown_by_chapter(steward, clock):
    await last(steward, "考研政治排30天", "好的")
    clock.advance(days=5)
    turn = await steward.say("这几天没学")
    assert "马克思主义基本原理 · 32 项任务" in turn.reply
    assert turn.reply.count("\n- ") < 10
