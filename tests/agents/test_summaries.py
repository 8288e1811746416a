"""Today is Wednesday 21 October 2026."""

import csv
import io
from pathlib import Path

import pytest
from rich.cells import cell_len

MONEY = [
    ("10-21", "32", "expense", "餐饮", "午饭"),
    ("10-20", "15.50", "expense", "餐饮", "奶茶"),
    ("10-19", "19", "expense", "交通", "滴滴"),
    ("10-03", "230", "expense", "购物", "=外套"),
    ("10-05", "30", "refund", "购物", "外套"),
    ("10-01", "2000", "income", "生活费", ""),
    ("09-10", "88", "expense", "餐饮", "火锅"),
    ("09-25", "300", "expense", "购物", "耳机"),
]
TIME = [
    ("10-20", 90, "学习", "高等数学"),
    ("10-19", 40, "学习", "英语"),
    ("10-19", 30, "运动", "跑步"),
    ("10-14", 50, "学习", "高数"),
]
ANSWERS = {
    "这个月花了多少": ["266.50 元", "4 笔", "退款 30.00"],
    "那吃饭呢": ["47.50 元", "17.8%"],
    "上个月呢": ["2026年9月", "88.00 元"],
    "这个月比上个月多花了多少": ["少 121.50 元", "同期（到 9月21日 周一）是 88.00 元"],
    "这个月除了购物花了多少": ["不算购物是 66.50 元"],
    "本月餐饮和交通各花了多少": ["47.50", "19.00", "合计 66.50 元"],
    "这个月打车花了多少": ["19.00 元"],
    "这个月咖啡花了多少": ["「咖啡」支出：0.00 元", "餐饮支出：47.50 元"],
    "这个月结余多少": ["结余 1733.50 元"],
    "这个月平均每天花多少": ["12.69 元", "21 天", "每笔 66.63 元"],
    "这个月哪天花得最多": ["最多的是 10月3日 周六：230.00 元"],
    "今年最贵的一笔": ["300.00 元 · 购物 · 耳机"],
    "最近三个月的支出趋势": ["2026年8月     0.00 元\n2026年9月   388.00 元"],
    "最近两个月的支出趋势": ["2026年9月   388.00 元"],
    "还能花多少": ["还没有设预算", "结余 1733.50 元"],
    "这周学了多久": ["130 分钟", "2 天"],
    "这个月高数学了多久": ["140 分钟"],
    "连续学习几天了": ["连续 2 天（今天还没记）"],
    "how much did I spend on food last month": ["September 2026, food spending: 88.00 yuan"],
}


@pytest.fixture
async def kept(steward):
    for day, amount, kind, category, note in MONEY:
        await steward.call(
            "add_transaction", date=f"2026-{day}", amount=amount, kind=kind, category=category, note=note
        )
    for day, minutes, kind, subject in TIME:
        await steward.call("add_activity", date=f"2026-{day}", minutes=minutes, kind=kind, subject=subject)
    return steward


async def test_questions_get_exact_figures_and_write_nothing(kept):
    for text, expected in ANSWERS.items():
        turn = await kept.say(text)
        assert turn.status == "ok" and all(part in turn.reply for part in expected), (text, turn.reply)
    assert (await kept.call("list_history"))["total"] == len(MONEY) + len(TIME)


async def test_a_budget_says_what_is_left_for_each_day(kept):
    await kept.call("set_budget", amount=1000)
    await kept.call("set_budget", amount=40, category="餐饮")
    overall, food = (await kept.say("还能花多少")).reply.splitlines()
    assert "还剩 733.50 元；含今天还有 11 天，每天可花 66.68 元" in overall
    assert "已超支 7.50 元" in food


async def test_bars_start_in_one_column(kept):
    await kept.call("add_transaction", amount=5, category="cat 用品")
    lines = [line for line in (await kept.say("钱都花哪了")).reply.splitlines() if "%" in line]
    assert len(lines) == 4
    assert len({cell_len(line.partition("%")[0]) for line in lines}) == 1


async def test_a_long_list_goes_on_at_the_next_page(steward):
    for number in range(1, 24):
        await steward.call("add_transaction", amount=number, note=f"第{number}样")
    first, second = [(await steward.say(text)).reply for text in ("消费明细", "下一页")]
    assert "共 23 笔，支出 276.00 元" in first and first.count("\n- ") == 20
    assert [line.rpartition(" · ")[2] for line in second.splitlines()[1:4]] == ["第3样", "第2样", "第1样"]
    assert "没有更多" in (await steward.say("下一页")).reply


async def test_a_review_joins_tasks_time_money_and_notes(kept):
    for title, day in (("读论文", ""), ("交报告", "2026-10-20"), ("还书", "2026-10-23"), ("下周的事", "2026-10-27")):
        await kept.call("add_task", title=title, due_date=day)
    await kept.call("complete_task", task_id=1)
    await kept.call("save_note", title="死锁", body="四个条件")
    reply = (await kept.say("这周怎么样")).reply
    expected = ("已完成：#1 读论文", "逾期：#2 交报告", "待办：#3 还书", "160 分钟", "支出 66.50 元", "《死锁》")
    assert all(part in reply for part in expected) and "下周的事" not in reply
    assert "50 分钟" in (await kept.say("上周呢")).reply


async def test_an_export_opens_in_excel_and_runs_no_formula(kept):
    turn = await kept.say("导出这个月的账单")
    content = Path(turn.reply.splitlines()[-1]).read_bytes()
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf") and "6 条" in turn.reply and len(rows) == 7
    assert rows[2] == ["4", "2026-10-03", "", "支出", "购物", "230.00", "'=外套", ""]


@pytest.mark.parametrize(("text", "cause"), [("2月30日花了多少", "2月30日"), ("导出账单为pdf", "PDF")])
async def test_what_cannot_be_answered_is_refused_by_name(steward, text, cause):
    turn = await steward.say(text)
    assert turn.status == "rejected" and cause in turn.reply


async def test_a_question_after_a_record_counts_it(kept):
    assert "52.00 元" in (await kept.say("晚饭20，今天花了多少")).reply


async def test_a_place_in_the_list_names_a_record(kept):
    await kept.say("这个月明细")
    await kept.say("第二笔改成20")
    assert (await kept.call("list_transactions", keyword="奶茶"))["transactions"][0]["amount"] == "20.00"
