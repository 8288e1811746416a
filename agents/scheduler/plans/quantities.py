"""Cutting a quantity into one exact range a day."""

from itertools import accumulate

from guanjia.agents.language.plans import Quantity
from guanjia.agents.scheduler.plans.partition import even_sizes
from guanjia.agents.scheduler.plans.types import Leaf
from guanjia.core.limits import PLAN_DAYS

CHAPTER_UNITS = frozenset({"章", "单元", "chapters", "units", "modules"})
# Half a chapter is a day's honest work; half a word or half an exam paper is not.
_DIVISIBLE = CHAPTER_UNITS | {"本", "册", "books"}


def most_days(quantity: Quantity) -> int:
    """How many days it can fill without padding."""
    return PLAN_DAYS + 1 if quantity.unit in _DIVISIBLE else quantity.count


def split_quantity(quantity: Quantity, subject: str, days: int, daily: int | None = None) -> list[Leaf]:
    """One leaf a day: `daily` units each if that comes out at `days`, else even shares."""
    if days > quantity.count:
        return _sittings(quantity, subject, days)
    sizes = even_sizes(quantity.count, days)
    if daily and 0 < (rest := quantity.count - daily * (days - 1)) <= daily:
        sizes = [daily] * (days - 1) + [rest]
    ends = accumulate(sizes, initial=quantity.first)
    return [
        Leaf(title=range_title(quantity, subject, first, first + size - 1))
        for first, size in zip(ends, sizes, strict=False)
    ]


def _sittings(quantity: Quantity, subject: str, days: int) -> list[Leaf]:
    part = " ({}/{})" if quantity.unit.isascii() else "（{}/{}）"
    return [
        Leaf(title=range_title(quantity, subject, number, number) + (part.format(sitting, total) if total > 1 else ""))
        for number, total in enumerate(even_sizes(days, quantity.count), quantity.first)
        for sitting in range(1, total + 1)
    ]


def range_title(quantity: Quantity, subject: str, first: int, last: int) -> str:
    """马原 第1–2章, 第1–100个单词, or Lectures 1–3."""
    numbers = str(first) if first == last else f"{first}–{last}"
    if not quantity.unit.isascii():
        return f"{subject} 第{numbers}{quantity.unit}{quantity.noun}".strip()
    unit = _singular(quantity.unit) if first == last else quantity.unit
    return f"{subject}: {unit} {numbers}" if subject else f"{unit.capitalize()} {numbers}"


def _singular(unit: str) -> str:
    return unit.removesuffix("s")
