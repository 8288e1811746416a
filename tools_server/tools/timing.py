"""How a task's date, time and repeat change together. Workdays are read from disk, so call these in a thread."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import Literal

from guanjia.core.repeats import EVERY_WEEKDAY, Series, parse_rule, series_from, with_parts
from guanjia.core.words import Words
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tasks import series_of, skips_of
from guanjia.tools_server.tools.refusals import refusal

ARGUMENTS = ("due_date", "due_time", "repeat", "repeat_calendar")
_NO_SERIES: Row = dict.fromkeys(
    ("repeat", "repeat_calendar", "series_anchor", "series_date", "series_time", "series_skips")
)
UNTIMED: Row = {"due_date": None, "due_time": None} | _NO_SERIES

_NEEDS_A_DATE = Words("不能一边清除日期一边设置 {name}。", "{name} cannot be set while the date is being cleared.")


Reach = Literal["occurrence", "series"]


def retimed(row: Row, given: Row, now: datetime, reach: Reach | None = None) -> Row:
    """The timing columns of `row` once the `given` ones are applied. None clears."""
    if "due_date" in given and given["due_date"] is None:
        return _cleared(given)
    new = {name: row[name] for name in UNTIMED} | given | _repeat(row, given)
    if not new["repeat"]:
        needs_a_date = new["due_time"] and not new["due_date"]
        return new | _NO_SERIES | ({"due_date": _earliest(new["due_time"], now).isoformat()} if needs_a_date else {})
    if _only_its_end_changes(row, given):
        return new | _counted_from_here(new)
    moves_the_series = reach == "series" and given.keys() & {"due_date", "due_time"}
    if (new["repeat"], new["repeat_calendar"]) != (row["repeat"], row["repeat_calendar"]):
        return _with_its_skips(row, new | _new_series(new, now))
    if moves_the_series and "due_date" in given:
        return _with_its_skips(row, new | _new_series(new, now))
    if moves_the_series:
        return new | {"series_time": new["due_time"]}
    # A new time alone is the series' new time. Together with a new date, it moves this one occurrence.
    only_time_moved = new["due_date"] == row["due_date"] and new["due_time"] != row["due_time"]
    return new | {"series_time": new["due_time"]} if only_time_moved and not reach else new


def _only_its_end_changes(row: Row, given: Row) -> bool:
    """Then a moved occurrence must not become the anchor of the series."""
    if not (row["repeat"] and given.get("repeat")) or given["repeat"] == row["repeat"]:
        return False
    old, new = (with_parts(rule, COUNT=None, UNTIL=None) for rule in (row["repeat"], given["repeat"]))
    return old == new and all(row[name] == value for name, value in given.items() if name != "repeat")


def _counted_from_here(new: Row) -> Row:
    return {"series_anchor": new["series_date"]} if parse_rule(new["repeat"]).count else {}


def following(row: Row, now: datetime) -> Row | None:
    """The timing columns of the next occurrence, or None if the series is over."""
    slot, due = date.fromisoformat(row["series_date"]), date.fromisoformat(row["due_date"])
    day = series_of(row).following(slot, due, _earliest(row["series_time"], now))
    if day is None:
        return None
    skips = ",".join(sorted(str(skip) for skip in skips_of(row) if skip > day))
    moved_on = {"due_date": day.isoformat(), "series_date": day.isoformat(), "due_time": row["series_time"]}
    return {name: row[name] for name in UNTIMED} | moved_on | {"series_skips": skips or None}


def _cleared(given: Row) -> Row:
    if needy := [name for name, value in given.items() if value]:
        raise refusal(_NEEDS_A_DATE, needy[0])
    return UNTIMED


def _repeat(row: Row, given: Row) -> Row:
    """A new rule drops the old rule's calendar, and the workday calendar alone means every workday."""
    rule = given.get("repeat", row["repeat"])
    calendar = given.get("repeat_calendar", row["repeat_calendar"] if rule == row["repeat"] else None)
    return {"repeat": rule or (calendar and EVERY_WEEKDAY), "repeat_calendar": calendar}


def _new_series(new: Row, now: datetime) -> Row:
    workdays = new["repeat_calendar"] == "workdays"
    if new["due_date"]:
        series = Series(parse_rule(new["repeat"]), date.fromisoformat(new["due_date"]), workdays)
    else:
        series = series_from(new["repeat"], workdays, _earliest(new["due_time"], now))
    first = series.require_first()
    due = new["due_date"] or first.isoformat()
    return {
        "due_date": due,
        "series_anchor": series.anchor.isoformat(),
        "series_date": due,
        "series_time": new["due_time"],
    }


def _with_its_skips(row: Row, new: Row) -> Row:
    """A week or a month that was skipped whole stays skipped on the new days. Skips that fit no day are dropped."""
    if not (skips := skips_of(row)):
        return new
    old, series = series_of(row), replace(series_of(new), skips=frozenset())

    def period(day: date) -> date:
        starts = {"WEEKLY": day - timedelta(day.weekday()), "MONTHLY": day.replace(day=1)}
        return starts.get(old.rule.frequency, day)

    whole = {start for start in map(period, skips) if period(old.first(start) or date.max) != start}
    later = series.days(date.fromisoformat(new["due_date"]) + timedelta(1))
    days = takewhile(lambda day: period(day) <= max(skips), later)
    return new | {"series_skips": ",".join(str(day) for day in days if day in skips or period(day) in whole) or None}


def _earliest(due_time: str | None, now: datetime) -> date:
    """Today, or tomorrow once the time has passed."""
    return now.date() + timedelta(days=1 if due_time and due_time < f"{now:%H:%M}" else 0)
