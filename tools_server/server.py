"""The MCP server: which tools a client sees, and how results and refusals travel."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mcp import types
from mcp.server.lowlevel import Server
from pydantic import BaseModel

from guanjia.core.errors import ToolError
from guanjia.core.operations import Caller, Json
from guanjia.core.services import OFFLINE, Services
from guanjia.core.words import Words
from guanjia.tools_server import resources
from guanjia.tools_server.callers import Callers
from guanjia.tools_server.store import Store
from guanjia.tools_server.tools import exports, history, lookups, messages, plan_lists, task_lists, task_writes
from guanjia.tools_server.tools.families import FAMILIES
from guanjia.tools_server.tools.refusals import unknown_tool
from guanjia.tools_server.tools.tool import Context, Tool

NAME = "guanjia"  # of the server, of the steward's own client, and of the key in `_meta`
PROVEN_CALLER = "guanjia.caller"  # where a web server that has checked a token leaves its caller, in the ASGI scope
TOOLS = (
    *task_writes.TOOLS,
    task_lists.list_tasks,
    plan_lists.list_plans,
    exports.export_tasks,
    history.undo,
    history.list_history,
    *(tool for family in FAMILIES for tool in family.tools),
    *lookups.TOOLS,
    messages.apply,
    messages.recall,
)

_INTERFACE_VERSION = "1"
_INSTRUCTIONS = (
    "A student's tasks, study plans, classes, money, study time and notes. "
    "Dates and times are in the user's own time zone."
)
_CRASHED = Words("工具 {name} 出了内部错误（{kind}）。", "The tool {name} hit an internal error ({kind}).")

logger = logging.getLogger(__name__)


def build_server(
    store: Store,
    data_dir: Path,
    *,
    default_caller: Callable[[], Caller],
    trust_meta_user: bool,
    services: Services = OFFLINE,
) -> Server:
    """Nothing leaves the machine unless `services` says where to."""
    server: Server = Server(NAME, version=_INTERFACE_VERSION, instructions=_INSTRUCTIONS)
    handlers = _Handlers(server, store, data_dir, Callers(default_caller, trust_meta_user), services)
    # The SDK's decorators check JSON schemas on every call, and share one tool list among all clients.
    server.request_handlers |= {
        types.ListToolsRequest: handlers.list_tools,
        types.CallToolRequest: handlers.call_tool,
        types.ListResourcesRequest: handlers.list_resources,
        types.ListResourceTemplatesRequest: handlers.list_resource_templates,
        types.ReadResourceRequest: handlers.read_resource,
    }
    return server


@dataclass(frozen=True)
class _Handlers:
    server: Server
    store: Store
    data_dir: Path
    callers: Callers
    services: Services

    async def list_tools(self, _: types.ListToolsRequest) -> types.ServerResult:
        return types.ServerResult(types.ListToolsResult(tools=[tool.listing for tool in self._tools().values()]))

    async def call_tool(self, request: types.CallToolRequest) -> types.ServerResult:
        name = request.params.name
        try:
            return await self._call(name, request.params.arguments or {})
        except ToolError as error:
            return _refusal(error)
        except Exception as error:
            logger.exception("The tool %s crashed", name)
            return _refusal(ToolError("tool_unavailable", _CRASHED.format(name=name, kind=type(error).__name__)))

    async def list_resources(self, _: types.ListResourcesRequest) -> types.ServerResult:
        return types.ServerResult(types.ListResourcesResult(resources=resources.fixed()))

    async def list_resource_templates(self, _: types.ListResourceTemplatesRequest) -> types.ServerResult:
        return types.ServerResult(types.ListResourceTemplatesResult(resourceTemplates=resources.templates()))

    async def read_resource(self, request: types.ReadResourceRequest) -> types.ServerResult:
        async with self.store.reading(await self._caller()) as scope:
            contents = await resources.read(scope, request.params.uri)
        return types.ServerResult(types.ReadResourceResult(contents=[contents]))

    async def _call(self, name: str, arguments: Json) -> types.ServerResult:
        tool = self._tools().get(name)
        if tool is None:
            raise unknown_tool(name)
        context = Context(self.store, self.data_dir, await self._caller(), self.services)
        return _success(tool, await tool.call(context, arguments))

    def _tools(self) -> dict[str, Tool]:
        """The client's name only keeps the internal tools out of other models' sight. It grants no other rights."""
        context = self.server.request_context
        client, http = context.session.client_params, context.request
        # A stateless HTTP request has had no handshake.
        is_steward = (client.clientInfo.name if client else http and http.headers.get("user-agent")) == NAME
        return {tool.name: tool for tool in TOOLS if is_steward or not tool.internal}

    async def _caller(self) -> Caller:
        context = self.server.request_context
        proven = context.request.scope.get(PROVEN_CALLER) if context.request else None
        return await self.callers.identify(getattr(context.meta, NAME, None), proven)


def _success(tool: Tool, result: BaseModel) -> types.ServerResult:
    """The same again as text, for clients that read nothing else. The steward's own does."""
    structured = result.model_dump(mode="json", exclude_defaults=tool.sparse)
    texts = [] if tool.internal else [json.dumps(structured, ensure_ascii=False)]
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=text) for text in texts]
    return types.ServerResult(types.CallToolResult(content=content, structuredContent=structured))


def _refusal(error: ToolError) -> types.ServerResult:
    meta = {NAME: {"code": error.code, "zh": error.words.zh, "en": error.words.en, "details": error.details}}
    text = types.TextContent(type="text", text=error.message)
    return types.ServerResult(types.CallToolResult(content=[text], isError=True, _meta=meta))
