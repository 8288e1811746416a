"""One pass over what is due, and a loop of such passes. Any number of processes may run them at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol
from zoneinfo import ZoneInfo

from sqlalchemy import select, union

from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller
from guanjia.reminding import addresses, claims
from guanjia.reminding.addresses import Address
from guanjia.reminding.notices import Due, Notice, due_for, notice_of
from guanjia.tools_server.store import Store, reminders, tables
from guanjia.tools_server.store.tables import Row

SECONDS_BETWEEN_PASSES = 15
_SCREEN = "screen"
_HEARTBEAT = timedelta(minutes=5)

_log = logging.getLogger(__name__)

Send = Callable[[Notice], Awaitable[bool]]


class Screen(Protocol):
    """An open chat or page in this process. What falls due while nobody watches waits for them."""

    def is_watched_by(self, user: str) -> bool: ...

    async def show(self, notice: Notice) -> None: ...


@dataclass
class Outcome:
    sent: int = 0
    failed: int = 0
    stranded: int = 0  # due, with nowhere to go


async def deliver_due(store: Store, now: datetime, screen: Screen | None = None, user: str | None = None) -> Outcome:
    """For every user, or for one. A user with no stored time zone is in that of `now`."""
    outcome = Outcome()
    for name in [user] if user else await _users(store):
        zone = await store.timezone_of(name)
        local = now.astimezone(ZoneInfo(zone)) if zone else now
        await _Round(store, Caller(user=name, now=local, timezone=str(local.tzinfo)), screen, outcome).run()
    return outcome


async def keep_delivering(
    store: Store,
    clock: Callable[[], datetime],
    screen: Screen | None = None,
    user: str | None = None,
    seconds: float = SECONDS_BETWEEN_PASSES,
) -> None:
    """Until it is cancelled. A pass that fails is only logged, since the next may find the database free again."""
    while True:
        try:
            await deliver_due(store, clock(), screen, user)
        except ToolError as error:
            _log.warning("Reminders were not checked: %s", error.words.en)
        except Exception as error:  # a library's own text could quote an address
            _log.warning("Reminders were not checked (%s).", type(error).__name__)
        await asyncio.sleep(seconds)


async def _users(store: Store) -> list[str]:
    with_reminders = select(tables.tasks.c.user_id).where(reminders.REMINDS)
    others = (select(table.c.user_id) for table in (tables.reminders.briefs, tables.reminders.addresses))
    async with store.across_users(writes=False) as connection:
        return sorted(await connection.scalars(union(with_reminders, *others)))


@dataclass(frozen=True)
class _Round:
    """One user's part of a pass."""

    store: Store
    caller: Caller
    screen: Screen | None
    outcome: Outcome

    async def run(self) -> None:
        async with self.store.reading(self.caller) as scope:
            dues, log = await due_for(scope), await claims.log_of(scope)
            known, last_pass = await addresses.of_user(scope), await reminders.last_pass(scope)
        if known and (last_pass is None or abs(self.caller.now - last_pass) >= _HEARTBEAT):
            async with self.store.writing(self.caller) as scope:
                await claims.note_pass(scope)
        channels = self._channels(known)
        if not channels:
            self.outcome.stranded += sum(claims.is_open(due, "", log, self.caller.now) for due in dues)
        # Side by side, so that a service that hangs holds up no other.
        await asyncio.gather(*(self._serve(channel, send, dues, log) for channel, send in channels.items()))

    def _channels(self, known: list[Address]) -> dict[str, Send]:
        channels: dict[str, Send] = {address.channel: partial(_send, address) for address in known}
        if self.screen and self.screen.is_watched_by(self.caller.user):
            channels[_SCREEN] = partial(_show, self.screen)
        return channels

    async def _serve(self, channel: str, send: Send, dues: list[Due], log: claims.Log) -> None:
        for due in dues:
            if claims.is_open(due, channel, log, self.caller.now):
                await _to_the_end(self._deliver(due, channel, send, log.get(due.subject, {}).get(channel)))

    async def _deliver(self, due: Due, channel: str, send: Send, seen: Row | None) -> None:
        async with self.store.writing(self.caller) as scope:
            if not await claims.claim(scope, due, channel, seen):
                return
            notice = await notice_of(scope, due)
        sent = await send(notice)
        async with self.store.writing(self.caller) as scope:
            await claims.settle(scope, due, channel, sent=sent)
        self.outcome.sent += sent
        self.outcome.failed += not sent


async def _to_the_end(delivering: Awaitable[None]) -> None:
    """Stopping between a send and its record would have the next process send it again."""
    task = asyncio.ensure_future(delivering)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise


async def _send(address: Address, notice: Notice) -> bool:
    return await address.send(notice.title, notice.body)


async def _show(screen: Screen, notice: Notice) -> bool:
    await screen.show(notice)
    return True
