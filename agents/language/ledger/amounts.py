"""Sums of money however they are said: 15块5, 两百三, 1,299, 八毛, 3k, 一万二, ¥8.8, twenty bucks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from guanjia.agents.language.numerals import ENGLISH_NUMBER, read_number
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_DIGIT = "[0-9一二两三四五六七八九]"
_HAN = "[一二两俩三仨四五六七八九十][零一二两三四五六七八九十百千万]{0,12}"
_FIGURES = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,15})(?:\.\d{1,6})?"
_SCALED = rf"{_FIGURES}(?:[万千百](?:\d[千百]|[1-9一二三四五六七八九](?![\d个件本张杯]))?|[kw](?:\d(?!\d))?(?![a-z]))?"
_HUNDREDS = rf"(?:a|{ENGLISH_NUMBER}) (?:hundred|thousand)(?: (?:and )?{ENGLISH_NUMBER})?"
_SPELT = rf"(?<![a-z])(?:{_HUNDREDS}|{ENGLISH_NUMBER})(?![a-z])"
_FOREIGN = (
    "美元|美金|美刀|刀|欧元|欧|英镑|镑|日元|日币|円|韩元|港币|港元|台币|新币|澳元|加元|泰铢|卢布"
    "|(?:dollars?|usd|euros?|eur|pounds?|gbp|quid|yen|jpy|hkd)(?![a-z])"
)
_YUAN = (
    "块钱|元钱|块大洋|大洋|人民币|软妹币|元(?![旦宵素])|块(?!内容|知识)|圆|[¥]|(?:rmb|cny|yuan|kuai|bucks?|r)(?![a-z])"
)
_CHANGE = (
    rf"(?:零?(?P<jiao>{_DIGIT})[毛角](?:(?P<fen>{_DIGIT})分?)?钱?|[零0](?P<only_fen>{_DIGIT})分?钱?|(?P<half>半)(?![个小])"
    rf"|(?P<tail>\d\d?|[一二三四五六七八九]{{1,2}})(?![\d.:十百千块元点个件本张杯份瓶人次斤号月天小分碗起共]))"
)
_AMOUNT = regex(
    rf"(?P<several>好?几(?=[十百千]))?(?P<sign>[¥$€£] ?|(?<![a-z])(?:rmb|cny) ?)?(?<![\d.])"
    rf"(?P<number>{_SCALED}|(?:{_HAN}|零(?=点))(?:点[零一二三四五六七八九]{{1,2}})?[万]?|{_SPELT})"
    rf"(?P<rough>[多几]|来(?!着)|[啷郎]当|出头)?(?: ?(?P<foreign>{_FOREIGN})"
    rf"|(?P<dimes>毛(?![巾衣笔豆肚毯线])|角(?={_DIGIT}|[钱的买]|[^\u3400-\u9fff]|$))(?:(?P<cents>{_DIGIT})分?)?钱?|(?P<pennies>分钱)"
    rf"| ?(?P<unit>{_YUAN})(?:(?<=[块元]){_CHANGE})?(?P<over>多(?!少))?)?"
)
_RANGE = ("-", "~", "到", "至", "to", "or")
_SCALES = {"万": 10_000, "w": 10_000, "千": 1000, "k": 1000, "百": 100}
_SCALE = regex(r"([\d.]+)([万千百kw])(.?)(.?)")


@dataclass(frozen=True)
class Amount:
    span: Span
    yuan: Decimal
    marked: bool  # by a unit or a sign. Otherwise it is only a number, which may count anything
    foreign: str = ""  # the currency as said, if it is not yuan
    rough: bool = False  # 三十多, 两三百: no exact figure

    @property
    def fen(self) -> int:
        return int((self.yuan * 100).to_integral_value())


def find_amounts(text: str) -> list[Amount]:
    """Every number that could be a sum, in text order. Spans index the text as it was given."""
    return [amount for match in _AMOUNT.finditer(fold(text)) if (amount := _amount(match))]


def joined(amounts: Sequence[Amount], folded: str) -> list[Amount]:
    """20到30块 is one rough sum, and 12+3 one of 15."""
    whole: list[Amount] = []
    for amount in amounts:
        last = whole[-1] if whole else None
        link = folded[last.span[1] : amount.span[0]].strip() if last else ""
        is_a_sum = link == "+" and not folded[amount.span[1] : amount.span[1] + 1].isalpha()
        if last and (is_a_sum or (link in _RANGE and not last.marked and amount.marked)):
            span, marked = (last.span[0], amount.span[1]), last.marked or amount.marked
            whole[-1] = replace(amount, span=span, yuan=last.yuan + amount.yuan, marked=marked, rough=not is_a_sum)
        else:
            whole.append(amount)
    return whole


def read_amount(text: str) -> int | None:
    """In fen, if the text is an exact sum in yuan and nothing else."""
    match = _AMOUNT.fullmatch(fold(text).strip())
    amount = _amount(match) if match else None
    return amount.fen if amount and not amount.foreign and not amount.rough else None


def _amount(match: re.Match[str]) -> Amount | None:
    sign = (match["sign"] or "").strip()
    foreign = match["foreign"] or (sign if sign in ("$", "€", "£") else "")
    marked = bool(sign or foreign or match["unit"] or match["dimes"] or match["pennies"])
    value = _value(match["number"].replace(",", ""))
    if value is None:  # 两三百
        return Amount(match.span(), Decimal(0), marked, foreign, rough=True) if not match["number"].isascii() else None
    if match["dimes"]:
        value = value / 10 + _digit(match["cents"]) / 100
    elif match["pennies"]:
        value /= 100
    is_rough = bool(match["rough"] or match["over"] or match["several"])
    return Amount(match.span(), value + _change(match), marked, foreign, is_rough)


def _change(match: re.Match[str]) -> Decimal:
    if match["tail"]:
        return _decimals(match["tail"])
    if match["half"]:
        return Decimal("0.5")
    return _digit(match["jiao"]) / 10 + _digit(match["fen"] or match["only_fen"]) / 100


def _value(number: str) -> Decimal | None:
    if scaled := _SCALE.fullmatch(number):
        figure, scale, next_digit, next_scale = scaled.groups()
        yuan = Decimal(figure) * _SCALES[scale] + _digit(next_digit) * _SCALES.get(next_scale, _SCALES[scale] // 10)
        return Decimal(int(yuan)) if yuan == int(yuan) else yuan  # 1.8k is 1800, not 1800.0
    if number[0].isdecimal():
        return Decimal(number)
    whole, point, decimals = number.partition("点")
    if (value := read_number(whole)) is None:
        return None
    scale = 10_000 if decimals.endswith("万") else 1
    return (value + _decimals(decimals.removesuffix("万"))) * scale if point else Decimal(value)


def _decimals(digits: str) -> Decimal:
    return Decimal("0." + "".join(str(read_number(digit)) for digit in digits))


def _digit(digit: str | None) -> Decimal:
    return Decimal(read_number(digit) or 0) if digit else Decimal(0)
