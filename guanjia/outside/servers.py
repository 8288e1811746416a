"""The user's own MCP servers: dialled together on first use, one held session each, and none can stop the rest."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import anyio
from langchain_core.tools import BaseTool
from langchain_mcp_adapters.tools import load_mcp_tools
from mcp import ClientSession, McpError
from mcp.types import CONNECTION_CLOSED, CallToolResult, TextContent

from guanjia.connection import Connection
from guanjia.core.errors import ToolError
from guanjia.core.outside import OutsideTool
from guanjia.core.words import Words
from guanjia.outside.config import Listing, ServerConfig, read_servers
from guanjia.outside.dial import SESSION_TERMINATED, Dialler
from guanjia.outside.text import Secrets, bounded, object_schema, result_text, server_prefix, tool_name

T = TypeVar("T")

RESULT_CHARACTERS = 8_000
DESCRIPTION_CHARACTERS = 1_000
SCHEMA_CHARACTERS = 12_000
TOOLS_PER_SERVER = 64
_ERROR_CHARACTERS = 500
_PING_SECONDS = 2
_MOST_DOUBLINGS = 5

_DOWN = Words("外部服务 {server} 用不了：{cause}。", "The outside server {server} is unavailable: {cause}.")
_STARTING = Words("它还在启动，好了就会加入", "it is still starting, and joins when it is ready")
_SILENT = Words(
    "等了 {seconds:g} 秒也没有回应，请确认它能单独运行",
    "it did not answer in {seconds:g} s; check that it runs on its own",
)
_GARBLED = Words("它的回应不符合 MCP 协议（{kind}）", "its answer does not follow MCP ({kind})")
_MAYBE_DONE = Words("{down}这次调用可能已经生效。", "{down} The call may have taken effect.")
_LEFT_OUT = Words(
    "外部服务 {server} 有 {count} 个工具没有加入：每个服务最多 {most} 个，参数说明不能超过 {longest} 个字符。",
    "Left out {count} tools of the outside server {server}: a server may have {most}, "
    "each with a schema of up to {longest} characters.",
)
_UNKNOWN = Words("没有名为 {name} 的外部工具。", "There is no outside tool named {name}.")
_REFUSED = Words("外部工具 {name} 报错：{text}", "The outside tool {name} failed: {text}")


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    turn: float = 10  # how long `tools` waits for a server that is starting; the server itself gets `answer`
    answer: float = 55
    rest: float = 30  # before a failed server is dialled again; it doubles with each failure in a row


class OutsideServers:
    def __init__(self, config_path: Path | None, patience: Patience | None = None) -> None:
        self._path = config_path
        self._patience = patience or Patience()
        self._listing: Listing | None = None
        self._servers: list[OutsideServer] = []

    @property
    def problems(self) -> list[Words]:
        of_the_file = self._listing.problems if self._listing else []
        return [*of_the_file, *(server.problem for server in self._servers if server.problem)]

    async def servers(self) -> list["OutsideServer"]:
        """Those that the file lists. It is read once, and nothing is dialled."""
        listing = self._listing or await asyncio.to_thread(read_servers, self._path)
        if self._listing is None:  # another caller may have read it meanwhile
            self._listing = listing
            self._servers = [OutsideServer(config, self._patience) for config in listing.servers]
        return self._servers

    async def tools(self) -> list[OutsideTool]:
        servers = await self.servers()
        await asyncio.gather(*(server.start(self._patience.turn) for server in servers))
        return [tool for server in servers for tool in server.tools]

    async def call(self, name: str, args: dict[str, Any]) -> str:
        for server in await self.servers():
            if name.startswith(server_prefix(server.name)):
                return await server.call(name, args)
        raise _unknown(name)

    async def aclose(self) -> None:
        self._listing = self._listing or Listing()
        await asyncio.gather(*(server.aclose() for server in self._servers))


class OutsideServer:
    def __init__(self, config: ServerConfig, patience: Patience) -> None:
        self.name = config.name
        self.tools: list[OutsideTool] = []  # empty unless it is up
        self.problem: Words | None = None
        self._patience = patience
        self._secrets = Secrets(config)
        self._dial = Dialler(config, self._secrets)
        self._connection = Connection(self._dial, patience.answer)
        self._own_names: dict[str, str] = {}
        self._starting: asyncio.Task[None] | None = None
        self._is_up = False
        self._started_at = 0.0
        self._rests_until = 0.0
        self._failures = 0

    async def start(self, seconds: float | None = None) -> None:
        """Waits until `seconds` after the dialling began, so a slow server holds up one turn and not each of them."""
        if self._is_due():
            self._started_at, self.problem = time.monotonic(), self._unavailable(_STARTING)
            # An empty context, or the task would outlive its first caller's LangChain run while holding it.
            self._starting = asyncio.create_task(self._list_tools(), context=Context())
        if self._starting:
            left = None if seconds is None else max(0, self._started_at + seconds - time.monotonic())
            await asyncio.wait([self._starting], timeout=left)

    async def call(self, name: str, args: dict[str, Any]) -> str:
        await self.start()
        if not self._is_up:
            raise ToolError("tool_unavailable", self.problem or self._unavailable(self._dial.why_it_ended))
        if name not in self._own_names:
            raise _unknown(name)
        result = await self._call_once(self._own_names[name], args)
        if result.isError:
            text = bounded(self._secrets.hide_in_error(result_text(result)), _ERROR_CHARACTERS)
            raise ToolError("bad_arguments", _REFUSED.format(name=name, text=text))
        return bounded(self._secrets.hide_in_result(result_text(result)), RESULT_CHARACTERS)

    async def aclose(self) -> None:
        self._is_up, self._rests_until = False, float("inf")
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
        await self._connection.aclose()

    def _is_due(self) -> bool:
        is_starting = self._starting is not None and not self._starting.done()
        return not (self._is_up or is_starting) and time.monotonic() >= self._rests_until

    async def _list_tools(self) -> None:
        try:
            listed = await self._use(load_mcp_tools)
        except ToolError:
            return
        offered = {tool_name(self.name, tool.name): tool for tool in listed}
        usable = [self._describe(name, tool) for name, tool in offered.items() if _fits_a_request(tool)]
        self.tools = usable[:TOOLS_PER_SERVER]
        self._own_names = {tool.name: offered[tool.name].name for tool in self.tools}
        self._is_up, self.problem = True, self._left_out(len(offered) - len(self.tools))

    def _describe(self, name: str, tool: BaseTool) -> OutsideTool:
        description = bounded(self._secrets.hide_in_result(tool.description), DESCRIPTION_CHARACTERS)
        schema = object_schema(self._secrets.hide_in_json(tool.args_schema))
        return OutsideTool(name, description, schema, read_only=(tool.metadata or {}).get("readOnlyHint") is True)

    def _left_out(self, count: int) -> Words | None:
        words = _LEFT_OUT.format(server=self.name, count=count, most=TOOLS_PER_SERVER, longest=SCHEMA_CHARACTERS)
        return words if count else None

    async def _call_once(self, own_name: str, args: dict[str, Any]) -> CallToolResult:
        # A call is never sent twice, so a session that ended while idle is found by a ping, and dialled again.
        with suppress(ToolError):
            await self._connection.use(_ping)
        try:
            result = await self._use(partial(_call_tool, own_name, args))
        except ToolError as error:
            raise ToolError(error.code, _MAYBE_DONE.format(down=error.words)) from None
        self._failures = 0
        return result

    async def _use(self, job: Callable[[ClientSession], Awaitable[T]]) -> T:
        began = time.monotonic()
        try:
            return await self._connection.use(job)
        except ToolError:
            ran_out = time.monotonic() - began >= self._patience.answer
            cause = _SILENT.format(seconds=self._patience.answer) if ran_out else self._dial.why_it_ended
        except (ValueError, RuntimeError) as error:  # its text would quote the answer, which may hold a secret
            cause = _GARBLED.format(kind=type(error).__name__)
        raise ToolError("tool_unavailable", self._rest(cause))

    def _rest(self, cause: Words) -> Words:
        rest = self._patience.rest * 2 ** min(self._failures, _MOST_DOUBLINGS)
        self._rests_until = max(self._rests_until, time.monotonic() + rest)
        self._failures += 1
        self._is_up, self.tools, self.problem = False, [], self._unavailable(cause)
        return self.problem

    def _unavailable(self, cause: Words) -> Words:
        return _DOWN.format(server=self.name, cause=cause)


async def _ping(session: ClientSession) -> None:
    """A server that is busy, or knows no ping, is still there."""
    try:
        with anyio.move_on_after(_PING_SECONDS):
            await session.send_ping()
    except McpError as error:
        if _ends_the_session(error):
            raise


async def _call_tool(name: str, args: dict[str, Any], session: ClientSession) -> CallToolResult:
    # Not through the adapter's tool, which keeps an argument named `runtime` for itself.
    try:
        return await session.call_tool(name, args)
    except McpError as error:
        if _ends_the_session(error):
            raise
        return CallToolResult(content=[TextContent(type="text", text=error.error.message)], isError=True)


def _ends_the_session(error: McpError) -> bool:
    # Servers use the code of a closed connection for errors of their own too.
    closed = (error.error.code, error.error.message) == (CONNECTION_CLOSED, "Connection closed")
    return closed or error.error.code == SESSION_TERMINATED


def _fits_a_request(tool: BaseTool) -> bool:
    return len(json.dumps(tool.args_schema, ensure_ascii=False)) <= SCHEMA_CHARACTERS


def _unknown(name: str) -> ToolError:
    return ToolError("unknown_tool", _UNKNOWN.format(name=bounded(name, 100)))
