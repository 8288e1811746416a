"""Every public tool as a route, with the tool's own schemas, and the usual REST paths for the records."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from guanjia.core.errors import GuanjiaError
from guanjia.core.operations import Json
from guanjia.core.words import Words
from guanjia.tools_server.server import TOOLS
from guanjia.tools_server.tools.tool import Tool
from guanjia.web.stewards import SignedIn

router = APIRouter()

_PUBLIC = {tool.name: tool for tool in TOOLS if not tool.internal}
_PATHS = {
    "list_tasks": "GET /tasks",
    "add_task": "POST /tasks",
    "update_task": "PATCH /tasks/{task_id}",
    "delete_task": "DELETE /tasks/{task_id}",
    "complete_task": "POST /tasks/{task_id}/complete",
    "reopen_task": "POST /tasks/{task_id}/reopen",
    "list_plans": "GET /plans",
    "list_transactions": "GET /transactions",
    "add_transaction": "POST /transactions",
    "list_activities": "GET /activities",
    "add_activity": "POST /activities",
    "list_notes": "GET /notes",
    "save_note": "POST /notes",
    "search_notes": "GET /notes/search",
    "monthly_summary": "GET /summaries/month",
    "summarize_money": "GET /summaries/money",
    "summarize_time": "GET /summaries/time",
    "review_period": "GET /summaries/review",
    "list_classes": "GET /classes",
    "get_agenda": "GET /agenda",
    "list_history": "GET /history",
}
_NOT_AN_OBJECT = Words("请求体应该是一个 JSON 对象。", "The body must be a JSON object.")


@dataclass(frozen=True)
class _Route:
    tool: Tool
    method: str
    path: str

    @property
    def has_body(self) -> bool:
        return self.method in ("POST", "PATCH")

    def endpoint(self) -> Callable[..., Awaitable[JSONResponse]]:
        async def call(visitor: SignedIn, request: Request) -> JSONResponse:
            given = await _body(request) if self.has_body else dict(request.query_params)
            return JSONResponse(await visitor.steward.call(self.tool.name, **given | request.path_params))

        return call

    def documentation(self) -> Json:
        schema = self.tool.listing.inputSchema
        fields, required = schema.get("properties", {}), schema.get("required", [])
        in_path = [name for name in fields if f"{{{name}}}" in self.path]
        others = {name: field for name, field in fields.items() if name not in in_path}
        parameters = [{"name": name, "in": "path", "required": True, "schema": fields[name]} for name in in_path]
        about: Json = {"responses": {"200": _content(self.tool.listing.outputSchema)}, "parameters": parameters}
        if self.has_body:
            body = schema | {"properties": others, "required": [name for name in required if name in others]}
            return about | {"requestBody": _content(body)}
        parameters += [
            {"name": name, "in": "query", "required": name in required, "schema": others[name]} for name in others
        ]
        return about


def _content(schema: Json | None) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


async def _body(request: Request) -> Json:
    try:
        given = json.loads(await request.body() or b"{}")
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise GuanjiaError("bad_arguments", _NOT_AN_OBJECT)
    return given


def _add(route: _Route, tag: str) -> None:
    router.add_api_route(
        route.path,
        route.endpoint(),
        methods=[route.method],
        tags=[tag],
        name=route.tool.name,
        operation_id=f"{tag}_{route.tool.name}",
        description=route.tool.description,
        openapi_extra=route.documentation(),
    )


for _name, _path in _PATHS.items():
    _add(_Route(_PUBLIC[_name], *_path.split()), "records")
for _tool in _PUBLIC.values():
    _add(_Route(_tool, "POST", f"/tools/{_tool.name}"), "tools")
