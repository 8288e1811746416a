from datetime import datetime

import pytest

from guanjia.agents.language.corrections import corrected, corrected_day

NOW = datetime.fromisoformat("2026-10-20T09:00:00+08:00")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("周三请假，哦不对，是周四请假，计划改一下", "周四请假，计划改一下"),
        ("可以，周三不学，啊不，周四", "可以，周四不学"),
        ("周三没空 说错了 周四学不了", "周四学不了"),
        ("不是周三，是周四学不了", "周四学不了"),
        ("高数不是5天，是7天的计划", "高数7天的计划"),
        ("我每天最多学3小时，不对，是4小时", "我每天最多学4小时"),
        ("I can't study wednesday, sorry I mean thursday", "I can't study thursday"),
    ],
)
def test_the_later_value_takes_the_place_of_the_earlier(said: str, meant: str) -> None:
    assert corrected(said, NOW) == meant


@pytest.mark.parametrize(
    "said",
    [
        "不对，是周四",
        "周三和周五请假，不对，是周四",
        "排个高数计划明天开始，不对，周五要考试",
        "周三请假，不对，是两小时",
        "不是高数，是线代",
    ],
)
def test_what_is_no_plain_swap_stays(said: str) -> None:
    assert corrected(said, NOW) == said


@pytest.mark.parametrize(
    ("earlier", "said", "meant"),
    [
        ("周三", "说错了，不是周三，是周四", "周四"),
        ("下周三", "不对，是周四", "下周四"),
        ("12月3号", "不是3号是4号", "12月4号"),
        ("wednesday", "sorry, I meant thursday", "thursday"),
        ("周三", "周四", None),
        ("周三", "不是周二，是周四", None),
        ("周三", "不对，周四交报告", None),
        ("周三和周五", "不对，是周四", None),
    ],
)
def test_a_message_may_only_correct_an_earlier_day(earlier: str, said: str, meant: str | None) -> None:
    assert corrected_day(said, earlier, NOW) == meant
