"""Words beside a habit, a class, a reminder or a repair that must not change what it is taken for."""

from datetime import datetime

import pytest

from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")
SCENE = Scene(NOW, [Task(id=1, title="技能考核", created_at=NOW)])
ASKED = "线代排5天，明天开始"  # Thursday the 22nd to Monday the 26th

KINDS = {
    "周六去练车，帮我记着点儿，最近事情有点多": ["add_task"],
    "我每天最多学3小时，帮我记着，最近事情有点多": ["remember"],
    "记住，我不吃香菜": ["remember"],
    "快放假了，周六晚上七点去练车，帮我记着": ["add_task"],
    "周三晚上有事，别排学习，帮我记住": ["remember"],
    "我周四下午要带实验，别在那个时间排东西": ["remember"],
    "周四下午要带实验": ["add_task"],
    "周日没课，能多学点": [],
    "周日有空，去买书": ["add_task"],
    "周五前啃完生理2.3节": ["add_task"],
    "周五前啃完生理3-4节": ["add_task"],
    "周一3.4节高数": ["add_class"],
    "加门课，学术写作与考据，周三3-4节": ["add_class"],
    "早八人来了 今天有啥活儿": ["list_tasks"],
    "明天有早八吗": ["ask_classes"],
    "最后一件事，提醒我周五联系房东": ["add_task"],
    "最后一个，明天提醒我": ["edit_task"],
    "考场安排有变化，把技能考核改到12月18日": ["edit_task"],
    "线代计划 明天到周日": ["make_plan"],
    "技能课已经结束，删掉技能考核": ["delete_task"],
    "技能考核结束了": ["complete_task"],
    "计网再过四天，周五开始，排下": ["make_plan"],
    "计网再过四天就考了": [],
    "再不学就晚了 线代排个5天计划": ["make_plan"],
    "本来想周四开始，可周四要交报告，还是周五开始吧，线代排5天": ["make_plan"],
    "周四要交报告，周五开始，线代排5天": ["add_task", "make_plan"],
    "第2章错得多，下面这些排2天\n2.1 指令格式\n2.2 寻址方式": ["make_plan"],
    "最后一个学期3月1日开学": ["set_term"],
    "周三3-4节交换技术": ["add_class"],
    "做个高数计划，每天学2次": ["make_plan"],
    "明天背3次": ["add_task"],
    "实验报告得写三个钟头，下周三交，给我匀一下": ["make_plan"],
    "账对不上，差了三块钱": ["unsure"],
    "题目里说甲应于12月5日前还款3000元，这算附期限吗": [],
    "今晚十点提醒我回宿舍，十一点门禁": ["add_task"],
    "明天去办门禁": ["add_task"],
    "小车程序要写6小时，下周五交": ["make_plan"],
    "回家车程要6小时，下周五之前到": ["add_task"],
    "综述得肝9个小时，下周日要": ["make_plan"],
    "补差20块": ["add_transaction"],
}


@pytest.mark.parametrize(("text", "kinds"), KINDS.items())
def test_what_a_message_is_taken_for(text, kinds):
    assert [each.kind for each in understand(text, SCENE) if each.kind != "remark"] == kinds


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("想跨考 数据结构来个4天计划", "数据结构"),
        ("想学二叉树 数据结构来个4天计划", "二叉树"),
        ("学长都说计网最好上手，排个5天计划", "计网"),
        ("课设报告要写8小时，下周四交，每天最多写2小时，拆开安排", "写课设报告"),
        ("法史论文少说要憋10小时，下周四交", "法史论文"),
        ("线代忘光了，整个六天计划补一补", "线代"),
    ],
)
def test_a_motive_or_a_doubled_verb_is_no_goal(text, goal):
    assert understand(text, SCENE)[0].goal.split("，")[0] == goal


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("线代排6天，只在工作日学，元旦调休上班那天也算", {"days": 6, "workdays_only": True}),
        ("线代排6天，不是7天", {"days": 6}),
        ("高数复习6次就行，周五开始，排个计划", {"start": "周五", "days": 6}),
        ("做个高数计划，每天学2次", {}),
        ("计组后天开始过三天，排一下", {"start": "后天", "days": 3}),
        ("读书报告要写3小时，下周五交，不想一次写完", {"deadline": "下周五"}),
        ("线代今天到27号给我排满，来个计划", {"start": "今天到27号", "deadline": "今天到27号"}),
        ("线代排6天，23号已经排满了", {"days": 6, "away": ["23号"]}),
    ],
)
def test_the_terms_that_a_request_sets(text, wishes):
    assert understand(text, SCENE)[0].wishes.model_dump(exclude_defaults=True) == wishes


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["五天太磨叽了，改三天，加上吧"], [22, 23, 24]),
        (["五天太磨叽了"], []),
        (["加吧，周末空出来，得写论文"], [22, 23, 26, 27, 28]),
        (["加入", "23号学不了", "不用改了，比赛延期了", "确认调整"], [22, 23, 24, 25, 26]),
        (["明天要补觉，后天开始行不", "加入"], [23, 24, 25, 26, 27]),
        (["行不", "加入"], [22, 23, 24, 25, 26]),
        (["加入", "23号学不了，前面的别动", "确认"], [22, 24, 25, 26, 27]),
        (["加入", "23号学不了，计划别动", "确认"], [22, 23, 24, 25, 26]),
    ],
)
async def test_the_days_that_a_plan_ends_up_with(steward, texts, days):
    for text in (ASKED, *texts):
        await steward.say(text)
    tasks = (await steward.call("list_tasks", limit=200))["tasks"]
    assert sorted({int(task["due_date"][-2:]) for task in tasks if task["plan_id"]}) == days


@pytest.mark.parametrize(("news", "done"), [("单词背完了", 0), ("单词课结束了", 0), ("今天的单词背完了", 1)])
async def test_why_a_series_is_deleted_completes_no_occurrence(steward, news, done):
    await steward.say("每天背单词")
    turn = await steward.say(f"{news}，把背单词删了")
    assert (turn.status, (await steward.call("list_tasks", status="done"))["total"]) == ("needs_approval", done)
