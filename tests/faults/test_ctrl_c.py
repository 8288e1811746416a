"""A real SIGINT in mid-turn, and a SIGTERM."""

import asyncio
import io
import signal
import sys
import tempfile
import time
from unittest.mock import AsyncMock

import httpx
import pytest
from children import Child, command
from processes import PATIENCE_SECONDS, free_port
from talk import titles
from typer.testing import CliRunner

from guanjia import Steward
from guanjia.cli import serving
from guanjia.cli.app import app
from guanjia.evals.faults import traps


def interrupted_at(moment, output, *arguments):
    waiting = [moment]

    def passing(reached):
        if reached in waiting:
            waiting.clear()
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    traps.watch(passing)
    sys.stdin = io.TextIOWrapper(io.BytesIO("明天交报告\n".encode()), "utf-8")
    command(output, *arguments)


def empty_demo(folder, output):
    tempfile.tempdir, serving.fill = str(folder), AsyncMock()
    command(output, "serve", "--demo", "--no-open", "--port", free_port())


def wait_until_serving(server, output):
    while not (output.exists() and output.read_bytes()):
        assert server.process.is_alive()
        time.sleep(0.05)


def stored(data_dir, user=None):
    async def reading():
        async with Steward.open(data_dir, user) as steward:
            return await titles(steward)

    return asyncio.run(reading())


@pytest.mark.parametrize("moment", [traps.BEFORE_COMMIT, traps.BEFORE_TRANSCRIPT])
def test_say_says_that_it_may_have_written_and_its_retry_writes_once(data_dir, tmp_path, moment):
    arguments = ["--data-dir", str(data_dir), "say", "明天交报告", "--request-id", "r1"]
    with Child(interrupted_at, moment, tmp_path / "output", *arguments) as child:
        assert child.status() == 130
    (line,) = (tmp_path / "output").read_text("utf-8").splitlines()
    assert "可能已经写入" in line
    assert CliRunner().invoke(app, arguments).output.startswith("已添加：#1")
    assert stored(data_dir) == ["交报告"]


def test_a_piped_chat_says_that_it_may_have_written(data_dir, tmp_path):
    with Child(interrupted_at, traps.AFTER_COMMIT, tmp_path / "output", "--data-dir", data_dir) as child:
        assert child.status() == 130
    (line,) = (tmp_path / "output").read_text("utf-8").splitlines()
    assert "可能已经写入" in line
    assert stored(data_dir) == ["交报告"]


def test_the_server_answers_the_turn_in_hand_and_then_stops(data_dir, tmp_path):
    token = CliRunner().invoke(app, ["--data-dir", str(data_dir), "user", "add", "ann"]).output.split()[-1]
    port, output = free_port(), tmp_path / "output"
    arguments = ["--data-dir", data_dir, "serve", "--no-open", "--port", port]
    with Child(interrupted_at, traps.BEFORE_COMMIT, output, *arguments) as server:
        wait_until_serving(server, output)
        with httpx.Client(
            headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=PATIENCE_SECONDS
        ) as web:
            answer = web.post(f"http://127.0.0.1:{port}/chat", json={"message": "明天交报告"})
        assert server.status() == 130
    assert answer.json()["reply"].startswith("已添加")
    assert len(output.read_text("utf-8").splitlines()) == 1
    assert stored(data_dir, "ann") == ["交报告"]


def test_a_terminated_demo_takes_its_folder_with_it(tmp_path):
    output = tmp_path / "output"
    with Child(empty_demo, tmp_path, output) as server:
        wait_until_serving(server, output)
        assert list(tmp_path.glob("guanjia-demo-*"))
        server.process.terminate()
        assert server.status() == -signal.SIGTERM
    assert list(tmp_path.glob("guanjia-demo-*")) == []
