"""Every reader of tables gives the same rows, however the file was saved."""

import csv
import re
from collections.abc import Callable
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import pytest
from import_files import (
    ALIPAY,
    MONEY,
    NOW,
    TASKS,
    TIME,
    TIMETABLE,
    WECHAT,
    Rows,
    as_text,
    as_xlsx,
    each_cell,
    purchase,
    read,
    save,
    table,
    wechat,
)

from guanjia.tools_server.formats.readers.cells import fen
from guanjia.tools_server.formats.readers.dates import Dates
from guanjia.tools_server.formats.readers.files import read_file
from guanjia.tools_server.formats.readers.reading import BadFile, BadRow

# The file, the fields to compare, and their right values.
SAMPLES: dict[str, tuple[Rows, str, list[tuple[object, ...]]]] = {
    "wechat": (
        WECHAT,
        "date time kind fen note",
        [
            ("2026-10-13", "12:01", "expense", 1250, "第一食堂 · 午餐"),
            ("2026-10-14", "19:30", "expense", 128000, "万达影城"),
            ("2026-10-15", "08:00", "refund", 4000, "万达影城"),
            ("2026-10-17", "23:59", "income", 150000, "妈妈 · 生活费"),
        ],
    ),
    "alipay": (
        ALIPAY,
        "date kind fen",
        [
            ("2026-10-13", "expense", 3990),
            ("2026-10-14", "expense", 121000),
            ("2026-10-15", "refund", 121000),
            ("2026-10-19", "income", 20000),
        ],
    ),
    "tasks": (
        TASKS,
        "title due_date due_time priority status",
        [
            ("交实验报告, 第二版", "2026-10-23", "14:30", "高", "pending"),
            ('读"史记"', "2026-11-02", None, "低", "done"),
            ("买电池", None, None, "中", "pending"),
        ],
    ),
    "transactions": (
        MONEY,
        "date time kind category fen note party",
        [
            ("2026-10-13", "12:05", "expense", "餐饮", 103250, "聚餐", ""),
            ("2026-10-14", None, "income", "工资", 20000, "家教", "李阿姨"),
        ],
    ),
    "activities": (
        TIME,
        "date time kind subject minutes",
        [("2026-10-13", "19:00", "学习", "高数", 90), ("2026-10-14", None, "运动", "跑步", 30)],
    ),
    "timetable": (
        TIMETABLE,
        "name weekday first_period last_period teacher weeks",
        [("高等数学", 0, 1, 2, "王老师", [1, 2, 3, 4, 5, 7, 9, 11]), ("大学英语", 2, 5, 6, "", [2, 4, 6, 8])],
    ),
}


