"""What a message tells beside its request: how things were before, and why a day is taken. Neither asks for a thing."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import compress, takewhile

from guanjia.agents.language.breaths import breath_spans
from guanjia.agents.language.plans.clauses import MOST_CLAUSES, split_clauses
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.lexicon import blank_all, cue, has, opening
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Span
from guanjia.core.text import fold

_LONGEST_MESSAGE = 600
_LONGEST_ABSENCE = 31
OTHER_REQUESTS = ("task_command", "money", "besides")


def phrase_spans(text: str) -> list[Span]:
    folded = fold(text)
    return [span for clause in split_clauses(text)[:MOST_CLAUSES] for span in breath_spans(folded, clause.span)]


def history_spans(text: str, now: datetime) -> list[Span]:
    """A tale runs from 去年 or 本来 up to the phrase that comes back to the present."""
    folded = fold(text)
    if len(text) > _LONGEST_MESSAGE or not has(folded, "long_ago", "at_first"):
        return []
    tale: list[Span] = []
    is_telling = False
    for start, end in phrase_spans(text):
        phrase = folded[start:end]
        opens = has(phrase, "long_ago") or (has(phrase, "at_first") and has(folded[end:], "since_then"))
        goes_on = is_telling and not (has(phrase, "present", "changes", "daily", "because") or _days(phrase, now))
        is_telling = (opens or goes_on) and not has(phrase, "ask", "at_present", *OTHER_REQUESTS)
        tale += [(start, end)] * is_telling
    return tale


def preamble_spans(text: str, now: datetime) -> list[Span]:
    """Before an order with its own subject and length, other people and other counts of days only set the scene."""
    folded, spans = fold(text), phrase_spans(text) if len(text) <= _LONGEST_MESSAGE else []
    phrases = [folded[slice(*span)] for span in spans]
    orders = (has(each, "known_subject") and has(each, "plan", "arrange") and _counts_days(each) for each in phrases)
    place = next((place for place, is_the_order in enumerate(orders) if is_the_order), 0)
    is_scene = (_sets_the_scene(phrases[at], now) or _puts_off_the_start(phrases, at, now) for at in range(place))
    return list(compress(spans, is_scene))


def _puts_off_the_start(phrases: list[str], at: int, now: datetime) -> bool:
    """The middle of 本来想周一开始，可周一要交报告，还是周三开始."""
    if not (at and has(phrases[at - 1], "start_after") and any(has(each, "start_after") for each in phrases[at + 1 :])):
        return False
    return not has(phrases[at], "start_after") and gives_a_reason(phrases[at], now, days=[phrases[at - 1]])


def _sets_the_scene(phrase: str, now: datetime) -> bool:
    if has(phrase, "off", "errand", "start_after", *OTHER_REQUESTS):
        return False
    if has(phrase, "daily"):
        return phrase.startswith("我") and any(each.time and not each.end_time for each in find_times(phrase, now))
    if _counts_days(phrase):
        return has(phrase, "past", "someone_else", "so_far")
    return has(phrase, "someone_else", "motive") and not _days(phrase, now)


def _counts_days(phrase: str) -> bool:
    return any(each.days or each.months for each in find_durations(phrase))


def less(text: str, spans: Iterable[Span]) -> str:
    """The text without these phrases, and without the pause after each."""
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:].lstrip(" ,，;；。")
    return text.strip(" ,，;；")


def less_history(text: str, now: datetime) -> str:
    """The text itself if it tells no tale, or nothing else."""
    return (less(text, spans) or text) if (spans := history_spans(text, now)) else text


def gives_a_reason(phrase: str, now: datetime, *, days: Iterable[str] = (), weekdays: Iterable[int] = ()) -> bool:
    """Whether it only says what is on, on these quoted days or weekdays: 我周六要去当家教, beside 周六不排."""
    folded = fold(phrase)
    if has(folded, *OTHER_REQUESTS) or any(group.deadline for group in find_day_groups(folded, now)):
        return False
    taken, off = {day for each in days for day in _days(each, now)}, set(weekdays)
    named = _days(folded, now)
    return bool(named) and all(day in taken or day.weekday() in off for day in named)


def is_chatter(phrase: str, now: datetime) -> bool:
    """It is spoken, and has no sign of a request: no order, errand, question, day, hour or length."""
    folded = blank_all(fold(phrase), cue("lately", "its_load"), "这")
    if not has(folded, "spoken") or has(
        folded, "orders", "plan", "arrange", "off", "daily", "daydream", *OTHER_REQUESTS
    ):
        return False
    if has(folded, "question", "yes_no", "advice") or opening(folded.lstrip("我还也要得去"), "errand"):
        return False
    return not (
        find_durations(folded) or any(group.names_a_day or group.timed for group in find_day_groups(folded, now))
    )


def less_lead_in(text: str, now: datetime) -> str:
    """The message from its first phrase that is no chatter. What is reported or supposed keeps its lead-in."""
    lead = list(takewhile(lambda span: is_chatter(text[slice(*span)], now), phrase_spans(text)))
    is_reported = any(text[:end].endswith(("说", "问")) for _, end in lead)
    return text if is_reported else less(text, lead) or text


def _days(phrase: str, now: datetime) -> list[date]:
    """Those from today on."""
    found = [each for each in find_times(phrase.replace("每", ""), now) if each.form != "none" and not each.problem]
    lengths = ((each.start, min((each.end - each.start).days, _LONGEST_ABSENCE)) for each in found)
    days = (start + timedelta(step) for start, length in lengths for step in range(length + 1))
    return [day for day in days if day >= now.date()]
