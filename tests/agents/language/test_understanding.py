import pytest
from scenes import scene, writes

from guanjia.agents.language.references import Selection, Target
from guanjia.agents.language.requests import AddTask, EditTask, ListTasks, MarkTask
from guanjia.agents.language.understanding import explain, language_of, understand


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("周五晚上八点前交读书报告，很重要", [("交读书报告", "周五晚上八点前", "高")]),
        ("把买洗衣液加到待办里", [("买洗衣液", "", None)]),
        ("老师说下周三之前要交开题报告", [("交开题报告", "下周三之前", None)]),
        ("下週二繳學費", [("繳學費", "下週二", None)]),
        ("眼镜明天取", [("取眼镜", "明天", None)]),
        ("提醒我明天不要迟到", [("不要迟到", "明天", None)]),
        ("添加任务：删除旧照片", [("删除旧照片", "", None)]),
        ("明天问老师考试是不是改期了", [("问老师考试是不是改期了", "明天", None)]),
        ("周四交总结，啊不对，是周五", [("交总结", "周五", None)]),
        ("帮我记下周五交周报", [("交周报", "周五", None)]),
        ("明天交读后感周五交周记", [("交读后感", "明天", None), ("交周记", "周五", None)]),
        ("明天要做的：\n- 洗衣服\n- 写周记", [("洗衣服", "明天", None), ("写周记", "明天", None)]),
        ("记一下\n1、11月3日交表\n2、11月8日体检", [("交表", "11月3日", None), ("体检", "11月8日", None)]),
        ("明天买4.7k电阻", [("买4.7k电阻", "明天", None)]),
        ("各位同学：请于周五前提交评教表，逾期不候。\n学院办公室", [("提交评教表", "周五前", None)]),
        ("周五答辩，前一天印讲稿", [("答辩", "周五", None), ("印讲稿", "2026-10-22", None)]),
        ("周五返校，第二天早上9点领教材", [("返校", "周五", None), ("领教材", "2026-10-24 早上9点", None)]),
        ("导师周一布置了文献翻译，下周二前发给她", [("文献翻译，发给她", "下周二前", None)]),
        ("明早8点15三教集合", [("三教集合", "明早8点15", None)]),
        ("明天画1:20详图", [("画1:20详图", "明天", None)]),
        ("周日洗床单 给我挂上 (╥﹏╥)", [("洗床单", "周日", None)]),
        ("室友约我周六爬山", [("室友约我爬山", "周六", None)]),
        ("个人总结周五交", [("个人总结", "周五", None)]),
        ("周日把窗帘挂上", [("把窗帘挂上", "周日", None)]),
        ("25号吧，25号之前寄合同", [("寄合同", "25号之前", None)]),
        ("周五还书 周六，不对，周日去排练", [("还书", "周五", None), ("去排练", "周日", None)]),
        ("email Prof. Li tomorrow, urgent", [("email Prof. Li", "tomorrow", "高")]),
    ],
)
def test_new_tasks_keep_their_titles_as_typed(text, expected):
    assert [(task.title, task.when, task.priority) for task in writes(text)] == expected


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("计网那个改到下周三", {"when": "下周三"}),
        ("作文从周三改到周五", {"when": "周五"}),
        ("作文不是周三交，是周五", {"when": "周五"}),
        ("作文往前挪两天", {"shift": "两天", "earlier": True}),
        ("作文改到周五，时间不变", {"when": "周五"}),
        ("作文改成本周六", {"when": "本周六"}),
        ("作文改到周四，算了还是周五吧", {"when": "周五"}),
        ("作文delay到周五", {"when": "周五"}),
        ("作文不急了", {"priority": "低"}),
        ("把作文的截止日期去掉", {"clear": ["due_date"]}),
        ("任务2改名为明天不交的作文", {"title": "明天不交的作文"}),
        ("push the history essay back a week", {"shift": "a week"}),
    ],
)
def test_a_change_holds_only_what_was_said(text, fields):
    (edit,) = writes(text)
    assert edit.model_dump(exclude_defaults=True, exclude={"target"}) == fields


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("高数作业交了", ["complete_task"]),
        ("快递拿到了", ["complete_task"]),
        ("已完成：取快递", ["complete_task"]),
        ("写英语作文已经完成，再加一个任务：周三画曲线", ["complete_task", "add_task"]),
        ("我去取了快递", ["complete_task"]),
        ("书还了，快递也取了", ["complete_task", "complete_task"]),
        ("1和3都做完了", ["complete_task", "complete_task"]),
        ("能不能把作文删掉", ["delete_task"]),
        ("背单词点错了，还没完成", ["reopen_task"]),
        ("作文写完了明天还要交周记", ["complete_task", "add_task"]),
        ("删错了，帮我找回来", ["undo"]),
        ("I finished the history essay", ["complete_task"]),
    ],
)
def test_actions_on_tasks_that_exist(text, kinds):
    assert [request.kind for request in writes(text)] == kinds


