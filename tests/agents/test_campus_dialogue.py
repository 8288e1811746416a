"""Memory, the timetable and exams, through a real steward."""

from typing import Any

import pytest

from guanjia import Steward, ToolError

CALCULUS = {"name": "高等数学", "weekday": 1, "start_time": "08:00", "end_time": "09:40"}


async def profile(steward: Steward) -> dict[str, Any]:
    known: dict[str, Any] = (await steward.call("get_profile"))["profile"]
    return known


async def due_dates(steward: Steward) -> list[str]:
    return [task["due_date"] for task in (await steward.call("list_tasks"))["tasks"]]


async def test_preferences_are_listed_forgotten_with_consent_and_brought_back(steward: Steward) -> None:
    await steward.say("我每天最多学3小时，周末不学习", conversation_id="a")
    assert "2. 每周六、周日不安排学习" in (await steward.say("你记得什么")).reply
    assert (await steward.say("忘掉第2条")).status == "needs_approval"
    assert (await profile(steward))["days_off"] == [5, 6]
    await steward.say("确认")
    assert (await profile(steward))["days_off"] == []
    await steward.say("撤销")
    known = await profile(steward)
    assert (known["days_off"], known["daily_minutes"]) == ([5, 6], 180)


async def test_the_term_is_asked_for_once(steward: Steward) -> None:
    assert (await steward.say("第9周周五交选题表")).status == "needs_input"
    await steward.say("现在是第7周")
    await steward.say("第12周周三交课程设计", conversation_id="other")
    assert await due_dates(steward) == ["2026-11-06", "2026-11-25"]


async def test_a_question_is_answered_once_the_term_is_told(steward: Steward) -> None:
    await steward.say("这周第几周")
    assert "第 7 周（单周）" in (await steward.say("9月7号")).reply


async def test_the_next_term_leaves_this_one_alone(steward: Steward) -> None:
    for text in ("9月7号开学", "下学期2月22号开学", "第10周开始写论文"):
        await steward.say(text)
    assert (await profile(steward))["term"]["start"] == "2026-09-07"


async def test_an_unknown_exam_is_asked_for_and_kept(steward: Steward) -> None:
    assert (await steward.say("考研前三天订酒店")).status == "needs_input"
    await steward.say("12月19号")
    assert await due_dates(steward) == ["2026-12-16"]
    assert "还有 59 天" in (await steward.say("离考研还有几天")).reply


async def test_a_task_serves_as_an_exam(steward: Steward) -> None:
    await steward.say("下周五考高数")
    await steward.say("高数考试前一天整理错题")
    assert await due_dates(steward) == ["2026-10-29", "2026-10-30"]


async def test_an_alias_finds_a_task_that_shares_no_word_with_it(steward: Steward) -> None:
    await steward.call("add_task", title="写操作系统报告")
    await steward.say("OS指的是操作系统")
    await steward.say("OS那个做完了", conversation_id="other")
    assert (await steward.call("list_tasks", status="done"))["total"] == 1


async def test_one_lesson_moves_and_the_others_stay(steward: Steward) -> None:
    await steward.call("add_class", **CALCULUS)
    await steward.say("下周二的高数课调到周五")
    page = await steward.call("list_classes", start="2026-10-26", end="2026-11-08")
    assert [lesson["date"] for lesson in page["classes"]] == ["2026-10-30", "2026-11-03"]


async def test_a_class_is_finished_over_several_answers(steward: Steward) -> None:
    statuses = [(await steward.say(text)).status for text in ("添加课程", "体育", "周四7-8节")]
    assert statuses == ["needs_input", "needs_input", "ok"]
    assert "16:00–17:40 体育" in (await steward.say("明天有什么课")).reply


async def test_the_same_class_is_kept_once(steward: Steward) -> None:
    await steward.call("add_class", **CALCULUS)
    await steward.call("add_class", **CALCULUS, location="A101")
    assert [each["location"] for each in (await profile(steward))["classes"]] == ["A101"]


@pytest.mark.parametrize(
    ("tool", "args", "cause"),
    [
        ("set_preference", {"kind": "limit"}, "minutes"),
        ("set_preference", {"kind": "day_off", "weekday": 6, "text": "x"}, "text"),
        ("add_class", {"name": "体育", "weekday": 1}, "上课时间"),
        ("add_class", CALCULUS | {"end_time": "07:00"}, "07:00"),
        ("add_exam", {"name": "高数", "date": ""}, "日期"),
        ("delete_exam", {"exam_id": 9}, "9"),
        ("list_classes", {"start": "2026-01-01", "end": "2036-01-01"}, "1100"),
    ],
)
async def test_a_refusal_names_its_cause(steward: Steward, tool: str, args: dict[str, Any], cause: str) -> None:
    with pytest.raises(ToolError, match=cause):
        await steward.call(tool, **args)


@pytest.mark.parametrize(
    ("text", "exams", "tasks"),
    [
        ("有机化学考试在11月12号", ["2026-11-12"], []),
        ("大物期中定了，下周三", ["2026-10-28"], []),
        ("大物考试出时间了，下周三", ["2026-10-28"], []),
        ("my biology exam is on Nov 12", ["2026-11-12"], []),
        ("大物考试在下周三，加到待办", ["2026-10-28"], ["2026-10-28"]),
        ("大物考试是下周三吗", [], []),
        ("室友的大物考试是下周三", [], []),
    ],
)
async def test_only_saying_when_an_exam_is_adds_no_task(steward, text, exams, tasks):
    await steward.say(text)
    assert [exam["date"] for exam in (await profile(steward))["exams"]] == exams
    assert await due_dates(steward) == tasks


async def test_days_are_counted_from_whatever_an_exam_is_called(steward):
    await steward.say("复试前两天订酒店", conversation_id="unknown")
    await steward.call("add_exam", name="保研复试", date="2026-11-12")
    await steward.call("add_exam", name="Mock Round", date="2026-11-20")
    await steward.say("复试前两天订酒店")
    await steward.say("remind me to print notes three days before Mock Round")
    assert await due_dates(steward) == ["2026-11-10", "2026-11-17"]


async def test_a_list_of_days_shows_their_exams_and_one_days_classes(steward):
    await steward.call("add_exam", name="大学物理", date="2026-10-27")
    await steward.call("add_class", **CALCULUS)
    day, week, other, urgent = [
        (await steward.say(text)).reply
        for text in ("下周二有什么安排", "下周有什么安排", "明天有什么安排", "下周有哪些高优先级的任务")
    ]
    assert "大学物理" in day and "08:00–09:40 高等数学" in day
    assert "大学物理" in week and "高等数学" not in week
    assert "大学物理" not in other + urgent


async def test_habits_are_kept_when_the_order_comes_last_or_replaces_another(steward):
    await steward.say("我每周二晚上有答疑，请记住")
    await steward.say("以后周六不排学习")
    await steward.say("以后周六可以学，改成周日不排")
    known = await profile(steward)
    assert ([each["name"] for each in known["commitments"]], known["days_off"]) == (["答疑"], [6])
    assert await due_dates(steward) == []
