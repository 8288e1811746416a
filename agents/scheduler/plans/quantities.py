"""Cutting a quantity into one exact range a day."""

from itertools import accumulate

from guanjia.agents.language.plans import Quantity
from guanjia.agents.scheduler.plans.partition import even_sizes
from guanjia.agents.scheduler.plans.spreading import in_proportion
from guanjia.agents.scheduler.plans.types import Leaf
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.text import is_han

CHAPTER_UNITS = frozenset({"章", "单元", "chapters", "units", "modules"})
# Half a chapter is a day's honest work; half a word or half an exam paper is not.
_DIVISIBLE = CHAPTER_UNITS | {"本", "册", "books"}


def most_days(quantity: Quantity) -> int:
    """How many days it can fill without padding."""
    return PLAN_DAYS + 1 if quantity.unit in _DIVISIBLE else quantity.count


def split_quantity(quantity: Quantity, subject: str, weights: list[int], daily: int | None = None) -> list[Leaf]:
    """One leaf for each day's weight: `daily` units each if that comes out at so many days, else a share."""
    days = len(weights)
    if days > quantity.count:
        return _sittings(quantity, subject, days)
    sizes = even_sizes(quantity.count, days) if len(set(weights)) == 1 else in_proportion(quantity.count, weights)
    if daily and 0 < (rest := quantity.count - daily * (days - 1)) <= daily:
        sizes = [daily] * (days - 1) + [rest]
    ends = accumulate(sizes, initial=quantity.first)
    return [range_leaf(quantity, subject, first, first + size - 1) for first, size in zip(ends, sizes, strict=False)]


def range_leaf(quantity: Quantity, subject: str, first: int, last: int) -> Leaf:
    return Leaf(title=range_title(quantity, subject, first, last), first=first, last=last, key=f"{first}-{last}")


def _sittings(quantity: Quantity, subject: str, days: int) -> list[Leaf]:
    leaves = []
    for number, total in enumerate(even_sizes(days, quantity.count), quantity.first):
        whole = range_leaf(quantity, subject, number, number)
        for sitting in range(1, total + 1):
            names = {"title": sitting_title(whole.title, sitting, total), "key": f"{whole.key}.{sitting}"}
            leaves.append(whole.model_copy(update=names))
    return leaves


def sitting_title(title: str, number: int, total: int) -> str:
    if total == 1:
        return title
    return f"{title}（{number}/{total}）" if any(map(is_han, title)) else f"{title} ({number}/{total})"


def range_title(quantity: Quantity, subject: str, first: int, last: int) -> str:
    """马原 第1–2章, 第1–100个单词, or Lectures 1–3."""
    numbers = str(first) if first == last else f"{first}–{last}"
    if not quantity.unit.isascii():
        return f"{subject} 第{numbers}{quantity.unit}{quantity.noun}".strip()
    unit = _singular(quantity.unit) if first == last else quantity.unit
    return f"{subject}: {unit} {numbers}" if subject else f"{unit.capitalize()} {numbers}"


def _singular(unit: str) -> str:
    return unit.removesuffix("s")
