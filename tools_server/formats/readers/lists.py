"""Lists of tasks, transactions and activities: our own exports, and tables with the usual column names."""

import re
from datetime import time

from guanjia.core.categories import category_named
from guanjia.core.errors import ToolError
from guanjia.core.imports import TASK_ROWS
from guanjia.core.ledger import CATEGORY_CHARACTERS, MOST_MINUTES
from guanjia.core.limits import TITLE_CHARACTERS
from guanjia.core.repeats import parse_rule
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import (
    bad,
    chosen,
    fen,
    heading,
    is_blank,
    narrow,
    one_line,
    short_line,
    spellings,
)
from guanjia.tools_server.formats.readers.dates import Moment, is_clock, read_clock
from guanjia.tools_server.formats.readers.reading import BadRow, Content
from guanjia.tools_server.formats.readers.tables import Cells, Layout, Setting

_PRIORITIES = spellings(
    高="高 高优先级 最高 紧急 重要 很重要 加急 high highest urgent important critical h p0 p1 1 !!!",
    中="中 中优先级 中等 一般 普通 正常 medium normal mid med m p2 2 !!",
    低="低 低优先级 最低 不急 不重要 low lowest l p3 p4 3 4 !",
)
_STATUSES = spellings(
    done="已完成 完成 已做 做完 做完了 已交 已提交 是 √ ✓ ✔ ✅ ☑ "
    "done complete completed finished closed yes y true 1 x",
    pending="待办 未完成 没完成 未做 没做 未交 未开始 待开始 待处理 进行中 已逾期 逾期 否 × ✗ ❌ ☐ "
    "pending todo open notstarted notdone inprogress doing incomplete overdue no n false 0",
)
_WORKDAYS = ("工作日", "每个工作日", "workdays")
_REPEATS = {
    name: f"FREQ={frequency}"
    for name, frequency in spellings(
        DAILY="每天 每日 daily", WEEKLY="每周 weekly", MONTHLY="每月 monthly", YEARLY="每年 yearly"
    ).items()
}
_ONCE = ("不重复", "否", "no", "never", "false")
_MONEY_KINDS = spellings(expense="支出 消费 expense", income="收入 income", refund="退款 refund")
_ACTIVITY_KINDS = spellings(学习="学习 study", 阅读="阅读 reading", 运动="运动 exercise")
_LENGTH = re.compile(
    r"(?:(\d{1,4}(?:\.\d+)?)(?:个?小时|h|hrs?|hours?))?(?:(\d{1,5})(?:[.,]0+)?(?:分钟?|m|mins?|minutes?)?)?"
)

_PRIORITY = Words("优先级", "priority")
_STATUS = Words("状态", "status")
_KIND = Words("类型", "kind")
_NO_TITLE = Words("没有任务名称", "the task has no title")
_LONG_TITLE = Words("任务名称{value}超过了 {most} 个字", "the title {value} is over {most} characters")
_BAD_REPEAT = Words("重复规则{value}读不懂", "the repeat rule {value} cannot be read")
_BAD_LENGTH = Words("时长{value}读不懂，请写分钟数", "the length {value} cannot be read; give it in minutes")
_LONG_CATEGORY = Words("分类{value}超过了 {most} 个字", "the category {value} is over {most} characters")
_NOT_POSITIVE = Words("金额{value}不是正数", "the amount {value} is not above zero")


def _task(cells: Cells, setting: Setting) -> Content:
    given = {column: cell for column, cell in cells.items() if not is_blank(cell)}
    return {
        "title": _title(cells["title"]),
        **_due(given, setting),
        **_repeat(given.get("repeat", "")),
        "priority": chosen(given.get("priority", "中"), _PRIORITIES, _PRIORITY),
        "status": chosen(given.get("status", "待办"), _STATUSES, _STATUS),
        "effort_minutes": _minutes(given["effort"]) if "effort" in given else None,
    }


def _title(cell: str) -> str:
    title = one_line(cell)
    if not any(letter.isprintable() and not letter.isspace() for letter in title):
        raise BadRow(_NO_TITLE)
    if len(title) > TITLE_CHARACTERS:
        raise bad(_LONG_TITLE, title, most=TITLE_CHARACTERS)
    return title


def _due(given: Cells, setting: Setting) -> Content:
    due = _moment(given, setting) if given.keys() & {"date", "time"} else None
    return {"due_date": due.day.isoformat(), "due_time": due.hours} if due else {}


