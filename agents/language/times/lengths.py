"""Lengths of time: the fragments that match them, and what they add up to."""

from datetime import date, timedelta
from typing import NamedTuple

from guanjia.agents.language.numerals import CHINESE_NUMBER, ENGLISH_NUMBER, read_number
from guanjia.agents.language.times.periods import add_months
from guanjia.agents.language.times.scanner import Match, pattern
from guanjia.agents.language.times.vocabulary import FRESH
from guanjia.core.workdays import add_workdays

_DAY = 86_400
_MAX_WORKDAYS = 1000  # they are counted one by one


class Length(NamedTuple):
    months: int = 0
    days: int = 0
    workdays: int = 0
    seconds: int = 0

    def after(self, day: date, step: int = 1) -> date:
        """`day` moved by the whole days of this length, backwards if `step` is -1."""
        moved = add_months(day, step * self.months) + timedelta(step * self.days)
        return add_workdays(moved, step * self.workdays)


_SIZES = {
    "年|y(?:ea)?rs?": Length(months=12),
    "季度|quarters?": Length(months=3),
    "月|months?|mos?": Length(months=1),
    "fortnights?": Length(days=14),
    "周|星期|礼拜|w(?:ee)?ks?|w": Length(days=7),
    "工作[日天]|(?:work(?:ing)?|business|week) ?days?": Length(workdays=1),
    "天|日|days?|d": Length(days=1),
    "小时|钟头?|hours?|hrs?|h": Length(seconds=3600),
    "刻钟": Length(seconds=900),
    "分钟?|min(?:ute)?s?|m": Length(seconds=60),
    "秒钟?|sec(?:ond)?s?": Length(seconds=1),
}
_UNITS = [(pattern(words), size) for words, size in _SIZES.items()]

_DIGITS = r"\d{1,5}(?:\.\d{1,2})?"
_AMOUNT = f"(?:{_DIGITS}|{CHINESE_NUMBER}(?:点[一二三四五六七八九])?)"
_CHINESE_TERM = (
    f"(?:{_AMOUNT}[多来]? ?(?:个[半多]?(?:月|季度|星期|礼拜|周|工作[日天]|小时|钟头?)|(?<=[俩仨])(?:月|半(?:小时|钟头))"
    "|(?:年|天|周|小时)半?"
    "|星期|礼拜|工作[日天]|钟头|刻钟|分钟|秒钟?)|半个?多?(?:年|月|小时|钟头?))"
)
# Bare 分 only after hours: 考了90分 is a mark.
CHINESE_LENGTH = f"{FRESH}{_CHINESE_TERM}(?:[零又]?{_CHINESE_TERM}){{0,2}}(?:(?<=[时头])零?{_AMOUNT}分)?"

_ENGLISH_UNIT = (
    "(?:years?|yrs?|months?|fortnights?|weeks?|wks?|(?:work(?:ing)?|business|week) ?days?|days?"
    "|hours?|hrs?|minutes?|mins?|seconds?|secs?)"
)
_WORD_AMOUNT = f"(?:(?:a )?couple(?: of)?|(?:a )?few|half(?: an?)?|an? half|an?|{ENGLISH_NUMBER})"
_ENGLISH_TERM = (
    f"(?:(?:a |three )?quarters? of an hour|(?:{_DIGITS}[ -]?|{_WORD_AMOUNT}[ -])(?:and a half |more )?{_ENGLISH_UNIT}"
    rf"(?: and a half)?|{_DIGITS} ?h(?: ?\d\d?m\b)?|{_DIGITS}d)"
)
ENGLISH_LENGTH = rf"(?<!\d[.:]){_ENGLISH_TERM}(?:(?:,? and |,? )?{_ENGLISH_TERM}){{0,2}}"

_TERM = pattern(
    rf"[零又]?(?P<amount>{_AMOUNT}|半|\b{_WORD_AMOUNT}\b)[多来 -]?个?(?P<half>半|and a half )?多?(?:more )?"
    f"(?P<unit>{'|'.join(_SIZES)})(?![a-z])(?P<more>半(?!个|小时)| and a half)?"
)
_PHRASES = {"three quarters of an hour": "45 min", "a quarter of an hour": "15 min", "quarter of an hour": "15 min"}
_WORDS = {"半": 0.5, "half": 0.5, "couple": 2, "few": 3, "a": 1, "an": 1}


def _amount(text: str) -> float | None:
    whole, point, tenths = text.partition("点")
    if text[0].isdigit():
        return float(text)
    if point:
        return (read_number(whole) or 0) + (read_number(tenths) or 0) / 10
    named = next((value for word, value in _WORDS.items() if word in text.split()), None)
    return named or read_number(text) or read_number(text[1:])  # 两三天 is the longer of the two


def _term(match: Match) -> Length | None:
    if (amount := _amount(match["amount"])) is None:
        return None
    amount += 0.5 * bool(match["half"] or match["more"])
    size = next(size for words, size in _UNITS if words.fullmatch(match["unit"]))
    months, part_month = divmod(size.months * amount, 1)
    days, part_day = divmod(size.days * amount + round(30 * part_month), 1)
    seconds = size.seconds * amount + (part_day * _DAY if size.days == 1 else 0)
    return Length(
        int(months), int(days) + (size.days > 1 and part_day > 0), int(size.workdays * amount), round(seconds)
    )


def read_length(text: str) -> Length | None:
    """Half a month is 15 days. None for nothing at all, and for what is more likely a year: 2026年."""
    for phrase, plain in _PHRASES.items():
        text = text.replace(phrase, plain)
    terms = [_term(match) for match in _TERM.finditer(text)]
    known = [term for term in terms if term is not None]
    total = Length(*map(sum, zip(*known, strict=True)))
    plausible = total.months < 12_000 and total.workdays <= _MAX_WORKDAYS
    return total if any(total) and plausible and len(known) == len(terms) else None
