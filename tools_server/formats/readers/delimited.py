"""CSV with any separator. Bills hold bare quotes, so one stray quote must not swallow the rows after it."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

from guanjia.core.imports import FILE_ROWS
from guanjia.tools_server.formats.readers.tables import (
    HEADER_WITHIN,
    Layout,
    Line,
    Table,
    find_header,
    too_many_rows,
)

_SEPARATORS = ",\t;|，"
_LONGEST_HEADER = 2_000
_LINES_IN_A_CELL = 50
_PADDING = " \t\n\xa0\u3000\ufeff\u200b"


def delimited_table(text: str, layouts: Sequence[Layout]) -> Table | None:
    if text.count("\n") > 4 * FILE_ROWS:  # before splitting, which is what takes the memory
        raise too_many_rows(FILE_ROWS)
    lines = text.split("\n")
    headers = [(find_header(_top(lines, each), layouts), each) for each in _SEPARATORS]
    found = [(header, separator) for header, separator in headers if header]
    if not found:
        return None
    header, separator = max(found, key=lambda pair: (len(pair[0].places), pair[0].width))
    size = sum(line.count(separator) >= header.width - 1 for line in lines[header.line :] if line.strip(" \t,;|"))
    if size > FILE_ROWS + HEADER_WITHIN:
        raise too_many_rows(FILE_ROWS)
    return Table(header, _records(lines, header.line, separator, header.width), size)


def _top(lines: list[str], separator: str) -> Iterator[Line]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in islice(filled, HEADER_WITHIN):
        yield number, _trimmed(_parsed(line[:_LONGEST_HEADER], separator))


def _records(lines: list[str], start: int, separator: str, width: int) -> Iterator[Line]:
    at = start
    while at < len(lines):
        cells, length = _record(lines, at, separator, width)
        yield at + 1, _trimmed(cells)
        at += length


def _record(lines: list[str], at: int, separator: str, width: int) -> tuple[list[str], int]:
    """Its cells, and how many lines they take."""
    cells = _parsed(lines[at], separator)
    if not _is_open(cells):
        return cells, 1
    is_whole = width > 2 and lines[at].count(separator) >= width - 1
    for end in range(at + 1, min(at + _LINES_IN_A_CELL, len(lines))):
        if is_whole and lines[end].count(separator) >= width - 1:
            break  # both are rows in their own right, so the quote was only text
        if '"' in lines[end] and not _is_open(cells := _parsed("\n".join(lines[at : end + 1]), separator)):
            return cells, end + 1 - at
    return lines[at].split(separator), 1


def _parsed(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([f"{text}\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def _is_open(cells: list[str]) -> bool:
    """The line's own end fell inside a quoted cell."""
    return cells[-1].endswith("\n")


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.strip(_PADDING) for cell in cells]
