"""A quoted repeat as a rule, with its first day, its end and the weekdays that it leaves out."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from guanjia.agents.language.reminders.ends import count_in
from guanjia.agents.language.times import Mention, find_repeats, find_times
from guanjia.agents.language.times.repeats import week_parity
from guanjia.core.calendar import WEEKDAY_CODES
from guanjia.core.patterns import regex
from guanjia.core.profile import Term
from guanjia.core.repeats import first_occurrence, with_parts
from guanjia.core.text import fold

_LEAVES_OUT = ("除", "以外", "之外", "except")
_ENDS = regex(r"[到至]|为止|结束|\b(?:until|till|through)\b")


@dataclass(frozen=True)
class Series:
    rule: str
    workdays: bool
    start: date
    parity: int | None = None  # 1 for 单周 and 0 for 双周, which need the term
    days: int | None = None  # 坚持三周: the end is counted from the first day

    def first(self, on_or_after: date, term: Term | None) -> date | None:
        day = first_occurrence(self.rule, self.workdays, max(on_or_after, self.start))
        if day and term and self.parity is not None and term.week_of(day) % 2 != self.parity:
            return first_occurrence(self.rule, self.workdays, term.day_of(term.week_of(day) + 1))
        return day

    def rule_from(self, first: date) -> str:
        return with_parts(self.rule, UNTIL=f"{first + timedelta(self.days - 1):%Y%m%d}") if self.days else self.rule


def series_of(phrase: str, now: datetime) -> Series | None:
    """Any day in the phrase bounds the repeat: 每天 到12号, 每天 下周, 每天 除了周日. So does 共8次."""
    # 工作日 and 以后周五 were repeats by the words after them, which are not quoted.
    phrase = phrase if find_repeats(phrase) else re.sub("^(?:[以今]后的?)?", "每", phrase)
    repeat = next(iter(find_repeats(phrase)), None)
    if repeat is None:
        return None
    series = Series(repeat.rule, repeat.workdays, now.date(), week_parity(phrase))
    if count := count_in(fold(phrase)):
        phrase = phrase[: count.span[0]] + phrase[count.span[1] :]
    bounded = _bounded(series, phrase, now)
    if not (bounded and count) or "UNTIL" in bounded.rule:
        return bounded
    return replace(bounded, rule=with_parts(bounded.rule, COUNT=count.times), days=count.days)


def _bounded(series: Series, phrase: str, now: datetime) -> Series | None:
    bounds = [each for each in find_times(phrase, now, certain=True) if each.form != "none" and not each.problem]
    if not bounds:
        return series
    if any(word in fold(phrase) for word in _LEAVES_OUT):
        rule = _without(bounds) if series.rule == "FREQ=DAILY" else None
        return replace(series, rule=rule) if rule else None
    bound = bounds[-1]
    is_a_range = bound.form == "range" or re.search("[-~到至]", phrase[slice(*bound.span)])
    is_only_the_end = bound.deadline or (_ENDS.search(fold(phrase)) and not is_a_range)
    start = max(now.date(), bound.start) if bound.start < bound.end and not is_only_the_end else now.date()
    return replace(series, rule=f"{series.rule};UNTIL={bound.end:%Y%m%d}", start=start)


def _without(days: list[Mention]) -> str | None:
    off = {
        (day.start + timedelta(offset)).weekday() for day in days for offset in range((day.end - day.start).days + 1)
    }
    kept = [code for weekday, code in enumerate(WEEKDAY_CODES) if weekday not in off]
    return f"FREQ=WEEKLY;BYDAY={','.join(kept)}" if kept else None
