"""Quantities to study: 第1到8章, 300页, 单词500个, 12 lectures."""

from collections.abc import Iterator

from guanjia.agents.language.numerals import CHINESE_NUMBER, ENGLISH_NUMBER, read_number
from guanjia.agents.language.plans.requests import Quantity
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_DIGITS = "(?<![0-9.])(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,4}[千万]|[0-9]{1,12})"
_N = f"(?:{_DIGITS}|(?<![0-9零一二两三四五六七八九十百千万这那周])(?<!星期|礼拜){CHINESE_NUMBER})"
_EN = f"(?<![a-z])(?:{_DIGITS}|{ENGLISH_NUMBER})"
_TO = " ?(?:到|至|[-~—]{1,2}) ?"
_UNIT = "单元|章|页|讲|课时|课(?!程)|节|集|篇|套|道|题|首|本|册|张|份|条|句(?!话)|例|幅|段(?!时间)|则|关|回|组|个"
_NOUN = (
    "单词|生词|词汇|词组|短语|词|卷子|试卷|真题|模拟[题卷]|习题|题目|题|卷"
    "|网课|课文|课|视频|论文|文献|文章|阅读|作文|听力|古诗|诗|书|知识点|名词解释|实验"
)
_EN_UNIT = (
    "chapter|page|word|lecture|lesson|unit|module|problem|exercise|question|paper|video|section|book|flashcard|card"
    "|episode|article"
)
_ABBREVIATIONS = {"ch": "chapter", "p": "page", "pp": "page"}
_MEASURES = frozenset("个套道篇首本册张份条组节集句例幅段则")
_COUNTED = (
    f"个?(?P<unit>{_UNIT})(?!(?<=个)[半多]?(?:小时|钟头|月|星期|礼拜|周|工作日|学习日|晚上))"
    "(?!(?<=讲)[ 一总共有]{0,3}[0-9]+ ?页)"  # in 十八讲300页 the lectures are the book's name
)
_PLAIN = "[0-9]{1,6}"

_RULES = tuple(
    regex(pattern)
    for pattern in (
        rf"从?第? ?(?P<first>{_N}) ?(?:{_UNIT})?[看读学背]?{_TO}第? ?(?P<last>{_N}) ?{_COUNTED}(?P<noun>{_NOUN})?",
        rf"(?<![a-z])(?P<unit>{_EN_UNIT}|ch|pp?)s?\.? ?(?P<first>{_PLAIN})(?:{_TO}| to | through )(?P<last>{_PLAIN})",
        rf"第 ?(?P<only>{_N}) ?(?P<unit>单元|章|讲|课|册)",
        rf"(?<![a-z])(?P<unit>chapter|unit|module) (?P<only>{_EN})(?![a-z0-9])",
        rf"(?<!第)前? ?(?P<last>{_N}) ?多?{_COUNTED}(?:(?P<kind>[^\W\d的]{{0,4}}?)(?P<noun>{_NOUN}))?",
        rf"(?P<last>{_N}) ?(?P<noun>单词|词汇|词)",
        r"(?P<noun>单词|词汇) ?(?P<last>[0-9]{2,6})(?![0-9个天])",
        rf"(?P<last>{_EN})[ -](?:(?!days?|weeks?|hours?)[a-z]{{2,12}} ){{0,2}}?(?P<unit>{_EN_UNIT})s?(?![a-z])",
    )
)
_VERB = regex("[学背刷看读做写排用想要]")
_NOT_EVEN = regex("书?[都也还]{0,2}[没未]|书?[都也]不")


def find_quantities(text: str) -> Iterator[tuple[Quantity, Span]]:
    """The quantities in folded text, the most exact kind first. They may overlap."""
    for match in (match for rule in _RULES for match in rule.finditer(text)):
        found = match.groupdict("")
        only, kind = found.get("only"), found.get("kind", "")
        first, last = read_number(only or found.get("first") or "1"), read_number(only or found["last"])
        if first is None or last is None:
            continue
        unit = _unit(found.get("unit") or "个")
        noun = kind + found.get("noun", "")
        if found.get("unit") and noun and (unit not in _MEASURES or _VERB.search(kind)):
            yield Quantity(first=first, last=last, unit=unit), (match.start(), match.end("unit"))
        else:
            yield Quantity(first=first, last=last, unit=unit, noun=noun), match.span()


def find_amount(text: str) -> tuple[Quantity, Span] | None:
    """How much there is to study. The 一个 of 一个计划 and the 一本 of 一本书300页 are only articles."""
    found = (each for each in find_quantities(text) if not (_is_article(each[0]) or _means_none(text, *each)))
    return next(found, None)


def _means_none(text: str, quantity: Quantity, span: Span) -> bool:
    """一章都没看 says that nothing was studied, where 第一章没看 names what to study."""
    return quantity.last == 1 and "第" not in text[slice(*span)] and _NOT_EVEN.match(text, span[1]) is not None


def _is_article(quantity: Quantity) -> bool:
    return quantity.last == 1 and (quantity.unit in _MEASURES or quantity.unit == "回")


def _unit(word: str) -> str:
    return f"{_ABBREVIATIONS.get(word, word)}s" if word.isascii() else word
