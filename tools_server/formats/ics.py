"""Tasks as iCalendar. Phone calendars hide to-dos, so a dated task is an event; an undated one is a to-do."""

import hashlib
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile

from dateutil.rrule import rrulestr
from icalendar import Alarm, Calendar, Component, Event, Todo, vRecur

from guanjia.core.calendar import WEEKDAY_CODES
from guanjia.core.records import Task
from guanjia.core.reminders import alarms_of
from guanjia.core.repeats import Series
from guanjia.tools_server.formats.export import Export, Occurrence

_PRIORITY = {"高": 1, "中": 5, "低": 9}
_USUAL_MINUTES = 30
_EXCEPTIONS_AHEAD = timedelta(days=2 * 366)
_ZONE_YEARS_AHEAD = 10


def calendar(export: Export) -> bytes:
    document = Calendar()
    for name, value in {"prodid": "-//guanjia//tasks//ZH", "version": "2.0", "x-wr-calname": "管家"}.items():
        document.add(name, value)
    for task in export.tasks:
        for component in _components(export, task):
            document.add_component(component)
    years = [export.now.year, *(task.due_date.year for task in export.tasks if task.due_date and task.due_time)]
    last_year = export.now.year + _ZONE_YEARS_AHEAD
    document.add_missing_timezones(date(min(years) - 1, 1, 1), date(last_year, 1, 1))  # or phones shift the times
    document.subcomponents.sort(key=lambda component: component.name != "VTIMEZONE")
    return bytes(document.to_ical())


def _components(export: Export, task: Task) -> Iterator[Component]:
    if task.due_date is None:
        yield _todo(export, task)
    elif occurrence := export.occurrences.get(task.id):
        yield from _repeating(export, task, task.due_date, occurrence)
    else:
        yield _event(export, task, _start(export, task.due_date, task.due_time))


def _describe(component: Component, export: Export, task: Task, summary: str) -> None:
    # The digest keeps apart the tasks with one id in two users' or two folders' calendars.
    origin = hashlib.sha256(f"{export.user}\n{task.created_at.timestamp()}".encode()).hexdigest()[:12]
    component.add("uid", f"task-{task.id}-{origin}@guanjia")
    component.add("dtstamp", export.now.astimezone(UTC))
    component.add("sequence", task.version - 1)
    component.add("summary", summary)
    component.add("priority", _PRIORITY[task.priority])


def _todo(export: Export, task: Task) -> Todo:
    todo = Todo()
    _describe(todo, export, task, task.title)
    todo.add("status", "COMPLETED" if task.status == "done" else "NEEDS-ACTION")
    if task.completed_at:
        todo.add("completed", task.completed_at.astimezone(UTC))
    _add_alarms(todo, export, task, None)
    return todo


def _add_alarms(component: Component, export: Export, task: Task, start: date | None) -> None:
    """An alarm that is counted from the start goes off for every occurrence of a series."""
    day = start.date() if isinstance(start, datetime) else start
    clock = f"{start:%H:%M}" if isinstance(start, datetime) else None
    for each in alarms_of(task.reminder if task.status == "pending" else None):
        if moment := each.moment(day, clock):
            alarm = Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", task.title)
            if day and not each.once:
                alarm.add("trigger", moment - datetime.combine(day, time.fromisoformat(clock or "00:00")))
            else:
                at = moment.replace(tzinfo=export.now.tzinfo).astimezone(UTC)
                alarm.add("trigger", at, parameters={"VALUE": "DATE-TIME"})
            component.add_component(alarm)


def _event(export: Export, task: Task, start: date) -> Event:
    event = Event()
    _describe(event, export, task, f"✓ {task.title}" if task.status == "done" else task.title)
    timed = isinstance(start, datetime)
    event.add("dtstart", start)
    event.add("dtend", start + (timedelta(minutes=_USUAL_MINUTES) if timed else timedelta(days=1)))
    event.add("transp", "TRANSPARENT")
    _add_alarms(event, export, task, start)
    return event


def _start(export: Export, day: date, clock_time: str | None) -> date:
    return datetime.combine(day, time.fromisoformat(clock_time), export.now.tzinfo) if clock_time else day


def _repeating(export: Export, task: Task, due: date, occurrence: Occurrence) -> Iterator[Event]:
    """The series from this occurrence on, then this occurrence by itself if it was moved."""
    slot, start = _start(export, occurrence.day, occurrence.time), _start(export, due, task.due_time)
    following = occurrence.series.following(occurrence.day, due, date.min)
    if following is None:
        yield _event(export, task, start)
        return
    if following <= occurrence.day:  # brought forward onto an earlier day of the series, which now starts there
        occurrence = Occurrence(occurrence.series, due, occurrence.time)
        slot = _start(export, due, occurrence.time)
    yield _series_event(export, task, occurrence, following)
    if start != slot:
        moved = _event(export, task, start)
        moved.add("recurrence-id", slot)
        yield moved


def _series_event(export: Export, task: Task, occurrence: Occurrence, following: date) -> Event:
    event = _event(export, task, _start(export, occurrence.day, occurrence.time))
    rule, last = _standard_rule(occurrence.series), _last_day(occurrence.series)
    recurrence = vRecur.from_ical(rule)
    if last:
        end = _start(export, last, occurrence.time)
        recurrence["UNTIL"] = [end.astimezone(UTC) if isinstance(end, datetime) else end]
    event.add("rrule", recurrence)
    horizon = min(max(following, export.now.date()) + _EXCEPTIONS_AHEAD, last or date.max)
    for name, days in _exceptions(occurrence, rule, following, horizon).items():
        for day in sorted(days):
            event.add(
                name, _start(export, day, occurrence.time), parameters={} if occurrence.time else {"VALUE": "DATE"}
            )
    return event


def _standard_rule(series: Series) -> str:
    """The nearest endless rule that any calendar understands."""
    rule = series.explicit_rule()
    weekdays = [f"{nth or ''}{WEEKDAY_CODES[day]}" for day, nth in sorted(rule.weekdays)]
    plain_days = not rule.weekdays and not rule.positions
    parts: dict[str, Sequence[object]] = {
        "FREQ": [rule.frequency],
        "INTERVAL": [rule.interval] if rule.interval > 1 else [],
        "BYDAY": weekdays or (WEEKDAY_CODES[:5] if series.workdays else []),
        "BYMONTHDAY": [-1 if day == 31 and plain_days else day for day in rule.month_days],
        "BYMONTH": rule.months,
        "BYSETPOS": rule.positions,
        "WKST": [WEEKDAY_CODES[rule.week_start]] if rule.week_start else [],
    }
    return ";".join(f"{name}={','.join(map(str, values))}" for name, values in parts.items() if values)


def _last_day(series: Series) -> date | None:
    """COUNT runs from the anchor, and the event starts later, so it is exported as the day that it ends on."""
    return deque(series.days(series.anchor), maxlen=1)[0] if series.rule.count else series.rule.until


def _exceptions(occurrence: Occurrence, rule: str, following: date, horizon: date) -> dict[str, set[date]]:
    """Where the series parts from the standard rule: holidays, 调休, and the 30th in February."""
    ours = set(takewhile(lambda day: day <= horizon, occurrence.series.days(following)))
    moments = rrulestr(rule, dtstart=datetime.combine(occurrence.day, time.min))
    theirs = set(takewhile(lambda day: day <= horizon, (moment.date() for moment in moments))) - {occurrence.day}
    return {"exdate": theirs - ours, "rdate": ours - theirs}