@pytest.mark.parametrize(
    "text",
    [
        *("高数作业交了吗", "作文可以推迟吗", "明天要不要交周记", "did I finish the history essay?"),
        "单词是每天都背好，还是隔一天背一次好？",
        *("作文还没写完", "别删作文", "明天不用去实验室", "明天交周记，不用记", "I haven't finished the history essay"),
        *("作文快写完了", "作文写了一半", "作文写了两小时", "差点把作文交了"),
        *("要是明天交周记就好了", "如果下雨，明天去图书馆", "等作文写完了再说", "明天可能要开会"),
        *("室友的作文写完了", "王浩明天去面试", "Tom submitted the history essay", "多亏你提醒我交电费"),
        *("雨桐明天去南京", "李老师周五出差", "室友说快递取了", "作文交了，不对，还没交", "作文交了，但被退回了"),
        *("作文改到周四，等等，先别改", "作文改成线上交了", "作文和快递都搞定了，等下，作文还差一段"),
        *("快递到了", "作文丢了", "我去写作文了", "作文终于动笔了", "作文写完了第一段", "高数作业发下来了"),
        *("作文推迟两天会扣分", "作文改到周五太晚了", "我想申请作文推迟两天", "差点把作文删了"),
        *("同桌约我周日看展，我没答应", "原计划周日看展", "举个例子：周日看展", "老说明天复习"),
        *("明天的考试我肯定要挂", "这周ddl多到爆炸", "明天见", "明天再来找你", "明天是周五", "今天好累"),
        *("帮我订明天的机票", "set an alarm for 7am tomorrow", "add this song to my playlist", "跑步40分钟"),
    ],
)
def test_talk_writes_nothing(text):
    assert writes(text) == []


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("打游戏两小时", "unsupported_record"),
        ("解释一下拥塞控制", "unsupported"),
        ("帮我写一首诗", "unsupported"),
    ],
)
def test_what_the_steward_cannot_do_is_said_so_and_is_no_task(text, topic):
    assert [request.topic for request in understand(text, scene())] == [topic]


def test_a_bare_phrase_is_offered():
    (unsure,) = understand("买牛奶", scene())
    assert unsure.readings == [AddTask(title="买牛奶")]


def test_a_date_after_a_known_name_gets_both_readings():
    (unsure,) = understand("英语作文周六交", scene())
    assert {reading.kind for reading in unsure.readings} == {"add_task", "edit_task"}


@pytest.mark.parametrize(
    ("text", "selection"),
    [
        ("明天有啥要交的", Selection(due="明天")),
        ("逾期的", Selection(overdue=True)),
        ("我做完了哪些", Selection(status="done")),
        ("搜索英语", Selection(keyword="英语")),
        ("20号以后还有什么", Selection(due="20号 以后")),
        ("anything due this week?", Selection(due="this week")),
    ],
)
def test_questions_about_the_list(text, selection):
    assert understand(text, scene()) == [ListTasks(selection=selection)]


def test_a_set_can_spare_some_of_its_tasks():
    assert writes("除了任务2，逾期的都删掉") == [
        MarkTask(kind="delete_task", target=Target(among=Selection(overdue=True), every=True, sparing=[Target(id=2)]))
    ]


def test_a_correction_needs_something_to_correct():
    just_added = {"focus": [1], "last_request": AddTask(title="x")}
    assert writes("不对，是后天", **just_added) == [EditTask(target=Target(), when="后天")]
    assert writes("不对，是后天") == []


@pytest.mark.parametrize(
    ("text", "before", "language"),
    [
        ("交 Python 作业", "en", "zh"),
        ("what is due", "zh", "en"),
        ("remind me to do 高数", "zh", "en"),
        ("ok", "zh", "zh"),
        ("ok", "en", "en"),
        ("1 done", "zh", "zh"),
    ],
)
def test_the_language_changes_only_on_clear_evidence(text, before, language):
    assert language_of(text, before) == language


def test_an_explanation_shows_the_block_beside_the_score():
    explanation = explain("别删作文", scene())
    (clause,) = explanation.clauses
    assert (clause.mood, clause.verdict, clause.candidates[0].request) == ("negated", "decline", "delete")
    assert [span.text for span in explanation.spans if "negator" in span.kind] == ["别"]