def _moment(cells: Cells, setting: Setting) -> Moment:
    """截止时间 holds the date in one list, and in another the clock time beside 截止日期."""
    day = cells.get("date") or cells.get("time", "")
    moment, clock = setting.dates.read(day), cells.get("time", "")
    if clock != day and not is_blank(clock):
        moment = Moment(moment.day, read_clock(clock) if is_clock(clock) else setting.dates.read(clock).clock)
    elif moment.clock == time.min and day.count(":") > 1:
        return Moment(moment.day)  # spreadsheets pad a bare date with 0:00:00
    return moment.within(setting.now.tzinfo)


def _repeat(cell: str) -> Content:
    name = heading(cell)
    if not cell or name in _ONCE:
        return {}
    if name in _WORKDAYS:
        return {"repeat_calendar": "workdays"}
    try:
        return {"repeat": _REPEATS.get(name) or parse_rule(short_line(cell)).text}
    except ToolError:
        raise bad(_BAD_REPEAT, cell) from None


def _minutes(cell: str) -> int:
    found = _LENGTH.fullmatch("".join(narrow(cell[:40]).split()))
    if not found or not any(found.groups()):
        raise bad(_BAD_LENGTH, cell)
    return round(float(found[1] or 0) * 60) + int(found[2] or 0)


def _when(cells: Cells, setting: Setting) -> Content:
    moment = _moment(cells, setting)
    return {"date": moment.day.isoformat(), "time": moment.hours}


def _transaction(cells: Cells, setting: Setting) -> Content:
    kind, amount = chosen(cells["kind"], _MONEY_KINDS, _KIND), fen(cells["amount"])
    if amount == 0 or (amount < 0 and kind != "expense"):
        raise bad(_NOT_POSITIVE, cells["amount"])
    category = one_line(cells["category"])
    if len(category) > CATEGORY_CHARACTERS:
        raise bad(_LONG_CATEGORY, category, most=CATEGORY_CHARACTERS)
    return {
        "kind": kind,
        "fen": abs(amount),
        **_when(cells, setting),
        "party": short_line(cells["party"]),
        "note": short_line(cells["note"]),
        "category": (category.isascii() and category_named(category, kind)) or category,
    }


def _activity(cells: Cells, setting: Setting) -> Content:
    minutes = _minutes(cells["minutes"])
    if not 0 < minutes <= MOST_MINUTES:
        raise bad(_BAD_LENGTH, cells["minutes"])
    kind = chosen(cells["kind"], _ACTIVITY_KINDS, _KIND)
    return {"kind": kind, "minutes": minutes, **_when(cells, setting), "subject": short_line(cells["subject"])}


_DATED = {"date": "日期 date 时间", "time": "时间 开始时间 time"}
TRANSACTIONS = Layout(
    "transactions",
    _DATED
    | {
        "kind": "收支 收/支 收支类型 类型 kind type",
        "amount": "金额 amount",
        "category": "分类 类别 category",
        "party": "交易对方 counterparty payee",
        "note": "备注 说明 note notes description",
    },
    ("date", "kind", "amount"),
    _transaction,
)
ACTIVITIES = Layout(
    "activities",
    _DATED
    | {"kind": "类型 类别 kind type", "minutes": "分钟 分钟数 时长 minutes", "subject": "科目 内容 主题 subject"},
    ("date", "kind", "minutes"),
    _activity,
)
TASKS = Layout(
    "tasks",
    {
        "title": "任务 任务名称 任务名 任务标题 标题 待办 待办事项 事项 任务内容 作业 作业名称 作业内容 "
        "title task tasks taskname todo assignment 内容 名称 content subject name",
        "date": "截止日期 截至日期 截止日 到期日 到期日期 截止 期限 ddl deadline duedate due 日期 date "
        "截止时间 到期时间 提交日期 提交时间 计划日期 结束日期 enddate dueon",
        "time": "截止时间 到期时间 duetime 时间 time",
        "priority": "优先级 重要性 重要程度 紧急程度 priority importance",
        "status": "状态 完成状态 完成情况 是否完成 已完成 完成 status state done completed",
        "repeat": "重复 重复规则 repeat recurrence",
        "effort": "预计用时 预计时长 预计分钟 effortminutes",
    },
    ("title",),
    _task,
    most_rows=TASK_ROWS,
)
