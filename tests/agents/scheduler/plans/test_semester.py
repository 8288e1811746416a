"""New plans among classes, exams and other work. Today is Monday 12 October 2026."""

from datetime import date, datetime

import pytest

from guanjia.agents.language.plans import read_plan, read_wishes
from guanjia.agents.scheduler.plans import PlanDraft, draft_plan, plan_operation, revise_plan
from guanjia.agents.unsettled import Unsettled
from guanjia.core.plans import PlanSpec
from guanjia.core.profile import Absence, Course, Exam, Profile, Term, on_campus
from guanjia.core.workload import Item, StoredPlan, Workload

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")
TERM = Profile(term=Term(start=date(2026, 9, 7)), exams=[Exam(id=1, name="高数期末考试", date=date(2026, 10, 20))])
TWO_HOURS = Profile(daily_minutes=120)
LONG_TUESDAY = [Course(name="金工实习", weekday=1, start_time="08:00", end_time="15:00")]


def drafted(
    text: str, *changes: str, profile: Profile = TERM, plans: tuple[StoredPlan, ...] = (), now: datetime = NOW
) -> PlanDraft:
    work = Workload(now=now, profile=profile, plans=list(plans))
    with on_campus(profile):
        request = read_plan(text, now)
        assert request is not None
        draft = draft_plan(request, now, work)
        for change in changes:
            shown = PlanDraft.model_validate_json(draft.model_dump_json())
            draft = revise_plan(shown, read_wishes(change, now)[0], now, work)
    return draft


def stored(minutes: int, deadline: date | None = None) -> StoredPlan:
    leaves = [Item(id=day, title=f"第{day}课", day=date(2026, 10, day), minutes=minutes) for day in (12, 13, 14)]
    return StoredPlan(id=1, title="日语", deadline=deadline, leaves=leaves)


def loads(draft: PlanDraft) -> dict[int, int]:
    return {day.day.day: day.minutes for day in draft.days}


def notes(draft: PlanDraft) -> str:
    return "".join(note.zh for note in draft.notes)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("排个高数复习计划", [*range(12, 20)]),
        ("排个高数计划，期末考试前三天学完", [*range(12, 18)]),
        ("排个高数计划，期末考试前学完", [*range(12, 20)]),
        ("排个高数计划，考前留两天刷题", [*range(12, 18)]),
        ("排个高数计划，22号前学完", [*range(12, 23)]),
        ("周五考计网，帮我排个计划，提前两天学完", [12, 13, 14]),
        ("排个线代计划，第6周前学完", [*range(12, 19)]),
        ("排个3天的线代计划，第7周周三开始", [21, 22, 23]),
        ("排个8天的线代计划，第7周不学", [*range(12, 19), 26]),
        ("make a linear algebra plan to finish before week 6", [*range(12, 19)]),
        ("排个5天的线代计划，学两天休一天", [12, 13, 15, 16, 18]),
        ("排个3天的线代计划，隔两天学一次", [12, 15, 18]),
        ("排个4天的线代计划，每周学三天", [12, 14, 16, 19]),
        ("排个3天的线代计划，除了周三都可以", [12, 13, 15]),
        ("make a 3 day probability plan, I'm away Oct 13-15", [12, 16, 17]),
        ("make a 6 day probability plan. I can't study on weekends", [12, 13, 14, 15, 16, 19]),
        ("create a schedule for operating systems ending by Oct 15, skip Oct 13", [12, 14, 15]),
        ("排个线代计划，16号之前，14号不学", [12, 13, 15, 16]),
        ("排个线代计划，周四上午9点前学完", [12, 13, 14]),
    ],
)
def test_constraints_give_the_days(text: str, days: list[int]) -> None:
    assert list(loads(drafted(text))) == days


@pytest.mark.parametrize(
    "terms", ["平时一小时周末三小时", "每天1小时，周末可以学3小时", "1 hour on weekdays and 3 hours on weekends"]
)
def test_a_longer_weekend_takes_more_pages(terms: str) -> None:
    draft = drafted(f"100页，排个3天的计划，周五开始，{terms}")
    assert loads(draft) == {16: 60, 17: 180, 18: 180}
    assert [leaf.title for leaf in draft.leaves] == ["第1–14页", "第15–57页", "第58–100页"]
    spec = PlanSpec.model_validate(plan_operation(draft).args["spec"])
    assert [spec.minutes_on(date(2026, 10, day)) for day in (23, 24)] == [60, 180]


def test_remembered_days_off_are_skipped_and_named_unless_this_plan_frees_them() -> None:
    profile = Profile(days_off=[1], absences=[Absence(start=date(2026, 10, 15), end=date(2026, 10, 15))])
    draft = drafted("300页，排个3天的计划", profile=profile)
    assert list(loads(draft)) == [12, 14, 16] and "周二不学；10月15日 周四 没空" in notes(draft)
    assert list(loads(drafted("300页，排个4天的计划", "周二也学", "15号可以学了", profile=profile))) == [12, 13, 14, 15]


