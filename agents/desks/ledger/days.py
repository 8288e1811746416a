"""The day of a record: the nearest one up to today."""

from datetime import date, datetime

from guanjia.agents.desks.ledger import slots
from guanjia.agents.language.times import find_times
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.words import Words

_NO_SUCH_DAY = Words(
    "没有「{when}」这一天，所以没有记录。", "There is no such day as “{when}”, so nothing was recorded."
)
_WHICH_DAY = Words(
    "「{when}」是哪一天？比如「上周三」「15号」。", "Which day is “{when}”? For example “last Wednesday”."
)
_NOT_YET = Words(
    "{day} 还没到，只能记已经发生的花销和用时，所以没有改动。",
    "{day} is still to come, and I only record what has happened, so nothing changed.",
)


def span_meant(when: str, now: datetime) -> tuple[date, date]:
    mentions = find_times(when, now, "past", certain=True)
    if not mentions:
        raise Unsettled("needs_input", _WHICH_DAY.format(when=when), slots.DAY)
    if mentions[0].problem:
        raise Unsettled("rejected", _NO_SUCH_DAY.format(when=when))
    found = mentions[0]
    return (found.start, found.start) if found.time else (found.start, found.end)  # a night belongs to its evening


def day_meant(when: str, now: datetime) -> date:
    today = now.date()
    start, end = span_meant(when, now) if when else (today, today)
    if start > today:
        raise Unsettled("rejected", _NOT_YET.format(day=day_words(start, today)))
    if start < end < today:
        raise Unsettled("needs_input", _WHICH_DAY.format(when=when), slots.DAY)
    return min(end, today)
