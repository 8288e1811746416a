"""Places a whole expression on the calendar and the clock."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from guanjia.agents.language.times.hours import DAY, is_possible, minutes_of, on_the_clock, range_of
from guanjia.agents.language.times.periods import Days, Period, nearest, one_day
from guanjia.agents.language.times.pieces import Piece
from guanjia.agents.language.times.types import DayForm, Mention, NotOnRecord, Prefer
from guanjia.core.workdays import holidays_known

_CYCLES = ("week", "month", "quarter", "year", None)  # from the loosest hold on the calendar to the firmest


def resolve(piece: Piece, now: datetime, prefer: Prefer) -> Mention:
    today = now.date()
    span = (piece.start, piece.end)
    mention = Mention(span, today, today, _form(piece), deadline=piece.deadline, inherits=piece.inherits)
    if not all(is_possible(end.clock) for end in (piece, piece.until) if end and end.clock):
        return replace(mention, problem="no_such_time")
    try:
        if piece.elapsed is not None:
            return _from_now(mention, piece, piece.elapsed, now)
        return _with_clock(_with_days(mention, piece, today, prefer), piece, now, prefer)
    except NotOnRecord as missing:
        return replace(mention, problem=missing.problem, unknown=missing.name)
    except (ValueError, OverflowError):
        return replace(mention, problem="no_such_day")


def _form(piece: Piece) -> DayForm:
    if piece.until and piece.until.days:
        return piece.until.days.form if piece.until.clock_first and not piece.days else "range"
    return piece.days.form if piece.days else "none"


def _from_now(mention: Mention, piece: Piece, elapsed: timedelta, now: datetime) -> Mention:
    # By way of UTC, because an hour is an hour even on the night that the clocks change.
    then = (now.astimezone(UTC) + elapsed).astimezone(now.tzinfo) if now.tzinfo else now + elapsed
    first, last = sorted(each.replace(second=0, microsecond=0) for each in (now if piece.stretch else then, then))
    return replace(
        mention,
        start=now.date() if piece.deadline and then > now else first.date(),
        end=last.date(),
        form="offset",
        time=first.time(),
        end_time=last.time() if piece.stretch else None,
        half_day_stated=True,
    )


def _with_days(mention: Mention, piece: Piece, today: date, prefer: Prefer) -> Mention:
    first, last = piece.days, piece.until.days if piece.until else None
    if first and last:
        period = _range(first, last, today, prefer, borrows=piece.number is not None)
    elif days := first or last:
        period = _on_weekday(days, piece.weekday, today, prefer)
    else:
        return mention
    if first is None and piece.until and not piece.until.clock_first:  # 晚上10点到明天6点
        period = Period(min(today, period.start), period.end)
    uses_holidays = any(days and days.uses_holidays for days in (first, last))
    return replace(
        mention,
        start=period.start,
        end=period.end,
        holidays_unknown=uses_holidays and not all(holidays_known(day.year) for day in period),
        wrong_weekday=piece.weekday not in (None, period.start.weekday()),
    )


def _on_weekday(days: Days, weekday: int | None, today: date, prefer: Prefer) -> Period:
    """A weekday beside a date tells last week's notice from next year's."""
    found = nearest(days, today, prefer)
    if weekday in (None, found.start.weekday()):
        return found
    other = nearest(days, today, "past" if prefer == "future" else "future")
    nearer = abs(other.start - today) < abs(found.start - today)
    return other if nearer and other.start.weekday() == weekday else found


def _range(first: Days, last: Days, today: date, prefer: Prefer, *, borrows: bool) -> Period:
    if _CYCLES.index(last.cycle) > _CYCLES.index(first.cycle):
        end, start = nearest(last, today, prefer), nearest(first, today, prefer)
        shares_year = first.cycle == "year" and last.form != "relative"
        if borrows or shares_year or start.start > end.end:  # 5-7 March; March 5 to April 1, 2027
            start = nearest(first, end.end, "past")
        return Period(start.start, end.end)
    if prefer == "future" and first.cycle in ("month", "year"):
        with suppress(ValueError):
            if (begun := _onward(nearest(first, today, "past"), last, today)).end >= today:  # it is under way
                return begun
    return _onward(nearest(first, today, prefer), last, today)


def _onward(start: Period, last: Days, today: date) -> Period:
    end = nearest(last, start.start if last.cycle else today, "future")
    if end.end < start.start or (last.cycle == "month" and (end.end - start.start).days > 31):  # 2月20日到30日
        raise ValueError("no such range")
    return Period(start.start, end.end)


def _with_clock(mention: Mention, piece: Piece, now: datetime, prefer: Prefer) -> Mention:
    last = piece.until if piece.until and piece.until.clock else None
    timed = piece if piece.clock else last
    if timed is None or timed.clock is None:
        return mention
    start = end = minutes_of(timed.clock, timed.part)
    closed = last is not None and last is not timed
    if closed and last and last.clock:
        if mention.start == mention.end:
            start, end = range_of(timed.clock, timed.part, last.clock, last.part)
        else:
            end = minutes_of(last.clock, last.part)
    days = Period(mention.start, mention.end)
    if mention.form == "none":
        days = one_day(_day_of_clock(start, now, prefer))
    elif start > DAY and days == one_day(now.date()) and start - DAY > _minutes(now):  # 今晚1点, said at 00:30
        days = one_day(now.date() - timedelta(1))
    (carried, time), (end_carried, end_time) = on_the_clock(start), on_the_clock(end)
    return replace(
        mention,
        start=days.start + timedelta(carried),
        end=days.end + timedelta(end_carried),
        time=time,
        end_time=end_time if closed else None,
        half_day_stated=any(each.clock.exact or each.part for each in (timed, last) if each and each.clock),
    )


def _minutes(now: datetime) -> int:
    return now.hour * 60 + now.minute


def _day_of_clock(minutes: int, now: datetime, prefer: Prefer) -> date:
    """The day to count `minutes` from, so that they end up within a day of now, on the preferred side."""
    ahead = minutes - (minutes == DAY) - _minutes(now)
    return now.date() - timedelta(ahead // DAY if prefer == "future" else -(-ahead // DAY))
