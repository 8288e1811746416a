"""The cells of an xlsx file as text. Streaming the XML here takes a fraction of the time that openpyxl does."""

import posixpath
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring
from zipfile import ZipFile

from guanjia.tools_server.formats.readers.tables import Line

_MOST_COLUMNS = 64
_CHUNK = 2**14
_DAY_ZERO = {False: datetime.fromisoformat("1899-12-30"), True: datetime.fromisoformat("1904-01-01")}
_LAST_DAY = 400_000
_SECONDS_IN_A_DAY = 86_400
# The built-in formats for dates and times, with those of East Asian editions.
_DATE_FORMATS = {str(number) for number in (*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59))}


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        links = list(self._elements("xl/_rels/workbook.xml.rels", "Relationship"))
        paths = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:] for link in links
        }
        parts = {link.get("Type", "").rpartition("/")[2]: paths[link.get("Id")] for link in links}
        sheets = self._elements("xl/workbook.xml", "sheet")
        self.sheets = {sheet.get("name", ""): paths[_link_of(sheet)] for sheet in sheets}  # names, and their files
        self._strings = [_text_of(item) for item in self._children(parts.get("sharedStrings"), "{*}sst")]
        self._date_styles = self._styles_of_dates(parts.get("styles"))
        settings = self._elements("xl/workbook.xml", "workbookPr")
        self._day_zero = _DAY_ZERO[any(each.get("date1904") in ("1", "true") for each in settings)]

    def lines(self, sheet: str) -> Iterator[Line]:
        """Those that are not blank."""
        number = 0
        for row in self._children(self.sheets[sheet], "*/{*}sheetData"):
            number = int(row.get("r") or number + 1)
            if any(cells := self._cells(row)):
                yield number, cells

    def _cells(self, row: Element) -> list[str]:
        cells: list[str] = []
        for cell in row:
            column = _column(place.rstrip("0123456789")) if (place := cell.get("r")) else len(cells)
            if len(cell) and len(cells) <= column < _MOST_COLUMNS:
                cells += [""] * (column - len(cells))
                cells.append(self._value(cell).strip())
            elif not place:
                cells.append("")
        return cells

    def _value(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return _text_of(cell[-1])
        value = cell[-1]  # a formula comes before it
        if not (text := value.text) or not value.tag.endswith("}v"):
            return ""
        if kind == "s":
            return self._strings[int(text)]
        return self._number(float(text), cell.get("s", "0")) if kind == "n" else text

    def _number(self, value: float, style: str) -> str:
        if style not in self._date_styles or not 0 <= value < _LAST_DAY:
            return f"{value:.15g}"
        moment = self._day_zero + timedelta(seconds=round(value * _SECONDS_IN_A_DAY))
        if value < 1:
            return str(moment.time())
        return str(moment.date() if value.is_integer() else moment)

    def _styles_of_dates(self, path: str | None) -> set[str]:
        from openpyxl.styles.numbers import is_date_format

        own = {each.get("numFmtId"): each.get("formatCode") for each in self._elements(path, "numFmt")}
        formats = [style.get("numFmtId") for styles in self._elements(path, "cellXfs") for style in styles]
        are_dates = (is_date_format(own[each]) if each in own else each in _DATE_FORMATS for each in formats)
        return {str(place) for place, is_date in enumerate(are_dates) if is_date}

    def _elements(self, path: str | None, name: str) -> Iterator[Element]:
        return fromstring(self._archive.read(path)).iterfind(f".//{{*}}{name}") if path else iter(())

    def _children(self, path: str | None, parent: str) -> Iterator[Element]:
        """Each is let go once read. Taking them from the growing tree spares `iterparse`'s event for every cell."""
        if not path:
            return
        builder = TreeBuilder()
        root, parser = builder.start("root", {}), XMLParser(target=builder)
        with self._archive.open(path) as file:
            while chunk := file.read(_CHUNK):
                parser.feed(chunk)
                if (holder := root.find(parent)) is not None:
                    yield from holder[:-1]  # the last may be unfinished
                    del holder[:-1]
        parser.close()
        yield from root.iterfind(f"{parent}/*")


def _link_of(sheet: Element) -> str | None:
    return next((value for name, value in sheet.items() if name.endswith("}id")), None)


def _text_of(item: Element) -> str:
    """Plain text, or runs of it in several fonts. Phonetic guides are left out."""
    if len(item) == 1 and item[0].text and not len(item[0]):
        text = item[0].text
    else:
        pieces = (piece for part in item if not part.tag.endswith("}rPh") for piece in part.iter())
        text = "".join(piece.text or "" for piece in pieces if piece.tag.endswith("}t"))
    return text.replace("_x000D_", "")


@cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters[:4]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
