"""A file that cannot be used gets one sentence that names the cause."""

import io
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from import_files import NOW, TASKS, WECHAT, as_text, as_xlsx, read, save

from guanjia.core.imports import FILE_BYTES, UNPACKED_BYTES
from guanjia.tools_server.formats.readers.files import read_file
from guanjia.tools_server.formats.readers.reading import BadFile


def zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(sheet: bytes) -> bytes:
    return zipped({"xl/workbook.xml": b"", "xl/worksheets/sheet1.xml": sheet})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: " \n", "empty"),
        (lambda: zipped({"账单.csv": as_text(WECHAT).encode()}), "Unpack it first"),
        (lambda: zipped({"[Content_Types].xml": b"", "word/document.xml": b""}), "no xlsx"),
        (lambda: as_xlsx(TASKS)[:-200], "damaged"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office file"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\xff\xff", "neither xlsx nor text"),
        (lambda: as_text(WECHAT).replace("当前状态", "x"), "line 6 lacks the column “当前状态”"),
        (lambda: as_xlsx([row[:5] + row[6:] for row in WECHAT]), "lacks the column “金额”"),
        (lambda: "姓名,学号\n小王,1", "no known kind"),
        (lambda: "日期,名称,交易金额\n2026-10-01,取款,100", "no known kind"),
        (lambda: as_text(WECHAT) + "a,b,c,d,e,f,g,h,i,j,k\n" * 100_200, "100,000 rows"),
        (lambda: "任务,状态\n" + "a,\n" * 5_001, "5,000 rows"),
        (lambda: workbook(b"<row><c><v>1</v></c></row>" * 100_200), "100,000 rows"),
        (lambda: workbook(bytes(UNPACKED_BYTES + 1)), "Unpacked, it is over the limit of 150 MB"),
    ],
)
def test_the_cause_is_named(tmp_path: Path, make: Callable[[], str | bytes], cause: str) -> None:
    with pytest.raises(BadFile, match=cause):
        read(tmp_path, make())


def test_only_a_file_within_the_limit_is_opened(tmp_path: Path) -> None:
    with (big := save(tmp_path, "")).open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    for path, cause in {big: "50 MB", tmp_path: "folder", tmp_path / "gone.csv": "no such file"}.items():
        with pytest.raises(BadFile, match=cause):
            read_file(path, NOW)
