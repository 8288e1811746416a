from typing import Any

import pytest
from talk import titles

from guanjia import Steward


async def talk(steward: Steward, *messages: str) -> Any:
    """The last turn."""
    return [await steward.say(message, conversation_id="c1") for message in messages][-1]


async def money(steward: Steward, *fields: str) -> list[tuple[Any, ...]]:
    rows = sorted((await steward.call("list_transactions"))["transactions"], key=lambda row: row["id"])
    return [tuple(row[field] for field in fields or ("amount",)) for row in rows]


async def minutes(steward: Steward) -> list[int]:
    return [row["minutes"] for row in (await steward.call("list_activities"))["activities"]]


async def test_one_message_makes_three_records_and_one_undo_takes_them_back(steward: Steward) -> None:
    turn = await talk(steward, "今天午餐 32 元，晚上听英语 30 分钟，周五交实验报告")
    assert [call.name for call in turn.calls] == ["add_transaction", "add_activity", "add_task"]
    assert await money(steward, "amount", "category", "date") == [("32.00", "餐饮", "2026-10-21")]
    assert "32.00 元" in turn.reply
    await talk(steward, "撤销")
    assert (await money(steward), await minutes(steward), await titles(steward)) == ([], [], [])


async def test_an_unclear_sum_holds_back_the_whole_message_until_it_is_answered(steward: Steward) -> None:
    turn = await talk(steward, "买游戏花了20美元，明天交作业")
    assert (turn.status, await titles(steward)) == ("needs_input", [])
    await talk(steward, "大概145块")
    assert (await money(steward), await titles(steward)) == ([("145.00",)], ["交作业"])


async def test_a_new_record_is_no_answer_about_another(steward: Steward) -> None:
    await talk(steward, "买了个耳机", "午饭20")
    assert await money(steward, "note", "amount") == [("午饭", "20.00")]


async def test_a_loan_is_recorded_only_if_the_user_insists(steward: Steward) -> None:
    await talk(steward, "借给室友200", "算了", "借给同学50", "记吧")
    assert await money(steward) == [("50.00",)]


async def test_a_span_of_days_gets_a_question(steward: Steward) -> None:
    await talk(steward, "上周买书花了50", "上周三")
    assert await money(steward, "date") == [("2026-10-14",)]


@pytest.mark.parametrize(
    ("text", "cause"), [("2月30日午饭20", "2月30日"), ("午饭20，学习25小时", "24 小时"), ("午饭20.555元", "两位小数")]
)
async def test_an_impossible_record_is_refused_by_its_cause(steward: Steward, text: str, cause: str) -> None:
    turn = await talk(steward, text)
    assert (turn.status, await money(steward)) == ("rejected", [])
    assert cause in turn.reply


async def test_a_corrected_category_is_learned_and_undone_with_its_lesson(steward: Steward) -> None:
    await talk(steward, "咖啡18", "那个算学习", "咖啡20")
    assert await money(steward, "category") == [("学习",), ("学习",)]
    await talk(steward, "撤销", "撤销", "咖啡22")
    assert await money(steward, "category") == [("餐饮",), ("餐饮",)]


async def test_a_correction_that_fits_several_records_asks_which(steward: Steward) -> None:
    turn = await talk(steward, "昨天午饭20", "午餐12", "跑步30分钟", "中饭改成28")
    assert turn.status == "needs_input"
    await talk(steward, "昨天的", "少记了2块")
    assert await money(steward) == [("30.00",), ("12.00",)]


async def test_a_deletion_waits_and_is_shown_afresh_if_its_record_changed(steward: Steward) -> None:
    turn = await talk(steward, "打车18", "删掉刚才那笔")
    assert turn.status == "needs_approval"
    await steward.call("update_transaction", transaction_id=1, amount="19")
    turn = await talk(steward, "确认")
    assert (turn.status, await money(steward)) == ("needs_approval", [("19.00",)])
    await talk(steward, "确认")
    assert await money(steward) == []


async def test_a_receipt_tells_how_the_budget_stands(steward: Steward) -> None:
    turn = await talk(steward, "每月预算1500", "每月餐饮预算100", "火锅花了120")
    assert "还剩 1380.00 元" in turn.reply
    assert "超支 20.00 元" in turn.reply
    turn = await talk(steward, "取消餐饮预算", "确认", "预算加200", "午饭10")
    assert "还剩 1570.00 元" in turn.reply
    assert "餐饮预算" not in turn.reply


@pytest.mark.parametrize("text", ["高数作业写完了，花了两小时", "花了两小时把高数作业写完了"])
async def test_a_task_finished_in_a_stated_time_is_done_and_timed(steward: Steward, text: str) -> None:
    await steward.call("add_task", title="高数作业")
    await talk(steward, text)
    assert (await minutes(steward), (await steward.call("list_tasks"))["total"]) == ([120], 0)


async def test_a_coming_day_corrects_the_task_and_not_the_record_beside_it(steward: Steward) -> None:
    await talk(steward, "明天交作文，午饭20", "作文改成后天")
    assert (await steward.call("list_tasks"))["tasks"][0]["due_date"] == "2026-10-23"
    assert await money(steward, "date") == [("2026-10-21",)]


