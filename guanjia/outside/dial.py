"""Opening a session to an outside server, and saying why that failed."""

import asyncio
import logging
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import IO, Any, TextIO, cast

import httpx
from langchain_mcp_adapters.sessions import Connection as AdapterConnection
from langchain_mcp_adapters.sessions import create_session
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client
from mcp.types import Implementation

from guanjia.core.addresses import is_loopback
from guanjia.core.words import Words
from guanjia.outside.config import ServerConfig
from guanjia.outside.text import Secrets, bounded

SESSION_TERMINATED = 32600  # how the MCP client reports HTTP 404

_TAIL_BYTES = 16_384
_LAST_WORDS_CHARACTERS = 200

_ENDED = Words("连接断开了，请确认它能单独运行", "the connection was lost; check that it runs on its own")
_LAST_WORDS = Words("{cause}（它最后的输出：{text}）", "{cause} (its last output: {text})")
_NO_COMMAND = Words(
    "找不到命令 {command}，请安装它或写出完整路径，参数要放在 args 里",
    "the command {command} was not found; install it or give its full path, with its arguments in args",
)
_NO_FOLDER = Words("它的 cwd 不是一个文件夹", "its cwd is not a folder")
_CANNOT_START = Words("启动不了 {command}（{why}）", "{command} cannot be started ({why})")
_UNREACHABLE = Words(
    "连不上 {address}，请确认它在运行、url 没有写错", "{address} cannot be reached; check that it runs, and the url"
)
_STATUS = Words("{address} 返回了 HTTP {status}，请检查{what}", "{address} answered HTTP {status}; check {what}")
_THE_TOKEN = Words(" headers 里的令牌", "the token in headers")
_THE_URL = Words(" url 和 type（http 或 sse）", "the url and the type (http or sse)")
_THE_SERVER = Words("它的日志", "its log")

# With no handler, each stray line from a server would be printed to the user, secrets and all, with a traceback.
logging.getLogger("mcp.client").addHandler(logging.NullHandler())


class Dialler:
    """A `Dial` that remembers how its latest session ended."""

    def __init__(self, config: ServerConfig, secrets: Secrets) -> None:
        self._config = config
        self._secrets = secrets
        self._cause = _ENDED
        self._last_words = ""

    @property
    def why_it_ended(self) -> Words:
        return _LAST_WORDS.format(cause=self._cause, text=self._last_words) if self._last_words else self._cause

    @asynccontextmanager
    async def __call__(self) -> AsyncIterator[ClientSession]:
        self._cause, self._last_words = _ENDED, ""
        try:
            async with self._child() if self._config.transport == "stdio" else self._remote() as session:
                await session.initialize()
                yield session
        except Exception as error:
            self._cause = self._explain(error)
            raise

    @asynccontextmanager
    async def _child(self) -> AsyncIterator[ClientSession]:
        # Not the adapter's stdio session, which would let the child write to the user's terminal.
        config = self._config
        child = StdioServerParameters(
            command=config.command, args=config.args, env=config.env, cwd=config.cwd, encoding_error_handler="replace"
        )
        with await asyncio.to_thread(_scratch_file) as log:
            try:
                async with (
                    stdio_client(child, errlog=cast(TextIO, log)) as (read, write),
                    ClientSession(read, write, client_info=_identity()) as session,
                ):
                    yield session
            finally:
                self._last_words = await asyncio.to_thread(self._last_line, log)

    def _remote(self) -> AbstractAsyncContextManager[ClientSession]:
        connection = {
            "transport": self._config.transport,
            "url": self._config.url,
            "headers": self._config.headers,
            "httpx_client_factory": partial(_http_client, self._config.url),
            "session_kwargs": {"client_info": _identity()},
        }
        return create_session(cast(AdapterConnection, connection))

    def _last_line(self, log: IO[bytes]) -> str:
        log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
        lines = self._secrets.hide_in_error(log.read().decode(errors="replace")).strip().splitlines()
        # Node ends a crash with its version, so the line that names the error is worth more than the very last.
        telling = [line for line in lines if "error" in line.lower()] or lines
        return bounded(telling[-1].strip(), _LAST_WORDS_CHARACTERS) if telling else ""

    def _explain(self, error: BaseException) -> Words:
        address = httpx.URL(self._config.url).netloc.decode()
        match error:
            case BaseExceptionGroup():
                return self._explain(error.exceptions[0])
            case httpx.HTTPStatusError():
                return _refused(address, error.response.status_code)
            case McpError() if error.error.code == SESSION_TERMINATED:
                return _refused(address, 404)
            case httpx.ConnectError() | httpx.ConnectTimeout():
                return _UNREACHABLE.format(address=address)
            case OSError() if self._config.transport == "stdio":
                return self._why_not_started(error)
        return _ENDED

    def _why_not_started(self, error: OSError) -> Words:
        command = self._secrets.hide_in_error(self._config.command.partition(" -")[0])  # a flag may hold a key
        if isinstance(error, NotADirectoryError) or str(error.filename) == str(self._config.cwd):
            return _NO_FOLDER
        if isinstance(error, FileNotFoundError):
            return _NO_COMMAND.format(command=command)
        return (
            _ENDED if isinstance(error, ConnectionError) else _CANNOT_START.format(command=command, why=error.strerror)
        )


def _refused(address: str, status: int) -> Words:
    what = _THE_TOKEN if status in (401, 403) else _THE_URL if status < 500 else _THE_SERVER
    return _STATUS.format(address=address, status=status, what=what)


def _scratch_file() -> IO[bytes]:
    return tempfile.TemporaryFile(buffering=0)


def _identity() -> Implementation:
    """Not "guanjia": to that name, another guanjia's server would list its internal tools."""
    return Implementation(name="guanjia-client", version=version("guanjia"))


def _http_client(url: str, **options: Any) -> httpx.AsyncClient:
    # A proxy cannot reach this machine's loopback, and must not see the headers.
    return httpx.AsyncClient(trust_env=not is_loopback(httpx.URL(url).host), **options)
