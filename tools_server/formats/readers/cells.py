"""Text, sums and names in a cell, however a person or a spreadsheet wrote them."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from guanjia.core.ledger import MOST_FEN
from guanjia.core.limits import TITLE_CHARACTERS
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.reading import BadRow
from guanjia.tools_server.tools.refusals import quoted

T = TypeVar("T")

_CONTROLS = re.compile("[\x00-\x1f\x7f-\xa0\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]+")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_GUARDED_FORMULA = re.compile("^'(?=[=+\\-@＝＋－＠])")  # as our exports write text that a spreadsheet would run
_NOTHING = frozenset({"", "/", "-", "--", "—", "无", "n/a", "na", "null", "none", "nan"})
_UNIT = re.compile(r"[(\[].*?[)\]]|[\s_*:\-\ufeff\u200b\"']")

_CURRENCY = re.compile(r"[¥元块\s'’]|rmb|cny|yuan")
_POINTED = re.compile(r"(\d{1,3}(?:,\d{2,3})*,\d{3}|\d*)(?:\.(\d*))?")
_WITH_COMMA = re.compile(r"(\d{1,3}(?:\.\d{3})+|\d+),(\d\d?)")
_SCIENTIFIC = re.compile(r"\d(?:\.\d{1,15})?e[+-]?0?\d")
_FLOAT_NOISE = Decimal("0.0001")

_NOT_A_SUM = Words("金额{value}读不懂", "the amount {value} cannot be read")
_PAST_FEN = Words("金额{value}的小数超过两位", "the amount {value} has more than two decimals")
_HUGE = Words("金额{value}太大了", "the amount {value} is too large")
_UNKNOWN = Words("不认识{label}{value}", "{value} is no known {label}")


def bad(words: Words, value: object, **more: object) -> BadRow:
    return BadRow(words.format(value=quoted(value), **more))


def narrow(cell: str) -> str:
    """Half-width and lower-case."""
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).lower()


def heading(cell: str) -> str:
    """A column's name without its case, width, spaces or unit: 金额（元） is 金额."""
    return _UNIT.sub("", fold(cell[:80]))


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def one_line(cell: str) -> str:
    """Composed and with plain spaces, so that a copy from macOS or a web page is the same text."""
    text = _CONTROLS.sub(" ", _COLOUR.sub("", cell) if "\x1b" in cell else cell).strip()
    return _GUARDED_FORMULA.sub("", text if text.isascii() else unicodedata.normalize("NFC", text))


def short_line(cell: str) -> str:
    """For notes and places, where the end of a long text can be spared."""
    line = one_line(cell)
    return line if len(line) <= TITLE_CHARACTERS else f"{line[: TITLE_CHARACTERS - 1]}…"


def spellings(**by_value: str) -> dict[str, str]:
    return {word: value for value, words in by_value.items() for word in words.split()}


def chosen(cell: str, choices: Mapping[str, T], label: Words) -> T:
    if (name := cell if cell in choices else heading(cell)) in choices:
        return choices[name]
    raise bad(_UNKNOWN, cell, label=label)


def fen(cell: str) -> int:
    """With its sign. 1.234 is refused: it may be a thousand or a fraction."""
    text = _CURRENCY.sub("", narrow(cell[:60])).replace("−", "-")
    is_negative = text.startswith(("-", "(")) or text.endswith("-")
    digits = _plain_number(text.strip("+-()"))
    if digits is None:
        raise bad(_NOT_A_SUM, cell)
    exact = Decimal(digits) * 100
    if abs(exact - round(exact)) > _FLOAT_NOISE:
        raise bad(_PAST_FEN, cell)
    if exact > MOST_FEN:
        raise bad(_HUGE, cell)
    return -round(exact) if is_negative else round(exact)


def _plain_number(text: str) -> str | None:
    if (found := _POINTED.fullmatch(text)) and any(found.groups()):
        return f"{found[1].replace(',', '')}.{found[2] or 0}"
    if found := _WITH_COMMA.fullmatch(text):
        return f"{found[1].replace('.', '')}.{found[2]}"
    return text if _SCIENTIFIC.fullmatch(text) else None