@pytest.mark.parametrize(
    ("title", "still_open"),
    [("交班费", 0), ("交100块班费", 0), ("交200块班费", 1), ("统计班费", 1), ("交班费和书费", 1)],
)
async def test_a_payment_completes_only_the_task_that_asked_for_it(
    steward: Steward, title: str, still_open: int
) -> None:
    await steward.call("add_task", title=title)
    await talk(steward, "交了100班费")
    assert (await money(steward), (await steward.call("list_tasks"))["total"]) == ([("100.00",)], still_open)


async def test_a_purchase_with_no_price_holds_back_the_message_until_it_has_one(steward: Steward) -> None:
    turn = await talk(steward, "公交2元，买了杯奶茶，明天交作业")
    assert (turn.status, await money(steward)) == ("needs_input", [])
    await talk(steward, "15")
    assert await money(steward, "amount", "category") == [("2.00", "交通"), ("15.00", "餐饮")]
    assert await titles(steward) == ["交作业"]


async def test_a_doubtful_record_is_offered_and_written_on_consent(steward: Steward) -> None:
    turn = await talk(steward, "昨天走路到食堂10分钟")
    assert (turn.status, await minutes(steward)) == ("needs_input", [])
    await talk(steward, "好")
    assert [row["date"] for row in (await steward.call("list_activities"))["activities"]] == ["2026-10-20"]


async def test_saying_what_a_record_is_corrects_it_rather_than_adding_another(steward: Steward) -> None:
    await talk(steward, "早饭5 午饭12", "早饭是6块", "午饭那12块是昨天的")
    assert await money(steward, "amount", "date") == [("6.00", "2026-10-21"), ("12.00", "2026-10-20")]


async def test_a_budget_just_set_is_corrected_by_a_bare_figure(steward: Steward) -> None:
    turn = await talk(steward, "每月预算1500", "不对，1600", "餐饮800", "午饭10")
    assert "还剩 1590.00 元" in turn.reply
    assert "还剩 790.00 元" in turn.reply


@pytest.mark.parametrize(
    ("correction", "amounts"),
    [
        ("第一笔改成15", ["15.00", "20.00"]),
        ("把12改成15", ["15.00", "20.00"]),
        ("20不对 应该25", ["12.00", "25.00"]),
        ("不对，是夜宵，25", ["12.00", "25.00"]),
        ("和室友平摊的，我只出了10", ["12.00", "10.00"]),
        ("今天的午饭是13", ["13.00", "20.00"]),
        ("多打了个2", ["12.00", "20.00"]),
    ],
)
async def test_a_correction_finds_its_record_among_two_messages(
    steward: Steward, correction: str, amounts: list[str]
) -> None:
    await talk(steward, "午饭12", "晚饭20", correction)
    assert [amount for (amount,) in await money(steward)] == amounts


async def test_two_records_are_counted_back_from_the_last(steward: Steward) -> None:
    await talk(steward, "早饭5", "午饭12", "晚饭20", "这两笔都是昨天的")
    assert sorted(await money(steward, "date", "note")) == [
        ("2026-10-20", "午饭"),
        ("2026-10-20", "晚饭"),
        ("2026-10-21", "早饭"),
    ]


async def test_a_small_bare_number_corrects_hours(steward: Steward) -> None:
    await talk(steward, "学高数1小时", "改成1.5")
    assert (await steward.call("list_activities"))["activities"][0]["minutes"] == 90


async def test_an_answer_may_go_on_to_another_record(steward: Steward) -> None:
    await talk(steward, "买了杯奶茶", "15，还有蛋糕20")
    assert await money(steward, "amount", "note") == [("15.00", "奶茶"), ("20.00", "蛋糕")]


@pytest.mark.parametrize(
    ("said", "category"),
    [(["买了本药理 45"], "学习"), (["买了杯伯牙绝弦 18"], "餐饮"), (["打车30", "退了10块"], "交通")],
)
async def test_a_thing_with_no_known_name_is_filed_by_what_is_around_it(
    steward: Steward, said: list[str], category: str
) -> None:
    await talk(steward, *said)
    assert set(await money(steward, "category")) == {(category,)}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("补记周一的午饭，盖饭16，豆浆3块", [("16.00", "expense", "2026-10-19"), ("3.00", "expense", "2026-10-19")]),
        ("周五交报告，午饭16", [("16.00", "expense", "2026-10-21")]),
        ("89买的台灯有点闪，商家退了我10块", [("10.00", "refund", "2026-10-21")]),
        ("花89块买的台灯", [("89.00", "expense", "2026-10-21")]),
        ("外卖45，室友的20也在里面", []),
    ],
)
async def test_what_is_told_beside_a_sum_dates_it_or_holds_it_back(steward, text, rows):
    await talk(steward, text)
    assert await money(steward, "amount", "kind", "date") == rows


async def test_two_and_a_half_hours_said_short(steward):
    await talk(steward, "背了俩半小时单词")
    assert await minutes(steward) == [150]


async def test_geometry_asks_no_question(steward):
    await talk(steward, "周五学几何光学", "几何光学学完了")
    assert (await steward.call("list_tasks", status="done"))["total"] == 1
