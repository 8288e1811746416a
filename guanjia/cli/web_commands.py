"""The commands for the web app and its accounts."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from typer import Argument, Option

from guanjia.cli.errors import reporting_errors
from guanjia.cli.options import Overrides, with_settings
from guanjia.cli.streams import one_line, warn

if TYPE_CHECKING:
    from datetime import datetime

    from guanjia.tools_server.store.accounts import Accounts

T = TypeVar("T")

users = typer.Typer(help="管理网页和 API 的用户 (who may sign in)", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, Argument(metavar="NAME", help="用户名 (the user)")]


@with_settings
@reporting_errors
def serve(
    overrides: Overrides,
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="端口 (port)")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 让手机也能连 (where to listen)")] = "127.0.0.1",
    allow_host: Annotated[list[str] | None, Option(metavar="NAME", help="允许的域名 (a name to answer to)")] = None,
    demo: Annotated[bool, Option("--demo", help="用临时的示例数据 (sample data in a temporary folder)")] = False,
    no_open: Annotated[bool, Option("--no-open", help="不打开浏览器 (open no browser)")] = False,
) -> None:
    """运行网页和 HTTP API (the web app and the HTTP API)"""
    from guanjia.cli import serving
    from guanjia.web.server import Address

    asyncio.run(serving.run(overrides, Address(host, port, allow_host or ()), demo=demo, opens_browser=not no_open))


@users.command()
@with_settings
@reporting_errors
def add(overrides: Overrides, name: Name) -> None:
    """给用户生成一个令牌，在最后一行 (prints a new token as its last line)"""
    token = _with_accounts(overrides | {"user": name}, lambda accounts, _, now: accounts.issue(name, "token", now))
    typer.echo(f"{name} 的令牌只显示这一次 (shown only this once):\n{token}")


@users.command()
@with_settings
@reporting_errors
def link(
    overrides: Overrides,
    name: Annotated[str | None, Argument(metavar="NAME", help="默认是本机用户 (the local user by default)")] = None,
    url: Annotated[str, Option(metavar="ADDRESS", help="服务器的地址 (the server's)")] = "http://127.0.0.1:8000",
) -> None:
    """生成一个登录链接，一天内可用一次 (a sign-in link, good once within a day)"""
    overrides = overrides | {"user": name} if name else overrides
    code = _with_accounts(overrides, lambda accounts, user, now: accounts.issue(user, "link", now))
    typer.echo(f"{url.rstrip('/')}/signin?code={code}")


@users.command("list")
@with_settings
@reporting_errors
def list_users(overrides: Overrides) -> None:
    """列出能登录的用户 (who can sign in)"""
    held = _with_accounts(overrides, lambda accounts, _, now: accounts.listing(now))
    for name, kinds in held.items():
        typer.echo(f"{one_line(name)}\t令牌 (tokens) {kinds['token']}\t浏览器 (browsers) {kinds['session']}")
    if not held:
        typer.echo("还没有用户，用 guanjia user add 添加。(No users yet.)")


@users.command()
@with_settings
@reporting_errors
def revoke(overrides: Overrides, name: Name) -> None:
    """收回用户的所有令牌，记录保留 (signs the user out everywhere; the records stay)"""
    if not _with_accounts(overrides | {"user": name}, lambda accounts, user, _: accounts.revoke(user)):
        warn(f"{name} 没有令牌。({name} has no tokens.)")
        raise typer.Exit(1)
    typer.echo(f"已收回 {name} 的所有令牌，记录都还在。(Revoked. The records stay.)")


def _with_accounts(overrides: Overrides, act: Callable[["Accounts", str, "datetime"], Awaitable[T]]) -> T:
    from guanjia.settings import load_settings
    from guanjia.storage import open_store
    from guanjia.tools_server.store.accounts import Accounts
    from guanjia.users import machine_clock, sign_in

    async def run() -> T:
        settings = load_settings(**overrides)
        async with open_store(settings) as store:
            user = await sign_in(store, settings, machine_clock)
            return await act(Accounts(store), user.name, user.now())

    return asyncio.run(run())
