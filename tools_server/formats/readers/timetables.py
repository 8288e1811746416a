"""WakeUp's timetable CSV. It has weeks and periods, but neither clock times nor the term's start."""

import re

from guanjia.core.imports import TIMETABLE_SLOTS
from guanjia.core.profile import MAX_TERM_WEEKS
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import bad, chosen, is_blank, narrow, short_line
from guanjia.tools_server.formats.readers.reading import BadRow, Content
from guanjia.tools_server.formats.readers.tables import Cells, Layout, Setting

_ENGLISH_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = {
    name: weekday
    for weekday, (numerals, english) in enumerate(zip([*"一二三四五六", "日天七"], _ENGLISH_DAYS, strict=True))
    for name in (
        *(prefix + numeral for prefix in ("", "周", "星期", "礼拜") for numeral in (*numerals, str(weekday + 1))),
        *(english, english[:3], f"{weekday + 1}.0"),
    )
}
_PERIOD = re.compile(r"第?(\d\d?)(?:\.0+)?节?")
_LAST_PERIOD = 20
_RUN = re.compile(r"(\d\d?)(?:[-~–—至到](\d\d?))?([单双])?")
_IDLE = re.compile(r"[第周()\[\]]|\s+(?=\D)|(?<=\D)\s+")
# Excel takes 1-16 for a date, and saves it as one of these.
_RUN_AS_DATE = re.compile(r"(?:\d{4}[-/])(\d\d?)[-/](\d\d?)|(\d\d?)月(\d\d?)日")

_WEEKDAY = Words("星期", "weekday")
_NO_NAME = Words("没有课程名称", "the class has no name")
_BAD_PERIOD = Words("节数{value}读不懂", "the period {value} cannot be read")
_BACKWARDS = Words("结束节数比开始节数小", "it ends before its first period")
_BAD_WEEKS = Words("周数{value}读不懂，请写成 1-5、7-11单 这样", "the weeks {value} cannot be read; write 1-5、7-11单")


def _course(cells: Cells, setting: Setting) -> Content:
    if not (name := short_line(cells["name"])):
        raise BadRow(_NO_NAME)
    first, last = _period(cells["first"]), _period(cells["last"] or cells["first"])
    if last < first:
        raise BadRow(_BACKWARDS)
    return {
        "name": name,
        "weekday": chosen(cells["weekday"], _WEEKDAYS, _WEEKDAY),
        "first_period": first,
        "last_period": last,
        "weeks": _weeks(cells["weeks"]),
        **{column: "" if is_blank(cells[column]) else short_line(cells[column]) for column in ("location", "teacher")},
    }


def _period(cell: str) -> int:
    found = _PERIOD.fullmatch(narrow(cell))
    if not found or not 0 < int(found[1]) <= _LAST_PERIOD:
        raise bad(_BAD_PERIOD, cell)
    return int(found[1])


def _weeks(cell: str) -> list[int]:
    text = _IDLE.sub("", narrow(cell[:200]))
    if as_date := _RUN_AS_DATE.fullmatch(text):
        text = "-".join(filter(None, as_date.groups()))
    runs = [_run(part) for part in re.split(r"[、,;\s]+", text.strip("、,;"))]
    if not all(runs):
        raise bad(_BAD_WEEKS, cell)
    return sorted({week for run in runs for week in run})


def _run(text: str) -> list[int]:
    found = _RUN.fullmatch(text)
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]) <= MAX_TERM_WEEKS:
        return []
    weeks = range(int(found[1]), int(found[2] or found[1]) + 1)
    return [week for week in weeks if not found[3] or week % 2 == (found[3] == "单")]


TIMETABLE = Layout(
    "timetable",
    {
        "name": "课程名称 课程名 课程",
        "weekday": "星期 星期几 周几",
        "first": "开始节数 开始节次 起始节次",
        "last": "结束节数 结束节次",
        "teacher": "老师 教师 任课教师",
        "location": "地点 教室 上课地点",
        "weeks": "周数 周次 上课周次",
    },
    ("name", "weekday", "first", "weeks"),
    _course,
    most_rows=TIMETABLE_SLOTS,
)
