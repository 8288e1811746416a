"""Hides the text that never holds a time: titles, quotations and addresses."""

from collections.abc import Iterable

from guanjia.agents.language.times.scanner import pattern
from guanjia.agents.language.times.types import Span
from guanjia.core.text import fold

_BLANK = "\x00"
_TITLES_AND_ADDRESSES = pattern(r"《[^《》\n]*》|〈[^〈〉\n]*〉|(?:https?://|www\.)[!-~]+")
_QUOTATIONS = pattern(
    r"""“[^“”\n]*”|「[^「」\n]*」|『[^『』\n]*』|"[^"\n]*"|`[^`\n]*`|(?<![a-z0-9])'(?!\d\d\b)[^'\n]*'(?![a-z0-9])"""
)


def readable(text: str, *, quotations: bool = False) -> str:
    """Folded and blanked, and exactly as long as `text`."""
    shown = _TITLES_AND_ADDRESSES.sub(lambda match: _BLANK * len(match[0]), fold(text))
    return shown if quotations else _QUOTATIONS.sub(lambda match: _BLANK * len(match[0]), shown)


def blank(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = _BLANK * (end - start)
    return "".join(characters)
