"""Sentences about preferences, classes and exams, and the near misses that belong to others."""

from datetime import date, datetime
from typing import Any

import pytest

from guanjia.agents.language.campus.finding import find
from guanjia.agents.language.campus.requests import Remember
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times, parse_time
from guanjia.core.profile import Commitment, Course, Exam, Profile, Term, on_campus

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")  # a Wednesday in week 7
KNOWN = Profile(
    daily_minutes=180,
    days_off=[6],
    notes=["我对花生过敏"],
    aliases={"老马": "马克思主义原理"},
    commitments=[Commitment(name="社团", weekday=2, start_time="18:30", end_time="21:30")],
    term=Term(start=date(2026, 9, 7)),
    classes=[
        Course(id=1, name="高等数学", weekday=1, start_time="08:00", end_time="09:40"),
        Course(id=2, name="Physics", weekday=3, first_period=3),
        Course(id=3, name="马克思主义原理", weekday=4, first_period=5),
    ],
    exams=[Exam(id=1, name="考研", date=date(2026, 12, 19)), Exam(id=2, name="高数期末考试", date=date(2027, 1, 8))],
)


def read(text: str, profile: Profile = KNOWN) -> list[Any]:
    with on_campus(profile):
        return [part for part in find(text, Scene(NOW, profile=profile)) or [] if part]


@pytest.mark.parametrize(
    ("text", "weekdays", "fields"),
    [
        ("我一天顶多也就能学4个小时", [None], {"kind": "limit", "minutes": 240}),
        ("我精力有限，每天學習不要超過90分鐘", [None], {"kind": "limit", "minutes": 90}),
        ("每天学习时间控制在4小时以内就行了", [None], {"kind": "limit", "minutes": 240}),
        ("I only have 2 hours on weekdays", [0, 1, 2, 3, 4], {"kind": "limit", "minutes": 120}),
        ("我周六一般不学", [5], {"kind": "day_off"}),
        ("以后只在周一到周五学习", [5, 6], {"kind": "day_off"}),
        ("每周六要回家，别排学习", [5], {"kind": "day_off"}),
        ("keep Saturdays free", [5], {"kind": "day_off"}),
        ("周四晚上有社团", [3], {"kind": "commitment", "name": "社团", "start_time": "18:30"}),
        ("每周二五19点到21点有合唱团排练", [1, 4], {"name": "合唱团排练", "end_time": "21:00"}),
        ("I work every Saturday from 9 to 5", [5], {"name": "work", "end_time": "17:00"}),
        ("计网就是计算机网络", [None], {"kind": "alias", "name": "计网", "text": "计算机网络"}),
        ("when I say orgo, I mean organic chemistry", [None], {"name": "orgo", "text": "organic chemistry"}),
        ("记住我早上效率高", [None], {"kind": "fact", "text": "我早上效率高"}),
        ("第3节是10:10到10:55", [None], {"kind": "period", "period": 3, "start_time": "10:10"}),
        ("10月10号补周三的课", [2], {"kind": "makeup"}),
        ("周五老马停课", [None], {"kind": "no_class", "name": "马克思主义原理"}),
    ],
)
def test_a_preference(text: str, weekdays: list[int | None], fields: dict[str, Any]) -> None:
    (request,) = read(text)
    assert isinstance(request, Remember)
    assert [each.weekday for each in request.preferences] == weekdays
    assert request.preferences[0].model_dump(include=set(fields)) == fields


