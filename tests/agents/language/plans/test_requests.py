"""Which messages ask for a plan, and what is read from them."""

from datetime import datetime
from typing import Any

import pytest

from guanjia.agents.language.plans import find_plan, read_plan

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")
WEEKEND = [5, 6]

REQUESTS: list[tuple[str, str, dict[str, Any]]] = [
    ("请为我制定一份为期六天的线性代数学习计划", "线性代数", {"days": 6}),
    ("能不能帮我出个计网的复习计划，9天", "计网", {"days": 9}),
    ("可以给我做一个三天的二叉树学习计划吗？", "二叉树", {"days": 3}),
    ("幫我排一個五天的線性代數複習計劃，週末不學", "線性代數", {"days": 5, "weekdays_off": WEEKEND}),
    ("帮我规划一下高数复习", "高数", {}),
    ("帮我做个学习计划", "", {}),
    ("制定复习计划", "", {}),
    ("我想用两周学完操作系统", "操作系统", {"calendar_days": 14}),
    ("打算花半个月把线代过一遍", "线代", {"calendar_days": 15}),
    ("我计划6天学完概率论", "概率论", {"days": 6}),
    ("五天学完二叉树", "二叉树", {"days": 5}),
    ("线代五天计划，19、20号院赛没空", "线代", {"days": 5, "away": ["19、20号"]}),
    ("线代七天复习计划", "线代", {"days": 7}),
    ("来个计组4天速成方案", "计组", {"days": 4}),
    ("求一份操作系统的十天复习安排", "操作系统", {"days": 10}),
    ("弄个六天的高数计划呗 后天开搞", "高数", {"days": 6, "start": "后天"}),
    ("线代一点没学，救救孩子，排个4天的计划", "线代", {"days": 4}),
    ("高数太难了帮我排个八天计划", "高数", {"days": 8}),
    ("概率论不会，给我整个三天的计划", "概率论", {"days": 3}),
    ("下周五考计网，帮我排个复习计划", "计网", {"exam": "下周五"}),
    ("还有10天考线代，帮我安排下复习", "线代", {"days": 10}),
    ("离考试还有一周，高数怎么安排", "高数", {"calendar_days": 7}),
    ("帮我做个计划，11月1号前学完数据结构", "数据结构", {"deadline": "11月1号前"}),
    ("月底之前把计组学完，帮我规划一下", "计组", {"deadline": "月底之前"}),
    ("从20号到25号复习线代，排个计划", "线代", {"start": "从20号到25号", "deadline": "从20号到25号"}),
    ("做个高数计划，每天学一个半小时", "高数", {"daily_minutes": 90}),
    ("做个高数计划 每天2h 共12天", "高数", {"daily_minutes": 120, "days": 12}),
    ("帮我排 6 天的 OS 复习计划，从 15 号开始", "OS", {"days": 6, "start": "15 号"}),
    ("给我个计网计划明天开始周末不学一共五天", "计网", {"days": 5, "start": "明天", "weekdays_off": WEEKEND}),
    ("排个线代计划，6天，除了周三", "线代", {"days": 6, "weekdays_off": [2]}),
    ("排个线代计划，6天，跳过周末和15号", "线代", {"days": 6, "weekdays_off": WEEKEND, "away": ["15号"]}),
    ("排个线代计划，6天，只有周末有空", "线代", {"days": 6, "weekdays_off": [0, 1, 2, 3, 4], "weekdays_on": WEEKEND}),
    ("线代6天计划，每周一三五学", "线代", {"days": 6, "weekdays_off": [1, 3, 5, 6], "weekdays_on": [0, 2, 4]}),
    ("排个线代计划，6天，周一到周五学", "线代", {"days": 6, "weekdays_off": WEEKEND, "weekdays_on": [0, 1, 2, 3, 4]}),
    ("排个线代计划，6天，15号到17号回老家看奶奶", "线代", {"days": 6, "away": ["15号到17号"]}),
    ("排个线代计划，6天，这周六要去参加婚礼", "线代", {"days": 6, "away": ["这周六"]}),
    ("排个线代计划，6天，学一天歇一天", "线代", {"days": 6, "every_other_day": True}),
    ("用5个工作日复习计网，帮我排一下", "计网", {"days": 5, "workdays_only": True}),
    ("帮我排个计划，十天内学完线代", "线代", {"calendar_days": 10}),
    ("排个四天的计划复习高数，三天后开始", "高数", {"days": 4, "start": "三天后"}),
    ("帮我做个机器学习的7天学习计划", "机器学习", {"days": 7}),
    ("做个三天的动态规划复习计划", "动态规划", {"days": 3}),
    ("给我排个五天的微观经济学复习计划", "微观经济学", {"days": 5}),
    ("帮我做个C++学习计划，30天", "C++", {"days": 30}),
    ("把排序和查找分四天学", "排序和查找", {"days": 4}),
    ("最小生成树两天搞定，安排", "最小生成树", {"days": 2}),
    ("帮我做个计划：数据结构，5天，每天一小时", "数据结构", {"days": 5, "daily_minutes": 60}),
    ("我想要个5天的复习计划，科目是线代", "线代", {"days": 5}),
    ("老师说下周要测验，帮我排个三天的矩阵复习计划", "矩阵", {"days": 3, "exam": "下周"}),
    ("今天想做个计网五天的复习计划", "计网", {"days": 5}),
    ("帮我生成一个3天的高数计划并加入待办", "高数", {"days": 3}),
    ("做一份计网的7日复习计划", "计网", {"days": 7}),
    ("给我安排下周的高数复习计划", "高数", {"start": "下周", "deadline": "下周"}),
    ("排个线代计划，10.15开始，10.20结束", "线代", {"start": "10.15", "deadline": "10.20"}),
    ("排个五天的线代计划，一三五有课", "线代", {"days": 5, "weekdays_off": [0, 2, 4]}),
    ("线代这门课我打算分5天复习", "线代", {"days": 5}),
    ("把进程管理部分安排到接下来的5天里", "进程管理", {"days": 5}),
    ("排个4天的线代计划，我后天才有空", "线代", {"days": 4, "start": "后天"}),
    ("排个4天的线代计划，周四得去趟派出所", "线代", {"days": 4, "away": ["周四"]}),
    ("排个4天的线代计划，22号全天监考", "线代", {"days": 4, "away": ["22号"]}),
    ("排个4天的线代计划，别连着，中间空一天", "线代", {"days": 4, "every_other_day": True}),
    ("排个4天的线代计划，一三五晚上", "线代", {"days": 4, "weekdays_off": [1, 3, 5, 6]}),
    ("排个4天的线代计划，只排单号", "线代", {"days": 4, "unread": ["只排单号"]}),
    ("排个4天的线代计划，忙一天闲一天", "线代", {"days": 4, "unread": ["忙一天闲一天"]}),
    ("a 4-day calculus plan, not before the 23rd", "calculus", {"days": 4, "start": "before the 23rd"}),
    ("Make me a 5-day study plan for linear algebra", "linear algebra", {"days": 5}),
    ("Can you create a revision schedule for operating systems over 6 days?", "operating systems", {"days": 6}),
    ("I want to learn binary trees in 4 days, one hour a day", "binary trees", {"days": 4, "daily_minutes": 60}),
    ("plan my calculus revision, 8 days, skip weekends", "calculus", {"days": 8, "weekdays_off": WEEKEND}),
    ("I need a two-week plan for probability from tomorrow", "probability", {"calendar_days": 14, "start": "tomorrow"}),
    ("Help me study computer networks in ten days, no Sundays", "computer networks", {"days": 10, "weekdays_off": [6]}),
    ("build a study plan for machine learning, finish by Friday", "machine learning", {"deadline": "Friday"}),
    ("plan for data structures, 7 days, every other day", "data structures", {"days": 7, "every_other_day": True}),
]  # fmt: skip


