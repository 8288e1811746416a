"""Changes to a waiting plan, and answers to questions about a new one."""

import re
from datetime import datetime
from typing import Any

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from guanjia.agents.language.plans import MakePlan, PlanWishes, Quantity, answer_plan, read_plan, read_wishes
from guanjia.agents.language.plans.requests import CONTENT_SLOT, LENGTH_SLOT, START_SLOT

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")
WEEKEND = [5, 6]

# The text, its wishes, and the words that are left for whoever reads consent.
CHANGES: list[tuple[str, dict[str, Any], str]] = [
    ("加进待办，15号开始，但16号我得出差，学不了", {"start": "15号", "away": ["16号"]}, "加进待办"),
    ("好的从后天开始吧", {"start": "后天"}, "好的"),
    ("嗯，不过两天搞定吧", {"days": 2}, "嗯"),
    ("yes, move it all to next week", {"start": "next week"}, "yes"),
    ("从下周一开始呢", {"start": "下周一"}, ""),
    ("周三开始可以吗", {"start": "周三"}, "可以吗"),
    ("可以改成八天吗", {"days": 8}, "吗"),
    ("先别加，改到20号", {"start": "20号"}, "先别加"),
    ("推迟到下周三再开始", {"start": "下周三"}, ""),
    ("开始时间换成11月3日，其他不变", {"start": "11月3日"}, "其他不变"),
    ("今天太累了，明天开始吧", {"away": ["今天"], "start": "明天"}, ""),
    ("不要从今天开始，从周四开始", {"start": "周四"}, "不要从今天开始"),
    ("周五之前都没空", {"start": "周五"}, ""),
    ("太赶了，改成九天", {"days": 9}, ""),
    ("4天太少了，7天吧", {"days": 7}, ""),
    ("压缩到3天然后加入", {"days": 3}, "加入"),
    ("延长到两周", {"calendar_days": 14}, ""),
    ("再多加两天", {"extra_days": 2}, ""),
    ("少一天吧", {"extra_days": -1}, ""),
    ("全部顺延一周", {"shift_days": 7}, ""),
    ("晚三天开始", {"shift_days": 3}, ""),
    ("行，提前一天", {"shift_days": -1}, "行"),
    ("每天两小时", {"daily_minutes": 120}, ""),
    ("一天最多学45分钟", {"daily_minutes": 45}, ""),
    ("25号之前要学完", {"deadline": "25号之前"}, ""),
    ("截止日期改到30号", {"deadline": "30号"}, ""),
    ("周末休息，加入", {"weekdays_off": WEEKEND}, "加入"),
    ("周末就算了", {"weekdays_off": WEEKEND}, ""),
    ("周六日不学", {"weekdays_off": WEEKEND}, ""),
    ("礼拜天我要打工", {"weekdays_off": [6]}, ""),
    ("周二，周四都有课，别排", {"weekdays_off": [1, 3]}, ""),
    ("不要排周三", {"weekdays_off": [2]}, ""),
    ("把周五空出来", {"weekdays_off": [4]}, ""),
    ("周末也可以学", {"weekdays_on": WEEKEND}, ""),
    ("周末不用休息", {"weekdays_on": WEEKEND}, ""),
    ("嗯，周五我要外出", {"away": ["周五"]}, "嗯"),
    ("14号不行", {"away": ["14号"]}, ""),
    ("14号和16号有事，跳过", {"away": ["14号和16号"]}, ""),
    ("下周三和周五没空", {"away": ["下周三和周五"]}, ""),
    ("可以，不过后天我表姐来找我", {"away": ["后天"]}, "可以"),
    ("15号不学，我要去医院", {"away": ["15号"]}, ""),
    ("15号我要去医院，那天别排，其余没问题", {"away": ["15号"]}, "其余没问题"),
    ("14号起请假三天", {"away": ["14号起请假三天"]}, ""),
    ("确认，14号我有考试", {"away": ["14号"]}, "确认"),
    ("14号可以学了", {"back": ["14号"]}, ""),
    ("改成隔天学", {"every_other_day": True}, ""),
    ("不要隔天", {"every_other_day": False}, ""),
    ("只排工作日", {"workdays_only": True}, ""),
    ("好，從後天開始，週日不學", {"start": "後天", "weekdays_off": [6]}, "好"),
    ("明天开始，提醒我周五还书", {"start": "明天"}, "提醒我周五还书"),
    ("行，礼拜三有社团，就别安排了", {"weekdays_off": [2]}, "行"),
    ("周末也排上吧", {"weekdays_on": WEEKEND}, ""),
    ("yes but take the 15th off", {"away": ["the 15th"]}, "yes"),
    ("skip weekends", {"weekdays_off": WEEKEND}, ""),
    ("yes, but start on Wednesday", {"start": "Wednesday"}, "yes"),
    ("ok but I'm away on the 14th", {"away": ["on the 14th"]}, "ok"),
    ("make it 6 days and add it", {"days": 6}, "addit"),
    ("push it back two days", {"shift_days": 2}, ""),
    ("2 hours a day please", {"daily_minutes": 120}, ""),
    ("I have class on Tuesdays and Thursdays", {"weekdays_off": [1, 3]}, ""),
    ("weekdays only", {"weekdays_off": WEEKEND, "weekdays_on": [0, 1, 2, 3, 4]}, ""),
]