@pytest.mark.parametrize(
    ("text", "kind", "fields"),
    [
        ("我们是9月7日开的学", "set_term", {"when": "9月7日"}),
        ("we're in week 7", "set_term", {"week": 7}),
        ("这学期一共16周", "set_term", {"weeks": 16}),
        ("每周一三8点到9点40线代，1-6周，单周", "add_class", {"weekdays": [0, 2], "weeks": [1, 3, 5]}),
        ("周二三四节线代 在A101", "add_class", {"weekdays": [1], "first_period": 3, "location": "A101"}),
        ("我有一门毛概，周三晚上9-11节", "add_class", {"name": "毛概", "first_period": 9, "last_period": 11}),
        ("add class: Biology, Tuesdays 2-4pm, room 204", "add_class", {"name": "Biology", "end_time": "16:00"}),
        ("高数换教室了，在A203", "edit_class", {"words": "高数"}),
        ("下周二的高数课调到周五", "edit_class", {"on_day": "下周二"}),
        ("drop the physics class", "drop_class", {"words": "physics"}),
        ("明儿有课没", "ask_classes", {"asks": "days", "when": "明儿"}),
        ("下节高数课是啥时候", "ask_classes", {"asks": "next", "words": "高数"}),
        ("这周单周还是双周", "ask_classes", {"asks": "week"}),
        ("am I free on Friday afternoon", "ask_classes", {"asks": "free", "hours": ("14:00", "18:00")}),
        ("距离考研还剩多久", "ask_exams", {"words": "考研"}),
        ("添加考试：线代，1月9号", "add_exam", {"name": "线代", "when": "1月9号"}),
        ("考研推迟一周", "edit_exam", {"days_later": 7}),
        ("你记住了什么", "show_memory", {"kinds": []}),
        ("取消每天学习上限", "forget", {"kinds": ["limit"], "is_news": False}),
        ("我不参加社团了", "forget", {"words": "社团", "is_news": True}),
        ("清空所有记忆", "forget", {"kinds": [], "words": ""}),
    ],
)
def test_another_request(text: str, kind: str, fields: dict[str, Any]) -> None:
    (request,) = read(text)
    assert (request.kind, request.model_dump(include=set(fields))) == (kind, fields)


@pytest.mark.parametrize(
    "text",
    [
        "他每天最多学3小时", "要是周末不学习就好了", "我每天最多学3小时吗", "每天最多玩2小时游戏", "周日不学了",
        "这周三晚上有社团", "周五有演出", "每周四交周报", "周三3-4节交作业", "每周三下午2点到4点复习高数",
        "高数就是噩梦", "课代表刚发的", "记住明天交作业", "差点忘了，明天要交团费", "不要删高数课", "删掉高数作业",
        "明天开学典礼", "我弟9月1号开学", "12月3号考高数", "排个10天的线代计划，周末不学", "这周社团不去了",
        "实验报告需要3小时，周五前交，每天最多1小时",
    ],
)  # fmt: skip
def test_a_near_miss_is_left_to_others(text: str) -> None:
    assert read(text) == []


def test_the_rest_of_a_message_is_left_in_order() -> None:
    before, limit, after = read("明天交作业，我每天最多学2小时，来得及吗")
    assert (before, limit.kind, after) == ("明天交作业", "remember", "来得及吗")


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("第十二周的星期三", ["11-25"]), ("第12周交论文", ["11-29"]), ("Wednesday of week 12", ["11-25"]),
        ("下个双周周三", ["10-28"]), ("下次高数课前", ["10-27"]), ("下次老马课前一天", ["10-22"]),
        ("before my next physics class", ["10-22"]), ("期末考试前三天", ["01-05"]), ("考研前一周", ["12-12"]),
        ("11月第二周周三", ["11-11"]), ("周五高数课前", ["10-23"]), ("第8周的实验报告", []), ("预习下节课内容", []),
    ],
)  # fmt: skip
def test_campus_times(text: str, days: list[str]) -> None:
    with on_campus(KNOWN):
        assert [f"{found.end:%m-%d}" for found in parse_time(text, NOW)] == days


@pytest.mark.parametrize(
    ("text", "profile", "problem"),
    [
        ("第3周周五", Profile(), "term_unknown"),
        ("第3周周五", Profile(term=Term(start=date(2026, 2, 23))), "term_unknown"),
        ("第99周周五", KNOWN, "no_such_day"),
        ("下次化学课前", KNOWN, "class_unknown"),
        ("英语考试前三天", KNOWN, "exam_unknown"),
    ],
)
def test_what_is_not_on_record_is_never_guessed(text: str, profile: Profile, problem: str) -> None:
    with on_campus(profile):
        assert [mention.problem for mention in find_times(text, NOW)] == [problem]
