"""A semester of sample data around today, for `guanjia serve --demo`. It is all written through the steward."""

import asyncio
import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from guanjia.core.operations import Json
from guanjia.core.profile import monday_of
from guanjia.house import House
from guanjia.steward import Steward

_WEEKS_GONE = 11
_DAYS_RECORDED = 70  # and the rest of the first month
_CLASSES = (  # name, weekday, first period, room, teacher
    ("高等数学", 0, 1, "教一 201", "王老师"),
    ("大学英语", 0, 5, "外语楼 305", "陈老师"),
    ("数据结构", 1, 3, "教三 108", "李老师"),
    ("羽毛球", 1, 7, "体育馆", "赵老师"),
    ("线性代数", 2, 1, "教一 104", "周老师"),
    ("软件工程", 2, 5, "教三 210", "孙老师"),
    ("高等数学", 3, 3, "教一 201", "王老师"),
    ("计算机网络", 4, 3, "教三 302", "吴老师"),
    ("数据结构实验", 4, 5, "机房 B2", "李老师"),
)
_EXAMS = (("数据结构期末", 16, "教三 108"), ("线性代数期末", 23, "教一 104"), ("高等数学期末", 26, "教一 201"))
_TASKS: tuple[tuple[str, int, Json], ...] = (  # title, days from today, other fields
    ("还图书馆的书", -1, {"priority": "低"}),
    ("交软工需求文档", 0, {"due_time": "21:00", "priority": "高", "effort_minutes": 45}),
    ("取快递", 0, {}),
    ("英语演讲 PPT", 2, {"effort_minutes": 60}),
    ("计网实验报告", 5, {"priority": "高", "effort_minutes": 90}),
    ("买回家的火车票", 8, {"due_time": "12:00"}),
    ("交奖学金申请表", 11, {}),
)
_FINISHED = (("高数第九章习题", -2), ("小组讨论", -4), ("英语作文", -9), ("体测", -13), ("数据结构实验三", -17))
_SPENDING = (  # notes, category, chance on a day, least and most yuan
    (("食堂", "食堂", "麻辣烫", "外卖"), "餐饮", 1.0, 16, 38),
    (("奶茶", "咖啡", "水果"), "餐饮", 0.25, 9, 19),
    (("地铁", "打车"), "交通", 0.2, 4, 26),
    (("超市", "洗衣液", "耳机套"), "购物", 0.14, 18, 89),
    (("打印", "参考书"), "学习", 0.12, 6, 56),
    (("电影", "桌游"), "娱乐", 0.08, 35, 68),
)
_PURSUITS = (  # subjects, kind, chance on a day, least and most minutes
    (("高等数学", "线性代数", "数据结构", "英语"), "学习", 0.88, 50, 170),
    (("跑步", "羽毛球"), "运动", 0.28, 25, 60),
    (("《三体》", "《人月神话》"), "阅读", 0.22, 20, 50),
)
_NOTES = (  # title, domain, topic, tags, body
    (
        "死锁的四个必要条件",
        "计算机",
        "操作系统",
        ["期末"],
        "互斥、占有并等待、不可抢占、循环等待。\n破坏任意一个就能预防死锁。",
    ),
    (
        "TCP 为什么要三次握手",
        "计算机",
        "计算机网络",
        ["面试"],
        "双方都要确认对方收到了自己的初始序号，两次握手挡不住迟到的旧请求。",
    ),
    (
        "矩阵可对角化的条件",
        "数学",
        "线性代数",
        ["期末", "易错"],
        "n 阶矩阵有 n 个线性无关的特征向量。\n实对称矩阵一定可以正交对角化。",
    ),
    (
        "快速排序的最坏情况",
        "计算机",
        "数据结构",
        ["算法"],
        "每次都选到最值做基准时退化为 O(n²)。随机选基准或三数取中可以缓解。",
    ),
    (
        "洛必达法则的前提",
        "数学",
        "高等数学",
        ["易错"],
        "只用于 0/0 或 ∞/∞ 型，而且求导之后的极限要存在。先试试等价无穷小。",
    ),
)


async def fill(house: House) -> None:
    steward = Steward(house, house.owner)
    today = steward.now().date()
    await _timetable(steward, today)
    await _tasks(house, today)
    await _ledger(house, today)
    await _notes(steward, today)
    await _plans(house)
    for message in ("午饭18，奶茶12", "背了40分钟单词", "下周三下午3点和导师见面", "这个月账单"):
        await _earlier(house, seconds=30).say(message, "demo-everyday")
    for message in ("明天晚上8点交高数作业，优先级高", "排个五天的二叉树计划，明天开始"):
        await steward.say(message, "demo-plan")


