"""An open conversation: a message goes to the steward, and its turn goes on the screen."""

import asyncio
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from rich.console import Console

from guanjia.cli.chat_notices import ChatScreen, telling_unasked
from guanjia.cli.dropped_files import dropped_file
from guanjia.cli.import_talk import import_with_bar
from guanjia.cli.live_text import LiveText
from guanjia.cli.options import Overrides
from guanjia.cli.screen import make_console, write
from guanjia.cli.streams import warn
from guanjia.cli.turn_view import proposal_name, show_calls, show_reply
from guanjia.core.errors import ToolError
from guanjia.core.turn import Pending, Turn
from guanjia.house import House
from guanjia.settings import load_settings
from guanjia.steward import Steward
from guanjia.users import machine_clock

_SECONDS_BEFORE_SPINNER = 0.5
_INTERRUPTED = "\n已中断。这句话可能已经生效，可以用 guanjia history 查看。(Interrupted; it may have been written.)\n"


class Talk:
    def __init__(self, steward: Steward, conversation: str, console: Console) -> None:
        self._steward = steward
        self._conversation = conversation
        self._console = console
        self.waiting: str | None = None  # the name of the proposal that waits
        self.any_failed = False
        self.is_answering = False

    async def left_waiting(self) -> str | None:
        """What an earlier chat, or `say`, left waiting in this conversation."""
        if self._conversation.isprintable():  # otherwise the first turn refuses it
            state = await self._steward.graph.aget_state({"configurable": {"thread_id": self._conversation}})
            pending = (state.values.get("turn") or {}).get("pending")
            self.waiting = proposal_name(Pending.model_validate(pending)) if pending else None
        return self.waiting

    async def answer(self, text: str) -> None:
        self._show(await self._steward.say(text, self._conversation))

    async def answer_unless_interrupted(self, text: str) -> None:
        """A model's text is shown as it comes. Ctrl-C gives up on a slow turn, and the chat goes on."""
        if path := await asyncio.to_thread(dropped_file, text):
            self._show(await import_with_bar(self._steward, path, self._conversation))
            return
        live = LiveText(self._console)
        saying = asyncio.create_task(self._steward.say(text, self._conversation, on_text=live.add))
        self.is_answering = True
        with _cancelled_by_ctrl_c(saying):
            await _wait_for(saying, live)
        self.is_answering = False
        if saying.cancelled():
            write(self._console, _INTERRUPTED, "yellow")
        elif isinstance(error := saying.exception(), ToolError):
            warn(error.message)
        else:
            self._show(saying.result(), live)

    def _show(self, turn: Turn, live: LiveText | None = None) -> None:
        self.waiting = proposal_name(turn.pending) if turn.pending else None
        self.any_failed |= turn.status == "failed"
        if live and live.shown:  # the calls come last, so that they don't cut the reply in two
            show_reply(self._console, turn.model_copy(update={"reply": live.rest_of(turn.reply)}))
            show_calls(self._console, turn)
        else:
            show_calls(self._console, turn)
            show_reply(self._console, turn)
        self._console.line()


async def _wait_for(saying: asyncio.Task[Turn], live: LiveText) -> None:
    await asyncio.wait([saying], timeout=_SECONDS_BEFORE_SPINNER)
    if not saying.done():
        try:
            live.spin()
            await asyncio.wait([saying])
        finally:
            live.stop_spinning()


@asynccontextmanager
async def open_talk(overrides: Overrides, conversation: str) -> AsyncIterator[Talk]:
    async with Steward.open(**overrides) as steward:
        yield Talk(steward, conversation, make_console())


@asynccontextmanager
async def open_live_talk(overrides: Overrides, conversation: str) -> AsyncIterator[Talk]:
    """For a terminal, where the agenda and reminders are shown as well."""
    async with House.open(load_settings(**overrides), machine_clock) as house:
        talk = Talk(Steward(house, house.owner), conversation, make_console())
        async with telling_unasked(house.store, house.owner, ChatScreen(lambda: not talk.is_answering)):
            yield talk


@contextmanager
def _cancelled_by_ctrl_c(task: asyncio.Task[Turn]) -> Iterator[None]:
    # Not `loop.add_signal_handler`, which Windows lacks.
    previous = signal.signal(signal.SIGINT, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
