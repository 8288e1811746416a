"""One turn at a time in a conversation, in this process and across all that share the data folder."""

import asyncio
import os
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Protocol
from zlib import crc32

from filelock import BaseFileLock, FileLock, Timeout

from guanjia.core.errors import SetupError
from guanjia.core.words import Words

LOCK_FILES = 256  # conversations share them by hash; two that share one merely take turns
PATIENCE_SECONDS = 120.0

_POLL_SECONDS = 0.02

_UNWRITABLE = Words("无法在 {folder} 里创建锁文件：{cause}。", "Cannot make a lock file in {folder}: {cause}.")


class Busy(Exception):
    """The conversation did not come free in time."""


class Locks(Protocol):
    def hold(self, conversation: str) -> AbstractAsyncContextManager[None]:
        """Raises `Busy`."""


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
                    await held.enter_async_context(_locked(self._folder / f"{number}.lock"))
            except TimeoutError:
                raise Busy from None
            except OSError as error:
                words = _UNWRITABLE.format(folder=self._folder, cause=error.strerror)
                raise SetupError("data_unwritable", words) from error
            yield


@asynccontextmanager
async def _locked(path: Path) -> AsyncIterator[None]:
    """`AsyncFileLock` makes twice as many trips to a thread."""
    lock, thread = FileLock(path, thread_local=False, blocking=False), _thread(os.getpid())
    try:
        while not await asyncio.wrap_future(thread.submit(_taken, lock)):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        yield
    finally:
        await asyncio.shield(asyncio.wrap_future(thread.submit(lock.release)))


@cache
def _thread(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies no thread. A release always follows a cancelled attempt on it."""
    return ThreadPoolExecutor(1, "locks")


def _taken(lock: BaseFileLock) -> bool:
    try:
        lock.acquire()
    except Timeout:
        return False
    return True
