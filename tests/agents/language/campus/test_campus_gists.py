"""Sentences with reasons, asides and spaces for commas, read through every finder."""

from datetime import date, datetime
from typing import Any

import pytest

from guanjia.agents.language.requests import READS
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.profile import Commitment, Course, Exam, Profile, Term

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")
KNOWN = Profile(
    daily_minutes=180,
    commitments=[Commitment(name="社团", weekday=2, start_time="18:30", end_time="21:30")],
    term=Term(start=date(2026, 9, 7)),
    classes=[Course(id=1, name="线性代数", weekday=2, first_period=3)],
    exams=[Exam(id=1, name="六级", date=date(2026, 12, 12))],
)


def requests(text: str) -> list[dict[str, Any]]:
    """A preference's fields stand in for its request's."""
    found = [each.model_dump() for each in understand(text, Scene(NOW, profile=KNOWN)) if each.kind != "remark"]
    return [each.get("preferences", [each])[0] for each in found]


READINGS = {
    "每天学习别超过3小时哈 不然我扛不住": {"kind": "limit", "minutes": 180},
    "我每天能拿来学习的时间也就3个小时": {"kind": "limit", "minutes": 180},
    "以后排计划每天别超过两个半小时": {"kind": "limit", "minutes": 150},
    "记一下我每天最多能学5h": {"kind": "limit", "minutes": 300},
    "i max out at 5 hrs a day tbh": {"kind": "limit", "minutes": 300},
    "每周六我要回家 学不了": {"kind": "day_off", "weekday": 5},
    "周日固定休息，排计划的时候跳过": {"kind": "day_off", "weekday": 6},
    "以后周二别排学习，那天从早上到晚": {"kind": "day_off", "weekday": 1},
    "每周二下午学生会值班 这个时间别排学习": {"kind": "commitment", "start_time": "14:00"},
    "每周日晚上7点到9点有班会，记住这个时间我不能学习": {"kind": "commitment", "name": "班会"},
    "记一下 我说的红宝书指的是考研单词": {"kind": "alias", "name": "红宝书", "text": "考研单词"},
    "给高等数学加个别名叫高数": {"kind": "alias", "name": "高数", "text": "高等数学"},
    "orgo is organic chemistry": {"kind": "alias", "name": "orgo"},
    "周三晚上没有社团了": {"kind": "forget", "words": "社团"},
    "周末我能多学点，6个小时吧": {"kind": "limit", "minutes": 360},
    "咱们这学期18周，9月7号开的学": {"kind": "set_term", "when": "9月7号", "weeks": 18},
    "你记一下，我周二全天满课": {"kind": "commitment", "name": "满课"},
    "数电说的就是数字电路，记住这个叫法": {"kind": "alias", "name": "数电"},
    "i can only do like 90 min a day": {"kind": "limit", "minutes": 90},
    "我这人一天顶多坐得住仨小时": {"kind": "limit", "minutes": 180},
    "忘了说了 开学是9/7": {"kind": "set_term", "when": "9/7"},
    "咱学校九月七号开的学哈": {"kind": "set_term", "when": "九月七号"},
    "校历上写的9月7号是第一周周一": {"kind": "set_term", "when": "9月7号"},
    "our semester kicked off on sept 7": {"kind": "set_term"},
    "你那儿存了我哪些信息": {"kind": "show_memory", "kinds": []},
    "what's my daily limit again": {"kind": "show_memory", "kinds": ["limit"]},
    "周五下午没课吧": {"kind": "ask_classes", "when": "周五下午"},
    "今天下午还有课不 想出去玩": {"kind": "ask_classes", "asks": "days"},
    "下周三有线代吗": {"kind": "ask_classes", "words": "线代"},
    "课表加一下 周四5-6节 数据库 教三201": {"kind": "add_class", "name": "数据库", "location": "教三201"},
    "我11月1号考教资 给我整个倒计时": {"kind": "add_exam", "name": "教资", "when": "11月1号"},
    "登记一场考试：概率论期中，11月5日下午2点": {"kind": "add_exam", "name": "概率论期中"},
    "add my chem final, dec 15, to my exams": {"kind": "add_exam", "name": "chem final"},
    "离六级还有多少天啊 好慌": {"kind": "ask_exams", "words": "六级"},
    "删掉六级的倒计时": {"kind": "drop_exam", "words": "六级"},
    "十二周周三交报告": {"kind": "add_task", "title": "交报告", "when": "十二周周三"},
    "第8周末交读书笔记": {"kind": "add_task", "title": "交读书笔记", "when": "第8周末"},
    "六级考试前两天提醒我打印准考证": {"title": "打印准考证", "when": "六级考试前两天"},
    "周一下午2点到4点有局解课 每周都有": {"kind": "add_class", "name": "局解"},
    "看一下所有考试的倒计时": {"kind": "ask_exams", "words": ""},
    "六级考完第二天去还书": {"title": "去还书", "when": "六级考完第二天"},
    "六级前一晚看错题": {"title": "看错题", "when": "六级前一晚"},
    "下节线代课后去问老师": {"title": "去问老师"},
    "以后周五都要交周报": {"title": "交周报", "repeat": "以后周五"},
    "房租每月1号交": {"kind": "add_task", "repeat": "每月1号"},
    "英语每天背50个单词": {"kind": "add_task", "repeat": "每天"},
    "线代作业下次课交": {"when": "下次线代课"},
    "下次线代课前半小时提醒我带计算器": {"title": "带计算器", "when": "下次线代课前", "reminder": "30m"},
    "设个每天晚上10点的提醒，吃药": {"title": "吃药", "repeat": "每天"},
    "学期从9月7号到1月10号": {"kind": "set_term", "when": "2026-09-07", "weeks": 18},
    "I'm busy on Tuesday afternoons": {"kind": "commitment", "weekday": 1},
    "添加课程 有机化学 周三 10:00-11:40": {"kind": "add_class", "name": "有机化学"},
    "这学期选了门日语，周四晚上6点半到8点": {"kind": "add_class", "name": "日语", "end_time": "20:00"},
    "记住我每周五下午要去医院跟诊": {"kind": "commitment", "weekday": 4, "start_time": "14:00"},
    "记住，我每天早上7点起床": {"kind": "fact"},
    "记住我每周五要交周报": {"kind": "add_task", "repeat": "每周五"},
    "The semester starts September 7, 2027": {"kind": "set_term", "when": "September 7, 2027"},
    "明儿有啥子课": {"kind": "ask_classes", "when": "明儿"},
    "六级还剩好多天啊": {"kind": "ask_exams", "words": "六级"},
    "每周六一套英语真题": {"repeat": "每周六"},
    "周五交建模论文 帮我记着点": {"kind": "add_task", "title": "交建模论文"},
}


