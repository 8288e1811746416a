from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import NOW, scene, tasks

from guanjia.agents.language.questions import lexicon
from guanjia.agents.language.questions.finding import find
from guanjia.agents.language.questions.periods import find_stretches
from guanjia.agents.language.questions.requests import AskLedger, ExportLedger, Review, Subject
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.profile import Term

FOOD, STUDY = [Subject(category="餐饮")], [Subject(activity="学习")]


def words(text, activity=None):
    return [Subject(words=text, activity=activity)]


def timed(**fields):
    return AskLedger(book="time", **fields)


QUESTIONS = {
    "我这周到底花了多少钱啊": AskLedger(periods=["这周"]),
    "這個月吃飯花了多少錢": AskLedger(periods=["这个月"], subjects=FOOD),
    "截止到今天这个月花了多少": AskLedger(periods=["这个月"]),
    "这个月和室友聚餐花了多少": AskLedger(periods=["这个月"], subjects=words("聚餐")),
    "这个月会不会超支": AskLedger(measure="budget", periods=["这个月"]),
    "这周我在图书馆学习的时间有多长": timed(periods=["这周"], subjects=STUDY),
    "这周跑步跑了几次": timed(periods=["这周"], subjects=words("跑步", "运动")),
    "回顾下这个月的学习和花销": Review(period="这个月"),
    "how much did I spend in 2025": AskLedger(periods=["in 2025"]),
    "my 3 biggest expenses": AskLedger(measure="list", order="largest", limit=3),
    "这个月明细": AskLedger(measure="list", periods=["这个月"]),
    "昨天的奶茶15记上了吗": AskLedger(measure="list", periods=["昨天"], subjects=words("奶茶")),
    "这个月支出同比怎么样": AskLedger(measure="compare", periods=["这个月"], year_on_year=True),
    "月底了心里没底 这个月一共花了多少": AskLedger(periods=["这个月"]),
    "这个月收支平衡吗": AskLedger(measure="summary", side="balance", periods=["这个月"]),
    "what's my total this month": AskLedger(periods=["this month"]),
    "这礼拜我混得咋样": Review(period="这礼拜"),
    "can I get my expenses as csv": ExportLedger(books=["money"], side="expense"),
    "这周我又花了好多钱哦？给我算哈": AskLedger(periods=["这周"]),
    "这个月光是吃就吃掉我多少啊": AskLedger(periods=["这个月"], subjects=FOOD),
    "yo how much cash have i torched this month": AskLedger(periods=["this month"]),
    "感觉这周啥也没干 帮我回顾一下": Review(period="这周"),
    "上月开销": AskLedger(periods=["上月"]),
    "这个月，花了多少？谢谢": AskLedger(periods=["这个月"]),
    "这个月在猫粮上花了多少": AskLedger(periods=["这个月"], subjects=words("猫粮")),
    "这个月喝了几杯奶茶": AskLedger(periods=["这个月"], subjects=words("奶茶")),
    "学习上花了多少": AskLedger(subjects=[Subject(category="学习")]),
    "这个月生活费花了多少": AskLedger(periods=["这个月"]),
    "上个月工资多少": AskLedger(side="income", periods=["上个月"], subjects=[Subject(category="工资")]),
    "爸妈这个月给了多少钱": AskLedger(side="income", periods=["这个月"]),
    "这个月除了吃饭花了多少": AskLedger(measure="rest", periods=["这个月"], subjects=FOOD),
    "这个月除了吃饭，别的一共花了多少": AskLedger(measure="rest", periods=["这个月"], subjects=FOOD),
    "上个月吃饭，花了多少": AskLedger(periods=["上个月"], subjects=FOOD),
    "这个月扣掉退款花了多少": AskLedger(periods=["这个月"]),
    "天天熬夜，这周学了多久": timed(periods=["这周"], subjects=STUDY),
    "这周忙死，运动了多久": timed(periods=["这周"], subjects=[Subject(activity="运动")]),
    "本月收支情况": AskLedger(measure="summary", side="balance", periods=["本月"]),
    "生活费还剩多少": AskLedger(measure="budget"),
    "am I over budget": AskLedger(measure="budget"),
    "平均每天花多少": AskLedger(measure="average", per="day"),
    "跟上周比花得多吗": AskLedger(measure="compare", against="上周"),
    "哪个月花得最多": AskLedger(measure="peak", per="month", order="largest", limit=1),
    "钱都花哪儿了": AskLedger(measure="breakdown"),
    "top 3 expenses": AskLedger(measure="list", order="largest", limit=3),
    "最近5笔": AskLedger(measure="list", limit=5),
    "超过100的支出有哪些": AskLedger(measure="list", least_fen=10001),
    "what did I buy today": AskLedger(measure="list", periods=["today"]),
    "今年每个月花了多少": AskLedger(measure="trend", periods=["今年"], per="month"),
    "今天学够4小时了吗": timed(periods=["今天"], subjects=STUDY),
    "have I studied 10 hours this week": timed(periods=["this week"], subjects=STUDY),
    "这个月奶茶是不是花了200多": AskLedger(periods=["这个月"], subjects=words("奶茶")),
    "今天花超100了吗": AskLedger(periods=["今天"]),
    "算下这周伙食费": AskLedger(periods=["这周"], subjects=FOOD),
    "这个月有限元学了多少分钟": timed(periods=["这个月"], subjects=words("有限元", "学习")),
    "这周我数值分析一共学了多久": timed(periods=["这周"], subjects=words("数值分析", "学习")),
    "昨天复习了多久土力学": timed(periods=["昨天"], subjects=words("土力学", "学习")),
    "这周复习病理花了多少时间": timed(periods=["这周"], subjects=words("病理", "学习")),
    "有限元这个月学了多久": timed(periods=["这个月"], subjects=words("有限元", "学习")),
    "这周花在数值分析上的时间": timed(periods=["这周"], subjects=words("数值分析")),
    "how many hours of organic chem this week": timed(periods=["this week"], subjects=words("organic chem")),
    "今日学习": timed(periods=["今日"], subjects=STUDY),
    "上周看了多久书": timed(periods=["上周"], subjects=[Subject(activity="阅读")]),
    "这个月高数花了多少时间": timed(periods=["这个月"], subjects=words("高数", "学习")),
    "这周大学语文学了多久": timed(periods=["这周"], subjects=words("大学语文", "学习")),
    "how many days in a row have I studied": timed(measure="streak", subjects=STUDY),
    "上次游泳是什么时候": timed(measure="list", limit=1, subjects=words("游泳", "运动")),
    "这周过得怎么样": Review(period="这周"),
    "how was my week": Review(period="my week"),
    "月度总结": Review(period="本月"),
    "把这个月的账导出来": ExportLedger(books=["money"], period="这个月"),
    "导出账单和时间记录": ExportLedger(books=["money", "time"]),
    "export last month's expenses as csv": ExportLedger(books=["money"], side="expense", period="last month"),
}
NOT_QUESTIONS = """
奶茶多少钱|去北京要花多少钱|大学生一个月花多少合适|高数要学多久|室友这个月花了多少|手机花多少钱能买到
还有多久考试
提醒我看看这个月花了多少
提醒我，查账单|周五统计一下开销|明天导出账单|交周报|周日复盘|交电费账单|记账|坚持学习|统计学作业
这周天气怎么样|这周完成了多少任务|导出任务|买了3本书每本25，一共花了多少|一百块花了三十七还剩多少|午饭花了32
这个月预算1500|这个月预算2000|received 2000 scholarship|read for an hour last night
删掉今天的支出|今天没花钱|今天花了好多钱
花了好几百|学了几个小时就累了|how long does it take to learn python|pay the bill
"""


