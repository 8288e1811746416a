"""Outlines from files, as books print them and as people keep them."""

from datetime import datetime

import pytest

from guanjia.agents.language.plans.files import read_outline_file
from guanjia.agents.scheduler.plans import draft_plan, plan_operation
from guanjia.agents.scheduler.plans.outline import read_outline
from guanjia.core.plans import PlanSpec

PRINTED = """\
普通生态学（第3版）
某某 主编
目  录
前言 ............................ i
第2版序言 ........................ iii
第一篇 个体与环境
第1章 绪论 ........................ 1
  1.1 生态学的研究对象 ............ 1
  1.2 生态学的发展历史及其与其他学科
      的关系 ...................... 6
第2章
光与温度 . . . . . . . . . . 12
  2.1 光的作用 . . . . . . . . 12
  2.2 温度的作用…………（20）
- ii -
II 目录
第二篇 种群
第三章 种群增长 ·········· 31
  第一节 指数增长 ·········· 31
  第二节 逻辑斯谛增长
  .......... 40
  习题 ·········· 48
附录A 常用统计表 ........ 50
参考文献 ........ 55
索引 ........ 60
"""
ENGLISH = """\
Contents
Preface xi
1 Getting Started 1
1.1 Why Measure? 3
1.2 Units and the Limits of Approxi-
mation 9
2 Motion 17
2.1 Speed 18
2.2 Falling Bodies 25
3 Waves in 2 Dimensions 40
Bibliography 61
Index 65
"""
MARKDOWN = """\
---
title: x
tags:
  - a
---
# 宏观经济学大纲

本课程介绍宏观经济学的基本概念，期末闭卷考试。

## 国民收入
- [GDP核算](#gdp)
- **物价指数**（30分钟）

## 货币
这一章比较难，需要多花时间。
1. 货币供给
2. 通货膨胀
"""
SLASHED = """\
第一章 总则/1
第一节 概念/1
第二节 原则/8
第二章 物权/20
第一节 所有权/20
第二节 占有/33
"""


def leaves_in(text: str) -> list[tuple[str | None, str, int | None, int | None]]:
    request = read_outline_file(text, "book.txt")
    assert request
    return [(leaf.chapter, leaf.title, leaf.first, leaf.last) for leaf in read_outline(request.outline)]


@pytest.mark.parametrize("text", [PRINTED, "\ufeff" + PRINTED.replace("\n", "\r\n"), PRINTED.replace("\n", " \n\n")])
def test_printed_contents_lose_their_leaders_and_front_matter_and_keep_their_pages(text: str) -> None:
    assert leaves_in(text) == [
        ("第1章 绪论", "1.1 生态学的研究对象", 1, 5),
        ("第1章 绪论", "1.2 生态学的发展历史及其与其他学科的关系", 6, 11),
        ("第2章 光与温度", "2.1 光的作用", 12, 19),
        ("第2章 光与温度", "2.2 温度的作用", 20, 30),
        ("第三章 种群增长", "第一节 指数增长", 31, 39),
        ("第三章 种群增长", "第二节 逻辑斯谛增长", 40, 47),
        ("第三章 种群增长", "习题", 48, 49),
        (None, "附录A 常用统计表", 50, None),
    ]


def test_pages_need_no_leaders_if_they_rise() -> None:
    assert [leaf[1:3] for leaf in leaves_in(ENGLISH)] == [
        ("1.1 Why Measure?", 3),
        ("1.2 Units and the Limits of Approximation", 9),
        ("2.1 Speed", 18),
        ("2.2 Falling Bodies", 25),
        ("3 Waves in 2 Dimensions", 40),
    ]
    assert leaves_in(SLASHED)[1] == ("第一章 总则", "第二节 原则", 8, 19)


@pytest.mark.parametrize(
    "titles", [["练习 1", "练习 2", "练习 3"], ["真题 2019", "真题 2021", "模拟 2024"], ["C 99", "Java 8", "ES 6"]]
)
def test_other_numbers_stay_in_their_titles(titles: list[str]) -> None:
    assert [leaf[1] for leaf in leaves_in("\n".join(titles))] == titles


def test_markdown_gives_its_title_and_loses_its_prose() -> None:
    request = read_outline_file(MARKDOWN, "notes.md")
    assert request and request.goal == "宏观经济学"
    leaves = [(leaf.title, leaf.minutes) for leaf in read_outline(request.outline)]
    assert leaves == [("GDP核算", None), ("物价指数", 30), ("货币供给", None), ("通货膨胀", None)]


@pytest.mark.parametrize("text", ["", "只有一行", "今天下雨了。\n我没有出门。\n晚上", "a,b,c,d\n1,2,3,4\n5,6,7,8"])
def test_prose_and_tables_are_no_outline(text: str) -> None:
    assert read_outline_file(text, "x.txt") is None


def test_a_stored_plan_knows_each_task_s_pages() -> None:
    request = read_outline_file(SLASHED, "民法目录.txt")
    assert request
    request.wishes.days = 2
    args = plan_operation(draft_plan(request, datetime.fromisoformat("2026-10-12T09:00:00+08:00"))).args
    pages = PlanSpec.model_validate(args["spec"]).range_of("第一节 所有权", "第二章 物权")
    assert args["title"] == "民法" and pages and (pages.first, pages.last) == (20, 32)
