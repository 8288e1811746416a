"""A real MCP server for tests: `small_server.py [stdio | http PORT | sse PORT]`."""

import json
import os
import sys
from typing import Any

import anyio
from mcp.server.fastmcp import Context, FastMCP, Image
from mcp.types import ToolAnnotations

transport, *port = sys.argv[1:] or ["stdio"]
server = FastMCP("small", port=int(port[0]) if port else 0)
READS = ToolAnnotations(readOnlyHint=True)
notes: list[str] = []


@server.tool(annotations=READS)
def echo(text: str, times: int = 1, runtime: str = "") -> str:
    """Says it back."""
    return text * times + runtime


@server.tool()
def add_task(title: str) -> int:
    notes.append(title)
    return len(notes)


@server.tool(name="查/词 " + "x" * 80, description="long " * 1_000, annotations=ToolAnnotations(destructiveHint=False))
def oddly_named() -> Image:
    return Image(data=b"pixels", format="png")


@server.tool(annotations=READS)
def received(context: Context[Any, Any, Any]) -> str:
    request = context.request_context
    headers = dict(request.request.headers) if request.request else {}
    meta = request.meta.model_dump() if request.meta else None
    return json.dumps({"meta": meta, "env": dict(os.environ), "headers": headers, "cwd": os.getcwd()})  # noqa: PTH109


@server.tool()
def refuse() -> str:
    raise ValueError(f"the key {os.environ.get('SERVICE_KEY')} has expired")


@server.tool()
async def hang() -> None:
    await anyio.sleep_forever()


@server.tool()
def die() -> None:
    os._exit(1)


server.run({"http": "streamable-http"}.get(transport, transport))  # type: ignore[arg-type]
