"""Real MCP sessions: to a child over stdio, and to a server over HTTP."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, aclosing, asynccontextmanager
from pathlib import Path
from subprocess import Popen
from typing import Any

import anyio
import pytest
from anyio.abc import Process
from conftest import Clock
from mcp import ClientSession
from mcp.server.lowlevel import Server
from processes import free_port, serving
from talk import titles

from guanjia import Steward, ToolError
from guanjia.connection import Connection, dial_in_process


@pytest.fixture
def children(monkeypatch: pytest.MonkeyPatch) -> list[Process]:
    """Every process that the steward starts."""
    started, open_process = [], anyio.open_process

    async def recording(*args: Any, **kwargs: Any) -> Process:
        started.append(await open_process(*args, **kwargs))
        return started[-1]

    monkeypatch.setattr(anyio, "open_process", recording)
    return started


def http_server(data_dir: Path, port: int) -> AbstractContextManager[Popen[bytes]]:
    command = [sys.executable, "-m", "guanjia", "mcp", "--http", "--port", str(port), "--data-dir", str(data_dir)]
    return serving(command, port, data_dir.parent)


async def test_one_child_serves_every_call_as_the_given_user_and_time(
    data_dir: Path, clock: Clock, children: list[Process]
) -> None:
    async with Steward.open(data_dir, "小明", "Asia/Shanghai", clock, transport="mcp") as steward:
        await asyncio.gather(steward.say("明天交软工作业"), steward.call("list_tasks"))
        with pytest.raises(ToolError, match="999"):
            await steward.call("complete_task", task_id=999)
    assert [child.returncode for child in children] == [0]
    async with Steward.open(data_dir, "小明") as steward:
        (task,) = (await steward.call("list_tasks"))["tasks"]
    assert (task["title"], task["created_at"]) == ("交软工作业", "2026-10-21T10:00:00+08:00")


async def test_a_killed_child_fails_one_turn_and_its_retry_runs_again(
    data_dir: Path, clock: Clock, children: list[Process]
) -> None:
    async with Steward.open(data_dir, clock=clock, transport="mcp") as steward:
        await steward.call("add_task", title="背单词")
        children[0].kill()
        failed = await steward.say("明天交软工作业", request_id="r1")
        assert failed.status == "failed"
        assert failed.error and failed.error.code == "tool_unavailable"
        assert (await steward.say("明天交软工作业", request_id="r1")).status == "ok"
        assert await titles(steward) == ["背单词", "交软工作业"]
    assert len(children) == 2


async def test_http_ignores_proxies_and_reconnects_to_a_restarted_server(
    data_dir: Path, clock: Clock, monkeypatch: pytest.MonkeyPatch
) -> None:
    port = free_port()
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with Steward.open(
        data_dir, None, "Asia/Shanghai", clock, transport=f"http://127.0.0.1:{port}/mcp"
    ) as steward:
        with pytest.raises(ToolError, match=f"连不上 127.0.0.1:{port}"):
            await steward.call("list_tasks")
        with http_server(data_dir, port):
            assert (await steward.say("明天交软工作业")).status == "ok"
        with pytest.raises(ToolError) as refusal:
            await steward.call("list_tasks")
        assert refusal.value.code == "tool_unavailable"
        with http_server(data_dir, port):
            (task,) = (await steward.call("list_tasks"))["tasks"]
    assert task["due_date"] == "2026-10-22"


async def test_an_http_server_does_not_mix_another_user_with_its_own(data_dir: Path) -> None:
    port = free_port()
    with http_server(data_dir, port):
        async with Steward.open(data_dir, "bob", transport=f"http://127.0.0.1:{port}/mcp") as bob:
            with pytest.raises(ToolError) as refusal:
                await bob.call("add_task", title="背单词")
    assert refusal.value.code == "forbidden"


async def test_the_token_is_sent_and_a_refusal_is_named(data_dir: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    heads: list[bytes] = []

    async def refuse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        heads.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n")
        await reader.read()
        writer.close()

    monkeypatch.setenv("GUANJIA_TOKEN", "test-token")
    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/mcp"
        async with Steward.open(data_dir, transport=url) as steward:
            with pytest.raises(ToolError, match="401") as refusal:
                await steward.call("list_tasks")
    assert b"Bearer test-token" in heads[0]
    assert "test-token" not in refusal.value.message


async def test_a_server_that_never_answers_a_call_is_given_up_on() -> None:
    server: Server[Any, Any] = Server("stuck")
    server.list_tools()(asyncio.Event().wait)
    async with aclosing(Connection(dial_in_process(server), patience=0.2)) as connection:
        with pytest.raises(ToolError, match="没有回应"):
            await connection.use(ClientSession.list_tools)


async def test_a_server_that_never_starts_is_given_up_on() -> None:
    @asynccontextmanager
    async def dial() -> AsyncIterator[Any]:
        yield await asyncio.Event().wait()

    async with aclosing(Connection(dial, patience=0.05)) as connection:
        with pytest.raises(ToolError, match="没有回应"):
            await connection.use(ClientSession.list_tools)
