"""`guanjia remind`: one pass over what is due, and the addresses that it goes to."""

import asyncio
from typing import Annotated

import typer
from typer import Argument

from guanjia.cli.errors import reporting_errors
from guanjia.cli.options import Overrides, with_settings
from guanjia.cli.streams import message_from

remind = typer.Typer(rich_markup_mode=None, subcommand_metavar="[COMMAND]")


@remind.callback(invoke_without_command=True)
@with_settings
@reporting_errors
def deliver(overrides: Overrides) -> None:
    """发出所有用户到点的提醒，供定时任务使用 (send what is due, once; for cron)"""
    from guanjia.cli import remind_view

    raise typer.Exit(0 if asyncio.run(remind_view.deliver(overrides)) else 1)


@remind.command()
@with_settings
@reporting_errors
def add(
    overrides: Overrides,
    url: Annotated[str, Argument(metavar="URL", help="Apprise 地址；- 表示读标准输入 (- reads standard input)")],
) -> None:
    """添加一个推送地址 (add an address to send reminders to)"""
    from guanjia.cli import remind_view

    asyncio.run(remind_view.add(overrides, message_from(url).strip()))


@remind.command("list")
@with_settings
@reporting_errors
def list_addresses(overrides: Overrides) -> None:
    """列出推送地址，不显示密钥 (the addresses, with secrets masked)"""
    from guanjia.cli import remind_view

    asyncio.run(remind_view.list_addresses(overrides))


@remind.command()
@with_settings
@reporting_errors
def remove(overrides: Overrides, address_id: Annotated[int, Argument(metavar="N", help="编号 (its number)")]) -> None:
    """删除一个推送地址 (remove an address)"""
    from guanjia.cli import remind_view

    asyncio.run(remind_view.remove(overrides, address_id))


@remind.command("test")
@with_settings
@reporting_errors
def try_addresses(overrides: Overrides) -> None:
    """给每个地址发一条测试消息 (send a test message to each address)"""
    from guanjia.cli import remind_view

    raise typer.Exit(0 if asyncio.run(remind_view.try_addresses(overrides)) else 1)
