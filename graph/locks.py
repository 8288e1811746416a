"""One turn at a time in a conversation, in this process and across all that share the data folder."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from zlib import crc32

from filelock import AsyncFileLock

from guanjia.core.errors import SetupError
from guanjia.core.words import Words

LOCK_FILES = 256  # conversations share them by hash; two that share one merely take turns
PATIENCE_SECONDS = 120.0

_UNWRITABLE = Words("无法在 {folder} 里创建锁文件：{cause}。", "Cannot make a lock file in {folder}: {cause}.")


class Busy(Exception):
    """The conversation did not come free in time."""


class ConversationLocks:
    def __init__(self, folder: Path, user: str, patience: float = PATIENCE_SECONDS) -> None:
        self._folder = folder
        self._user = user
        self._patience = patience
        # File locks are polled, in no order. These keep this process's turns in the order they came.
        self._queues: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def hold(self, conversation: str) -> AsyncIterator[None]:
        number = crc32(f"{self._user}\n{conversation}".encode()) % LOCK_FILES
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._patience):
                    await held.enter_async_context(self._queues[number])
                    await held.enter_async_context(AsyncFileLock(self._folder / f"{number}.lock", poll_interval=0.02))
            except TimeoutError:
                raise Busy from None
            except OSError as error:
                words = _UNWRITABLE.format(folder=self._folder, cause=error.strerror)
                raise SetupError("data_unwritable", words) from error
            yield
