"""A quoted repeat as a rule, with its end and the weekdays that it leaves out."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from guanjia.agents.language.times import Mention, find_repeats, find_times
from guanjia.core.calendar import WEEKDAY_CODES
from guanjia.core.text import fold

_LEAVES_OUT = ("除", "以外", "之外", "except")


@dataclass(frozen=True)
class Series:
    rule: str
    workdays: bool
    start: date


def series_of(phrase: str, now: datetime) -> Series | None:
    """Any day in the phrase bounds the repeat: 每天 到12号, 每天 下周, 每天 除了周日."""
    repeat = next(iter(find_repeats(phrase)), None)
    if repeat is None:
        return None
    bounds = [mention for mention in find_times(phrase, now) if mention.form != "none" and not mention.problem]
    if not bounds:
        return Series(repeat.rule, repeat.workdays, now.date())
    if any(word in fold(phrase) for word in _LEAVES_OUT):
        rule = _without(bounds) if repeat.rule == "FREQ=DAILY" else None
        return Series(rule, False, now.date()) if rule else None
    bound = bounds[-1]
    start = max(now.date(), bound.start) if bound.start < bound.end and not bound.deadline else now.date()
    return Series(f"{repeat.rule};UNTIL={bound.end:%Y%m%d}", repeat.workdays, start)


def _without(days: list[Mention]) -> str | None:
    off = {
        (day.start + timedelta(offset)).weekday() for day in days for offset in range((day.end - day.start).days + 1)
    }
    kept = [code for weekday, code in enumerate(WEEKDAY_CODES) if weekday not in off]
    return f"FREQ=WEEKLY;BYDAY={','.join(kept)}" if kept else None
