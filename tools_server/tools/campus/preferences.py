"""Writing preferences."""

from typing import Annotated

from pydantic import Field

from guanjia.core.errors import ToolError
from guanjia.core.operations import Receipt
from guanjia.core.preferences import SHAPES, Kind, Preference
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.campus import rows

_MISSING = Words("{kind} 缺少参数 {name}。", "A {kind} needs the argument {name}.")
_FOREIGN = Words("{kind} 用不到参数 {name}。", "A {kind} takes no argument {name}.")


class SetPreference(fields.Arguments):
    kind: Kind
    name: fields.Line = None
    text: fields.Line = None
    weekday: rows.Weekday | None = None
    minutes: Annotated[int, Field(ge=1, le=24 * 60)] | None = None
    start: fields.Day = None
    end: fields.Day = None
    start_time: fields.ClockTime = None
    end_time: fields.ClockTime = None
    weeks: rows.Week | None = None
    period: rows.Period | None = None


class OnePreference(fields.Arguments):
    preference_id: fields.RecordId


class AddAbsence(fields.Arguments):
    start: fields.Day
    end: fields.Day = None
    reason: fields.Line = None


async def set_preference(scope: Scope, args: SetPreference) -> Receipt:
    """Remember one thing, replacing an earlier one about the same. The fields by kind: limit (minutes of study a day,
    weekday?), day_off (weekday), workdays_only, commitment (name, weekday, start_time, end_time), absence (start, end,
    text?), alias (name means text), term (start, weeks?), period (period, start_time, end_time), makeup (the day
    `start` has the classes of weekday), no_class (start, end, name?), fact (text)."""
    return await keep(scope, Preference(**dict(args)), "set_preference")


async def add_absence(scope: Scope, args: AddAbsence) -> Receipt:
    absence = Preference(kind="absence", start=args.start, end=args.end or args.start, text=args.reason)
    return await keep(scope, absence, "add_absence")


async def delete_preference(scope: Scope, args: OnePreference) -> Receipt:
    """Forget one preference."""
    return await rows.remove(scope, rows.PREFERENCES, "delete_preference", args.preference_id)


async def keep(scope: Scope, preference: Preference, tool: str) -> Receipt:
    _check(preference)
    stored = await scope.every(rows.PREFERENCES.table)
    before = next((row for row in stored if (row["kind"], row["key"]) == (preference.kind, preference.key)), None)
    rows.check_room(rows.PREFERENCES, len(stored) + (before is None))
    values = preference.values
    if before and preference.kind == "term":
        values = before["content"] | values  # a new start keeps the number of weeks
    content = {"kind": preference.kind, "key": preference.key, "content": values}
    return await rows.PREFERENCES.write(scope, tool, before, content)


def _check(preference: Preference) -> None:
    shape, values = SHAPES[preference.kind], preference.values
    if missing := [name for name in shape.required if name not in values]:
        raise ToolError("bad_arguments", _MISSING.format(kind=preference.kind, name=missing[0]))
    if foreign := [name for name in values if name not in shape.required + shape.optional]:
        raise ToolError("bad_arguments", _FOREIGN.format(kind=preference.kind, name=foreign[0]))
    rows.check_order(values, "start", "end")
    rows.check_order(values, "start_time", "end_time")
