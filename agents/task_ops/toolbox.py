"""The MCP tools as plain async calls, through langchain-mcp-adapters."""

import json
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import time
from typing import Any, Protocol, TypeVar, cast

from langchain_core.tools import StructuredTool
from langchain_mcp_adapters.interceptors import MCPToolCallRequest
from langchain_mcp_adapters.tools import convert_mcp_tool_to_langchain_tool
from mcp import ClientSession, types
from pydantic_core import to_jsonable_python

from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Json
from guanjia.core.outside import Outside
from guanjia.core.words import Words

T = TypeVar("T")

_UNKNOWN_ARGUMENT = Words("{tool} 没有 {name} 这个参数。", "{tool} has no argument called {name}.")
_NOT_JSON = Words("参数 {name} 的值无法写成 JSON。", "The value of {name} cannot be written as JSON.")
_BROKE = Words("工具 {name} 出错了：{cause}", "The tool {name} failed: {cause}")

# LangChain takes these keywords for itself, so the server would never see them to refuse them.
_SWALLOWED = ("self", "config", "run_manager", "runtime")

_UNTRACED = "recall"  # it opens every turn, and is no step of the request

_caller: ContextVar[Caller] = ContextVar("caller")


class Link(Protocol):
    """A held MCP session."""

    async def use(self, job: Callable[[ClientSession], Awaitable[T]]) -> T:
        """Run `job` on the session. Raises `tool_unavailable` if the server cannot be reached."""


class Toolbox:
    def __init__(self, link: Link, outside: Outside | None = None) -> None:
        self.outside = outside
        self._link = link
        self._session: ClientSession | None = None
        self._tools: dict[str, StructuredTool] = {}

    async def call(self, name: str, args: Json, caller: Caller) -> Json:
        """The tool's structured result. Raises `ToolError` on a refusal."""
        arguments = _as_json(name, args)
        token = _caller.set(caller)
        try:
            return await self._link.use(lambda session: self._invoke(session, name, arguments))
        finally:
            _caller.reset(token)

    async def _invoke(self, session: ClientSession, name: str, args: Json) -> Json:
        if session is not self._session:
            self._session, self._tools = session, {}
        tool = self._tools.get(name) or _adapted(session, name)
        if name == _UNTRACED and tool.coroutine:
            _, artifact = await tool.coroutine(**args)
        else:
            artifact = (await tool.ainvoke({"type": "tool_call", "id": name, "name": name, "args": args})).artifact
        self._tools[name] = tool  # only now, so that no made-up name is kept
        return dict(artifact["structured_content"]) if artifact else {}


def _adapted(session: ClientSession, name: str) -> StructuredTool:
    """Without asking for the list of tools, whose schemas are slow to build: the server checks names and arguments."""
    listing = types.Tool(name=name, inputSchema={"type": "object", "properties": {}})
    tool = convert_mcp_tool_to_langchain_tool(session, listing, tool_interceptors=[_SendAsCaller(session)])
    return cast(StructuredTool, tool)


@dataclass(frozen=True)
class _SendAsCaller:
    """The innermost interceptor: the adapter's own sender has no place for `_meta`."""

    session: ClientSession

    async def __call__(self, request: MCPToolCallRequest, handler: object) -> types.CallToolResult:
        meta = types.RequestParams.Meta.model_validate({"guanjia": _caller.get().model_dump(mode="json")})
        params = types.CallToolRequestParams(name=request.name, arguments=request.args, _meta=meta)
        # Not `call_tool`, which spends most of a call re-checking a result that pydantic just built.
        call = types.ClientRequest(types.CallToolRequest(params=params))
        result = await self.session.send_request(call, types.CallToolResult)
        if result.isError:
            raise _refusal(request.name, result)
        return result


def _refusal(name: str, result: types.CallToolResult) -> ToolError:
    fault = (result.meta or {}).get("guanjia")
    if not fault:
        cause = " ".join(block.text for block in result.content if isinstance(block, types.TextContent))
        return ToolError("tool_unavailable", _BROKE.format(name=name, cause=cause))
    error = ToolError(fault["code"], Words(fault["zh"], fault["en"]))
    error.details = fault.get("details") or {}
    return error


def _as_json(tool: str, args: Json) -> Json:
    plain = {}
    for name, value in args.items():
        if name in _SWALLOWED:
            raise ToolError("bad_arguments", _UNKNOWN_ARGUMENT.format(tool=tool, name=name))
        try:
            # Encoding finds lone surrogates here, before they can break the transport.
            text = json.dumps({name: value}, ensure_ascii=False, allow_nan=False, default=_plain).encode("utf-8")
        except (TypeError, ValueError):
            raise ToolError("bad_arguments", _NOT_JSON.format(name=repr(name))) from None
        plain.update(json.loads(text))
    return plain


def _plain(value: object) -> Any:
    return value.isoformat("minutes") if isinstance(value, time) else to_jsonable_python(value)
