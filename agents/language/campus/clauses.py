"""Cutting a message into clauses at its punctuation, but not inside a list of days or weeks."""

import re

from guanjia.agents.language.breaths import between
from guanjia.agents.language.times.opaque import readable
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_BREAK = regex(
    r"(?:(?<!\d),|,(?!\d{1,2}(?:[-,周节]|$)| 20\d\d\b)|[;。!\n]|(?<=\?)|\.(?= |$))[\s,]*(?:(?:and|but) )?"
    r"|(?<=[节\d点])[和、](?=每?(?:周|星期))| and (?=i |no )"
)
_DAY_LIST = regex(r"(?:day|mon|tue|wed|thu|fri)s?$")


def clause_spans(folded: str) -> list[Span]:
    shown = readable(folded, quotations=True)
    breaks = [each for each in _BREAK.finditer(folded) if not (_joins_days(folded, each) or _is_hidden(shown, each))]
    return between(folded, (0, len(folded)), breaks)


def _is_hidden(shown: str, mark: re.Match[str]) -> bool:
    """The ? in the middle of an address ends no clause."""
    return mark.start() > 0 and not shown[mark.start() - 1 : mark.end() + 1].strip("\0")


def _joins_days(folded: str, comma: re.Match[str]) -> bool:
    follows = re.match("mon|tue|wed|thu|fri|sat|sun", folded[comma.end() :])
    return bool(follows and _DAY_LIST.search(folded, 0, comma.start()))
