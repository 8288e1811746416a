"""Starting the chat. The first prompt appears at once, and the steward loads while the user types."""

import asyncio
import sys
from importlib import import_module
from typing import TYPE_CHECKING

import typer

from guanjia.cli.options import Overrides
from guanjia.cli.streams import piped_lines

if TYPE_CHECKING:
    from guanjia.cli.prompt import Prompt

_FAREWELLS = frozenset({"退出", "exit", "quit"})
# `Steward.open` would import most of these on the prompt's own thread, and freeze the typing.
_SLOW_MODULES = ("guanjia.cli.talk", "guanjia.connection", "guanjia.graph.build", "guanjia.graph.checkpoints")
_EXAMPLES = (
    "明天下午三点交软工作业，优先级高",
    "这周还有什么要做",
    "我想四天学完数据结构的二叉树部分，每天两小时",
    "submit the lab report by Friday",
)


def is_farewell(text: str) -> bool:
    return text.strip().lstrip("/").rstrip("。.!！").lower() in _FAREWELLS


async def chat(overrides: Overrides, conversation: str) -> bool:
    """False if a piped message failed."""
    if not (sys.stdin and sys.stdin.isatty()):
        return await _answer_piped_lines(overrides, conversation)
    _welcome()
    await _chat_in_terminal(overrides, conversation)
    return True


def _welcome() -> None:
    typer.echo(f"{typer.style('管家', bold=True)}：像平时说话那样告诉我就行，比如")
    for example in _EXAMPLES:
        typer.secho(f"  {example}", fg="cyan")
    typer.secho("帮助 (help) · 撤销 (undo) · 退出 (exit) · Alt+Enter 换行\n", dim=True)


async def _answer_piped_lines(overrides: Overrides, conversation: str) -> bool:
    from guanjia.cli.talk import open_talk

    lines = filter(None, map(str.strip, piped_lines()))
    async with open_talk(overrides, conversation) as talk:
        while (text := await asyncio.to_thread(next, lines, None)) and not is_farewell(text):
            await talk.answer(text)
        return not talk.any_failed


async def _chat_in_terminal(overrides: Overrides, conversation: str) -> None:
    from guanjia.cli.prompt import Prompt

    prompt = Prompt()
    first = asyncio.create_task(_next_message(prompt))
    first.add_done_callback(lambda _: prompt.shown.set())
    try:
        await _load_behind(prompt, overrides)
        if not first.done() or first.result() is not None:
            await _converse(prompt, first, overrides, conversation)
    finally:
        first.cancel()  # gives the terminal back before an error is printed
        await asyncio.wait([first])


async def _load_behind(prompt: "Prompt", overrides: Overrides) -> None:
    await prompt.shown.wait()
    await asyncio.to_thread(import_module, "guanjia.settings")
    from guanjia.settings import load_settings

    settings = load_settings(**overrides)
    prompt.history.keep_in(settings.data_dir, settings.user)
    for module in _SLOW_MODULES:
        await asyncio.to_thread(import_module, module)


async def _converse(prompt: "Prompt", first: asyncio.Task[str | None], overrides: Overrides, conversation: str) -> None:
    from guanjia.cli.talk import open_live_talk

    async with open_live_talk(overrides, conversation) as talk:
        prompt.show_waiting(await talk.left_waiting())
        text = await first
        while text is not None:
            prompt.history.save()
            await talk.answer_unless_interrupted(text)
            prompt.show_waiting(talk.waiting)
            text = await _next_message(prompt)


async def _next_message(prompt: "Prompt") -> str | None:
    """None when the user leaves."""
    while (text := await prompt.read()) is not None and not is_farewell(text):
        if text.strip():
            return text.strip()
    return None