@pytest.mark.parametrize(("text", "wishes", "left"), CHANGES)
def test_a_change_explains_its_words_but_not_the_consent(text: str, wishes: dict[str, Any], left: str) -> None:
    found, spans = read_wishes(text, NOW)
    rest = "".join(c for i, c in enumerate(text) if not any(start <= i < end for start, end in spans))
    assert (found.model_dump(exclude_defaults=True), re.sub(r"\W", "", rest)) == (wishes, left)


NOT_CHANGES = """
后天交物理作业|提醒我周五还书|明天开始跑步|周五前看完论文|每天背单词30分钟|任务3推迟两天|物理作业推迟两天|周五买回家的车票
明天下午3点开会|明天不用交作业了|我学了三天|添加任务：写周报，截止明天|18号考英语|上周聚餐花了60|过两天再说|明天再说吧
好的|算了|不行|太多了|我再考虑两天|周末有什么安排|明天有课吗|明天几点上课|每周二复习英语|第三天学什么
call mum on Sunday|start the essay tomorrow|move task 2 to Friday
"""


@pytest.mark.parametrize("text", NOT_CHANGES.strip().replace("\n", "|").split("|"))
def test_other_business_is_no_wish(text: str) -> None:
    assert read_wishes(text, NOW) == (PlanWishes(), [])


ASKED = MakePlan(goal="编译原理", wishes=PlanWishes(days=4, start="上周一"))


@pytest.mark.parametrize(
    ("slot", "text", "changed"),
    [
        (CONTENT_SLOT, "- 词法分析\n- 语法分析", {"outline": "- 词法分析\n- 语法分析"}),
        (CONTENT_SLOT, "词法分析、语法分析、代码生成", {"outline": "词法分析、语法分析、代码生成"}),
        (CONTENT_SLOT, "大纲：词法分析，语法分析", {"outline": "词法分析，语法分析"}),
        (CONTENT_SLOT, "一共9章", {"quantity": Quantity(last=9, unit="章")}),
        (CONTENT_SLOT, "那就线代吧", {"goal": "线代"}),
        (CONTENT_SLOT, "换成操作系统", {"goal": "操作系统"}),
        (LENGTH_SLOT, "5天", {"wishes": PlanWishes(days=5, start="上周一")}),
        (LENGTH_SLOT, "六", {"wishes": PlanWishes(days=6, start="上周一")}),
        (LENGTH_SLOT, "下周五", {"wishes": PlanWishes(deadline="下周五", start="上周一")}),
        (START_SLOT, "那就明天吧", {"wishes": PlanWishes(days=4, start="明天")}),
        (START_SLOT, "从20号开始", {"wishes": PlanWishes(days=4, start="20号")}),
    ],
)
def test_an_answer_is_merged_into_the_request(slot: str, text: str, changed: dict[str, Any]) -> None:
    assert answer_plan(ASKED, slot, text, NOW) == ASKED.model_copy(update=changed)


@pytest.mark.parametrize("slot", [CONTENT_SLOT, LENGTH_SLOT, START_SLOT])
@pytest.mark.parametrize(
    "text",
    ["算了", "好的", "明天交作业", "提醒我还书", "我有哪些任务", "奶茶12元", "撤销", "", "周五前交报告", "明天看第3章"],
)
def test_anything_else_is_no_answer(slot: str, text: str) -> None:
    assert answer_plan(ASKED, slot, text, NOW) is None


WORDS = "帮我 排 计划 3天 周末 不学 从 14号 开始 到 每天 两小时 第1 章 学完 plan but 0 考试"
PIECES = [*"，。：\n 、-《》\0", *WORDS.split()]


@seed(1)
@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_jumble_is_read_without_error_and_spans_stay_in_order(text: str) -> None:
    read_plan(text, NOW)
    answer_plan(ASKED, CONTENT_SLOT, text, NOW)
    edges = [0, *(edge for span in read_wishes(text, NOW)[1] for edge in span), len(text)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("start on Wednesday and skip Friday", {"start": "Wednesday", "weekdays_off": [4]}),
        ("13号那天挪开 我要陪对象", {"away": ["13号那天"]}),
        ("一天学不了那么多 每天半小时吧", {"daily_minutes": 30}),
        ("不对 是从16号开始", {"start": "16号"}),
        ("明天开始跑步", {}),
    ],
)
def test_remarks_around_a_wish_for_the_plan_just_shown(text: str, wishes: dict[str, Any]) -> None:
    assert read_wishes(text, NOW, loosely=True)[0].model_dump(exclude_defaults=True) == wishes
