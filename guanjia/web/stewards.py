"""The signed-in user of a request, and their steward."""

import asyncio
from collections.abc import Coroutine
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from guanjia.house import House
from guanjia.steward import Steward
from guanjia.tools_server.store.accounts import Accounts, Holder
from guanjia.tools_server.store.scope import Scope
from guanjia.users import User

T = TypeVar("T")

HOLDER = "guanjia.holder"  # in the ASGI scope

_KEPT_STEWARDS = 512


class Stewards:
    def __init__(self, house: House) -> None:
        self.house = house
        self.accounts = Accounts(house.store)
        self.steward_of = lru_cache(_KEPT_STEWARDS)(partial(Steward, house))
        self._turns: set[asyncio.Task[Any]] = set()

    def user_of(self, holder: Holder) -> User:
        return User(holder.name, holder.timezone or self.house.owner.timezone, self.house.owner.clock)

    def start(self, turn: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """A turn runs to its end, whether or not its client stays to hear it."""
        task = asyncio.create_task(turn)
        self._turns.add(task)
        task.add_done_callback(self._turns.discard)
        return task

    async def finish(self, seconds: float) -> None:
        if self._turns:
            _, unfinished = await asyncio.wait(self._turns, timeout=seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)


@dataclass(frozen=True)
class Visitor:
    stewards: Stewards
    holder: Holder

    @property
    def user(self) -> User:
        return self.stewards.user_of(self.holder)

    @property
    def steward(self) -> Steward:
        return self.stewards.steward_of(self.user)

    def reading(self, conversation: str | None = None) -> AbstractAsyncContextManager[Scope]:
        return self.stewards.house.store.reading(self.user.caller().model_copy(update={"conversation": conversation}))

    def writing(self, conversation: str) -> AbstractAsyncContextManager[Scope]:
        return self.stewards.house.store.writing(self.user.caller().model_copy(update={"conversation": conversation}))


async def _visitor(request: Request) -> Visitor:
    return Visitor(request.app.state.stewards, request.scope[HOLDER])


SignedIn = Annotated[Visitor, Depends(_visitor)]
