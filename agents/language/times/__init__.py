"""Dates, clock times, durations and repeats in Chinese and English text."""

from guanjia.agents.language.times.durations import find_durations
from guanjia.agents.language.times.parser import find_times, parse_time
from guanjia.agents.language.times.repeats import find_repeats
from guanjia.agents.language.times.types import DayForm, Duration, Mention, Prefer, Repeat, Span, TimeMatch

__all__ = [
    "DayForm",
    "Duration",
    "Mention",
    "Prefer",
    "Repeat",
    "Span",
    "TimeMatch",
    "find_durations",
    "find_repeats",
    "find_times",
    "parse_time",
]