@pytest.mark.parametrize("text", QUESTIONS)
def test_a_question_is_read_whole(text):
    assert understand(text, Scene(NOW)) == [QUESTIONS[text]]


@pytest.mark.parametrize("text", NOT_QUESTIONS.strip().replace("\n", "|").split("|"))
def test_prices_advice_records_and_tasks_are_left_to_others(text):
    assert find(text, scene()) is None


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("上个月呢", {"periods": ["上个月"]}),
        ("那学习呢", {"subjects": [Subject(category="学习")]}),
        ("what about transport", {"subjects": [Subject(category="交通")]}),
        ("猫粮呢", {"subjects": words("猫粮")}),
        ("收入呢", {"side": "income", "subjects": []}),
        ("明细", {"measure": "list"}),
        ("比上个月多吗", {"measure": "compare", "against": "上个月"}),
    ],
)
def test_a_follow_up_changes_only_what_it_names(text, changed):
    last = AskLedger(periods=["本月"], subjects=FOOD)
    assert understand(text, scene(last_request=last)) == [last.model_copy(update=changed)]


@pytest.mark.parametrize("text", ["上个月呢", "猫粮呢", "what about transport"])
def test_a_fragment_with_no_question_before_it_is_not_one(text):
    assert find(text, scene()) is None


@pytest.mark.parametrize("text", ["还是算了吧", "明天呢", "那我去跑步", "取快递呢", "今年还剩几天", "午饭20"])
def test_a_change_of_subject_is_no_follow_up(text):
    assert find(text, scene(last_request=AskLedger())) is None


def test_a_yes_or_no_question_about_a_task_stays_with_the_task():
    assert find("今天跑步了吗", Scene(NOW, tasks("跑步"))) is None
    assert find("今天跑步了吗", Scene(NOW)) == [timed(periods=["今天"], subjects=words("跑步", "运动"))]


@pytest.mark.parametrize("text", ["午饭15，今天花了多少", "午饭15今天花了多少"])
def test_the_rest_of_a_message_keeps_its_place(text):
    assert find(text, scene()) == ["午饭15", AskLedger(periods=["今天"])]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("这两天", "10-20", "10-21"),
        ("last 7 days", "10-15", "10-21"),
        ("最近两个月", "08-22", "10-21"),
        ("9月以来", "09-01", "10-21"),
        ("since monday", "10-19", "10-21"),
        ("这学期", "09-07", "10-21"),
        ("国庆", "10-01", "10-07"),
        ("暑假", "07-01", "08-31"),
    ],
)
def test_periods_look_back(text, start, end):
    (found,) = find_stretches(text, NOW, Term(start=date(2026, 9, 7)))
    assert (str(found.start), str(found.end), found.span) == (f"2026-{start}", f"2026-{end}", (0, len(text)))


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*lexicon.senses(), "上周", "最近99999999天", "30", " ", "，", "猫"]), max_size=6))
def test_any_mix_of_its_words_is_read_without_a_crash_and_never_as_a_write(pieces):
    found = find("".join(pieces), scene(last_request=AskLedger())) or []
    assert all(isinstance(part, str | AskLedger | Review | ExportLedger) for part in found)


@pytest.mark.parametrize(
    "text", ["查询上周的打车费", "上个月的水电费", "查看本月餐饮", "查询本月水果", "查询本月跑步次数"]
)
def test_a_cost_may_be_looked_up_by_its_name_alone(text):
    assert [type(request) for request in understand(text, Scene(NOW))] == [AskLedger]


@pytest.mark.parametrize(
    "text", ["今天查电费", "交上个月的电费", "查询今天的高铁", "查询本周的作业", "运动记录：跳绳，20分钟"]
)
def test_an_errand_or_a_form_looks_nothing_up(text):
    assert find(text, scene()) is None
