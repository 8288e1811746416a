"""Terms of a plan that are said in passing, and words that only look like them."""

from datetime import datetime

import pytest

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.plans import read_plan, read_wishes
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.plan_talk import notes_a_task

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")


def test_not_even_one_chapter_is_no_quantity():
    plan = read_plan("线代一章都没看，排个五天计划", NOW)
    assert (plan.goal, plan.quantity) == ("线代", None)
    assert read_plan("线代第一章没看，排个五天计划", NOW).quantity


@pytest.mark.parametrize(("words", "off"), [("二四没空", [1, 3]), ("一、三有课", [0, 2]), ("三五天就行", [])])
def test_two_bare_weekdays(words, off):
    assert read_plan(f"高数排5天计划，{words}", NOW).wishes.weekdays_off == off


@pytest.mark.parametrize(("text", "away"), [("周三和周四请假两天", "周三和周四"), ("周三请假两天", "周三请假两天")])
def test_a_length_that_counts_the_named_days_adds_none(text, away):
    assert read_wishes(text, NOW)[0].away == [away]


def test_a_day_is_turned_down_with_a_reason():
    text = "周五不成，队里要合练"
    wishes, spans = read_wishes(text, NOW, loosely=True)
    assert (wishes.away or wishes.weekdays_off) and spans[-1][1] == len(text)
    assert not read_wishes("周五不成问题", NOW, loosely=True)[0]


@pytest.mark.parametrize(
    ("text", "is_a_task"), [("后天还书，记一下", True), ("可以，后天还书，记一下", False), ("记一下", False)]
)
def test_an_order_to_note_a_task_is_no_answer(text, is_a_task):
    assert notes_a_task(text, Scene(NOW)) == is_a_task


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        *((text, False) for text in ("改成5天就行", "周末不学就可以了", "从周三开始就好", "改成5天也行")),
        *((text, True) for text in ("可以，改成5天", "改成5天就行，加入吧", "改成5天，确认")),
    ],
)
def test_a_word_that_closes_a_change_is_no_consent(text, agrees):
    assert (read_answer(text, "plan", read_wishes(text, NOW, loosely=True)[1]).verdict == "yes") == agrees


@pytest.mark.parametrize(("text", "off"), [("只空周三", [2]), ("只歇周三", [2]), ("只有周三有空", [0, 1, 3, 4, 5, 6])])
def test_the_only_day_off_is_not_the_only_day_on(text, off):
    assert read_wishes(text, NOW)[0].weekdays_off == off


@pytest.mark.parametrize(("words", "start"), [("15号打头", "15号"), ("15号算第一天", "15号"), ("15号是最后一天", None)])
def test_a_day_called_the_first_is_the_start(words, start):
    assert read_plan(f"高数排5天计划，{words}", NOW).wishes.start == start


@pytest.mark.parametrize(("days", "off"), [("这两天", [0, 2]), ("明天", [])])
def test_those_two_days_are_the_weekdays_just_named(days, off):
    told = [each for each in understand(f"我每周一和周三值班，{days}不安排学习", Scene(NOW)) if each.kind == "remember"]
    assert [habit.weekday for each in told for habit in each.preferences if habit.kind == "day_off"] == off


def test_weekly_days_share_the_hour_of_the_last():
    tasks = understand("周一周三晚上七点练琴，每周都要", Scene(NOW))
    assert [task.when for task in tasks] == ["周一 19:00", "周三晚上七点"]
