"""A day or a length that the speaker takes back at once: 周三请假，哦不对，是周四."""

import re
from datetime import datetime

from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_MESSAGE = 600
_OOPS = (
    r"(?:(?:[啊哦噢诶哎呃]*(?:不对|我?[说记打写]错了?)|[啊哦噢]不"
    r"|(?:sorry,? |no,? )?i meant?|no wait|wait,? no)[, ]*)+"
)
_TAKES_BACK = regex(rf"[, .…]+{_OOPS}(?:应该是|是|改成)?")
_ONLY_A_CORRECTION = regex(
    rf"(?=不是|{_OOPS})(?:{_OOPS})?(?:不是(?P<wrong>[^,。 ]{{1,12}}?)[, ]*而?是|应该是|是)?"
    r"(?P<right>[^,。]{1,20}?)(?:请假|学不了|不学)?[吧啊哈。.! ]*"
)
_WITHIN = (regex("(?:周|星期|礼拜)[一二三四五六日天]$"), regex("[0-9]{1,2}[号日]$"))  # a week, a month
_DENIES = regex(r"(?<!是)不是(?P<wrong>[^,。 ]{1,12}?)[, ]*而?是")
_PAUSE = regex(r"[,。;:!?\n]|$")


def corrected(text: str, now: datetime) -> str:
    """The message as it was meant. Whatever is no plain swap of like for like stays as typed."""
    if len(text) > _LONGEST_MESSAGE:
        return text
    for match in reversed(list(_DENIES.finditer(fold(text)))):
        if (0, len(match["wrong"])) in _values(match["wrong"], now).values():
            text = text[: match.start()] + text[match.end() :]
    for match in reversed(list(_TAKES_BACK.finditer(fold(text)))):
        text = _swapped(text, match.span(), now)
    return text


def corrected_day(text: str, earlier: str, now: datetime) -> str | None:
    """The day meant, if the whole message corrects one said before. After 下周三, 不对，是周四 gives 下周四."""
    match = _ONLY_A_CORRECTION.fullmatch(fold(text)) if len(text) <= _LONGEST_MESSAGE else None
    if not (match and _is_a_day(earlier, now) and _is_a_day(match["right"], now)):
        return None
    if match["wrong"] and match["wrong"] not in fold(earlier):
        return None
    for part in _WITHIN:
        if part.fullmatch(match["right"]) and (old := part.search(fold(earlier))):
            return earlier[: old.start()] + match["right"]
    return match["right"]


def _is_a_day(words: str, now: datetime) -> bool:
    return _values(words, now).get("day") == (0, len(words))


def _swapped(text: str, marker: Span, now: datetime) -> str:
    folded = fold(text)
    start = max((each.end() for each in _PAUSE.finditer(folded, 0, marker[0]) if each[0]), default=0)
    end = next(_PAUSE.finditer(folded, marker[1])).start()
    first, second = text[start : marker[0]], text[marker[1] : end]
    old, new = _values(first, now), _values(second, now)
    kind = next((kind for kind in new if kind in old), None)
    if kind is None:
        return text
    others = (second[: new[kind][0]], second[new[kind][1] :])
    if all(re.sub("[ 吧啊哈了]", "", each) in first.replace(" ", "") for each in others):
        second = first[: old[kind][0]] + second[slice(*new[kind])] + first[old[kind][1] :]
    elif old[kind][0] or new[kind][0]:
        return text  # only a clause that opens alike replaces the other whole
    return text[:start] + second + text[end:]


def _values(clause: str, now: datetime) -> dict[str, Span]:
    """The clause's day and its length, each only if it has just one."""
    days = [each.span for each in find_times(clause, now) if each.form != "none"]
    lengths = [each.span for each in find_durations(clause)]
    return {kind: spans[0] for kind, spans in (("day", days), ("length", lengths)) if len(spans) == 1}
