"""Wishes about the shape of a week: times that differ by weekday, and how many days of it to use."""

import re
from datetime import datetime

from guanjia.agents.language.numerals import ENGLISH_NUMBER, read_number
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.daygroups import DayGroup, find_day_groups
from guanjia.agents.language.plans.lexicon import blank_all, cue
from guanjia.agents.language.times import find_durations
from guanjia.agents.language.times.types import Duration, Span
from guanjia.core.patterns import regex

_HAS_TIME = regex("小时|钟头|分钟|[0-9] ?(?:h|min)|hour|minute")
_FEW = "[1-7一二两三四五六七]"
_DAYS_A_WEEK = regex(
    rf"[每一]个?(?:周|星期|礼拜)(?:[只就能要想最多]{{0,3}}(?:学习?|复习|排|看|背)|只有?)?(?P<on>{_FEW})[天次](?:有空|有时间)?"
    rf"|[每一]个?(?:周|星期|礼拜)[要得想]?(?:休息?|歇|空出?|留)(?P<off>{_FEW})天(?:休息)?"
    rf"|(?:(?P<en>[1-7]|{ENGLISH_NUMBER}) (?:days?|times)|(?P<word>once|twice)) (?:a|per|each|every) week"
    rf"|(?P<rest>[1-6]|{ENGLISH_NUMBER}) days? off (?:a|per|each|every) week"
)
# The weekdays used, by how many: spread out, and with the weekend free for as long as can be.
_PATTERNS = {
    1: [5],
    2: [1, 3],
    3: [0, 2, 4],
    4: [0, 1, 3, 4],
    5: [0, 1, 2, 3, 4],
    6: [0, 1, 2, 3, 4, 5],
    7: [*range(7)],
}


def read_days_a_week(clause: Clause) -> None:
    """每周学三天, "one day off a week". The reply names the weekdays, and they can be changed."""
    match = _DAYS_A_WEEK.search(clause.rest)
    if not match:
        return
    off = match["off"] or match["rest"]
    number = {"once": 1, "twice": 2}.get(match["word"]) or read_number(off or match["on"] or match["en"]) or 0
    if used := _PATTERNS.get(7 - number if off else number):
        clause.claim(match.span(), weekdays_off=[day for day in range(7) if day not in used])


def read_weekday_times(clause: Clause, now: datetime) -> None:
    """平时一小时周末三小时, 周三只能学半小时, "3 hours on weekends"."""
    if not _HAS_TIME.search(clause.rest):
        return
    groups = [group for group in find_day_groups(clause.rest, now) if group.weekdays]
    times = [each for each in find_durations(blank_all(clause.rest, cue("daily"))) if each.minutes]
    for group in groups:
        beside = ((time, span) for time in times if (span := _joined(clause.rest, group, time)))
        if found := next(beside, None):
            said = dict.fromkeys(group.weekdays, found[0].minutes)
            clause.claim(found[1], weekday_minutes=clause.wishes.weekday_minutes | said)
            times.remove(found[0])


def _joined(text: str, group: DayGroup, time: Duration) -> Span | None:
    """The two together, if only linking words part them. In Chinese the day comes first."""
    is_day_first = group.span[1] <= time.span[0]
    first, second = (group.span, time.span) if is_day_first else (time.span, group.span)
    between = text[first[1] : second[0]]
    if not is_day_first and not (text[slice(*group.span)].isascii() and re.search(r"\b(?:on|at|during)\b", between)):
        return None
    return None if blank_all(between, cue("daily", "time_link"), " ").strip() else (first[0], second[1])
