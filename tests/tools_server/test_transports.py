import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from guanjia.core.errors import SetupError
from guanjia.tools_server.store import Store
from guanjia.tools_server.transports import serve_http

from .harness import Client, server_for

STDIO_SERVER = """
import asyncio, datetime, pathlib, sys
from guanjia.core.operations import Caller
from guanjia.tools_server.server import build_server
from guanjia.tools_server.store import Store
from guanjia.tools_server.transports import serve_stdio

async def main(folder):
    caller = Caller(user="local", now=datetime.datetime.fromisoformat("2026-10-25T01:00Z"), timezone="Asia/Shanghai")
    async with Store.open(folder) as store:
        await serve_stdio(build_server(store, folder, default_caller=lambda: caller, trust_meta_user=False))

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


@pytest.fixture
async def url(store: Store, tmp_path: Path, unused_tcp_port: int) -> AsyncIterator[str]:
    serving = asyncio.create_task(serve_http(server_for(store, tmp_path), unused_tcp_port))
    await asyncio.sleep(0)  # it listens before it first waits
    yield f"http://127.0.0.1:{unused_tcp_port}/mcp"
    serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving


@pytest.mark.sqlite
async def test_a_child_over_stdio_shares_the_folder(client: Client, tmp_path: Path) -> None:
    child = StdioServerParameters(command=sys.executable, args=["-c", STDIO_SERVER, str(tmp_path)])
    async with stdio_client(child) as streams, ClientSession(*streams) as session:
        await session.initialize()
        await Client(session, caller=None).add("交作业")
        assert (await Client(session).refused("delete_task", task_id=9))["details"] == {"task_id": 9}
    assert await client.titles() == ["交作业"]


async def test_a_session_over_http_writes(client: Client, url: str) -> None:
    async with (
        httpx.AsyncClient(trust_env=False, timeout=30) as http,
        streamable_http_client(url, http_client=http) as (incoming, outgoing, _),
        ClientSession(incoming, outgoing) as session,
    ):
        await session.initialize()
        await Client(session).add("交作业")
    assert await client.titles() == ["交作业"]


async def test_http_says_where_it_listens(capsys: pytest.CaptureFixture[str], url: str) -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        await http.post(url, json={})
    assert capsys.readouterr() == ("", f"{url}\n")


@pytest.mark.parametrize(("headers", "status"), [({"Host": "other.test"}, 421), ({"Origin": "http://other.test"}, 403)])
async def test_http_turns_away_other_sites(url: str, headers: dict[str, str], status: int) -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        assert (await http.post(url, json={}, headers=headers)).status_code == status


@pytest.mark.parametrize("host", ["0.0.0.0", "", "other.test"])
async def test_http_listens_only_on_loopback(store: Store, tmp_path: Path, unused_tcp_port: int, host: str) -> None:
    with pytest.raises(SetupError, match="只能监听本机地址"):
        await serve_http(server_for(store, tmp_path), unused_tcp_port, host)


async def test_a_busy_port_is_named(store: Store, tmp_path: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"端口 {port} 已被占用"):
            await serve_http(server_for(store, tmp_path), port)
