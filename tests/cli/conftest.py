from collections.abc import Callable
from pathlib import Path

import pytest
from typer.testing import CliRunner, Result

from guanjia.cli.app import app


@pytest.fixture
def guanjia(monkeypatch: pytest.MonkeyPatch, data_dir: Path) -> Callable[..., Result]:
    """Runs the command in this process, on a folder of the test's own."""
    monkeypatch.setenv("GUANJIA_DATA_DIR", str(data_dir))

    def run(*arguments: object, piped: str | bytes | None = None) -> Result:
        return CliRunner().invoke(app, [str(argument) for argument in arguments], input=piped, catch_exceptions=False)

    return run
