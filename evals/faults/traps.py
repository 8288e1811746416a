"""The worst moments of a turn, found by wrapping the product from outside. Only a victim sets these."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Engine, event

from guanjia.graph.threads import UserThreads
from guanjia.tools_server.store import Store

STARTING, RANDOM = "starting", "random"
MID_WRITE, BEFORE_COMMIT, AFTER_COMMIT = "mid-write", "before commit", "after commit"
BEFORE_TRANSCRIPT, AFTER_TRANSCRIPT = "before transcript", "after transcript"
CHECKPOINT, UNHEARD = "at a checkpoint", "answer unheard"

Passing = Callable[[str], None]


def watch(passing: Passing) -> None:
    """Calls `passing` with each moment's name, for the rest of this process's life."""
    _watch_writes(passing)
    _around(Store, "save_turn", passing, BEFORE_TRANSCRIPT, AFTER_TRANSCRIPT)
    _around(UserThreads, "aput", passing, CHECKPOINT, CHECKPOINT)
    _around(UserThreads, "aput_writes", passing, CHECKPOINT, CHECKPOINT)


def _watch_writes(passing: Passing) -> None:
    writing, write = Store.writing, Store.write

    @asynccontextmanager
    async def watched(*args: Any) -> AsyncIterator[Any]:
        async with writing(*args) as scope:
            yield scope
            passing(BEFORE_COMMIT)
        passing(AFTER_COMMIT)

    async def watched_in_one_go(store: Store, caller: Any, job: Any) -> Any:
        async def to_the_commit(scope: Any) -> Any:
            result = await job(scope)
            passing(BEFORE_COMMIT)
            return result

        result = await write(store, caller, to_the_commit)
        passing(AFTER_COMMIT)
        return result

    @event.listens_for(Engine, "after_cursor_execute")
    def executed(_connection: object, _cursor: object, statement: str, *_: object) -> None:
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            passing(MID_WRITE)

    Store.writing = watched  # type: ignore[method-assign, assignment]
    Store.write = watched_in_one_go  # type: ignore[method-assign, assignment]


def _around(owner: type, name: str, passing: Passing, before: str, after: str) -> None:
    method = getattr(owner, name)

    async def watched(*args: Any, **options: Any) -> Any:
        passing(before)
        result = await method(*args, **options)
        passing(after)
        return result

    setattr(owner, name, watched)
