"""How many times, or for how long, a series runs: 共8次, 坚持21天, for six weeks."""

from dataclasses import dataclass

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

_COUNT = regex(
    r"(?:(?:[这本]个?学期)?(?:一共|总共|共计?|连续|连着|持续|坚持|重复|为期|再|还有|还剩)"
    rf"[要做上开去跑来]?(?:重复|坚持)? ?(?P<zh>{NUMBER}) ?个?"
    r"|(?:(?:for (?:the next )?|repeat (?:it )?)"
    r"|(?=\w+ (?:more times|times in))|(?<=[, ] )(?=\w+ times))"
    rf"\b(?P<en>\d+|a|{ENGLISH_NUMBER}) (?:more )?)"
    r"(?P<unit>[次回天周月]|星期|礼拜|(?:times|sessions|days?|weeks?|months?)\b(?! (?:a|per|each)\b))"
    r"(?: in (?:all|total))?"
)
_DAYS = {"天": 1, "day": 1, "周": 7, "星期": 7, "礼拜": 7, "week": 7, "月": 30, "month": 30}
_MOST = 999


@dataclass(frozen=True)
class Count:
    span: Span
    times: int | None = None
    days: int | None = None


def count_in(folded: str) -> Count | None:
    found = _COUNT.search(folded)
    number = found and (1 if found["en"] == "a" else read_number(found["zh"] or found["en"]))
    if not (found and number and number <= _MOST):
        return None
    unit = _DAYS.get(found["unit"].removesuffix("s"))
    return Count(found.span(), days=number * unit) if unit else Count(found.span(), times=number)
