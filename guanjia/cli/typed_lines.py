"""What the user typed in earlier chats, for the Up key."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from prompt_toolkit.history import FileHistory, History

_REMEMBERED = 1000


class TypedLines(History):
    """The prompt appears before the data folder is known, so the file is named later.

    The file is a convenience: if it cannot be read or written, the chat goes on without it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self._located = asyncio.Event()
        self._unsaved: list[str] = []

    def keep_in(self, data_dir: Path, user: str) -> None:
        # A user's name need not be a valid file name.
        suffix = "" if user == "local" else f"-{hashlib.sha256(user.encode('utf-8', 'replace')).hexdigest()[:12]}"
        self._path = data_dir / f"chat-history{suffix}.txt"
        self._located.set()

    async def load(self) -> AsyncGenerator[str, None]:
        await self._located.wait()
        async for line in super().load():
            yield line

    def load_history_strings(self) -> Iterable[str]:
        yield from reversed(self._unsaved)
        if self._path:
            with suppress(OSError):
                yield from islice(FileHistory(self._path).load_history_strings(), _REMEMBERED)

    def store_string(self, string: str) -> None:
        self._unsaved.append(string)

    def save(self) -> None:
        """Call this only once the steward has accepted the folder."""
        lines, self._unsaved = self._unsaved, []
        if self._path:
            with suppress(OSError, UnicodeError):
                self._path.touch(mode=0o600)
                for line in lines:
                    FileHistory(self._path).store_string(line)
