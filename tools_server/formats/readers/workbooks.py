"""A workbook as a table. Its size is checked before any of it is parsed."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from zipfile import ZipFile

from guanjia.core.imports import FILE_ROWS, UNPACKED_BYTES
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import short_line
from guanjia.tools_server.formats.readers.reading import BadFile, Refusal
from guanjia.tools_server.formats.readers.tables import (
    HEADER_WITHIN,
    Layout,
    Line,
    Table,
    find_header,
    too_many_rows,
)
from guanjia.tools_server.formats.readers.xlsx import Workbook

_CHUNK = 2**20

_ARCHIVE = Words(
    "它是压缩包。请先解压（账单的密码在微信或支付宝发来的消息里），再导入里面的 CSV 或 xlsx。",
    "It is a ZIP archive. Unpack it first (WeChat or Alipay sent you a bill's password), then import the CSV or xlsx.",
)
_DOCUMENT = Words(
    "它是文档，不是 xlsx 表格。请另存为 xlsx、CSV 或纯文本。",
    "It is a document but no xlsx. Save it as xlsx, CSV or text.",
)
_DAMAGED = Words("它已损坏或者不完整，请重新下载或导出。", "It is damaged or incomplete. Download or export it again.")
_TOO_BIG = Words("它解压后超过了 {limit} MB 的上限。", "Unpacked, it is over the limit of {limit} MB.")
_OTHER_SHEETS = Words(
    "只读了工作表「{name}」，另外 {count} 个没有读。", "Only the sheet “{name}” was read, and not the other {count}."
)


def workbook_table(data: bytes, layouts: Sequence[Layout]) -> Table | None:
    """Of the first sheet that has a known header."""
    with _damage_told():
        archive = ZipFile(io.BytesIO(data))
        size, book = _checked_size(archive), Workbook(archive)
    for sheet in book.sheets:
        if header := find_header(islice(_lines(book, sheet), HEADER_WITHIN), layouts):
            others = sum(next(_lines(book, other), None) is not None for other in book.sheets if other != sheet)
            remarks = [_OTHER_SHEETS.format(name=short_line(sheet), count=others)] if others else []
            return Table(header, (line for line in _lines(book, sheet) if line[0] > header.line), size, remarks)
    return None


@contextmanager
def _damage_told() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # zipfile, zlib and the XML parser each raise their own kinds
        raise BadFile(_DAMAGED) from error


def _checked_size(archive: ZipFile) -> int:
    names = archive.namelist()
    if "xl/workbook.xml" not in names:
        raise BadFile(_DOCUMENT if {"[Content_Types].xml", "mimetype"} & set(names) else _ARCHIVE)
    # zipfile never unpacks more than the size that an entry declares.
    if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_BYTES:
        raise BadFile(_TOO_BIG.format(limit=UNPACKED_BYTES // 2**20))
    rows = max((_filled_rows(archive, name) for name in names if name.startswith("xl/worksheets/")), default=0)
    if rows > FILE_ROWS + HEADER_WITHIN:
        raise too_many_rows(FILE_ROWS)
    return rows


def _filled_rows(archive: ZipFile, name: str) -> int:
    """Near enough, from the raw XML, in a small part of the time that parsing takes."""
    with archive.open(name) as sheet:
        chunks = iter(lambda: sheet.read(_CHUNK), b"")
        return sum(b"v>" in row or b"is>" in row for chunk in chunks for row in chunk.split(b"row>")[1:])


def _lines(book: Workbook, sheet: str) -> Iterator[Line]:
    with _damage_told():
        yield from book.lines(sheet)
