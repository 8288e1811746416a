from collections.abc import AsyncIterator
from pathlib import Path

import pytest

from guanjia.tools_server.store import Store

from .harness import Client, connected, server_for


@pytest.fixture
async def store(tmp_path: Path, database_url: str | None) -> AsyncIterator[Store]:
    async with Store.open(tmp_path, database_url) as opened:
        yield opened


@pytest.fixture
async def client(store: Store, tmp_path: Path) -> AsyncIterator[Client]:
    async with connected(server_for(store, tmp_path)) as opened:
        yield opened
