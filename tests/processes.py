"""Real programs, started and stopped by tests."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

PERSONAL_PREFIXES = ("GUANJIA_", "LLM_", "LANGSMITH_", "LANGCHAIN_")
# Tests point these at a dead port. Without them, a child would ask the real weather hosts.
FENCES = ("GUANJIA_GEOCODING_URL", "GUANJIA_FORECAST_URL")
NOWHERE = "http://127.0.0.1:9"
PATIENCE_SECONDS = 180


def environment(**extra: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PERSONAL_PREFIXES)}
    inherited.pop("PYTHONPATH", None)
    fences = {name: os.environ.get(name, NOWHERE) for name in FENCES}
    return inherited | fences | {"PYTHONUTF8": "1"} | extra


def run(*command: str | Path, cwd: Path) -> str:
    """What the command printed. It must succeed."""
    done = subprocess.run(
        command, cwd=cwd, env=environment(), capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serving(command: Sequence[str], port: int, folder: Path, **settings: str) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a server in `folder`, and yields once it listens."""
    log = folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=folder, env=environment(**settings), stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _listens(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8", "replace")
            time.sleep(0.1)
        yield server
    finally:
        server.kill()
        server.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
