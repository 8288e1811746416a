"""Sums told as a small story: a bill to split, marks to average, a price with a discount.

Other words may stand around the numbers, so each kind needs its own cue, a question, and a use for every number.
"""

import re

from guanjia.agents.language.lookups.clause import LONGEST_SPOKEN, Clause
from guanjia.agents.language.lookups.lexicon import cue, has
from guanjia.agents.language.lookups.numbers import NUMBER, in_digits
from guanjia.agents.language.lookups.requests import Calculate, Lookup
from guanjia.agents.language.times import find_times

_NUMBER = re.compile(NUMBER)
_PEOPLE = re.compile(
    r"(?:我们|咱们?)([0-9]+)[个人]*|([0-9]+) ?(?:个?人|位|个(?:同学|室友|朋友)|份|people|persons|friends|ways|of us)"
    r"|(?:between|among|by) ([0-9]+)"
)
_ONE_OF = re.compile(r"(?<![0-9.])1(?=[个件本斤杯张瓶支份盒袋双顿台部天])")
_HOW_MANY = re.compile(r"([0-9]+) ?(?:[门科次个项笔]|tests|scores|marks|numbers|exams|grades)")
_DISCOUNT = re.compile(rf"({NUMBER})折|({NUMBER}) ?% off")
_EACH_GIVEN = re.compile("(?:每个?人|人均)[出付交是]?[0-9]|[0-9] (?:[a-z]+ )?per (?:person|head)")
_RATE_ASKED = re.compile("[每1][件本斤杯张瓶支份盒袋个天月][^0-9,]{0,5}(?:多少|几)|(?:多少|几)个?[天周月]")
_AVERAGE_GIVEN = re.compile("(?:平均[分数值]?|均分)[是为]?[0-9]|(?:average|mean) (?:is|was) [0-9]")
_MEASURE = "[件本斤杯张瓶支份盒袋个天月]"
_PRICED = re.compile(rf"(?:每|(?<![0-9.])1)({_MEASURE}).*?[0-9] ?个?\1|[0-9] ?个?({_MEASURE}).*?[每1]\2")


def read_story(clause: Clause) -> list[Lookup]:
    if len(clause.text) > LONGEST_SPOKEN or not has(clause.text, "how_much") or has(clause.text, "task_talk"):
        return []
    text = in_digits(clause.text)
    expression = (
        _discounted(text) or _left_over(text) or (None if has(text, "complication") else _of_plain_numbers(text))
    )
    return [Calculate(expression=expression)] if expression and not _is_dated(clause) else []


def _is_dated(clause: Clause) -> bool:
    """A day ahead makes it a thing to do, and the digits of a date are no amounts."""
    return any(
        found.start > clause.now.date() or re.search("[0-9]", in_digits(clause.text[slice(*found.span)]))
        for found in find_times(clause.text, clause.now)
    )


def _of_plain_numbers(text: str) -> str | None:
    if _EACH_GIVEN.search(text):
        return _multiplied(cue("each_pays").sub(" ", text)) if _PEOPLE.search(text) else None
    if has(text, "sharing") and _PEOPLE.search(text):
        return _shared(text)
    if _RATE_ASKED.search(text) or _AVERAGE_GIVEN.search(text):
        return None
    if has(text, "average"):
        return _gathered("mean", text)
    if _PRICED.search(text) or (has(text, "unit_price") and _asks_for_the_total(text)):
        return _multiplied(text)
    return _gathered("sum", text) if _asks_for_the_total(text) else None


def _asks_for_the_total(text: str) -> bool:
    """In 一共300页，看了100页 it is given."""
    total = cue("total").search(text)
    return total is not None and not _NUMBER.search(text, total.end())


def _amounts(text: str) -> list[str]:
    return _NUMBER.findall(_ONE_OF.sub(" ", text))


def _shared(text: str) -> str | None:
    text = cue("each_pays").sub(" ", text)
    people = ["".join(groups) for groups in _PEOPLE.findall(text)]
    amounts = _amounts(_PEOPLE.sub(" ", text))
    if len(people) != 1 or not amounts or re.search("(?:一共|总共)(?:要|是)?多少", text):
        return None
    return f"{amounts[0]}/{people[0]}" if len(amounts) == 1 else f"({'+'.join(amounts)})/{people[0]}"


def _discounted(text: str) -> str | None:
    discounts, rest = _DISCOUNT.findall(text), _DISCOUNT.sub(" ", text)
    amounts = _amounts(rest)
    if len(discounts) != 1 or len(amounts) != 1 or has(rest, "complication"):
        return None
    if re.search("原价.?多少|original", rest):
        return None
    paid = discounts[0][0] or f"(1-{discounts[0][1]}%)"
    return f"{amounts[0]}*(1-{paid})" if re.search("省|便宜|优惠|save", rest) else f"{amounts[0]}*{paid}"


def _left_over(text: str) -> str | None:
    """So much at first, and then what went."""
    spending = cue("spent").search(text)
    if (
        spending is None
        or not has(text, "remaining")
        or has(text, "unit_price", "sharing")
        or re.search("[%折]|分之|一半", text)
    ):
        return None
    had, went = _amounts(text[: spending.start()]), _NUMBER.findall(text[spending.end() :])
    is_plain = len(went) == len(cue("spent").findall(text))
    return "-".join(had + went) if len(had) == 1 and is_plain else None


def _multiplied(text: str) -> str | None:
    amounts = _amounts(text)
    return "*".join(amounts) if len(amounts) == 2 else None


def _gathered(function: str, text: str) -> str | None:
    """三门课 must agree with the number of marks."""
    counts, amounts = _HOW_MANY.findall(text), _NUMBER.findall(_HOW_MANY.sub(" ", text))
    is_rate = re.search("[0-9] ?个?[天周月年]|每|days|weeks|months", text) is not None
    if is_rate or len(amounts) < 2 or any(count != str(len(amounts)) for count in counts):
        return None
    return f"{function}({','.join(amounts)})"
