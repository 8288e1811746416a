"""Opening a file, and telling from its content what it is."""

import re
import stat
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from pathlib import Path

from guanjia.core.decoding import decode
from guanjia.core.imports import CALENDAR_BYTES, FILE_BYTES
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.bills import ALIPAY, WECHAT
from guanjia.tools_server.formats.readers.delimited import delimited_table
from guanjia.tools_server.formats.readers.lists import ACTIVITIES, TASKS, TRANSACTIONS
from guanjia.tools_server.formats.readers.markdown import without_markup
from guanjia.tools_server.formats.readers.reading import BadFile, Progress, Reading
from guanjia.tools_server.formats.readers.tables import Table, read_table
from guanjia.tools_server.formats.readers.timetables import TIMETABLE
from guanjia.tools_server.formats.readers.workbooks import workbook_table

_LAYOUTS = (WECHAT, ALIPAY, TIMETABLE, TRANSACTIONS, ACTIVITIES, TASKS)
_PARTIAL = tuple(
    replace(layout, required=required)
    for layout in (WECHAT, ALIPAY, TIMETABLE)
    for required in combinations(layout.required, len(layout.required) - 1)
)
_TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx")
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_DATA = re.compile(r'\s*(?:\{|\[\s*[{"]|<(?!!--)[?!a-zA-Z])')
_OUR_CHECKLIST = re.compile(r"# 任务清单\n\n- \[[ x]\] .*（编号 \d")
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
_OF_MONEY = re.compile("金额|amount|收/支", re.IGNORECASE)

_MISSING = Words("没有这个文件。", "There is no such file.")
_NOT_A_FILE = Words("它是文件夹或设备，不是文件。", "It is a folder or a device, not a file.")
_CLOSED = Words("打不开它（{cause}）。", "It cannot be opened ({cause}).")
_TOO_BIG = Words("它超过了 {limit} MB 的上限。", "It is over the limit of {limit} MB.")
_NO_COLUMN = Words("第 {line} 行的表头缺少「{name}」这一列。", "The header on line {line} lacks the column “{name}”.")
_EMPTY = Words("它是空的。", "It is empty.")
_NOT_TEXT = Words(
    "它不是 xlsx，也不是 UTF-8、UTF-16 或 GBK 文本。", "It is neither xlsx nor text in UTF-8, UTF-16 or GBK."
)
_BY_SIGNATURE = {
    b"\xd0\xcf\x11\xe0": Words(
        "它是旧版的 Office 文件，或者有密码。请另存为不带密码的 xlsx 或 CSV。",
        "It is an old Office file, or has a password. Save it as xlsx or CSV with no password.",
    ),
    b"%PDF": Words(
        "PDF 读不了。申请账单时请选「用于个人对账」；大纲请存成纯文本。",
        "PDF is not read. Ask for the bill “for personal reconciliation”, or save an outline as text.",
    ),
    **dict.fromkeys(
        (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"),
        Words("它是压缩包，请先解压。", "It is an archive. Unpack it first."),
    ),
}
_OUR_OTHER_EXPORT = Words(
    "它是管家导出的任务，但只有 CSV 格式能导回来。",
    "It is our own export of tasks, but only the CSV one can be imported.",
)
UNKNOWN = Words(
    "认不出它的内容。能导入的有：微信和支付宝账单；任务清单（表头要有「任务」或「标题」）；"
    "收支表（日期、类型、金额）；ICS 或 WakeUp 的 CSV 课表；Markdown 或纯文本大纲。",
    "Its content is of no known kind. These can be imported: WeChat Pay and Alipay bills; task lists (with a “Task” or "
    "“Title” column); transactions (date, kind, amount); ICS or WakeUp CSV timetables; Markdown or text outlines.",
)


def read_file(path: Path, now: datetime, on_progress: Progress = lambda done, total: None) -> Reading:
    """Blocks. Raises `BadFile`. Text that holds no table comes back whole, as it may be an outline."""
    data = _bytes_of(path)
    if data.startswith(b"PK") and data[2:4] in (b"\x03\x04", b"\x05\x06"):
        if (sheet := workbook_table(data, _LAYOUTS)) is None:
            _name_missing_columns(workbook_table(data, _PARTIAL))
        return _read(sheet, now, on_progress)
    text, size = _text_of(data), len(data)
    del data
    if _CALENDAR.match(text):
        return _calendar(text, size, now)
    if _OUR_CHECKLIST.match(text) or _DATA.match(text):
        raise BadFile(_OUR_OTHER_EXPORT if '"due_date"' in text or text[0] == "#" else UNKNOWN)
    table = delimited_table(text, _LAYOUTS)
    if table is None and path.suffix.lower() in _TABLE_SUFFIXES:
        _name_missing_columns(delimited_table(text, _PARTIAL))
    if path.suffix.lower() in _TABLE_SUFFIXES or (table and len(table.header.places) > 1):
        return _read(table, now, on_progress)
    return Reading("text", text=without_markup(text))


def _name_missing_columns(table: Table | None) -> None:
    """A header with all but one of the columns that its kind needs."""
    if table:
        whole = next(layout for layout in _LAYOUTS if layout.source == table.header.layout.source)
        missing = next(column for column in whole.required if column not in table.header.places)
        raise BadFile(_NO_COLUMN.format(line=table.header.line, name=whole.columns[missing].split()[0]))


def _read(table: Table | None, now: datetime, on_progress: Progress) -> Reading:
    # Some other bank's statement may well have 日期 and 名称 columns too, and its rows are no tasks.
    if table is None or (table.header.layout is TASKS and any(map(_OF_MONEY.search, table.header.cells))):
        raise BadFile(UNKNOWN)
    return read_table(table, now, on_progress)


def _calendar(text: str, size: int, now: datetime) -> Reading:
    from guanjia.tools_server.formats.readers.calendars import read_calendar

    if size > CALENDAR_BYTES:
        raise BadFile(_TOO_BIG.format(limit=CALENDAR_BYTES // 2**20))
    if "PRODID:-//guanjia//tasks" in text:
        raise BadFile(_OUR_OTHER_EXPORT)
    assert now.tzinfo
    return read_calendar(text, now.tzinfo)


def _bytes_of(path: Path) -> bytes:
    try:
        facts = (path := path.expanduser()).stat()
        if not stat.S_ISREG(facts.st_mode):  # a pipe or a device might never end
            raise BadFile(_NOT_A_FILE)
        if facts.st_size > FILE_BYTES:
            raise BadFile(_TOO_BIG.format(limit=FILE_BYTES // 2**20))
        with path.open("rb") as file:
            return file.read(FILE_BYTES)
    except (FileNotFoundError, NotADirectoryError, ValueError, RuntimeError):
        raise BadFile(_MISSING) from None
    except OSError as error:
        raise BadFile(_CLOSED.format(cause=error.strerror)) from None


def _text_of(data: bytes) -> str:
    for signature, words in _BY_SIGNATURE.items():
        if data.startswith(signature):
            raise BadFile(words)
    try:
        text = decode(data).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise BadFile(_NOT_TEXT) from None
    if "\0" in text and (text.count("\0") * 2 > len(text) or _BINARY.search(text)):
        raise BadFile(_NOT_TEXT)
    text = text.replace("\0", "")  # the padding of a fixed-width export
    if not text or text.isspace():
        raise BadFile(_EMPTY)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
