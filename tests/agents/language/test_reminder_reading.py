"""Reminders, effort and series, as `understand` reads them."""

from datetime import date

import pytest
from scenes import NOW

from guanjia.agents.language.requests import READS
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task

TASKS = [
    Task(id=1, title="开组会", due_date=date(2026, 10, 22), due_time="14:00", repeat="FREQ=WEEKLY", created_at=NOW),
    Task(id=2, title="写实验报告", due_date=date(2026, 10, 23), reminder="0m", created_at=NOW),
    Task(id=3, title="跑步", due_date=date(2026, 10, 21), repeat="FREQ=DAILY", created_at=NOW),
    Task(id=4, title="team meeting", due_date=date(2026, 10, 23), repeat="FREQ=WEEKLY", created_at=NOW),
]

READINGS = {
    "週五交報告，大概要三個小時": {"title": "交報告", "effort_minutes": 180},
    "明天交作业，这个要两小时": {"title": "交作业", "effort_minutes": 120},
    "任务3要2小时": {"kind": "edit_task", "effort_minutes": 120},
    "set the estimate for task 4 to 90 minutes": {"kind": "edit_task", "effort_minutes": 90},
    "下周一考试，提前一天和一小时提醒我": {"title": "考试", "reminder": "1440m,60m"},
    "提前半小时提醒我，明天3点面试": {"title": "面试", "reminder": "30m"},
    "明天3点面试，提醒我一下，提前半小时": {"title": "面试", "reminder": "30m"},
    "提醒我明天提前半小时到教室": {"title": "提前半小时到教室", "reminder": "0m"},
    "周五交材料，前一天晚上8点提醒我": {"title": "交材料", "reminder": "1d@20:00"},
    "exam on Nov 3, remind me the night before": {"title": "exam", "reminder": "1d@20:00"},
    "提醒我明天取消订阅": {"title": "取消订阅", "reminder": "0m"},
    "设个明天下午三点开会的提醒": {"title": "开会", "reminder": "0m"},
    "帮我定一个周五交表的提醒": {"title": "交表", "reminder": "0m"},
    "明天交电费": {"title": "交电费", "reminder": None},
    "组会开始前10分钟提醒我": {"kind": "edit_task", "reminder": "10m"},
    "提前10分钟提醒就行": {"reminder": "10m", "shift": ""},
    "能帮我把实验报告的提醒关掉吗": {"kind": "edit_task", "reminder": ""},
    "remind me again in an hour": {"kind": "snooze", "minutes": 60},
    "what reminders do I have?": {"kind": "list_reminders"},
    "send me a morning brief at 7": {"kind": "set_brief", "when": "at 7"},
    "明天写简报": {"title": "写简报"},
    "组会暂停两周": {"kind": "skip_occurrence", "on": "2026-10-21到2026-11-03"},
    "组会以后都是下午4点": {"kind": "edit_task", "when": "下午4点", "applies_to": "series"},
    "no more team meeting after November": {"kind": "end_series", "before": False},
    "move team meeting to Thursday just this week": {"kind": "edit_task", "applies_to": "occurrence"},
    "组会前一天提醒我做PPT": {"title": "做PPT", "when": "2026-10-21 14:00"},
    "帮我定一个周六早上8点的提醒：去驾校": {"title": "去驾校", "reminder": "0m"},
    "这周组会不用去": {"kind": "skip_occurrence", "on": "这周"},
    "跑步再坚持一周就行": {"kind": "end_series", "days": 7},
    "明天写读书报告，两个小时": {"title": "写读书报告", "effort_minutes": 120},
    "essay due Friday (2h)": {"title": "essay", "effort_minutes": 120},
    "这周组会不开了，改到周六吧": {"kind": "move_occurrence", "on": "这周", "to": "周六"},
    "组会改成双周开": {"kind": "edit_task", "repeat": "双周", "title": None},
    "组会从11月起改成每周二": {"when": "11月", "repeat": "每周二"},
    "组会以后每两周开一次": {"kind": "edit_task", "repeat": "每两周"},
    "team meeting every two weeks instead": {"kind": "edit_task", "repeat": "every two weeks"},
    "跑步结束吧": {"clear": ["repeat"]},
    "组会这周停一次": {"kind": "skip_occurrence", "on": "这周"},
    "今天跑步停了": {"kind": "skip_occurrence", "on": "今天"},
    "cancel tomorrow's team meeting": {"kind": "skip_occurrence", "on": "tomorrow"},
    "不再跑步了": {"clear": ["repeat"]},
    "组会到下个月底就不开了": {"kind": "end_series", "until": "下个月底"},
    "以后跑步提前半小时": {"shift": "半小时", "applies_to": "series"},
    "组会 这次挪到周五 以后还是照旧": {"when": "周五", "applies_to": "occurrence"},
    "组会推迟到周五，周四不开了": {"when": "周五"},
    "water plants every 3 days, 10 times": {"title": "water plants", "repeat": "every 3 days, 10 times"},
    "明天3点面试，不用提醒": {"title": "面试", "reminder": None},
    "双周交一次实验报告": {"repeat": "双周"},
    "隔周跟研友对一次进度": {"kind": "add_task", "repeat": "隔周"},
    "帮我设个每周重复的任务 周日晚上整理错题": {"title": "整理错题", "repeat": "每周"},
    "组会这周取消 下周照常": {"kind": "skip_occurrence", "on": "这周"},
    "今天不跑步了 明天继续": {"kind": "skip_occurrence", "on": "今天"},
    "组会这次挪到周五下午3点，以后还是周四": {"when": "周五下午3点", "applies_to": "occurrence"},
    "把组会的重复取消": {"clear": ["repeat"]},
    "以后不用每天跑步了": {"clear": ["repeat"]},
    "给组会加一个提前一小时的提醒": {"reminder": "60m", "shift": ""},
    "打开早报，早上7点发给我": {"kind": "set_brief", "when": "早上7点"},
    "接下来有什么提醒": {"kind": "list_reminders"},
    "组会这个系列结束吧": {"clear": ["repeat"]},
    "跑步那个重复任务整个删掉": {"kind": "delete_task"},
    "把这次的组会跳了": {"kind": "skip_occurrence"},
    "任务2的提醒帮我撤了": {"reminder": ""},
    "take meds every day 3 times": {"repeat": "every day"},
}
WRITE_NOTHING = (
    *("实验报告要3小时吗", "实验报告不需要3小时", "去机场要两小时", "谢谢提醒", "谢谢你提醒我", "你会提醒我吗"),
    *("实验报告的提醒取消了吗", "别取消实验报告的提醒", "这周的组会不开了吗", "要是这周组会不开了就好了"),
    *("别跳过组会", "今天不想跑步了", "今天没跑步", "今天不吃了"),
)