@pytest.mark.parametrize(("text", "goal", "wishes"), REQUESTS)
def test_a_request_gives_its_goal_as_typed_and_its_wishes(text: str, goal: str, wishes: dict[str, Any]) -> None:
    request = read_plan(text, NOW)
    assert request is not None
    assert (request.goal, request.wishes.model_dump(exclude_defaults=True)) == (goal, wishes)


@pytest.mark.parametrize(
    ("text", "goal", "quantity"),
    [
        ("毛概第1到8章，四天背完，排个计划", "毛概", (1, 8, "章", "")),
        ("帮我把第三章到第九章分成七天", "", (3, 9, "章", "")),
        ("《活着》一共200页，帮我排个5天的阅读计划", "《活着》", (1, 200, "页", "")),
        ("从第50页看到第120页，帮我分到一周里", "", (50, 120, "页", "")),
        ("1,500个六级单词，30天，做个计划", "", (1, 1500, "个", "六级单词")),
        ("两千词二十天背完", "", (1, 2000, "个", "词")),
        ("20套卷子十天刷完，给安排一下", "", (1, 20, "套", "卷子")),
        ("有24节网课，帮我排个8天的计划", "", (1, 24, "节", "网课")),
        ("600个单词，每天背50个，帮我排一下", "", (1, 600, "个", "单词")),
        ("这本书360页，12天怎么分配", "", (1, 360, "页", "")),
        ("做个民法前五章的复习计划，5天", "民法", (1, 5, "章", "")),
        ("一共40节网课，每天看8节，明天开始", "", (1, 40, "节", "网课")),
        ("Split 12 lectures over 4 days", "", (1, 12, "lectures", "")),
        ("make a plan to read chapters 3-9 of Biology in 7 days", "Biology", (3, 9, "chapters", "")),
    ],
)
def test_a_quantity_is_read_with_its_unit(text: str, goal: str, quantity: tuple[int, int, str, str]) -> None:
    request = read_plan(text, NOW)
    assert request is not None and request.quantity is not None
    assert (request.goal, tuple(request.quantity.model_dump().values())) == (goal, quantity)


