"""The held MCP session: in this process, to a child over stdio, or over HTTP."""

import asyncio
import os
import sys
from asyncio import FIRST_COMPLETED
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import Context
from importlib.metadata import version
from typing import Any, TypeVar

import anyio
import httpx
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.lowlevel import Server
from mcp.shared.memory import create_connected_server_and_client_session
from mcp.types import Implementation

from guanjia.core.errors import ToolError
from guanjia.core.words import Words
from guanjia.settings import SQLITE, Settings

T = TypeVar("T")
Dial = Callable[[], AbstractAsyncContextManager[ClientSession]]

PATIENCE_SECONDS = 60.0

_NETWORK_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR")
_BROKEN = (McpError, anyio.ClosedResourceError, anyio.BrokenResourceError)
_UNAVAILABLE = Words("工具服务不可用（{cause}），请稍后再试。", "The tools server is unavailable ({cause}): try again.")
_LOST = Words("连接断开了", "the connection was lost")
_SILENT = Words("等了太久也没有回应", "it did not answer in time")
_UNREACHABLE = Words("连不上 {address}", "{address} cannot be reached")
_STATUS = Words("{address} 返回了 HTTP {status}", "{address} answered HTTP {status}")


class Connection:
    """Dials on first use, and again after the session is lost."""

    def __init__(self, dial: Dial, patience: float = PATIENCE_SECONDS) -> None:
        self._dial = dial
        self._patience = patience
        self._line: _Line | None = None
        self._owners: set[asyncio.Task[Words]] = set()
        self._closed = False

    async def use(self, job: Callable[[ClientSession], Awaitable[T]]) -> T:
        line = self._current_line()
        call = asyncio.create_task(line.run(job))
        try:
            # A transport that dies can leave a request unanswered for ever, so watch the owner too.
            done, _ = await asyncio.wait([call, line.owner], timeout=self._patience, return_when=FIRST_COMPLETED)
            if call.done() and not isinstance(call.exception(), _BROKEN):
                return call.result()
        finally:
            call.cancel()
        cause = await line.hang_up()
        raise _unavailable(cause if done else _SILENT)

    async def aclose(self) -> None:
        self._closed = True
        if self._line:
            await self._line.hang_up()
        if self._owners:
            await asyncio.wait(self._owners)

    def _current_line(self) -> "_Line":
        if self._closed:
            raise _unavailable(_LOST)
        if self._line is None or not self._line.is_up:
            self._line = _Line(self._dial)
            self._owners.add(self._line.owner)
            self._line.owner.add_done_callback(self._owners.discard)
        return self._line


class _Line:
    """One session, opened and closed by one task, as anyio demands."""

    def __init__(self, dial: Dial) -> None:
        self._ready = asyncio.Event()
        self._unwanted = asyncio.Event()
        self._dialling = anyio.CancelScope()
        # An empty context, or the session would carry its first caller's LangChain run for life.
        self.owner = asyncio.create_task(self._hold(dial), context=Context())

    @property
    def is_up(self) -> bool:
        return not (self._unwanted.is_set() or self.owner.done())

    async def run(self, job: Callable[[ClientSession], Awaitable[T]]) -> T:
        await self._ready.wait()
        return await job(self._session)

    async def hang_up(self) -> Words:
        """Ends the session, and says why it had failed."""
        self._unwanted.set()
        if not self._ready.is_set():
            self._dialling.cancel()
        return await asyncio.shield(self.owner)

    async def _hold(self, dial: Dial) -> Words:
        try:
            with self._dialling:
                async with dial() as self._session:
                    self._ready.set()
                    await self._unwanted.wait()
        except Exception as error:  # each transport has its own, and all of them mean the same to a caller
            return _cause(error)
        return _LOST


def dial_in_process(server: Server[Any, Any]) -> Dial:
    return lambda: create_connected_server_and_client_session(server, client_info=_identity())


def dial_child(settings: Settings) -> Dial:
    # -P keeps the working folder off the child's path, where a user's own files could shadow ours.
    command = ["-P", "-m", "guanjia", "mcp", f"--data-dir={settings.data_dir}", f"--user={settings.user}"]
    # The child inherits almost no environment; these also overrule any `.env` that it finds.
    told = {"GUANJIA_TRANSPORT": "local", "GUANJIA_MODE": settings.mode, "PYTHONUTF8": "1"}
    told["GUANJIA_DATABASE_URL"] = settings.database or SQLITE
    addresses = settings.model_dump(include={"searxng_url", "geocoding_url", "forecast_url"}, exclude_none=True)
    told |= {f"GUANJIA_{name.upper()}": address for name, address in addresses.items()}
    told |= {name: value for name, value in os.environ.items() if name.upper() in _NETWORK_VARIABLES}
    child = StdioServerParameters(command=sys.executable, args=command, env=told)

    @asynccontextmanager
    async def dial() -> AsyncIterator[ClientSession]:
        async with stdio_client(child) as (read, write), _session(read, write) as session:
            yield session

    return dial


def dial_url(settings: Settings) -> Dial:
    headers = {"Authorization": f"Bearer {settings.token.get_secret_value()}"} if settings.token else {}
    headers["User-Agent"] = _identity().name

    @asynccontextmanager
    async def dial() -> AsyncIterator[ClientSession]:
        # trust_env=False: a proxy cannot reach a private address, and must not see the token.
        client = httpx.AsyncClient(headers=headers, trust_env=False, timeout=httpx.Timeout(10, read=PATIENCE_SECONDS))
        async with (
            client,
            streamable_http_client(settings.transport, http_client=client) as (read, write, _),
            _session(read, write) as session,
        ):
            yield session

    return dial


@asynccontextmanager
async def _session(read: Any, write: Any) -> AsyncIterator[ClientSession]:
    async with ClientSession(read, write, client_info=_identity()) as session:
        await session.initialize()
        yield session


def _identity() -> Implementation:
    """The server lists its internal tools only to a client of this name."""
    return Implementation(name="guanjia", version=version("guanjia"))


def _cause(error: BaseException) -> Words:
    if isinstance(error, BaseExceptionGroup):
        return _cause(error.exceptions[0])
    if isinstance(error, httpx.HTTPStatusError):
        return _STATUS.format(address=error.request.url.netloc.decode(), status=error.response.status_code)
    if isinstance(error, httpx.ConnectError):
        return _UNREACHABLE.format(address=error.request.url.netloc.decode())
    return _LOST


def _unavailable(cause: Words) -> ToolError:
    return ToolError("tool_unavailable", _UNAVAILABLE.format(cause=cause))
