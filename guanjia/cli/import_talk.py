"""Importing a file from the terminal: a progress bar, the preview, and the user's answers."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from guanjia.cli.options import Overrides
from guanjia.cli.screen import make_console
from guanjia.cli.streams import piped_lines, print_json, warn
from guanjia.cli.turn_view import show_reply
from guanjia.core.turn import Turn
from guanjia.steward import Steward

_STILL_OPEN = "还没有导入。可以用 guanjia say 回答；要跳过确认，加 --yes。(Not imported yet: answer with guanjia say.)"


async def run(overrides: Overrides, path: Path, conversation: str, *, yes: bool, as_json: bool) -> bool:
    """Whether the file was imported, declined or left as a proposal."""
    async with Steward.open(**overrides) as steward:
        turn = await import_with_bar(steward, path, conversation)
        if as_json:
            turn = await _approved(steward, turn, conversation) if yes else turn
            print_json(turn.model_dump(mode="json"))
        else:
            turn = await _talk_through(steward, turn, conversation, yes=yes)
    return turn.status in ("ok", "needs_approval")


async def import_with_bar(steward: Steward, path: Path, conversation: str) -> Turn:
    with _bar("读取 (reading)") as on_progress:
        return await steward.import_file(path, conversation, on_progress=on_progress)


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """It pulses until it is told a total. Only a terminal gets one."""
    console = make_console(stderr=True)
    columns = (TextColumn(label), BarColumn(), TaskProgressColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


async def _approved(steward: Steward, turn: Turn, conversation: str) -> Turn:
    """Only this file's proposal: a refused file leaves an older one waiting."""
    if turn.status != "needs_approval" or turn.pending is None:
        return turn
    with _bar("写入 (writing)"):
        return await steward.decide(turn.pending.id, turn.pending.revision, "approve", conversation)


async def _talk_through(steward: Steward, turn: Turn, conversation: str, *, yes: bool) -> Turn:
    console = make_console()
    async with aclosing(_answers()) as answers:
        while turn.status in ("needs_approval", "needs_input"):
            if yes and turn.status == "needs_approval" and turn.pending:
                show_reply(console, turn.model_copy(update={"reply": turn.pending.summary}))
                console.line()
                turn, yes = await _approved(steward, turn, conversation), False
                continue
            show_reply(console, turn)
            if not (answer := await anext(answers, "")):
                warn(_STILL_OPEN)
                return turn
            with _bar("处理 (working)"):
                turn = await steward.say(answer, conversation)
    show_reply(console, turn)
    return turn


async def _answers() -> AsyncGenerator[str, None]:
    """Until the input ends, or Ctrl-C."""
    if not (sys.stdin and sys.stdin.isatty()):
        lines = filter(None, map(str.strip, piped_lines()))
        while line := await asyncio.to_thread(next, lines, ""):
            yield line
        return
    from prompt_toolkit import PromptSession

    session: PromptSession[str] = PromptSession()
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield (await session.prompt_async("> ")).strip()