@pytest.mark.parametrize(
    ("text", "outline"),
    [
        ("排成两天的计划\n- 周末效应\n- 三天定律", "- 周末效应\n- 三天定律"),
        ("1. 供给\r\n2. 需求\r\n帮我排成2天的计划\r\n明天开始", "1. 供给\r\n2. 需求"),
        ("帮我做个2天的计划\n大纲如下：\n线性规划\n整数规划\n周末不学\n谢谢", "线性规划\n整数规划"),
        ("帮我排个两天的计划：栈、队列、哈希表，明天开始", "栈、队列、哈希表"),
        ("两天学完这些，排一下：1.供给 2.需求 3.弹性", "1.供给 2.需求 3.弹性"),
        ("Turn this into a 2-day plan:\n# Cells\n## Membranes\n## Mitosis", "# Cells\n## Membranes\n## Mitosis"),
        ("Make a 2-day study plan: cells, genes, evolution", "cells, genes, evolution"),
        ("按目录排2天\n第一章 绪论\n1.1 如何学习\n第二章 计划与控制", "第一章 绪论\n1.1 如何学习\n第二章 计划与控制"),
        ("帮我排2天\n项目规划\n成本控制\n复习计划", "项目规划\n成本控制\n复习计划"),
        ("帮我排2天\n- 绪论\n- 供求\n辛苦啦", "- 绪论\n- 供求"),
        ("烦死了\n帮我排2天\n绪论\n供求", "绪论\n供求"),
        ("排个计划：绪论、供求、市场 两天 从后天开始", "绪论、供求、市场"),
        ("做个2天的复习计划\n管理概述\n组织设计\n计划的制定与需要", "管理概述\n组织设计\n计划的制定与需要"),
    ],
)
def test_an_outline_is_kept_apart_from_the_talk_around_it(text: str, outline: str) -> None:
    request = read_plan(text, NOW)
    assert request is not None
    assert (request.outline, request.wishes.days, request.goal) == (outline, 2, "")


