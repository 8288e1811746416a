"""The lengths of time in a message that were spent on something: 半小时, 1h20, 从两点学到五点."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.numerals import read_number
from guanjia.agents.language.times import Duration, Mention, Span, find_durations
from guanjia.core.patterns import regex

_LOOK_BACK = 14
_MINUTES_A_DAY = 24 * 60
_SHORT_MINUTES = regex(r"(?<=[跑学背读看练走游骑]了)(\d{1,3})分(?![钟之])|(?<![\d.])(\d{1,3}) ?(?:mins?|分种)(?![a-z])")
_HALF_AN_HOUR = regex("半拉(?:小时|钟头|点儿?)")
_LEAD_IN = regex(r"(?:for|from|at) $")
_RATE = regex(r"(?:a|per|each|every) (?:day|week)$|[一每][天周](?!零)")
_PAST_BY_ITS_OBJECT = regex(r"(?:put|got) (?:in )?$|^(?:i )?read \d+ (?:pages|chapters)")
_HOURS_AND_MINUTES = regex(r"(?<![\d.])(\d{1,2})h([0-5]\d)(?![\da-z])")
_ODD_MINUTES = regex(r"(?:(?<=小时)|(?<=hour) |(?<=hours) )([0-5]\d|[二三四五]?十五?|一刻钟?)(?=[,;。! ]*$|[,;。!])")
_UP_TO = regex(r"[^.;。\n]{1,12}到了?")
_STARTS = regex(r"(?:开始|进|到了?)[^.;。\n]{1,12}")
_ENDS = regex("才?(?:结束|出来|收工|停)")


def is_told(shown: str, end: int) -> bool:
    """Whether the words up to `end` are in the past, which some English verbs don't show."""
    return bool(cue("past").search(shown, 0, end) or _PAST_BY_ITS_OBJECT.search(shown, 0, end))


def lengths_in(text: str, shown: str, times: Sequence[Mention]) -> list[Duration]:
    said = [each for each in find_durations(text) if each.minutes and not (each.months or each.workdays)]
    said = [each for each in said if not _RATE.search(shown, *each.span)]
    said = [replace(each, minutes=each.minutes + each.days * _MINUTES_A_DAY) for each in said]
    said = [_with_odd_minutes(each, shown) for each in said]
    short = [
        Duration(each.span(), minutes=int(each[1]) * 60 + int(each[2])) for each in _HOURS_AND_MINUTES.finditer(shown)
    ]
    said = [*short, *(each for each in said if not _overlaps(each.span, short))]
    said += [
        Duration(match.span(), minutes=int(match[1] or match[2]))
        for match in _SHORT_MINUTES.finditer(shown)
        if not _overlaps(match.span(), said)
    ]
    said += [Duration(match.span(), minutes=30) for match in _HALF_AN_HOUR.finditer(shown)]
    spent = [each for each in said if not _overlaps(each.span, times) and not _is_an_offset(each.span, shown)]
    return sorted([*spent, *_ranges(shown, times, spent)], key=lambda each: each.span)


def _with_odd_minutes(length: Duration, shown: str) -> Duration:
    """1小时20, with no word for the minutes."""
    odd = _ODD_MINUTES.match(shown, length.span[1])
    if not odd or length.minutes % 60:
        return length
    minutes = 15 if "刻" in odd[1] else read_number(odd[1]) or 0
    return replace(length, span=(length.span[0], odd.end()), minutes=length.minutes + minutes)


def _overlaps(span: Span, others: Sequence[Duration | Mention]) -> bool:
    return any(other.span[0] < span[1] and span[0] < other.span[1] for other in others)


def _is_an_offset(span: Span, shown: str) -> bool:
    before = shown[max(0, span[0] - _LOOK_BACK) : span[0]]
    if cue("not_spent_before", after=" *$").search(before):
        return not (before.endswith("in ") and is_told(shown, span[0]))
    return not _LEAD_IN.search(before) and bool(cue("not_spent_after", before=" ?").match(shown, span[1]))


def _ranges(shown: str, times: Sequence[Mention], spent: Sequence[Duration]) -> list[Duration]:
    """2点到4点, and the same around a verb: 从2点学到4点."""
    found = [(each.span, each, each) for each in times if each.time and each.end_time and each.form != "offset"]
    for first, last in pairwise(times):
        between = shown[first.span[1] : last.span[0]]
        is_linked = _UP_TO.fullmatch(between) or (_STARTS.fullmatch(between) and _ENDS.match(shown, last.span[1]))
        if first.time and last.time and not first.end_time and is_linked:
            found.append((last.span, first, last))
    lengths = [Duration(span, minutes=_minutes_between(first, last)) for span, first, last in found]
    return [each for each in lengths if all(each.minutes != other.minutes for other in spent)]


def _minutes_between(first: Mention, last: Mention) -> int:
    start, end = first.time, last.end_time or last.time
    assert start is not None
    assert end is not None
    minutes = (end.hour - start.hour) * 60 + end.minute - start.minute
    minutes += f"{end:%H%M}" == "2359"  # how the parser writes tonight's midnight
    is_exact = first.half_day_stated and last.half_day_stated
    return minutes % (_MINUTES_A_DAY if is_exact else _MINUTES_A_DAY // 2)
