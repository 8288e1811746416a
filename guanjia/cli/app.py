"""The commands and their flags."""

import asyncio
import gc
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option
from typer.core import TyperGroup

from guanjia.cli import backup_commands, import_command, remind_commands, web_commands
from guanjia.cli.errors import reporting_errors
from guanjia.cli.options import Overrides, with_settings
from guanjia.cli.streams import make_output_safe, message_from, warn
from guanjia.core.garbage import collect_seldom

_NOT_A_COMMAND = '这不是命令；要说一句话，请用 guanjia say "…" (No such command. For a message, use guanjia say "…")'


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """One unknown English word is a mistyped command. Anything more is likely a message."""
        if args[0] not in self.commands and (not args[0].isascii() or " " in args[0]):
            warn(_NOT_A_COMMAND)
            raise typer.Exit(2)
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,  # Rich's help takes several times as long to load
    subcommand_metavar="[COMMAND]",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

Text = Annotated[str, Argument(metavar="TEXT", help="一句话；- 表示读标准输入 (- reads standard input)")]
AsJson = Annotated[bool, Option("--json", help="只输出 JSON (JSON and nothing else)")]
Conversation = Annotated[str, Option(metavar="ID", help="哪段对话 (which conversation)")]


def main() -> None:
    make_output_safe()
    collect_seldom()
    if sys.argv[1:2] == ["say"]:
        gc.disable()  # one turn is soon over
    try:
        # On Windows, Typer would otherwise expand *, ~ and %NAME% inside the user's message.
        app(prog_name="guanjia", windows_expand_args=False)
    finally:
        gc.freeze()  # or every object would be walked at exit


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"guanjia {version('guanjia')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
@with_settings
@reporting_errors
def start_chat(
    overrides: Overrides,
    conversation: Conversation = "default",
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="显示版本 (show the version)")
    ] = False,
) -> None:
    """管家：用日常的话管理待办和学习计划。不带命令就是聊天。

    A study steward. With no command, it chats.
    """
    from guanjia.cli.chat import chat

    _exit(asyncio.run(chat(overrides, conversation)))


@app.command()
@with_settings
@reporting_errors
def say(
    overrides: Overrides,
    text: Text,
    as_json: AsJson = False,
    conversation: Conversation = "default",
    request_id: Annotated[str | None, Option(metavar="ID", help="重试时不会重复写入 (makes a retry safe)")] = None,
) -> None:
    """说一句话，得到回答 (one turn, for scripts)"""
    from guanjia.cli import one_shot

    _exit(asyncio.run(one_shot.say(overrides, message_from(text), conversation, request_id, as_json=as_json)))


@app.command()
@with_settings
@reporting_errors
def history(
    overrides: Overrides,
    limit: Annotated[int, Option(metavar="N", min=1, help="最近几条 (how many)")] = 20,
) -> None:
    """看最近的改动 (what was written, and when)"""
    from guanjia.cli import one_shot

    asyncio.run(one_shot.history(overrides, limit))


@app.command()
@with_settings
@reporting_errors
def explain(overrides: Overrides, text: Text, as_json: AsJson = False) -> None:
    """看一句话是怎么被理解的，不写入 (spans and scores; writes nothing)"""
    from guanjia.cli import one_shot

    asyncio.run(one_shot.explain(overrides, message_from(text), as_json=as_json))


@app.command()
@with_settings
@reporting_errors
def trace(
    overrides: Overrides,
    turn_id: Annotated[str | None, Argument(metavar="ID", help="只看这一轮 (one turn, by its id)")] = None,
    conversation: Annotated[str | None, Option(metavar="ID", help="只看这段对话 (only this conversation)")] = None,
    last: Annotated[int, Option(metavar="N", min=1, max=100_000, help="最近几轮 (how many)")] = 5,
    as_json: AsJson = False,
) -> None:
    """看每一轮的路径、调用、耗时和 token (routes, calls, timings and tokens)"""
    from guanjia.cli.trace_view import show_traces
    from guanjia.settings import load_settings
    from guanjia.traces import read_traces

    show_traces(asyncio.run(read_traces(load_settings(**overrides), conversation, turn_id, last)), as_json=as_json)


@app.command()
@with_settings
@reporting_errors
def doctor(overrides: Overrides, as_json: AsJson = False) -> None:
    """检查设置、数据、MCP 和模型 (check the settings, store, MCP and model)"""
    from guanjia.cli.doctor_view import report
    from guanjia.doctor import examine

    _exit(asyncio.run(report(examine(**overrides), as_json=as_json)))


@app.command()
@with_settings
@reporting_errors
def mcp(
    overrides: Overrides,
    http: Annotated[bool, Option("--http", help="用本机 HTTP，而不是 stdio (loopback HTTP, not stdio)")] = False,
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="HTTP 端口 (port)")] = 8765,
) -> None:
    """只运行 MCP 工具服务 (the tools server alone)"""
    from guanjia.settings import load_settings
    from guanjia.tools import serve_tools

    asyncio.run(serve_tools(load_settings(**overrides), http=http, port=port))


@app.command("eval")
@with_settings
@reporting_errors
def evaluate(
    overrides: Overrides,
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="用例文件或文件夹，默认用自带的 (case files or folders)")
    ] = None,
    tag: Annotated[str | None, Option(metavar="T", help="只跑带这个标签的 (only this tag)")] = None,
    as_json: AsJson = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="保存这次的结果 (save the run)")] = None,
    against: Annotated[Path | None, Option(metavar="FILE", help="比保存的结果差就失败 (fail on a drop)")] = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="列出每个失败的用例 (show each failure)")] = False,
    min_pass: Annotated[float, Option(metavar="P", min=0, max=100, help="最低通过率 % (least pass rate)")] = 0,
    max_wrong: Annotated[float, Option(metavar="P", min=0, max=100, help="最高误写率 % (most wrong writes)")] = 100,
    database: Annotated[
        str | None, Option(metavar="URL", help="在 PostgreSQL 的临时 schema 里跑 (on PostgreSQL)")
    ] = None,
    jobs: Annotated[int | None, Option(metavar="N", min=1, max=61, help="进程数 (worker processes)")] = None,
) -> None:
    """用测试用例打分，不碰你的数据 (score case files by what is stored)"""
    from guanjia.cli.evaluate import Evaluation

    evaluation = Evaluation(files or [], tag, as_json, save, against, verbose, min_pass, max_wrong, jobs, database)
    _exit(evaluation.passes(overrides))


app.command("import")(import_command.import_file)
app.command()(web_commands.serve)
app.command()(backup_commands.backup)
app.command()(backup_commands.restore)
app.add_typer(remind_commands.remind, name="remind")
app.add_typer(web_commands.users, name="user")


def _exit(succeeded: bool) -> NoReturn:
    raise typer.Exit(0 if succeeded else 1)
