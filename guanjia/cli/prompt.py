"""Reading one message from a terminal."""

import asyncio
import sys

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output

from guanjia.cli.streams import one_line
from guanjia.cli.typed_lines import TypedLines

_HOW_TO_LEAVE = "输入“退出”或按 Ctrl-D 离开 (exit or Ctrl-D to leave)"
_HINT_CHARACTERS = 32
_PLAIN: StyleAndTextTuples = [("bold", "你 > ")]
_WAITING: StyleAndTextTuples = [("bold fg:ansiyellow", "待确认 > ")]
_GREY = "fg:ansibrightblack"


class Prompt:
    """Enter sends, Alt+Enter starts a new line, and a paste stays in one piece."""

    def __init__(
        self, *, keys: Input | None = None, screen: Output | None = None, unmarked_paste: bool = sys.platform == "win32"
    ) -> None:
        self.history = TypedLines()
        self.shown = asyncio.Event()
        self._unmarked_paste = unmarked_paste
        self._hint = ""
        self._session: PromptSession[str] = PromptSession(
            _PLAIN,
            history=self.history,
            key_bindings=self._bindings(),
            multiline=True,
            placeholder=lambda: [(_GREY, self._hint)],
            input=keys,
            output=screen or create_output(always_prefer_tty=True),
        )
        self._session.app.after_render += lambda _: self.shown.set()

    def show_waiting(self, name: str | None) -> None:
        """Name the proposal that waits, if one does. A prompt that is already up changes too."""
        self._session.message = _PLAIN if name is None else _WAITING
        self._hint = "" if name is None else one_line(name, longest=_HINT_CHARACTERS)
        self._session.app.invalidate()

    async def read(self) -> str | None:
        """The next message, or None after Ctrl-D."""
        try:
            # No exception handler: this prompt runs beside other tasks, whose errors are not its to report.
            return await self._session.prompt_async(handle_sigint=False, set_exception_handler=False)
        except EOFError:
            return None

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for enter in (Keys.ControlM, Keys.ControlJ):
            bindings.add(enter)(self._enter)
            bindings.add(Keys.Escape, enter)(_new_line)  # Windows reports Ctrl+Enter this way too
        bindings.add(Keys.ControlC)(self._clear)
        return bindings

    def _enter(self, event: KeyPressEvent) -> None:
        # Older Windows consoles don't mark a paste, but its keys arrive together: nobody types that fast.
        following = [press.key for press in event.key_processor.input_queue if press.key != Keys.CPRResponse]
        if not (self._unmarked_paste and following):
            self._hint = ""
            event.current_buffer.validate_and_handle()
        elif (event.key_sequence[0].key, following[0]) != (Keys.ControlM, Keys.ControlJ):
            _new_line(event)

    def _clear(self, event: KeyPressEvent) -> None:
        if not event.current_buffer.text:
            self._hint = _HOW_TO_LEAVE
        event.current_buffer.reset()


def _new_line(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")
