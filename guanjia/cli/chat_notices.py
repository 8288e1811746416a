"""What an open chat says unasked: today's agenda, then each reminder as it falls due."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from prompt_toolkit.application import run_in_terminal

from guanjia.cli.screen import make_console, write
from guanjia.core.errors import ToolError
from guanjia.reminding.agenda import agenda_text, is_empty
from guanjia.reminding.delivery import keep_delivering
from guanjia.reminding.notices import Notice
from guanjia.tools_server.store import Store
from guanjia.tools_server.tools.progress.loads import agenda_of
from guanjia.users import User


class ChatScreen:
    def __init__(self, is_idle: Callable[[], bool]) -> None:
        self._is_idle = is_idle
        self._console = make_console()

    def is_watched_by(self, user: str) -> bool:
        """A reminder waits for the reply that is being written."""
        return self._is_idle()

    async def show(self, notice: Notice) -> None:
        await self.print(f"⏰ {notice.title}\n{notice.body}\n", "bold yellow", bell=True)

    async def print(self, text: str, style: str = "", *, bell: bool = False) -> None:
        """Above the prompt, which is drawn again with whatever has been typed."""

        def draw() -> None:
            write(self._console, text, style)
            if bell:
                self._console.bell()

        await run_in_terminal(draw)


@asynccontextmanager
async def telling_unasked(store: Store, user: User, screen: ChatScreen) -> AsyncIterator[None]:
    telling = asyncio.create_task(_tell(store, user, screen))
    try:
        yield
    finally:
        telling.cancel()
        await asyncio.wait([telling])


async def _tell(store: Store, user: User, screen: ChatScreen) -> None:
    with suppress(ToolError):  # the first turn will name the fault
        async with store.reading(user.caller()) as scope:
            agenda = await agenda_of(scope)
        if not is_empty(agenda):
            await screen.print(agenda_text(agenda, "zh") + "\n")
    await keep_delivering(store, user.now, screen, user.name)
