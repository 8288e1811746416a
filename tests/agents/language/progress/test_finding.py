"""What is, and what is not, about a stored plan."""

from datetime import date, datetime

import pytest

from guanjia.agents.language.progress.finding import find
from guanjia.agents.language.scene import Scene
from guanjia.core.records import Task
from guanjia.core.workload import PlanBrief

NOW = datetime.fromisoformat("2026-10-14T08:00:00+08:00")
DAYS = {"open": 5, "first_day": date(2026, 10, 12), "last_day": date(2026, 10, 25)}
SCENE = Scene(
    NOW,
    [Task(id=1, title="生产成本", plan_id=2, created_at=NOW), Task(id=9, title="写调研报告", created_at=NOW)],
    plans=[PlanBrief(id=1, title="线性代数", **DAYS), PlanBrief(id=2, title="Microeconomics", **DAYS)],
)
KINDS = {
    "outlook": "來不來得及啊|我时间是不是不够了|这两天没学，还来得及吗|am I going to make my deadlines|will I make it?",
    "plan_status": "我落后多少了|线代计划进行到哪了|计划执行得咋样|how far behind am I",
    "how_busy": "这周忙不忙|下周任务多不多|is next week busy?",
    "what_to_study": "今天学啥呀|今天该看哪一章|what should I study today",
    "export_plan": "导出线代计划|把学习计划存成思维导图|export my plan as a mind map",
    "review_plan": "按艾宾浩斯曲线排复习|学过的东西帮我安排几轮复习|schedule spaced reviews",
}
CATCHING_UP = "這兩天沒學|前几天病了，一点没学，重新排一下|计划乱了，重排一下吧|I haven't studied|replan"
NOT_MINE = (
    "现在去食堂来得及吗|室友这两天没学|如果明天请假会怎样|不用调整计划|别删计划|明天交请假条|明天看到第80页|周六去爬山|"
    "排个线代计划，每天两小时|旅行计划推迟两天|调研报告推迟到周五|英语考试提前到20号|你忙不忙|画线代思维导图|今天还没学|"
    "我昨天没学吗|要不要暂停计划|删掉吧|三天学完概率论来得及吗|今天看了20页书|线代作业没做|明天找辅导员请假|我明天不请假|"
    "还有10天考概率论，帮我安排下复习|"
    "前两个做完了|今天的学完了|上周请了两天假|把它的截止日期设为周五|计划暂停了吗|"
    "I missed the bus|don't pause my plan|reschedule the dentist to Friday"
)
ABSENT = {"is_absence": True}


def wishing(**wishes):
    return {"change": {"wishes": wishes}}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in KINDS.items() for text in texts.split("|")])
def test_questions_and_reviews(kind, text):
    assert [request.kind for request in find(text, SCENE)] == [kind]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("调研报告来得及吗", {"task_ids": [9]}),
        ("如果每天学3小时，来得及吗", {"daily_minutes": 180}),
        ("线代20号前学得完吗", {"plan_ids": [1], "by": "20号前"}),
        ("调研报告还要15小时，来得及吗", {"task_ids": [9], "effort_minutes": 900}),
        ("海报要6小时，周四交，来得及吗", {"title": "海报", "by": "周四", "effort_minutes": 360}),
        ("今天没学", wishing(away=["今天"])),
        ("周四学不了", wishing(away=["周四"]) | ABSENT),
        ("明天有事，不学了", wishing(away=["明天"]) | ABSENT),
        ("周三周五都排了实验，学不了，周四照常，改下计划", wishing(away=["周三", "周五"]) | ABSENT),
        ("计划周末不学", wishing(weekdays_off=[5, 6])),
        ("我要请三天假", {"change": {"rest_days": 3}} | ABSENT),
        ("考试提前了，改到20号了", wishing(exam="20号") | {"exam_words": ""}),
        ("计划的截止日期延后一周", {"change": {"end_shift": 7}}),
        ("两天没学，计划往后推两天", wishing(shift_days=2)),
        ("每天一小时太多了，改成半小时吧", wishing(daily_minutes=30)),
        ("我想提前两天学完", wishing(extra_days=-2)),
        ("I only got to page 80", {"change": {"reached": {"number": 80, "unit": "pages"}}}),
        ("前三章学完了", {"change": {"reached": {"number": 3, "unit": "章", "finished": True}}}),
        ("已经学到生产成本了", {"change": {"reached": {"topic": "生产成本"}}}),
        ("把后面的提前", {"change": {"pack": True}}),
        ("计划暂停到下周一", {"change": {"rest_until": "下周一"}}),
        ("线代先暂停一下", {"plan_ids": [1], "action": "pause"}),
        ("drop the microeconomics plan", {"plan_ids": [2], "action": "drop"}),
    ],
)
def test_what_is_asked(text, fields):
    (request,) = find(text, SCENE)
    assert request.model_dump(exclude_defaults=True) == fields


