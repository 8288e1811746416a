"""A table's header, found by its names wherever it stands, and its rows by what their columns mean."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from guanjia.core.imports import FILE_ROWS, LeftOut
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import heading
from guanjia.tools_server.formats.readers.dates import Dates
from guanjia.tools_server.formats.readers.reading import BadFile, BadRow, Content, Progress, Reading
from guanjia.tools_server.tools.refusals import quoted

Line = tuple[int, list[str]]  # its number in the file, and its cells
Cells = Mapping[str, str]  # by what their columns mean; "" for a column that the file lacks

HEADER_WITHIN = 100  # lines that are not blank
LINES_PER_TICK = 1_000
_TOO_MANY_ROWS = Words(
    "它超过了 {limit} 行的上限。请分成几个文件，比如按时间分段导出。",
    "It is over the limit of {limit} rows. Split it, for example by period.",
)

_RULE = re.compile(r":?[-=_*]{3,}:?|---.*---|```")
_DATE = re.compile(r"\d{1,4}[-/.年月]\d")
_FOOTER = re.compile(
    r"(?i)# .*|共\s*\d+\s*[笔条项](?:记录)?|导出时间[:：].*|(?:合计|总计|小计|(?:grand |sub)?totals?)[:：]?"
)
_TOO_WIDE = Words(
    "列数比表头多，可能有没加引号的分隔符", "it has more cells than the header; a separator may lack quotes"
)
_NUMBERING = ("", "编号", "序号", "id", "no", "no.", "#")
_COLUMNS_NAMED = 8
_UNREAD = Words("这些列不会导入：{names}。", "These columns are not imported: {names}.")
_LONE_CELL = Words("只有一格，其余的列都缺", "it has one cell, and lacks the other columns")


@dataclass(frozen=True)
class Layout:
    """One kind of table."""

    source: str
    columns: Mapping[str, str]  # what a column means, and the names that it goes by, best first
    required: tuple[str, ...]
    read: Callable[[Cells, "Setting"], Content | LeftOut]
    mend: Callable[[list[str], Mapping[str, int]], list[str]] | None = None  # rejoins text that a bare comma split
    most_rows: int = FILE_ROWS

    def places_in(self, names: Sequence[str]) -> dict[str, int] | None:
        places = {}
        for meaning, aliases in self.columns.items():
            if found := [names.index(alias) for alias in aliases.split() if alias in names]:
                places[meaning] = found[0]
        return places if places.keys() >= set(self.required) else None


@dataclass(frozen=True)
class Header:
    layout: Layout
    line: int
    cells: list[str]
    places: dict[str, int]

    @cached_property
    def width(self) -> int:
        return len(self.cells)


@dataclass(frozen=True)
class Setting:
    """What reading one row needs besides its cells."""

    now: datetime  # in the user's zone
    dates: Dates


@dataclass
class Table:
    header: Header
    lines: Iterable[Line]  # those below the header
    size: int  # roughly how many
    remarks: list[Words] = field(default_factory=list)


def too_many_rows(limit: int) -> BadFile:
    return BadFile(_TOO_MANY_ROWS.format(limit=f"{limit:,}"))


def find_header(lines: Iterable[Line], layouts: Sequence[Layout]) -> Header | None:
    """A lone known name may be only a title, such as 任务, so it is the header only if no line has more."""
    lone = None
    for place, (number, cells) in enumerate(lines):
        names = [heading(cell) for cell in cells]
        for layout in () if any(map(_DATE.match, cells)) else layouts:  # 待办 and 作业 are also values
            if places := layout.places_in(names):
                if len(places) > 1:
                    return Header(layout, number, cells, places)
                if place == 0 or len(cells) - cells.count("") == 1:
                    lone = lone or Header(layout, number, cells, places)
    return lone


def read_table(table: Table, now: datetime, on_progress: Progress) -> Reading:
    layout, lines = table.header.layout, list(_body(table, on_progress))
    reading = Reading(layout.source)  # type: ignore[arg-type]
    reading.remainder.remarks += [*table.remarks, *_unread_columns(table.header)]
    dated = (cells["date"] for _, cells in lines if isinstance(cells, dict) and "date" in cells)
    setting = Setting(now, Dates.of_column(dated, now.date()))
    for number, cells in lines:
        try:
            if isinstance(cells, Words):
                raise BadRow(cells)
            row = layout.read(cells, setting)
        except BadRow as problem:
            reading.fail(number, problem.words)
        else:
            reading.leave_out(row) if isinstance(row, str) else reading.rows.append(row)
    return reading


def _unread_columns(header: Header) -> list[Words]:
    """A list's deadlines under an unknown name would otherwise be lost in silence. A bill's columns are fixed."""
    unread = [cell for place, cell in enumerate(header.cells) if place not in header.places.values()]
    names = [quoted(cell) for cell in unread if heading(cell) not in _NUMBERING][:_COLUMNS_NAMED]
    if header.layout.mend or not names:
        return []
    return [_UNREAD.format(names=Words("、".join(name.zh for name in names), ", ".join(name.en for name in names)))]


def _body(table: Table, on_progress: Progress) -> Iterator[tuple[int, dict[str, str] | Words]]:
    header = table.header
    rows = (line for line in table.lines if not _is_furniture(line[1], header))
    for count, (number, cells) in enumerate(rows, 1):
        if count > header.layout.most_rows:
            raise too_many_rows(header.layout.most_rows)
        if count % LINES_PER_TICK == 0:
            on_progress(count, max(count, table.size))
        yield number, _by_meaning(cells, header)


def _is_furniture(cells: list[str], header: Header) -> bool:
    """A blank row, the header again, a rule or a line of totals."""
    filled = [cell for cell in cells if cell]
    if not filled or cells == header.cells:
        return True
    is_footer = _FOOTER.fullmatch(filled[0]) and len(filled) <= (1 if filled[0].startswith("#") else 3)
    return bool(is_footer) or all(map(_RULE.fullmatch, filled))


def _by_meaning(cells: list[str], header: Header) -> dict[str, str] | Words:
    layout = header.layout
    if len(layout.required) > 1 and len(cells) - cells.count("") == 1:
        return _LONE_CELL  # not quoted, since it may be a preamble's line with the owner's name
    if layout.mend:
        cells = layout.mend(cells, header.places)
    elif any(cells[header.width :]):
        return _TOO_WIDE
    found = {meaning: cells[place] for meaning, place in header.places.items() if place < len(cells)}
    return dict.fromkeys(layout.columns, "") | found
