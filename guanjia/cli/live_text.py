"""The start of a reply on the screen, while a model is still writing it."""

from rich.console import Console

from guanjia.cli.screen import plain


class LiveText:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._spinner = console.status("正在处理…", spinner="line")
        self._held = ""
        self.shown = ""

    def spin(self) -> None:
        if not self.shown:
            self._spinner.start()

    def stop_spinning(self) -> None:
        self._spinner.stop()

    def add(self, piece: str) -> None:
        text = self._held + piece
        ready = text.removesuffix("\r")  # its line feed may be in the next piece
        self._held = text[len(ready) :]
        if ready:
            self.stop_spinning()
            self._console.print(plain(ready), end="", soft_wrap=True)
            self.shown += ready

    def rest_of(self, reply: str) -> str:
        """A turn that broke off has a reply of its own, which starts on a new line."""
        return reply.removeprefix(self.shown) if reply.startswith(self.shown) else f"\n{reply}"
