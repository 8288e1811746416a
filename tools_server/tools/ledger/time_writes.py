"""The writes to activities."""

from pydantic import Field

from guanjia.core.operations import Receipt
from guanjia.core.text import search_key
from guanjia.tools_server.store import ledger, totals
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.ledger import activities
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.ledger import arguments
from guanjia.tools_server.tools.ledger.views import ACTIVITY


class _Details(fields.Arguments):
    date: fields.Day = Field(None, description="YYYY-MM-DD")
    time: fields.ClockTime = Field(None, description="HH:MM, when it began")
    subject: fields.Line = None


class AddActivity(_Details):
    minutes: arguments.Length
    kind: arguments.AnyActivityKind = "学习"


class OneActivity(fields.Arguments):
    activity_id: fields.RecordId


class UpdateActivity(_Details, OneActivity):
    minutes: arguments.Length | None = None
    kind: arguments.AnyActivityKind | None = None


async def add_activity(scope: Scope, args: AddActivity) -> Receipt:
    """Record time spent on study, reading or exercise, today unless dated."""
    day = args.date or scope.today
    content = {"minutes": args.minutes, "kind": args.kind, "date": day.isoformat(), "time": args.time}
    receipt = await ACTIVITY.write(scope, "add_activity", None, content | _about(args.subject))
    of_day = await totals.time(scope, ledger.Filter(activities, day, day, [args.kind]))
    receipt.details = {"day_minutes": of_day.minutes, "streak": of_day.streak}
    return receipt


async def update_activity(scope: Scope, args: UpdateActivity) -> Receipt:
    """Change only the given fields of an activity. "" clears a time or a subject."""
    row = await ledger.require(scope, activities, args.activity_id)
    given = {"minutes": args.minutes, "kind": args.kind, "date": args.date and args.date.isoformat()}
    content: Row = {name: value for name, value in given.items() if value}
    if "time" in args.model_fields_set:
        content["time"] = args.time
    if "subject" in args.model_fields_set:
        content |= _about(args.subject)
    return await ACTIVITY.write(scope, "update_activity", row, content)


async def delete_activity(scope: Scope, args: OneActivity) -> Receipt:
    """Delete an activity, and return it as it last stood. `undo` brings it back."""
    row = await ledger.require(scope, activities, args.activity_id)
    return await ACTIVITY.write(scope, "delete_activity", row, None)


def _about(subject: str | None) -> Row:
    return {"subject": subject or "", "folded": search_key(subject or "")}
