"""What will remind, and the daily brief. No tool reads or sets an address."""

import asyncio
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from guanjia.core import limits
from guanjia.core.operations import Receipt
from guanjia.core.reminders import Reminders, Upcoming
from guanjia.tools_server.store import reminders, tasks
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row, instant
from guanjia.tools_server.store.tables.reminders import briefs
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.family import View
from guanjia.tools_server.tools.task_writes import with_delivery
from guanjia.tools_server.tools.tool import READS, Context, tool


class ListReminders(fields.Arguments):
    limit: fields.Limit = limits.ROWS_PER_REPLY
    offset: fields.Natural = 0


class SetBrief(fields.Arguments):
    time: fields.ClockTime = None  # none stops it
    language: Literal["zh", "en"] = "zh"


class Brief(BaseModel):
    id: int
    time: str


BRIEF = View("brief", briefs, lambda _, row: Brief.model_validate(row))


@tool(READS)
async def list_reminders(context: Context, args: ListReminders) -> Reminders:
    """List the tasks that will remind, soonest first, and say whether anything is set up to deliver them."""
    async with context.store.reading(context.caller) as scope:
        rows, brief = await reminders.reminding(scope), await reminders.brief(scope)
        last_sent, delivery = await reminders.last_sent(scope), await reminders.delivery(scope)
    ahead = await asyncio.to_thread(_ahead, rows, scope.now)
    page = [Upcoming(task=tasks.as_task(scope, row), at=at) for at, row in ahead[args.offset :][: args.limit]]
    return Reminders(
        reminders=page,
        total=len(ahead),
        brief_time=brief["time"] if brief else None,
        last_sent_task_id=last_sent,
        delivery=delivery,
    )


def _ahead(rows: list[Row], now: datetime) -> list[tuple[datetime, Row]]:
    found = [(at, row) for row in rows if (at := reminders.next_moment(row, now))]
    return sorted(found, key=lambda each: (each[0], each[1]["id"]))


async def set_brief(scope: Scope, args: SetBrief) -> Receipt:
    before = await reminders.brief(scope)
    content: Row = {"time": args.time, "language": args.language}
    if before and before["time"] != args.time:
        content["created_at"] = instant(scope.now)  # a time that has passed today starts tomorrow
    return await with_delivery(scope, await BRIEF.write(scope, "set_brief", before, content if args.time else None))
