"""What the `guanjia remind` commands do and print."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import typer

from guanjia.cli.options import Overrides
from guanjia.cli.streams import warn
from guanjia.reminding import addresses
from guanjia.reminding.addresses import Address
from guanjia.reminding.delivery import deliver_due
from guanjia.settings import load_settings
from guanjia.storage import open_store
from guanjia.tools_server.store import Store
from guanjia.users import User, machine_clock, sign_in

_NO_ADDRESS = "还没有推送地址，请用 guanjia remind add 添加。(No address yet: add one with guanjia remind add.)"
_TEST = ("管家测试 (test)", "提醒会发到这里。Reminders will arrive here.")


@asynccontextmanager
async def _opened(overrides: Overrides) -> AsyncIterator[tuple[Store, User]]:
    settings = load_settings(**overrides)
    async with open_store(settings) as store:
        yield store, await sign_in(store, settings, machine_clock)


async def deliver(overrides: Overrides) -> bool:
    """Silent when nothing is due, since cron mails whatever a job prints."""
    async with _opened(overrides) as (store, user):
        outcome = await deliver_due(store, user.now())
    if outcome.sent:
        typer.echo(f"已发送 (sent): {outcome.sent}")
    if outcome.failed:
        warn(f"发送失败，可用 guanjia remind test 检查 (failed; try guanjia remind test): {outcome.failed}")
    if outcome.stranded:
        warn(f"有提醒到点了，但没有推送地址 (due, with no address; see guanjia remind add): {outcome.stranded}")
    return not outcome.failed


async def add(overrides: Overrides, url: str) -> None:
    await addresses.check(url)
    async with _opened(overrides) as (store, user), store.writing(user.caller()) as scope:
        address = await addresses.add(scope, url)
    typer.echo(f"已添加 (added): {_line(address)}\n可以用 guanjia remind test 试一下 (try it with guanjia remind test)")


async def remove(overrides: Overrides, address_id: int) -> None:
    async with _opened(overrides) as (store, user), store.writing(user.caller()) as scope:
        address = await addresses.remove(scope, address_id)
    typer.echo(f"已删除 (removed): {_line(address)}")


async def list_addresses(overrides: Overrides) -> None:
    typer.echo("\n".join(map(_line, await _known(overrides))) or _NO_ADDRESS)


async def try_addresses(overrides: Overrides) -> bool:
    results = []
    for address in await _known(overrides):
        results.append(await address.send(*_TEST))
        typer.echo(f"{_line(address)}  {'已发送 (sent)' if results[-1] else '发送失败 (failed)'}")
    if not results:
        warn(_NO_ADDRESS)
    return bool(results) and all(results)


async def _known(overrides: Overrides) -> list[Address]:
    async with _opened(overrides) as (store, user), store.reading(user.caller()) as scope:
        return await addresses.of_user(scope)


def _line(address: Address) -> str:
    return f"{address.id}  {address.masked}"
