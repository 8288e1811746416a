"""From a request to days of study, and on through revisions. Today is Monday 12 October 2026."""

from datetime import datetime, timedelta

import pytest

from guanjia.agents.language.plans import MakePlan, PlanWishes, read_plan, read_wishes
from guanjia.agents.scheduler.plans import PlanDraft, draft_plan, plan_notes, plan_operation, plan_tree, revise_plan
from guanjia.agents.unsettled import Unsettled

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")


def drafted(text: str, *changes: str, now: datetime = NOW) -> PlanDraft:
    request = read_plan(text, now)
    assert request is not None
    draft = draft_plan(request, now)
    for change in changes:
        draft = revise_plan(PlanDraft.model_validate_json(draft.model_dump_json()), read_wishes(change, now)[0], now)
    return draft


def days_of(draft: PlanDraft) -> list[int]:
    return [day.day.day for day in draft.days]


def titles_of(draft: PlanDraft) -> list[str]:
    return [leaf.title for leaf in draft.leaves]


@pytest.mark.parametrize(
    ("terms", "changes", "days"),
    [
        ("4天", [], [12, 13, 14, 15]),
        ("4天，周五开始，周末不学", [], [16, 19, 20, 21]),
        ("一周，周末不学", [], [12, 13, 14, 15, 16]),
        ("3天，隔天学，14号没空", [], [12, 15, 17]),
        ("15号前学完", [], [12, 13, 14, 15]),
        ("周四考试", [], [12, 13, 14]),
        ("下周一开始，周三学完", [], [19, 20, 21]),
        ("3天，下周一开始，周二要外出", [], [19, 21, 22]),
        ("3天，13、14号不学", [], [12, 15, 16]),
        ("3天，明后天不学", [], [12, 15, 16]),
        ("3天，13号起出差三天", [], [12, 16, 17]),
        ("每天两章", [], [12, 13, 14]),
        ("3天，14号不学", ["明天开始", "改成4天"], [13, 15, 16, 17]),
        ("3天，周一不学", ["往后推两天"], [15, 16, 17]),
        ("3天，周五开始，周末不学", ["周六也可以学"], [16, 17, 19]),
        ("3天，13号不学", ["13号可以学了", "多加一天"], [12, 13, 14, 15]),
        ("3天", ["16号之前学完"], [12, 13, 14, 15, 16]),
        ("14号前学完", ["13号不学"], [12, 14]),
        ("14号前学完", ["改成5天"], [12, 13, 14, 15, 16]),
        ("周四考试", ["改成5天"], [12, 13, 14]),
    ],
)
def test_a_plan_skips_only_the_days_that_were_ruled_out(terms: str, changes: list[str], days: list[int]) -> None:
    assert days_of(drafted(f"排个线代计划，{terms}", *changes)) == days


def test_workdays_follow_holidays_and_the_weekend_days_worked_for_them() -> None:
    now = datetime.fromisoformat("2026-09-30T09:00:00+08:00")
    assert days_of(drafted("排个5天的线代计划，只在工作日学", now=now)) == [30, 8, 9, 10, 12]
    assert days_of(drafted("排个2天的线代计划，国庆不学", now=now)) == [30, 8]


def test_a_revision_keeps_the_leaves_word_for_word() -> None:
    request = "做个四天的二叉树计划"
    assert titles_of(drafted(request, "改成6天，周末不学")) == titles_of(drafted(request))


def test_a_draft_from_days_ago_is_laid_out_from_today() -> None:
    draft = revise_plan(drafted("排个3天的线代计划，15号不学"), PlanWishes(), NOW + timedelta(days=2))
    assert days_of(draft) == [14, 16, 17]


@pytest.mark.parametrize(
    ("text", "changes", "titles"),
    [
        ("100页，排个3天的计划", [], ["第1–34页", "第35–67页", "第68–100页"]),
        ("100页，排个3天的计划", ["改成2天"], ["第1–50页", "第51–100页"]),
        ("120个单词，每天50个，帮我排排", [], ["第1–50个单词", "第51–100个单词", "第101–120个单词"]),
        ("毛概3-4章，排个3天的计划", [], ["毛概 第3章（1/2）", "毛概 第3章（2/2）", "毛概 第4章"]),
        ("2套卷子，排个5天的计划", [], ["第1套卷子", "第2套卷子"]),
        ("split 3 lectures over 2 days", [], ["Lectures 1–2", "Lecture 3"]),
        ("把供给、需求、弹性排成2天的计划", [], ["供给", "需求", "弹性"]),
    ],
)
def test_content_is_cut_exactly_and_never_padded(text: str, changes: list[str], titles: list[str]) -> None:
    assert titles_of(drafted(text, *changes)) == titles


