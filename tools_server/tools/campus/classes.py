"""Writing classes, one slot at a time or as a whole timetable."""

from datetime import timedelta

from pydantic import Field

from guanjia.core.errors import ToolError
from guanjia.core.operations import Receipt
from guanjia.core.preferences import Preference
from guanjia.core.profile import Course, monday_of
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.campus import preferences, rows

_NO_HOURS = Words(
    "“{name}”缺少上课时间：要有 start_time 和 end_time，或者 first_period。",
    '"{name}" has no hours: give start_time and end_time, or first_period.',
)
_CLOCK, _PERIODS = ("start_time", "end_time"), ("first_period", "last_period")


class _Slot(fields.Arguments):
    start_time: fields.ClockTime = None
    end_time: fields.ClockTime = None
    first_period: rows.Period | None = None
    last_period: rows.Period | None = None
    weeks: list[rows.Week] = Field([], description="Weeks of the term; empty for all")
    week_one: fields.Day = Field(None, description="A day of week 1, if `weeks` do not count from the term's start")
    location: fields.Line = None
    teacher: fields.Line = None


class AddClass(_Slot):
    name: fields.Title
    weekday: rows.Weekday


class OneClass(fields.Arguments):
    class_id: fields.RecordId


class UpdateClass(_Slot, OneClass):
    name: fields.Title = ""
    weekday: rows.Weekday = 0


class AddTimetable(fields.Arguments):
    classes: list[AddClass] = Field(min_length=1, max_length=rows.MOST_ROWS)
    term_start: fields.Day = None


async def add_class(scope: Scope, args: AddClass) -> Receipt:
    """Add one weekly slot of a class, with clock times or periods. A slot that is there already is only updated."""
    content, stored = _content(args), await scope.every(rows.CLASSES.table)
    if twin := next((row for row in stored if _identity(row) == _identity(content)), None):
        details = {name: content[name] for name in ("location", "teacher") if content[name]}
        return await rows.CLASSES.write(scope, "add_class", twin, details)
    rows.check_room(rows.CLASSES, len(stored) + 1)
    return await rows.CLASSES.write(scope, "add_class", None, content)


async def update_class(scope: Scope, args: UpdateClass) -> Receipt:
    """Change only the given fields of one slot. Clock times replace periods, and the reverse."""
    row, changes = await rows.row_of(scope, rows.CLASSES, args.class_id), rows.given(args, but="class_id")
    for said, other in ((_CLOCK, _PERIODS), (_PERIODS, _CLOCK)):
        if changes.get(said[0]):
            changes = dict.fromkeys(other) | changes
    return await rows.CLASSES.write(scope, "update_class", row, _checked(row | changes))


async def delete_class(scope: Scope, args: OneClass) -> Receipt:
    """Delete one weekly slot of a class."""
    return await rows.remove(scope, rows.CLASSES, "delete_class", args.class_id)


async def add_timetable(scope: Scope, args: AddTimetable) -> Receipt:
    known = {_identity(row): row for row in await scope.every(rows.CLASSES.table)}
    new = {_identity(content): content for content in map(_content, args.classes)}
    added = [content for identity, content in new.items() if identity not in known]
    rows.check_room(rows.CLASSES, len(known) + len(added))
    before = len(scope.changes)
    if added:
        await scope.add(rows.CLASSES.table, added)
    if args.term_start:
        await preferences.keep(scope, Preference(kind="term", start=args.term_start), "add_timetable")
    details = {"added": len(added), "skipped": len(args.classes) - len(added)}
    outcome = "written" if len(scope.changes) > before else "unchanged"
    return Receipt.model_validate({"tool": "add_timetable", "args": {}, "details": details, "outcome": outcome})


def _content(args: AddClass) -> Row:
    course = Course.model_validate(rows.given(args, but=""))
    return _checked(course.model_dump(mode="json", exclude={"id"}))


def _checked(content: Row) -> Row:
    if not (content["first_period"] or all(content[name] for name in _CLOCK)):
        raise ToolError("bad_arguments", _NO_HOURS.format(name=content["name"]))
    rows.check_order(content, *_CLOCK)
    rows.check_order(content, *_PERIODS)
    return content | {"weeks": sorted(set(content["weeks"]))}


def _identity(row: Row) -> tuple[object, ...]:
    """The same lessons, whichever week their numbers count from."""
    course = Course.model_validate(row)
    weeks: tuple[object, ...] = tuple(course.weeks)
    if course.week_one:
        weeks = tuple(monday_of(course.week_one) + timedelta(weeks=week - 1) for week in course.weeks or [1])
    return fold(course.name), course.weekday, course.start_time or course.first_period, weeks