NOT_REQUESTS = """
后天交创业计划书|周五前写完学习计划交给辅导员|提醒我做旅行计划|提醒我明天做个复习计划|添加任务：制定复习计划
明天写学习计划|下午做个复习计划|周日晚上制定下周的学习计划|三天内写完报告|三天内看完第三章|我要两天内背完这篇课文
我计划明天去图书馆|我计划明天复习高数|帮我安排明天下午三点开会|帮我安排一下明天复习高数
我的计划有哪些|明天有什么安排|这周的学习计划是什么|看看我的复习计划|高数计划还剩几天|今天的安排|给我看下明天的安排
别给我排计划|不用帮我做学习计划了|我不想做复习计划|计划不用做了|还没做复习计划|删掉高数复习计划|把那个5天的计划取消
怎么制定学习计划比较好|做学习计划有用吗|要不要做个复习计划|三天能学完高数吗|五天学完线代，来得及吗
我昨天做了个学习计划|学习计划写完了|我花了三天学完线代|室友做了个30天的考研计划|要是三天能学完高数就好了
帮我做个三天的旅行计划|给我制定一个30天减肥计划|计划赶不上变化
明天复习动态规划|周五排练|去食堂排队|每天背50个单词
改成六天|重新排一下，改成5天|计划往后推两天|这个计划加入吧|那个计划改成8天|周末别排|周三不要安排学习|按计划复习高数
安排|复习线性规划两小时|学了三天高数|明天开始每天学英语一小时
下周一交教学计划|排个班|把复习计划发给小王|加入计划
I plan to study tomorrow|what's my plan for today|remind me to make a study plan
delete my study plan|schedule a meeting
How do I make a good study plan?|don't make a plan|finish the report in 3 days|submit the business plan on Friday
plan a 3 day trip to Rome
I made a study plan yesterday|show my schedule|read chapter 3 tomorrow|write study plan by Friday
"""


@pytest.mark.parametrize("text", NOT_REQUESTS.strip().replace("\n", "|").split("|"))
def test_other_talk_of_plans_asks_for_none(text: str) -> None:
    assert read_plan(text, NOW) is None


def test_another_request_in_the_message_is_left_over_and_lends_no_date() -> None:
    text = "周五前交实验报告，奶茶12元，再排个四天的线代计划"
    found = find_plan(text, NOW)
    assert found is not None
    assert (found[0].goal, found[0].wishes.deadline) == ("线代", None)
    assert [text[start:end] for start, end in found[1]] == ["周五前交实验报告", "奶茶12元"]


@pytest.mark.parametrize(
    ("heading", "wishes"),
    [
        ("史纲 4天 后天开始", {"start": "后天", "days": 4}),
        ("这几个给我排4天 15号要做一天实验", {"away": ["15号"], "days": 4}),
        (
            "从周三开始隔一天学一个",
            {"start": "周三", "every_other_day": True, "daily_quantity": {"last": 1, "unit": "个"}},
        ),
        ("排六天，礼拜三礼拜四课从早排到晚，就别给我安排了", {"days": 6, "weekdays_off": [2, 3]}),
        ("今天老师没划重点，排4天", {"days": 4}),
        ("排4天 明天开始 哦不 后天", {"start": "后天", "days": 4}),
        ("排4天，周末双休", {"days": 4, "weekdays_off": WEEKEND}),
        ("排4天 周五开始 周末时间多", {"start": "周五", "days": 4, "weekdays_on": WEEKEND}),
        ("排5天，中间24、25两天回家", {"days": 5, "unread": ["中间24、25两天回家"]}),
        ("下周三要抽背，这几个排4天", {"days": 4, "exam": "下周三"}),
        ("排4天，周四交完作业之后开始", {"start": "周四后一天", "days": 4}),
        ("排4天 周四莫得空", {"days": 4, "weekdays_off": [3]}),
        ("开始：周四 天数：4 不学：周六", {"start": "周四", "days": 4, "weekdays_off": [5]}),
        ("4 days, Wednesdays are too busy", {"days": 4, "weekdays_off": [2]}),
        ("10.16开始 4天", {"start": "10.16", "days": 4}),
        ("4天 每周三晚上有社团那天就不排了", {"days": 4, "weekdays_off": [2]}),
        ("16号开始20号结束 18号除外", {"start": "16号", "deadline": "20号", "away": ["18号"]}),
        ("隔天来一节吧", {"every_other_day": True, "daily_quantity": {"last": 1, "unit": "个"}}),
        ("Lay them out over 4 days from Friday", {"start": "Friday", "days": 4}),
    ],
)
def test_a_list_with_terms_needs_no_verb(heading: str, wishes: dict[str, Any]) -> None:
    found = find_plan(f"{heading}\n- 栈\n- 队列\n- 树", NOW)
    assert found and (found[0].wishes.model_dump(exclude_defaults=True), found[1]) == (wishes, [])


@pytest.mark.parametrize("heading", ["这几个明天交", "昨天用4天把这些学完了", "这些4天学得完吗"])
def test_a_list_with_no_terms_is_no_plan(heading: str) -> None:
    assert read_plan(f"{heading}\n- 栈\n- 队列\n- 树", NOW) is None
