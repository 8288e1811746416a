"""Finds lengths of time."""

from functools import lru_cache

from guanjia.agents.language.times.lengths import CHINESE_LENGTH, ENGLISH_LENGTH, Length, read_length
from guanjia.agents.language.times.opaque import blank, readable
from guanjia.agents.language.times.repeats import scan_repeats
from guanjia.agents.language.times.scanner import TEXTS_KEPT, Match, Rules, pattern, preceded, scan
from guanjia.agents.language.times.types import Duration
from guanjia.agents.language.times.vocabulary import NUMERAL

rules = Rules[Length]()

# An ordinal, a weekday or a figure of speech: 第三天, 周五天气, 这两天, 有一天.
_NOT_A_COUNT = pattern(r"(?:[第每这那哪某同]|(?:[上下本]|(?<![\d一二两三四五六七八九十个]))(?:周|星期|礼拜))\Z")
_ONE_IDIOM = pattern(r"(?:(?<![还只没])有|(?<![提往推延])[前后]|(?<![线以])[上下]|最后|新的)\Z")
_NOT_A_UNIT = pattern(
    rf"(?<=周)[年岁末]|(?<=个周)[一二三四五六日]|(?<=个星期|个礼拜)[一二三四五六日天](?![{NUMERAL}次])|(?<=年)(?:[级代]|[\d{NUMERAL}]{{1,2}}月)|(?<=天)到晚"
)
_RATE = pattern(r"(?:once|twice|times|hours?|minutes?|mins?|pages?|words?|\dh) \Z")


@rules.chinese(CHINESE_LENGTH)
def length(match: Match) -> Length | None:
    text, start = match.string, match.start()
    if _NOT_A_UNIT.match(text, match.end()) or _follows_other_word(match):
        return None
    if match[0] in ("一天", "一周", "一年", "一个月", "半年", "半月") and preceded(_ONE_IDIOM, text, start):
        return None
    return read_length(match[0])


def _follows_other_word(match: Match) -> bool:
    before = preceded(_NOT_A_COUNT, match.string, match.start())
    return before is not None and (before[0][-1] not in "周期拜" or match[0][1] in f"周天星礼{NUMERAL[3:9]}")


@rules.english(ENGLISH_LENGTH)
def length_in_english(match: Match) -> Length | None:
    if match[0] in ("a second", "3d", "2d"):
        return None
    if match[0].startswith("a ") and preceded(_RATE, match.string, match.start()):  # twice a week
        return None
    return read_length(match[0])


def find_durations(text: str) -> list[Duration]:
    """Lengths of a minute or more, in text order. Those inside an offset count too: the 三天 of 三天后."""
    return list(_durations(readable(text)))


@lru_cache(maxsize=TEXTS_KEPT)
def _durations(shown: str) -> tuple[Duration, ...]:
    shown = blank(shown, (match.span() for match, _ in scan_repeats(shown)))
    return tuple(
        Duration(match.span(), found.months, found.days, found.workdays, round(found.seconds / 60))
        for _, match, found in scan(rules, shown)
        if found.months or found.days or found.workdays or found.seconds >= 60
    )
