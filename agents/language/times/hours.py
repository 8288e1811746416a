"""Turns a clock time as it was said into minutes from the start of the named day."""

from datetime import time

from guanjia.agents.language.times.pieces import Part, Reading

DAY = 24 * 60
_HALF_DAY = DAY // 2
_LAST_AFTERNOON_GUESS = 6
_LAST_HOUR_OF_NIGHT = 4


def is_possible(clock: Reading) -> bool:
    return clock.hour <= 24 and abs(clock.minute) < 60


def minutes_of(clock: Reading, part: Part | None) -> int:
    """A day or more for the night that follows the day: 今晚1点 is tomorrow's 01:00."""
    return 60 * _hour(clock, part) + clock.minute


def _hour(clock: Reading, part: Part | None) -> int:
    hour = clock.hour
    if part == "night" and (hour <= _LAST_HOUR_OF_NIGHT or (hour == 12 and not clock.exact)):
        return 24 + hour % 12
    if hour > 12 or hour == 0 or (clock.exact and part not in ("afternoon", "night")):
        return hour
    if part == "small_hours":
        return hour % 12
    if part in ("afternoon", "night"):
        return hour % 12 + 12
    return hour + 12 if part != "morning" and hour <= _LAST_AFTERNOON_GUESS else hour


def range_of(first: Reading, first_part: Part | None, last: Reading, last_part: Part | None) -> tuple[int, int]:
    """An end that does not say its half of the day takes the one that makes the range shortest."""
    start, end = minutes_of(first, first_part), minutes_of(last, last_part)
    if not (last.exact or last_part):
        return start, start + ((end - start) % _HALF_DAY or _HALF_DAY)
    if not (first.exact or first_part):
        start = end - ((end - start) % _HALF_DAY or _HALF_DAY)
        return (start, end) if start >= 0 else (start + DAY, end + DAY)
    return start, end if end > start else end + DAY


def on_the_clock(minutes: int) -> tuple[int, time]:
    """The days carried, and the time. The midnight that ends a day is 23:59 on that day."""
    days, rest = divmod(minutes - (minutes == DAY), DAY)
    return days, time(*divmod(rest, 60))
