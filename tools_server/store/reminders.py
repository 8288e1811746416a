"""Finding the tasks that remind, and the moments at which they do."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from guanjia.core.reminders import Delivery, alarms_of, moments, recurring
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row, instant, tasks
from guanjia.tools_server.store.tables.reminders import addresses, briefs, deliveries, passes
from guanjia.tools_server.store.tasks import occurrences

_STILL_RUNNING = timedelta(minutes=20)
_LOOK_BACK = timedelta(days=400)  # far enough for a yearly series' last occurrence

REMINDS = (tasks.c.status == "pending") & tasks.c.reminder.is_not(None)


async def reminding(scope: Scope) -> list[Row]:
    return await scope.rows(select(tasks).where(scope.owns(tasks), REMINDS))


async def brief(scope: Scope) -> Row | None:
    return await scope.first(select(briefs).where(scope.owns(briefs)).order_by(briefs.c.id.desc()))


async def delivery(scope: Scope) -> Delivery:
    count = await scope.connection.scalar(select(func.count()).where(scope.owns(addresses)))
    last = await last_pass(scope)
    return Delivery(addresses=count or 0, running=last is not None and scope.now - last <= _STILL_RUNNING)


async def last_pass(scope: Scope) -> datetime | None:
    at = await scope.connection.scalar(select(passes.c.at).where(scope.owns(passes)))
    return scope.local(at) if at else None


async def last_sent(scope: Scope) -> int | None:
    """The pending task that reminded most recently, within a day."""
    of_task = (tasks.c.user_id == deliveries.c.user_id) & (tasks.c.id == deliveries.c.task_id)
    lately = (deliveries.c.state == "sent") & (deliveries.c.tried_at >= instant(scope.now - timedelta(days=1)))
    query = select(tasks.c.id).join(deliveries, of_task).where(scope.owns(tasks), lately, tasks.c.status == "pending")
    task_id: int | None = await scope.connection.scalar(query.order_by(deliveries.c.moment.desc()).limit(1))
    return task_id


def next_moment(row: Row, now: datetime) -> datetime | None:
    """Blocks, as a series may read the workdays from disk."""
    wall = now.replace(tzinfo=None)
    for _, of_occurrence in _moments(row, now.date()):
        if ahead := [moment for moment in of_occurrence if moment > wall]:
            return ahead[0].replace(tzinfo=now.tzinfo)
    return None


def last_moment(row: Row, now: datetime) -> tuple[datetime, tuple[date | None, str | None]] | None:
    """The latest moment that has come, and the day and time of the occurrence that it was for. Blocks likewise."""
    wall, come = now.replace(tzinfo=None), []
    horizon = now.date() + max(alarm.before for alarm in alarms_of(row["reminder"])) + timedelta(days=1)
    for place, (when, of_occurrence) in enumerate(_moments(row, now.date() - _LOOK_BACK)):
        if place and when[0] and when[0] > horizon:
            break
        come += [(moment.replace(tzinfo=now.tzinfo), when) for moment in of_occurrence if moment <= wall]
    return max(come, key=lambda each: each[0], default=None)


def _moments(row: Row, since: date) -> Iterator[tuple[tuple[date | None, str | None], list[datetime]]]:
    """A series goes on reminding even if nobody ticks off its occurrences."""
    due = date.fromisoformat(row["due_date"]) if row["due_date"] else None
    yield (due, row["due_time"]), moments(row["reminder"], due, row["due_time"])
    if row["repeat"] and (each_time := recurring(row["reminder"])):
        for day in occurrences(row, since):
            yield (day, row["series_time"]), moments(each_time, day, row["series_time"])