def test_leaves_with_no_effort_share_the_time_that_is_left() -> None:
    draft = drafted("排个2天的计划，每天一小时\n- 甲（60分钟）\n- 乙\n- 丙")
    assert [[leaf.minutes for leaf in day.leaves] for day in draft.days] == [[60], [30, 30]]


def test_with_only_a_daily_time_no_day_is_overfilled() -> None:
    assert all(day.minutes and day.minutes <= 90 for day in drafted("排个线代计划，每天90分钟").days)


def test_the_operation_holds_exactly_the_leaves_of_the_tree() -> None:
    draft = drafted("排个2天的计划，每天一小时\n- 力学\n  - 速度\n- 总结")
    assert plan_tree(draft, "zh").as_markdown().splitlines()[1:] == [
        "  - 第1天 · 10月12日 周一 · 1小时",
        "    - 力学",
        "      - 速度",
        "  - 第2天 · 10月13日 周二 · 1小时",
        "    - 总结",
    ]
    assert plan_operation(draft).args["tasks"] == [
        {"title": "速度", "due_date": "2026-10-12", "effort_minutes": 60, "chapter": "力学"},
        {"title": "总结", "due_date": "2026-10-13", "effort_minutes": 60, "chapter": None},
    ]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("排个线代计划", "每天最多2小时"),
        ("排个3天的线代计划，13号不学", "跳过：10月13日 周二"),
        ("排个3天的线代计划，每天一小时", "每天1小时不够"),
        ("排个2天的高数计划", "很紧"),
        ("排个5天的计划：供给、需求", "只排了2天"),
        ("排个9天的线代计划，周四考试", "只有3天"),
        ("排个3天的线代计划，2031年3月3日开始，只在工作日学", "2031年的调休"),
    ],
)
def test_notes_own_up_to_what_was_chosen_or_does_not_fit(text: str, remark: str) -> None:
    assert remark in "".join(note.zh for note in plan_notes(drafted(text)))


def test_a_plan_that_is_just_as_asked_needs_no_notes() -> None:
    assert plan_notes(drafted("300页，排个10天的计划，每天一小时")) == []


@pytest.mark.parametrize(
    ("text", "status", "slot", "cause"),
    [
        ("做个学习计划", "needs_input", "plan_content", "线性代数"),
        ("做个5天的刑法计划", "needs_input", "plan_content", "刑法"),
        ("做个5天的数据结构跳舞链计划", "needs_input", "plan_content", "线性表"),
        ("300页，做个计划", "needs_input", "plan_length", "几天"),
        ("做个5天的线代计划，昨天开始", "needs_input", "plan_start", "10月11日"),
        ("做个5天的线代计划，10月8日开始", "needs_input", "plan_start", "10月8日"),
        ("做个线代计划，10月8日前学完", "needs_input", "plan_deadline", "10月8日"),
        ("做个5天的线代计划，团建那两天不学", "needs_input", None, "团建那两天"),
        ("做个5天的线代计划，2月30号开始", "rejected", None, "2月30号"),
        ("做个线代计划，11月5号开始，10月20号前学完", "rejected", None, "没有一天"),
        ("做个5天的线代计划，周一到周日都不学", "rejected", None, "没有一天"),
        ("做个0天的线代计划", "rejected", None, "1到1000"),
        ("做个2000天的线代计划", "rejected", None, "1到1000"),
        ("做个5天的线代计划，每天25小时", "rejected", None, "24小时"),
        ("第9到3章，做个5天的计划", "rejected", None, "从小到大"),
        ("做个2天的计划\n- 甲\n- " + "长" * 201, "rejected", None, "200"),
    ],
)
def test_what_is_missing_or_impossible_is_named(text: str, status: str, slot: str | None, cause: str) -> None:
    with pytest.raises(Unsettled) as stop:
        drafted(text)
    assert (stop.value.status, stop.value.slot) == (status, slot)
    assert cause in stop.value.words.zh


def test_too_many_leaves_are_rejected() -> None:
    with pytest.raises(Unsettled, match="5000"):
        draft_plan(MakePlan(outline="- x\n" * 5001, wishes=PlanWishes(days=3)), NOW)
