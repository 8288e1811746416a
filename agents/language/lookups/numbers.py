"""Spoken numbers as digits: 三点一四, 两万五, 八五折, one point five million. All of it expects folded text."""

import re
from decimal import Decimal

from guanjia.agents.language.numerals import ENGLISH_NUMBER, read_number
from guanjia.core.patterns import regex

NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"

_DIGIT = "[零〇一二两三四五六七八九]"
_SCALES = {"百": 100, "千": 10**3, "k": 10**3, "thousand": 10**3, "万": 10**4, "w": 10**4, "million": 10**6}
_SCALES |= {"亿": 10**8, "billion": 10**9}
_GROUPED = regex(r"(?<![0-9.,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9]|,[0-9])")
_IDIOM = "一[下共半起算样]|[一]个?人(?!民)(?=[要该出付给多好几分得]|[^0-9,]{1,3}(?:多少|几))|四舍五入|[百千万]分[之比]"
_CHINESE = regex(
    rf"(?P<idiom>{_IDIOM})|(?P<whole>[零〇一二两俩三仨四五六七八九十][零〇一二两三四五六七八九十百千万亿]{{0,24}})"
    rf"(?:点(?P<places>{_DIGIT}{{1,20}}))?"
)
_WORD = f"(?:{ENGLISH_NUMBER}|hundred|thousand)"
_ENGLISH = regex(
    rf"\b(?P<whole>(?:a (?=hundred|thousand)|{ENGLISH_NUMBER}\b)"
    rf"(?:(?:[ -]|(?<=a )|(?<=hundred) and |(?<=thousand) and ){_WORD}\b){{0,8}})"
    rf"(?: point(?P<places>(?: {ENGLISH_NUMBER}\b){{1,12}}))?"
)
_MIXED = regex(r"(?<![0-9.])[0-9]{1,4}[万千][0-9](?![0-9.千百])")  # 1万5
_SCALED = regex(rf"(?<![0-9.])({NUMBER}) ?([百千万亿](?![分米克])|(?:[kw]|thousand|million|billion)(?![a-z]))")
_SMALL_CHANGE = regex(
    r"(?<![0-9.])([0-9]+)块([0-9])(?:[毛角]|(?![0-9.个人位份件本斤杯张瓶支盒袋双碗包箱套]| ?个?人))"
)  # 3块5
_DISCOUNT_DIGITS = regex(f"({_DIGIT})({_DIGIT})(?=折)")
_DISCOUNT = regex(rf"(?<![0-9.])({NUMBER}) ?折")
_TENTHS = regex(r"(?<![0-9.])([0-9])成(?![0-9绩])")


def in_digits(text: str) -> str:
    """A discount becomes the share that is paid: 八五折 is 0.85折."""
    text = _GROUPED.sub(lambda match: match[0].replace(",", ""), text)
    text = _DISCOUNT_DIGITS.sub(r"\1点\2", text.replace("对折", "5折").replace("半价", "5折"))
    text = _MIXED.sub(lambda match: str(read_number(match[0]) or match[0]), text)
    text = _ENGLISH.sub(_english, _CHINESE.sub(_chinese, text))
    text = _SCALED.sub(lambda match: _plain(Decimal(match[1]) * _SCALES[match[2]]), text)
    text = _TENTHS.sub(r"\g<1>0%", _SMALL_CHANGE.sub(r"\1.\2块", text))
    return _DISCOUNT.sub(_discount, text)


def _chinese(match: re.Match[str]) -> str:
    whole = None if match["idiom"] else _with_hundred_millions(match["whole"])
    gap = " " * match.string[: match.start()][-1:].isdigit()  # 2400三个人 is two numbers
    return match[0] if whole is None else gap + _joined(whole, list(match["places"] or ""))


def _with_hundred_millions(text: str) -> int | None:
    high, mark, low = text.partition("亿")
    if not mark:
        return read_number(text)
    upper, lower = read_number(high), read_number(f"{low}千万" if len(low) == 1 else low or "0")
    return None if upper is None or lower is None else upper * 10**8 + lower


def _english(match: re.Match[str]) -> str:
    whole = read_number(match["whole"])
    return match[0] if whole is None else _joined(whole, (match["places"] or "").split())


def _joined(whole: int, places: list[str]) -> str:
    return f"{whole}.{''.join(str(read_number(place)) for place in places)}" if places else str(whole)


def _discount(match: re.Match[str]) -> str:
    number = Decimal(match[1])
    return f"{_plain(number / (10 if number < 10 else 100))}折"


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"
