"""Who sends what. A process claims a notice for one channel in the database before it sends, so no other does."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, insert, select, update

from guanjia.reminding.notices import Due
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row, instant
from guanjia.tools_server.store.tables.reminders import deliveries, passes

# How long to wait after each failed attempt. There is one attempt more than there are waits.
_WAITS = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 60))
MOST_ATTEMPTS = len(_WAITS) + 1
_LEASE = timedelta(minutes=10)  # after this, a claim with no outcome is taken to have died with its process

Log = dict[str, dict[str, Row]]  # by subject, then by channel


async def log_of(scope: Scope) -> Log:
    log: Log = {}
    for row in await scope.rows(select(deliveries).where(scope.owns(deliveries))):
        log.setdefault(row["subject"], {})[row["channel"]] = row
    return log


def is_open(due: Due, channel: str, log: Log, now: datetime) -> bool:
    """Whether to send it there now. One that has arrived anywhere is not begun late on another channel."""
    rows, moment = log.get(due.subject, {}), instant(due.moment)
    own = rows.get(channel)
    if own and own["moment"] == moment:
        return _may_retry(own, now)
    if any(row["moment"] > moment for row in rows.values()):
        return False
    arrived = any(row["moment"] == moment and row["state"] == "sent" for row in rows.values())
    return not (arrived and due.is_late(now))


def _may_retry(row: Row, now: datetime) -> bool:
    if row["state"] == "sent" or row["attempts"] >= MOST_ATTEMPTS:
        return False
    wait = _LEASE if row["state"] == "sending" else _WAITS[row["attempts"] - 1]
    return now >= datetime.fromisoformat(row["tried_at"]) + wait


def _key(scope: Scope, due: Due, channel: str) -> ColumnElement[bool]:
    return scope.owns(deliveries) & (deliveries.c.subject == due.subject) & (deliveries.c.channel == channel)


async def claim(scope: Scope, due: Due, channel: str, seen: Row | None) -> bool:
    """False if another process has touched the row since it was `seen`."""
    moment = instant(due.moment)
    attempts = seen["attempts"] + 1 if seen and seen["moment"] == moment else 1
    values = {"moment": moment, "task_id": due.task_id, "attempts": attempts, "tried_at": instant(scope.now)}
    values["state"] = "sending"
    if seen:
        as_seen = [deliveries.c[name] == seen[name] for name in ("moment", "attempts", "state")]
        taking = update(deliveries).where(_key(scope, due, channel), *as_seen).values(values)
        return bool(await scope.connection.execute(taking))
    if await scope.first(select(deliveries).where(_key(scope, due, channel))):
        return False
    key = {"user_id": scope.user, "subject": due.subject, "channel": channel}
    await scope.connection.execute(insert(deliveries).values(key | values))
    return True


async def settle(scope: Scope, due: Due, channel: str, *, sent: bool) -> None:
    ours = _key(scope, due, channel) & (deliveries.c.moment == instant(due.moment))
    await scope.connection.execute(update(deliveries).where(ours).values(state="sent" if sent else "failed"))


async def note_pass(scope: Scope) -> None:
    """So that a reply can tell whether anything is running to deliver a new reminder."""
    at = instant(scope.now)
    if not await scope.connection.execute(update(passes).where(scope.owns(passes)).values(at=at)):
        await scope.connection.execute(insert(passes).values(user_id=scope.user, at=at))
