"""The quoted days of a request, resolved."""

from datetime import date, datetime

from guanjia.agents.language.times import Mention, find_times
from guanjia.agents.scheduler.dates import check_on_record
from guanjia.agents.unsettled import NO_SUCH_DAY, Unsettled


def mention_of(phrase: str, now: datetime, *, either_way: bool = False) -> Mention:
    """With `either_way`, 9月7号 is the nearer of the last one and the next."""
    readings = [find_times(phrase, now, "future", certain=True)]
    readings += [find_times(phrase, now, "past", certain=True)] if either_way else []
    for mention in readings[0]:
        check_on_record(mention, phrase)
    if not all(readings) or any(mention.problem for mention in readings[0]):
        raise Unsettled("rejected", NO_SUCH_DAY.format(phrase=phrase))
    return min((reading[0] for reading in readings), key=lambda mention: abs(mention.start - now.date()))


def days_of(phrase: str, now: datetime) -> tuple[date, date]:
    """From the first day named to the last. With no phrase, today."""
    if not phrase:
        return now.date(), now.date()
    first = mention_of(phrase, now)
    if first.form == "month_day":
        first = mention_of(phrase, now, either_way=True)
    others = find_times(phrase, now, certain=True)[1:]
    return first.start, max(mention.end for mention in (first, *others))
