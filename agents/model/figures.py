"""Sums and lengths of time as code reads them, so that a model can only point at one that the user said."""

import re
from datetime import datetime
from decimal import Decimal

from guanjia.agents.language.ledger.amounts import find_amounts
from guanjia.agents.language.times import Span, find_durations, find_times
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_FIGURE = regex(r"[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?")
_LIST_NUMBER = regex(r"^\s*[0-9]{1,2}[.、)](?![0-9])", re.MULTILINE)
_COUNTED = regex(" ?[个件本张杯份瓶人次斤碗起下些直样]")
_HALF_A_DAY = 12 * 60


def sums_in(text: str, now: datetime) -> list[int]:
    """The exact sums in yuan, as fen. The 3 of 3点, 3小时 or 3杯 is none."""
    spans = [found.span for found in find_times(text, now, "past")] + [found.span for found in find_durations(text)]
    return [
        amount.fen
        for amount in find_amounts(text)
        if not (amount.foreign or amount.rough)
        and (amount.marked or not (_overlaps(amount.span, spans) or _COUNTED.match(text, amount.span[1])))
    ]


def lengths_in(text: str, now: datetime) -> list[int]:
    """The minutes of each duration, and of each range on the clock."""
    lengths = [found.minutes for found in find_durations(text) if not (found.days or found.months)]
    for found in find_times(text, now, "past"):
        if found.time and found.end_time and not found.problem:
            minutes = (found.end_time.hour - found.time.hour) * 60 + found.end_time.minute - found.time.minute
            lengths.append(minutes % (_HALF_A_DAY * (2 if found.half_day_stated else 1)))
    return [minutes for minutes in lengths if minutes]


def figures_in(text: str) -> set[Decimal]:
    """Every number in digits, but for those that number a list."""
    return {Decimal(figure.replace(",", "")) for figure in _FIGURE.findall(_LIST_NUMBER.sub("", fold(text)))}


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
