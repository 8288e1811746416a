"""The commands and their flags."""

import sys
from typing import Annotated

import typer

from guanjia.cli.options import Overrides, with_settings
from guanjia.core.errors import GuanjiaError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback()
@with_settings
def root(overrides: Overrides) -> None:
    """管家：你的学习助手 (a study steward)"""


@app.command()
@with_settings
def mcp(
    overrides: Overrides,
    http: Annotated[bool, typer.Option("--http", help="用 HTTP，只听本机 (loopback HTTP, not stdio)")] = False,
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="HTTP 端口 (port)")] = 8765,
) -> None:
    """只运行 MCP 工具服务 (the tools server alone)"""
    import asyncio

    from guanjia.settings import load_settings
    from guanjia.steward import serve_tools

    asyncio.run(serve_tools(load_settings(**overrides), http=http, port=port))


def main() -> None:
    try:
        app(prog_name="guanjia", windows_expand_args=False)
    except GuanjiaError as error:
        sys.exit(error.message)