def _earlier(house: House, **ago: int) -> Steward:
    """The steward as it was then, so that what it writes has a past."""
    then = house.owner.now() - timedelta(**ago)
    return Steward(house, replace(house.owner, clock=lambda: then))


async def _timetable(steward: Steward, today: date) -> None:
    await steward.call("set_preference", kind="term", start=monday_of(today) - timedelta(weeks=_WEEKS_GONE), weeks=18)
    await steward.call("set_preference", kind="limit", minutes=360)
    for name, weekday, period, room, teacher in _CLASSES:
        periods = {"first_period": period, "last_period": period + 1}
        await steward.call("add_class", name=name, weekday=weekday, location=room, teacher=teacher, **periods)
    for name, days, room in _EXAMS:
        await steward.call("add_exam", name=name, date=today + timedelta(days), time="09:00", location=room)


async def _tasks(house: House, today: date) -> None:
    steward = _earlier(house, days=3)
    for title, days, fields in _TASKS:
        await steward.call("add_task", title=title, due_date=today + timedelta(days), **fields)
    thursday = today + timedelta((3 - today.weekday()) % 7 or 7)
    await steward.call("add_task", title="项目组会", due_date=thursday, due_time="19:00", repeat="FREQ=WEEKLY;BYDAY=TH")
    for title, days in _FINISHED:
        then = _earlier(house, days=-days)
        task = await then.call("add_task", title=title, due_date=today + timedelta(days))
        await then.call("complete_task", task_id=task["id"])


async def _ledger(house: House, today: date) -> None:
    """Imported, since that writes hundreds of rows in one transaction."""
    steward, dice = _earlier(house, days=1), random.Random(7)
    first = (today - timedelta(_DAYS_RECORDED)).replace(day=1)
    days = [first + timedelta(place) for place in range((today - first).days)]
    files = {
        "这学期的账单.csv": ["日期,类型,分类,金额,备注", *(row for day in days for row in _money_rows(day, dice))],
        "学习记录.csv": ["日期,类型,内容,分钟", *(row for day in days for row in _time_rows(day, dice))],
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in files.items():
            await asyncio.to_thread(Path(folder, name).write_text, "\n".join(rows), encoding="utf-8")
            await steward.import_file(Path(folder, name), "demo-import")
            await steward.say("好的", "demo-import")
    await steward.call("set_budget", amount=1800)
    await steward.call("set_budget", amount=1100, category="餐饮")


def _money_rows(day: date, dice: random.Random) -> Iterator[str]:
    if day.day == 1:
        yield f"{day},收入,生活费,2000,生活费"
        yield f"{day},支出,通讯,39,话费"
    for notes, category, chance, least, most in _SPENDING:
        if dice.random() < chance:
            yield f"{day},支出,{category},{dice.randint(least * 2, most * 2) / 2},{dice.choice(notes)}"


def _time_rows(day: date, dice: random.Random) -> Iterator[str]:
    for subjects, kind, chance, least, most in _PURSUITS:
        if dice.random() < chance:
            yield f"{day},{kind},{dice.choice(subjects)},{dice.randrange(least, most, 5)}"


async def _notes(steward: Steward, today: date) -> None:
    for place, (title, domain, topic, tags, body) in enumerate(_NOTES):
        day = today - timedelta(16 - 3 * place)
        await steward.call("save_note", title=title, body=body, date=day, domain=domain, topic=topic, tags=tags)


async def _plans(house: House) -> None:
    """One plan that was kept to, and one that has been left for two days."""
    for conversation, request, began, last_studied in (
        ("demo-words", "背1000个单词，20天内背完，每天50个", 8, 1),
        ("demo-algebra", "帮我制定线代复习计划，每天两小时，考前学完", 6, 3),
    ):
        steward = _earlier(house, days=began)
        await steward.say(request, conversation)
        await steward.say("好的", conversation)
        plan = (await steward.call("list_plans"))["plans"][-1]
        for ago in range(began, last_studied - 1, -1):
            await _study(_earlier(house, days=ago), plan["id"])


async def _study(steward: Steward, plan_id: int) -> None:
    for task in (await steward.call("list_tasks", plan_id=plan_id, due_before=steward.now().date()))["tasks"]:
        await steward.call("complete_task", task_id=task["id"])
