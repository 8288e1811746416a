"""A timetable as iCalendar. Events are expanded to their days and regrouped, so UIDs and runs of weeks play no part."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import islice, takewhile
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from icalendar import Component, vRecur

from guanjia.core.imports import TIMETABLE_SLOTS
from guanjia.core.profile import DEFAULT_TERM_WEEKS, MAX_TERM_WEEKS, monday_of
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import short_line
from guanjia.tools_server.formats.readers.reading import BadFile, BadRow, Content, Reading

_RULE_PARTS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "BYDAY", "WKST"}
_WAKEUP_DETAILS = re.compile(r"第[\d\s-]+节\n(.*)\n(.*)")
_LONGEST = timedelta(weeks=MAX_TERM_WEEKS - 1)

_TOO_MANY = Words(
    "它有超过 {limit} 个不同的上课时段，不像是一份课表。", "It has over {limit} different slots, which is no timetable."
)
_BROKEN = Words("这个日程的时间或格式读不懂", "the event's times or format cannot be read")
_NO_NAME = Words("这个日程没有名称", "the event has no name")
_NOT_A_CLASS = Words(
    "全天、跨天或没有时长的日程不是课", "an event that lasts all day, overnight or no time is no class"
)
_ODD_RULE = Words("只支持按天或按周重复的课", "only daily and weekly repeats are read")
_TOO_LONG = Words("这门课持续了一年以上", "the class runs for over a year")
_ENDLESS = Words(
    "有的课没写结束日期，按 {weeks} 周算。", "Some classes have no last day, and are taken to run for {weeks} weeks."
)


class _Slot(NamedTuple):
    weekday: int
    start_time: str
    end_time: str
    name: str
    location: str
    teacher: str


def read_calendar(text: str, zone: tzinfo) -> Reading:
    reading, days = Reading("timetable"), defaultdict[_Slot, set[date]](set)
    events = list(_events(text, reading))
    replaced = _replaced(events, zone)
    for line, event in events:
        try:
            for slot, day in list(_lessons(event, zone, replaced)):
                days[slot].add(day)
        except BadRow as problem:
            reading.fail(line, problem.words)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
            reading.fail(line, _BROKEN)
    if any(isinstance(rule := event.get("RRULE"), vRecur) and _is_endless(rule) for _, event in events):
        reading.remainder.remarks.append(_ENDLESS.format(weeks=DEFAULT_TERM_WEEKS))
    reading.rows = [course for slot in sorted(days) for course in _courses(slot, sorted(days[slot]))]
    if len(reading.rows) > TIMETABLE_SLOTS:
        raise BadFile(_TOO_MANY.format(limit=TIMETABLE_SLOTS))
    return reading


def _events(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    """Parsed one by one, so that a broken event has a line number and spoils no other."""
    for _, block in _blocks(text, "VTIMEZONE"):
        with suppress(Exception):  # parsing makes the zone known; events fall back on its name
            Component.from_ical(block)
    for line, block in _blocks(text, "VEVENT"):
        try:
            yield line, Component.from_ical(block)
        except (ValueError, TypeError, KeyError, AttributeError, OSError):
            reading.fail(line, _BROKEN)


def _blocks(text: str, name: str) -> Iterator[tuple[int, str]]:
    before, *blocks = re.split(f"(?im)^(?=BEGIN:{name})", text)
    line = before.count("\n") + 1
    for block in blocks:
        end = re.search(f"(?im)^END:{name}", block)
        yield line, f"{block[: end.end()] if end else block}\n"
        line += block.count("\n")


def _replaced(events: list[tuple[int, Any]], zone: tzinfo) -> set[tuple[str, datetime]]:
    """The occurrences that another event moves or cancels."""
    replaced = set()
    for _, event in events:
        with suppress(KeyError, ValueError, AttributeError):
            replaced.add((str(event.get("UID")), _instant(event["RECURRENCE-ID"], zone)))
    return replaced


def _lessons(event: Any, zone: tzinfo, replaced: set[tuple[str, datetime]]) -> Iterator[tuple[_Slot, date]]:
    if str(event.get("STATUS")).upper() == "CANCELLED":
        return
    if event.errors:
        raise BadRow(_BROKEN)
    first, about = _instant(event["DTSTART"], zone), _about(event)
    length = _instant(event["DTEND"], zone) - first if "DTEND" in event else event.duration
    for start in _starts(event, first):
        begins, ends = start.astimezone(zone), (start + length).astimezone(zone)
        if ends <= begins or ends.date() != begins.date() or not isinstance(event["DTSTART"].dt, datetime):
            raise BadRow(_NOT_A_CLASS)
        if "RECURRENCE-ID" in event or (str(event.get("UID")), start) not in replaced:
            yield _Slot(begins.weekday(), f"{begins:%H:%M}", f"{ends:%H:%M}", *about), begins.date()


def _about(event: Any) -> tuple[str, str, str]:
    """WakeUp puts the teacher into LOCATION too, and keeps the two apart only in DESCRIPTION."""
    if not (name := short_line(str(event.get("SUMMARY", "")))):
        raise BadRow(_NO_NAME)
    details = _WAKEUP_DETAILS.match(str(event.get("DESCRIPTION", "")))
    place, teacher = details.groups() if details else (str(event.get("LOCATION", "")), "")
    return name, short_line(place), short_line(teacher)


def _instant(value: Any, zone: tzinfo | None) -> datetime:
    """A floating time is in `zone`."""
    moment = value.dt if isinstance(value.dt, datetime) else datetime.combine(value.dt, time.min)
    with suppress(KeyError, ValueError, OSError):
        return moment.replace(tzinfo=ZoneInfo(value.params["TZID"].strip("/")))
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _starts(event: Any, first: datetime) -> list[datetime]:
    starts = _repeated(event["RRULE"], first) if "RRULE" in event else [first]
    starts += [_instant(each, first.tzinfo) for each in _listed(event, "RDATE")]
    excepted = {
        _instant(each, first.tzinfo) if isinstance(each.dt, datetime) else each.dt for each in _listed(event, "EXDATE")
    }
    return [start for start in starts if start not in excepted and start.date() not in excepted]


def _listed(event: Any, name: str) -> list[Any]:
    lines = event.get(name, [])
    return [each for line in (lines if isinstance(lines, list) else [lines]) for each in line.dts]


def _is_endless(rule: vRecur) -> bool:
    return "UNTIL" not in rule and "COUNT" not in rule


def _repeated(rule: vRecur, first: datetime) -> list[datetime]:
    """UNTIL is compared as an instant: it can be the midnight before a class that doesn't happen."""
    frequency, interval = rule["FREQ"][0], rule.get("INTERVAL", [1])[0]
    may_never_match = frequency == "DAILY" and "BYDAY" in rule and interval > 1
    if frequency not in ("DAILY", "WEEKLY") or rule.keys() - _RULE_PARTS or interval < 1 or may_never_match:
        raise BadRow(_ODD_RULE)
    open_ended: Any = vRecur({part: value for part, value in rule.items() if part != "UNTIL"})
    last = _until(rule, first)
    starts = takewhile(lambda start: start <= last, rrulestr(open_ended.to_ical().decode(), dtstart=first))
    found = list(islice(starts, _LONGEST.days + 2))
    if found and found[-1] - first > _LONGEST:
        raise BadRow(_TOO_LONG)
    return found


def _until(rule: vRecur, first: datetime) -> datetime:
    if "UNTIL" not in rule:
        return first + (timedelta(weeks=DEFAULT_TERM_WEEKS, days=-1) if _is_endless(rule) else 2 * _LONGEST)
    until = rule["UNTIL"][0]
    moment = until if isinstance(until, datetime) else datetime.combine(until, time.max)
    return moment if moment.tzinfo else moment.replace(tzinfo=first.tzinfo)


def _courses(slot: _Slot, days: list[date]) -> Iterator[Content]:
    """More than one only if the slot comes back in another year."""
    while days:
        monday = monday_of(days[0])
        weeks = [week for day in days if (week := (day - monday).days // 7 + 1) <= MAX_TERM_WEEKS]
        yield slot._asdict() | {"week_one": monday.isoformat(), "weeks": weeks}
        days = days[len(weeks) :]
