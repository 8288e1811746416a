"""Where a subject stands in a question about time, whatever words it is made of: the 元 of 有限元 is no money.

The text is folded, and has `|` in place of its periods.
"""

from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_OPENING = r"(?:^|\|)(?:[我的在都把, ]|一共|总共)*"
_NAME = r"([^|, 了]{2,12}?)"
_IN_ALL = r"(?:[我都上|]|[一总拢统]共|加起来|前前后后|前后|累计|到底|大[概约致]|已经)*"
_DID = "(?:学习?|复习|[看读练背刷做写花待爬打跳游骑弹画])了"
_HOW_LONG = "(?:多久|多长(?:时间)?|(?:多少|几)个?(?:分钟|小时|时间))"
_ENGLISH_NAME = r"([a-z][a-z ]{2,40}?)(?= (?:did|have) i\b| ?\||\W*$)"
_SLOTS = regex(
    "|".join(
        (
            rf"花在{_NAME}上面?的时间",
            rf"{_OPENING}{_NAME}{_IN_ALL}(?:{_DID}{_HOW_LONG}|练了几[次回]|(?<=[共计]){_HOW_LONG}|(?<=起来){_HOW_LONG}|的(?:学习|阅读|练习)时长)",
            rf"{_DID}{_HOW_LONG}的?([^|, 了啊呀呢?]{{2,12}})",
            rf"how many (?:hours|minutes) of {_ENGLISH_NAME}",
            rf"how (?:long|much time|many \w+) (?:did|have) i "
            rf"(?:put into|spen[dt] on|read|study|studied) {_ENGLISH_NAME}",
        )
    )
)


def subject_span(text: str) -> Span | None:
    match = _SLOTS.search(text)
    return match.span(match.lastindex or 0) if match else None