def typed(cell: str) -> Any:
    """What a spreadsheet makes of it."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d.*", cell):
        return datetime.fromisoformat(cell)
    if re.fullmatch(r"\d\d:\d\d", cell):
        return time.fromisoformat(cell)
    return float(cell.lstrip("¥")) if re.fullmatch(r"¥?[\d.]+", cell) else cell or None


def dated(spelling: str) -> Callable[[Rows], str]:
    return lambda rows: re.sub(r"(\d{4})-(\d\d)-(\d\d)", spelling, as_text(rows))


SAVED: dict[str, Callable[[Rows], str | bytes]] = {
    "plain": as_text,
    **{name: lambda rows, name=name: as_text(rows).encode(name) for name in ("utf-8-sig", "utf-16", "gb18030")},  # type: ignore[misc]
    **{f"by {mark!r}": lambda rows, mark=mark: as_text(rows, mark) for mark in ";\t|"},  # type: ignore[misc]
    "old mac lines": lambda rows: as_text(rows, lineterminator="\r"),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL),
    "titled": lambda rows: as_text([["任务"], ["2026 秋", "第一版"], [], *rows]),
    "blank rows": lambda rows: as_text([line for row in rows for line in (row, [], [""] * len(row))]),
    "padded": lambda rows: as_text([[*row, ""] for row in each_cell(rows, lambda cell: f" {cell}\t")]),
    "shifted right": lambda rows: as_text([["", *row] for row in rows]),
    "columns reversed": lambda rows: as_text([row[::-1] for row in rows]),
    "with totals": lambda rows: as_text([*rows, ["合计", "", "3"], ["-" * 9]]),
    "slashes": dated(r"\1/\2/\3"),
    "年月日": dated(r"\1年\2月\3日"),
    "day first": dated(r"\3.\2.\1"),
    "month first": dated(r"\2/\3/\1"),
    "xlsx of text": as_xlsx,
    "xlsx of numbers": lambda rows: as_xlsx([["封面"]], [[], *each_cell(rows, typed)]),
}


@pytest.mark.parametrize("source", SAMPLES)
def test_how_a_file_was_saved_makes_no_difference(tmp_path: Path, source: str) -> None:
    rows, names, expected = SAMPLES[source]
    for how, saved in SAVED.items():
        reading = read(tmp_path, saved(rows), "no-suffix")
        found = [tuple(row.get(name) for name in names.split()) for row in reading.rows]
        assert (reading.source, found, reading.remainder.problems) == (source, expected, []), how


def test_rows_that_move_no_money_are_counted(tmp_path: Path) -> None:
    assert read(tmp_path, WECHAT).remainder.left_out == {"own_accounts": 1}
    assert read(tmp_path, ALIPAY).remainder.left_out == {"own_accounts": 1, "unpaid": 2}


def test_bare_quotes_and_commas_stay_in_their_row(tmp_path: Path) -> None:
    items = ['"半个引号', "可乐,薯条", '点"这里"领取', '5寸"', '"两行\n备注"\t']
    rows = wechat(*(purchase("2026-10-13 12:00:00", "店", item, "1.00") for item in items), "2026-10-14|商户消费|坏行")
    reading = read(tmp_path, "\n".join(",".join(row) for row in rows))
    notes = [row["note"].removeprefix("店 · ") for row in reading.rows]
    assert notes == ['"半个引号', "可乐,薯条", '点"这里"领取', '5寸"', "两行 备注"]
    assert reading.remainder.bad_lines == [13]


@pytest.mark.parametrize("saved", [as_text, as_xlsx])
def test_an_unreadable_row_is_reported_by_its_line(tmp_path: Path, saved: Callable[[Rows], bytes]) -> None:
    rows = table("Title|Due|Priority", "a|2026-02-30|", "", "b|03/04/2026|", "|2026-10-23|", "c||whenever", "d||High")
    reading = read(tmp_path, saved(rows))
    causes = {problem.line: problem.cause.en for problem in reading.remainder.problems}
    assert [row["title"] for row in reading.rows] == ["d"]
    assert list(causes) == [2, 4, 5, 6]
    assert "does not exist" in causes[2]
    assert "its day or its month" in causes[4]


def test_a_bills_day_is_the_users_own(tmp_path: Path) -> None:
    path = save(tmp_path, wechat(purchase("2026-10-13 06:00:00", "店", "早餐", "5.00")))
    (row,) = read_file(path, NOW.astimezone(ZoneInfo("Europe/London"))).rows
    assert (row["date"], row["time"]) == ("2026-10-12", "23:00")


def test_weeks_that_excel_took_for_a_date_are_recovered(tmp_path: Path) -> None:
    rows = [TIMETABLE[0], *table("体育|周五|第3节|4|||1月4日", "实验|Sun|9||||第2-4周(双)，9")]
    assert [row["weeks"] for row in read(tmp_path, rows).rows] == [[1, 2, 3, 4], [2, 4, 9]]


@pytest.mark.parametrize(
    ("cell", "expected"),
    {
        "2026/1/5 9:05": "2026-01-05 09:05",
        "2026.1.5 周一 下午3:05:59": "2026-01-05 15:05",
        "２０２６－０１－０５": "2026-01-05 None",
        "20260105": "2026-01-05 None",
        "2026-01-04T23:30:00Z": "2026-01-05 07:30",
        "Monday, January 5, 2026 12:10 AM": "2026-01-05 00:10",
        "5-Jan-26": "2026-01-05 None",
        "1/25/26 3:00 PM": "2026-01-25 15:00",
        "1月5日 晚上8点半": "2027-01-05 20:30",
        "9/30": "2026-09-30 None",
        "46027.5": "2026-01-05 12:00",
    }.items(),
)
def test_date_spellings(cell: str, expected: str) -> None:
    moment = Dates(date(2026, 10, 21)).read(cell).within(NOW.tzinfo)
    assert f"{moment.day} {moment.hours}" == expected


def test_sums_are_exact_or_refused() -> None:
    for cell in (
        "¥1,299.50",
        "￥1299.5",
        "1.299,50",
        "1 299,5 元",
        "１２９９．５０",
        "1299.4999999999",
        "CNY 1299.500",
    ):
        assert fen(cell) == 129950, cell
    for cell in ("1.299", "", "NaN", "1e99", "12,34,5", "$5", "9" * 30):
        with pytest.raises(BadRow):
            fen(cell)


def test_a_value_is_not_taken_for_a_header_or_a_footer(tmp_path: Path) -> None:
    with pytest.raises(BadFile):
        read(tmp_path, [row[1:] for row in TASKS])
    titles = ["#1 复习", "共3项作业要交", "导出时间表", "Total war"]
    assert [row["title"] for row in read(tmp_path, table("任务", *titles)).rows] == titles


def test_a_column_that_is_not_read_is_named(tmp_path: Path) -> None:
    (remark,) = read(tmp_path, table("序号|任务|最晚哪天", "1|交报告|2026-10-23")).remainder.remarks
    assert remark.en == 'These columns are not imported: "最晚哪天".'


@pytest.mark.parametrize("order", ["4200123456.0", "4,200,123,456", "4\xa0200\xa0123\xa0456", "４２００１２３４５６"])
def test_an_order_id_dressed_as_a_number_is_the_same_id(tmp_path: Path, order: str) -> None:
    def rows(written: str) -> object:
        return read(tmp_path, wechat(purchase("2026-10-13 12:01:07", "食堂", "午餐", "12.50", written))).rows

    assert rows(order) == rows("4200123456") != rows("4200123457")


@pytest.mark.parametrize("title", ["cafe\u0301 menu", "café\xa0menu", "\x1b[32mcafé menu\x1b[0m", "café menu\0\0"])
def test_what_cannot_be_seen_stays_out_of_a_title(tmp_path: Path, title: str) -> None:
    assert read(tmp_path, f"任务,状态\n{title},待办").rows[0]["title"] == "café menu"


@pytest.mark.parametrize(
    "text",
    [
        "<!-- toc -->\n# C#\n- 类\n- 接口",
        "# C# #\n-\xa0类\n- 接口",
        "C#\n===\n- 类\n- 接口",
        "# C#\n- 类\n```cs\n# region\n```\n- 接口",
        "```markdown\n# C#\n- 类\n- 接口\n```",
    ],
)
def test_markup_is_no_topic_of_an_outline(tmp_path: Path, text: str) -> None:
    assert read(tmp_path, text, "outline.md").text.strip() == "# C#\n- 类\n- 接口"