@pytest.mark.parametrize("text", CATCHING_UP.split("|"))
def test_catching_up_needs_a_stored_plan(text):
    assert [request.kind for request in find(text, SCENE)] == ["repair_plan"]
    assert find(text, Scene(NOW)) is None


@pytest.mark.parametrize("text", NOT_MINE.split("|"))
def test_near_misses_are_left_to_others(text):
    assert find(text, SCENE) is None


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("周末玩嗨了 一个字没看 帮我重新弄下", {}),
        ("been slacking since sunday lol, reshuffle pls", {}),
        ("这几天被实验拖住了没跟上 剩下的从今天重新排", {}),
        ("16号到17号得去外地答辩 计划帮我避开", wishing(away=["16号到17号"]) | ABSENT),
        ("室友明天过生日 我那天不学了", wishing(away=["明天"])),
        ("我后天要考驾照 那天的任务往后挪", wishing(away=["后天"])),
        ("考试时间变了，现在是10月20日，请重新安排", wishing(exam="10月20日") | {"exam_words": ""}),
        ("线代要在20号之前学完", wishing(deadline="20号之前") | {"plan_ids": [1]}),
        ("高估自己了 现在才啃到80页", {"change": {"reached": {"number": 80, "unit": "页"}}}),
        ("家里有事，学习计划暂时中止，等我回来再说", {"action": "pause"}),
        ("计划先歇一阵，10月20号再恢复", {"change": {"rest_until": "10月20号"}}),
        ("保研了哈哈哈 复习计划可以扔了", {"action": "drop"}),
        ("明天要去医院，往后挪一天", wishing(away=["明天"])),
        ("后天一整天实验，帮我调一下", wishing(away=["后天"])),
        ("明儿满课背不了，往后顺一天吧", wishing(away=["明儿"])),
        ("一直没开始，帮我从下周一排", wishing(start="下周一")),
        ("最近事多 计划整体往后挪个两天吧", wishing(shift_days=2)),
    ],
)
def test_the_gist_is_read_amid_reasons_and_feelings(text, fields):
    (request,) = find(text, SCENE)
    assert (request.kind, request.model_dump(exclude_defaults=True)) == ("repair_plan", fields)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("照我这个龟速 考试前能学完吗", "outlook"),
        ("我欠了几天的债了", "plan_status"),
        ("把复习计划整成脑图发我", "export_plan"),
        ("学完的老是忘 帮我安排下回顾", "review_plan"),
    ],
)
def test_loose_questions_and_reviews(text, kind):
    assert [request.kind for request in find(text, SCENE)] == [kind]


def test_another_request_is_left_beside_the_gist():
    before, repair = find("午饭花了20 这周五请一天假", SCENE)
    assert (before, repair.change.wishes.away) == ("午饭花了20", ["这周五"])


@pytest.mark.parametrize(
    "text",
    [
        *("暂停计划以后，做完的还在吗？", "我才不会放弃这个计划", "本来想明天请假的 还是算了", "考试没有提前 虚惊一场"),
        *("我同桌请了三天假", "第2个往后推一天吧", "周五前把实验数据重新排一遍", "the exam might get moved"),
    ],
)
def test_the_gist_passes_over_what_is_not_meant(text):
    assert find(text, SCENE) is None


def test_falling_behind_with_no_plan_is_told_so():
    assert [request.kind for request in find("I fell behind", Scene(NOW))] == ["plan_status"]


def test_an_absence_with_no_plan_is_remembered():
    (request,) = find("下周三请假", Scene(NOW))
    assert (request.preferences[0].kind, request.when) == ("absence", "下周三")
    assert find("下周三找辅导员请假", Scene(NOW)) is None
