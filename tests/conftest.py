"""Fixtures that every test can use. Heavy imports stay inside them, so that pure tests start fast."""

import os
import shutil
import socket
import sysconfig
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from databases import Postgres, running_postgres, server_program
from processes import PERSONAL_PREFIXES

if TYPE_CHECKING:
    from guanjia import Steward


@dataclass
class Clock:
    """Stands still until a test sets `now` or calls `advance`."""

    now: datetime

    def __call__(self) -> datetime:
        return self.now

    def advance(self, **duration: float) -> None:
        self.now += timedelta(**duration)


@pytest.fixture(scope="session")
def dead_url() -> Iterator[str]:
    """A port that is held, so that nothing else takes it, and never listened on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def _isolated(monkeypatch: pytest.MonkeyPatch, tmp_path_factory: pytest.TempPathFactory, dead_url: str) -> None:
    """Keep the developer's settings, `.env`, tracing account, real data folder and the weather hosts out of reach."""
    for name in list(os.environ):
        if name.upper().startswith(PERSONAL_PREFIXES):
            monkeypatch.delenv(name)
    elsewhere = tmp_path_factory.getbasetemp() / "elsewhere"
    elsewhere.mkdir(exist_ok=True)
    monkeypatch.chdir(elsewhere)
    monkeypatch.setenv("GUANJIA_DATA_DIR", str(elsewhere / "data"))
    monkeypatch.setenv("GUANJIA_GEOCODING_URL", dead_url)
    monkeypatch.setenv("GUANJIA_FORECAST_URL", dead_url)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--postgres", action="store_true", help="keep the tests' records in PostgreSQL, not SQLite")


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("sqlite") and item.config.getoption("--postgres"):
        pytest.skip("it is about SQLite's own files")


@pytest.fixture(scope="session")
def postgres(program: Callable[[str], str]) -> Iterator[Postgres]:
    with running_postgres(program(server_program())) as server:
        yield server


@pytest.fixture
def postgres_url(postgres: Postgres) -> Iterator[str]:
    from guanjia.evals.schemas import scratch_schema

    with scratch_schema(postgres.url) as url:
        yield url


@pytest.fixture(autouse=True)
def database_url(_isolated: None, request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> str | None:
    if not request.config.getoption("--postgres"):
        return None
    monkeypatch.setenv("GUANJIA_DATABASE_URL", request.getfixturevalue("postgres_url"))
    return os.environ["GUANJIA_DATABASE_URL"]


@pytest.fixture
def clock() -> Clock:
    """Wednesday 21 October 2026, 10:00 in Shanghai."""
    return Clock(datetime.fromisoformat("2026-10-21T10:00:00+08:00"))


@pytest.fixture
def data_dir(tmp_path: Path) -> Path:
    return tmp_path / "data"


@pytest.fixture
async def steward(data_dir: Path, clock: Clock) -> AsyncIterator["Steward"]:
    from guanjia import Steward

    async with Steward.open(data_dir, timezone="Asia/Shanghai", clock=clock) as opened:
        yield opened


@pytest.fixture(scope="session")
def program() -> Callable[[str], str]:
    """Finds a program's path. A missing one skips the test, except in CI, where nothing may go untested."""

    def find(name: str) -> str:
        path = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find