def test_the_remembered_limit_sets_the_pace_and_classes_shorten_a_day() -> None:
    draft = drafted("排个二叉树计划", profile=Profile(daily_minutes=180, classes=LONG_TUESDAY))
    assert max(loads(draft).values()) in range(121, 181) and loads(draft)[13] <= 60
    assert "每天最多学3小时；课表上的课" in notes(draft)


def test_class_days_come_from_the_timetable_or_are_asked_for() -> None:
    text = "排个3天的线代计划，有课的日子不排"
    assert list(loads(drafted(text, profile=Profile(classes=LONG_TUESDAY)))) == [12, 14, 15]
    with pytest.raises(Unsettled, match="timetable"):
        drafted(text)


def test_a_deadline_that_is_no_known_day_is_asked_about() -> None:
    with pytest.raises(Unsettled, match="比赛前") as stop:
        drafted("比赛前学完数据结构，排个计划")
    assert stop.value.slot == "plan_deadline"


def test_a_taught_name_finds_its_subject() -> None:
    draft = drafted("排个9天的LA计划", profile=Profile(aliases={"LA": "线性代数"}))
    assert draft.title == "线性代数" and "「LA」是线性代数" in notes(draft)


def test_a_plan_takes_what_others_leave() -> None:
    assert loads(drafted("论文要写5小时，20号交", profile=TWO_HOURS, plans=(stored(60),))) == {
        12: 60,
        13: 60,
        14: 60,
        15: 120,
    }
    draft = drafted("60页，排个2天的计划", profile=TWO_HOURS, plans=(stored(120),))
    assert list(loads(draft)) == [15, 16] and "已经排满" in notes(draft)


def test_the_earlier_deadline_goes_first_and_says_what_must_give_way() -> None:
    draft = drafted("论文要写6小时，周三交", profile=TWO_HOURS, plans=(stored(90),))
    assert loads(draft) == {12: 120, 13: 120, 14: 120}
    assert "排在「日语」前面" in notes(draft) and draft.ahead_of == [stored(90).id]


def test_what_cannot_fit_stays_before_its_deadline_with_the_shortfall_and_ways_out() -> None:
    draft = drafted("论文要写6小时，周三交", profile=TWO_HOURS, plans=(stored(60, date(2026, 10, 14)),))
    assert list(loads(draft)) == [12, 13, 14]
    assert all(words in notes(draft) for words in ("差3小时", "到 10月16日 周五 完成", "每天留出3小时"))


@pytest.mark.parametrize(
    ("clock", "terms", "first"),
    [("21:30", "每天两小时", 12), ("22:30", "每天两小时", 13), ("23:20", "", 13), ("23:20", "今天开始", 12)],
)
def test_today_counts_while_enough_of_it_is_left(clock: str, terms: str, first: int) -> None:
    now = datetime.fromisoformat(f"2026-10-12T{clock}:00+08:00")
    assert drafted(f"90页，排个3天的计划，{terms}", now=now).first_day.day == first


@pytest.mark.parametrize(
    ("text", "title", "minutes"),
    [
        ("论文要写10小时，下周五交", "写论文（1/5）", [120] * 5),
        ("下周三要交的实验报告大概得写六个钟头", "写实验报告（1/3）", [120] * 3),
        ("大作业ddl是周三，预计9小时", "大作业（1/3）", [180] * 3),
        ("做海报需要3个小时，分2次做，周日前做完", "做海报（1/2）", [90, 90]),
        ("课设工作量大约5小时，两周内做完，每天1小时", "课设（1/5）", [60] * 5),
        ("明天交英语作业，论文要写6小时，下周五交", "写论文（1/3）", [120] * 3),
        ("My essay will take 6 hours and is due next Friday", "essay (1/3)", [120] * 3),
        ("split my 4 hour project into sessions before Friday", "project (1/2)", [120] * 2),
    ],
)
def test_a_big_task_is_cut_into_sittings(text: str, title: str, minutes: list[int]) -> None:
    draft = drafted(text)
    assert (draft.leaves[0].title, list(loads(draft).values())) == (title, minutes)


@pytest.mark.parametrize(
    "text",
    [
        "读书报告要3小时，周五交",
        "论文写了10小时，下周五交",
        "室友的论文要写10小时，下周五交",
        "论文要写10小时，下周五交，来得及吗",
        "如果论文要写10小时，下周五交得了吗",
        "添加任务：写论文，10小时，下周五交",
        "周五坐火车要10小时",
        "周六考试要考5小时",
        "明天复习高数5小时",
        "论文不用写10小时，下周五交",
    ],
)
def test_other_talk_of_hours_is_no_big_task(text: str) -> None:
    assert read_plan(text, NOW) is None


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("十天背完马原", "考研政治：马原"),
        ("考研英语的长难句，排个7天计划", "考研英语：长难句"),
        ("马原第3章，排个2天的计划", "马原 第3章"),
    ],
)
def test_the_entrance_exam_subjects_are_in_the_library(text: str, title: str) -> None:
    assert drafted(text).title == title