@pytest.mark.parametrize("text", READINGS)
def test_a_request_is_found_among_other_words(text):
    (request,) = requests(text)
    assert {name: request[name] for name in READINGS[text]} == READINGS[text]


def test_a_commitment_is_kept_beside_a_task():
    assert [each["kind"] for each in requests("周二晚上有社团，周五下午交报告")] == ["commitment", "add_task"]


@pytest.mark.parametrize(
    "text",
    [
        "我们班长周末从来不学习",
        "有人每天只学两小时也上岸了",
        "以前我周六都不学习的",
        "我弟9月1号开学",
        "不是9月7号开学",
        "9月7号开学也太早了吧",
        "每周五都是最快乐的",
        "倒计时看着好焦虑",
        "图书馆每天十点关门",
        "考研人每天都要学十小时",
        "我们每周都有小测 烦死",
        "小林每天刷两套卷子",
        "Kevin goes to the gym every morning",
        "我平时每周去两次健身房",
        "书上说要每隔三天复习一次",
        "上个月我每天都去图书馆",
        "你会每天提醒我吗",
        "明天又要早起了",
        "社团没有人了",
        "class tomorrow is so pointless",
        "i've been waking up at 6 every day",
        "今天从早八上到晚上",
        "法考群里有个大佬每天学13个小时",
        "我们班学委每天五点半爬起来背法条，狠人",
        "楼下保安每天练一小时字",
        "This guy in my lab runs 10k every morning",
        "每隔两小时提醒我喝水",
        "每天跑步对身体好",
        "最近每天都在背书",
        "这门课每周都点名",
        "健身房每周一闭馆",
        "每天都是满课",
        "四级复习是每天都学好，还是隔一天学一次好？",
        "每天跑5公里，能瘦吗",
        "Tom practices piano every evening",
        "每天跑步，节假日除外",
    ],
)
def test_talk_writes_nothing(text):
    assert [each for each in requests(text) if each["kind"] not in (*READS, "unsure")] == []


def test_an_address_defines_no_alias():
    assert "alias" not in [each["kind"] for each in requests("后天看 https://example.com/b?p=2 挑电脑配件")]
    assert [each["kind"] for each in requests("高数=高等数学")] == ["alias"]
