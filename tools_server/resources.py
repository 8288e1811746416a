"""The server's resources: listing them, and finding the one that a URI names."""

import re
from urllib.parse import unquote

from mcp import McpError, types
from pydantic import AnyUrl

from guanjia.core.errors import ToolError
from guanjia.core.operations import Json
from guanjia.tools_server import agenda
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools.families import FAMILIES
from guanjia.tools_server.tools.family import Resource

_ALL = (agenda.RESOURCE, *(resource for family in FAMILIES for resource in family.resources))
_NOT_FOUND = -32002


def fixed() -> list[types.Resource]:
    return [types.Resource(uri=AnyUrl(each.uri), **_about(each)) for each in _ALL if "{" not in each.uri]


def templates() -> list[types.ResourceTemplate]:
    return [types.ResourceTemplate(uriTemplate=each.uri, **_about(each)) for each in _ALL if "{" in each.uri]


async def read(scope: Scope, uri: AnyUrl) -> types.TextResourceContents:
    for resource in sorted(_ALL, key=lambda each: "{" in each.uri):
        if match := re.fullmatch(re.sub(r"\{(\w+)}", r"(?P<\1>[^/]+)", resource.uri), str(uri)):
            try:
                text = await resource.render(scope, **{name: unquote(part) for name, part in match.groupdict().items()})
            except ToolError as error:
                raise McpError(types.ErrorData(code=types.INVALID_PARAMS, message=error.message)) from None
            return types.TextResourceContents(uri=uri, mimeType=resource.mime_type, text=text)
    raise McpError(types.ErrorData(code=_NOT_FOUND, message=f"There is no resource {uri}."))


def _about(resource: Resource) -> Json:
    about = {"name": resource.name, "title": resource.title, "description": resource.description}
    return about | {"mimeType": resource.mime_type}
