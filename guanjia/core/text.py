"""Folding text for comparison, one character for one, so that offsets into the original still hold."""

import unicodedata
from functools import cache
from typing import Any

# NFKC would turn list numbers and powers (①, ²) into digits.
_KEPT_CATEGORY = "No"
_EXTRA = {"’": "'", "‘": "'", "〜": "~", "–": "-", "著": "着", "妳": "你", "\t": " ", "\r": " "}


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _fold_character(character: str) -> str:
    if character in _EXTRA:
        return _EXTRA[character]
    if is_han(character):
        folded: str = _simplifier().convert(character)
    elif unicodedata.category(character) == _KEPT_CATEGORY:
        folded = character
    else:
        folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character


class _FoldTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = self[code] = _fold_character(chr(code))
        return folded


_TABLE = _FoldTable()


def fold(text: str) -> str:
    """Half-width, lower-case and simplified, and exactly as long as `text`."""
    return text.translate(_TABLE)


def search_key(text: str) -> str:
    """Folded and without spaces: the form in which titles, notes and subjects are stored for comparison."""
    return "".join(fold(text).split())
