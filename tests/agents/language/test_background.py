import pytest
from scenes import writes

TOLD = ["打字老是出错", "刚从操场回来", "钥匙落教室了", "去食堂的路上碰到班长", "网上说要提前准备", "上周就该弄的"]
TOLD += ["奖学金材料要用", "根据学院通知"]
REQUESTS = ["提醒我周四去补学生证", "周六晚上七点去练琴", "把作文改到周五", "作文推迟两天"]


@pytest.mark.parametrize("asked", REQUESTS)
@pytest.mark.parametrize("told", TOLD)
def test_what_is_told_around_a_request_leaves_it_as_it_is(told, asked):
    assert writes(f"{told}，{asked}") == writes(f"{asked}，{told}") == writes(asked) != []


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("洗床单，提醒我周四去补学生证", ["洗床单", "去补学生证"]),
        ("老师布置了读书报告，下周三交", ["读书报告"]),
        ("周五去打印讲义，彩色的", ["去打印讲义，彩色"]),
        ("周五交开题报告，交到学院办公室", ["交开题报告，交到学院办公室"]),
        ("六级报名，ddl是下周五", ["六级报名"]),
        ("我姐下周二来看我，这周有哪些任务", []),
        ("室友报名了，周五去考驾照", []),
        ("要是下雨了，周五去图书馆还书", []),
        ("周五去图书馆还书，算了不去了", []),
    ],
)
def test_what_the_request_leans_on_is_no_background(text, titles):
    assert [task.title for task in writes(text)] == titles


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("下个月要去支教，提醒我周四去体检", [("去体检", "周四")]),
        ("下周就要体测了，明天去跑步", [("去跑步", "明天")]),
        ("下周要交论文了，明天去借书", [("交论文", "下周"), ("去借书", "明天")]),
        ("周五要体测，提醒我周四去借鞋", [("体测", "周五"), ("去借鞋", "周四")]),
        ("后天有雨，记得带伞", [("带伞", "后天")]),
        ("周五交报告，提醒我买牛奶", [("交报告", "周五"), ("买牛奶", "")]),
        ("周四晚上8点放票，到点提醒我抢票", [("抢票", "周四晚上8点")]),
        ("周五交报告，到时候提醒我打印", [("交报告", "周五"), ("打印", "周五")]),
        ("周一还室友的伞", [("还室友的伞", "周一")]),
        ("明天还挺冷", []),
        ("全都改掉", []),
        ("加了没，加上哈", [("", "")]),
    ],
)
def test_what_looms_is_a_reason_and_lends_its_day_only_to_what_to_bring(text, tasks):
    assert [(task.title, task.when) for task in writes(text)] == tasks


@pytest.mark.parametrize(
    ("text", "reminders"),
    [
        ("周五交报告，提醒我周四去打印", [None, "0m"]),
        ("提醒我周五交报告，周六还书", ["0m"] * 2),
        ("周五交报告，周六还书，记得提醒我", ["0m"] * 2),
        ("明天8点考试，提醒我带准考证", [None, "60m"]),
        ("明天8点提醒我带准考证", ["0m"]),
    ],
)
def test_a_reminder_is_for_the_tasks_that_it_was_asked_for(text, reminders):
    assert [task.reminder for task in writes(text)] == reminders


@pytest.mark.parametrize(
    ("text", "title", "repeat"),
    [
        ("每周日提醒我看下周课表", "看下周课表", "每周日"),
        ("每天背单词到下周为止", "背单词", "每天 到 下周 为止"),
    ],
)
def test_a_week_inside_the_errand_does_not_end_its_series(text, title, repeat):
    assert [(task.title, task.repeat) for task in writes(text)] == [(title, repeat)]
