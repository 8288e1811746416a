"""The spaces and particles that stand for punctuation in hurried Chinese: 这周组会不开了 导师出差."""

import re

from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

# Not the spaces of 每天 3 小时 or 8点 到 9点.
_BREATH = regex(
    r"(?<=[^\x00-\x7f])(?<![到至第]) +(?=[^\x00-\x7f]|\d[\d:.-]*+(?! ))(?![到至](?!时))"
    r"|(?<=[\dh]) +(?=[^\x00-\x7f])(?![到至个小分点月号日节天]|周(?![一二三四五六日天末]))"
    r"|(?<=[哈啊呀哦啦呗])(?=[我你那别不记帮])"
)


def breath_spans(folded: str, clause: Span) -> list[Span]:
    return between(folded, clause, list(_BREATH.finditer(folded, *clause)))


def between(folded: str, whole: Span, breaks: list[re.Match[str]]) -> list[Span]:
    starts, ends = [whole[0], *(each.end() for each in breaks)], [*(each.start() for each in breaks), whole[1]]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if folded[start:end].strip()]
