"""Keeping cases away from the user's database and MCP servers, and from the real weather and search hosts."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from guanjia.settings import SQLITE

_SERVICES = ("GUANJIA_SEARXNG_URL", "GUANJIA_GEOCODING_URL", "GUANJIA_FORECAST_URL")


@contextmanager
def cut_off(folder: Path, database: str | None = None) -> Iterator[None]:
    """Sets values, since one that is unset or empty would give way to `.env` or to a default host."""
    settings = dict.fromkeys(_SERVICES, _unused_address()) | {"GUANJIA_MCP_CONFIG": str(folder / "no-servers.json")}
    settings["GUANJIA_DATABASE_URL"] = database or SQLITE
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            os.environ.pop(name, None)
        os.environ.update(before)


def _unused_address() -> str:
    with socket.socket() as placeholder:
        placeholder.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{placeholder.getsockname()[1]}"