def test_a_task_that_needs_no_more_reminding_because_it_is_done_is_completed():
    assert understand("实验报告写完了，不用提醒了", Scene(NOW, TASKS, [1]))[0].kind == "complete_task"


@pytest.mark.parametrize("text", READINGS)
def test_a_sentence_is_read(text):
    [request] = understand(text, Scene(NOW, TASKS, [2]))
    assert request.model_dump(include=set(READINGS[text])) == READINGS[text]


@pytest.mark.parametrize("focus", [2, 3])
@pytest.mark.parametrize("text", WRITE_NOTHING)
def test_a_near_miss_writes_nothing(text, focus):
    assert {request.kind for request in understand(text, Scene(NOW, TASKS, [focus]))} <= {"remark", "unsure", *READS}


def test_a_reminder_of_something_else_is_a_task_timed_from_the_first():
    checkup, fasting = understand("10月28日早上8点体检，前一晚提醒我别吃东西", Scene(NOW))
    assert (checkup.title, checkup.reminder) == ("体检", None)
    assert (fasting.title, fasting.when, fasting.reminder) == ("别吃东西", "2026-10-27 20:00", "0m")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("set a reminder for grandpa's visit on friday", "add_task"),
        ("set a reminder for me to book the lab", "add_task"),
        ("set a reminder for the grandpa call on thursday", "edit_task"),
    ],
)
def test_a_reminder_goes_to_an_old_task_only_if_it_is_the_same_errand(text, kind):
    titles = ["call grandpa", "book the lab for the whole class"]
    tasks = [
        Task(id=id_, title=title, due_date=date(2026, 10, 24), created_at=NOW) for id_, title in enumerate(titles, 1)
    ]
    assert [request.kind for request in understand(text, Scene(NOW, tasks))] == [kind]
