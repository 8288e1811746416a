"""A steward whose model is the scripted endpoint."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import pytest
from model.endpoint import Endpoint

from guanjia import Steward


@pytest.fixture
def endpoint(monkeypatch: pytest.MonkeyPatch) -> Iterator[Endpoint]:
    with Endpoint() as scripted:
        for name, value in scripted.settings.items():
            monkeypatch.setenv(name, value)
        yield scripted


@pytest.fixture
async def open_steward(
    endpoint: Endpoint, data_dir: Path, clock: Any, monkeypatch: pytest.MonkeyPatch
) -> AsyncIterator[Callable[..., Awaitable[Steward]]]:
    """Takes the mode, and any further settings by their variables' names."""
    async with AsyncExitStack() as stack:

        async def opened(mode: str = "auto", **settings: str) -> Steward:
            for name, value in settings.items():
                monkeypatch.setenv(name, value)
            opening = Steward.open(data_dir, timezone="Asia/Shanghai", clock=clock, mode=mode)
            return await stack.enter_async_context(opening)

        yield opened


@pytest.fixture
async def steward(open_steward: Callable[..., Awaitable[Steward]]) -> Steward:
    return await open_steward()
