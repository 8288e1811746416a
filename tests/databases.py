"""A real PostgreSQL server for the tests, with a schema of its own for each."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from processes import free_port


def server_program() -> str:
    """Debian keeps PostgreSQL's programs off the PATH."""
    return shutil.which("pg_ctl") or str(max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default="pg_ctl"))


@dataclass(frozen=True)
class Postgres:
    pg_ctl: str
    folder: str
    port: int

    @property
    def url(self) -> str:
        return f"postgresql://guanjia@127.0.0.1:{self.port}/postgres"

    def control(self, *arguments: str) -> None:
        command = [self.pg_ctl, "--silent", "-D", self.folder, *arguments]
        subprocess.run(command, check=True, cwd=self.folder, user=_owner(), timeout=120)

    def start(self, action: str = "start") -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F"
        self.control(action, "-o", options, "-l", f"{self.folder}/server.log")


def _owner() -> str | None:
    """PostgreSQL refuses to run as root."""
    return "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


@contextmanager
def running_postgres(pg_ctl: str) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="guanjia-pg-") as folder:
        if owner := _owner():
            shutil.chown(folder, owner)
        server = Postgres(pg_ctl, folder, free_port())
        server.control("initdb", "-o", "-U guanjia -A trust -E UTF8 --locale=C --no-sync")
        server.start()
        try:
            yield server
        finally:
            server.control("stop", "-m", "immediate")


if __name__ == "__main__":  # runs a command with a fresh server's URL as its last argument
    with running_postgres(server_program()) as running:
        sys.exit(subprocess.call([*sys.argv[1:], running.url]))
