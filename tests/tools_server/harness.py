"""A real store behind a real MCP session, and a caller whose clock the test sets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from mcp import ClientSession, types
from mcp.server.lowlevel import Server
from mcp.shared.memory import create_connected_server_and_client_session

from guanjia.core.operations import Caller, Json, Recalled
from guanjia.tools_server.server import build_server
from guanjia.tools_server.store import Store

SUNDAY = "2026-10-25T09:00:00+08:00"
LOCAL = Caller(user="local", now=datetime.fromisoformat(SUNDAY), timezone="Asia/Shanghai")


@dataclass(frozen=True)
class Client:
    session: ClientSession
    caller: Caller | None = field(default_factory=LOCAL.model_copy)

    def but(self, **changes: Any) -> "Client":
        return replace(self, caller=Caller.model_validate((self.caller or LOCAL).model_dump() | changes))

    def asking(self, request_id: str, conversation: str = "c1") -> "Client":
        return self.but(conversation=conversation, request_id=request_id)

    async def raw(self, tool: str, /, **args: Any) -> types.CallToolResult:
        meta = {"guanjia": self.caller.model_dump(mode="json")} if self.caller else None
        return await self.session.call_tool(tool, args, meta=meta)

    async def call(self, tool: str, /, **args: Any) -> Json:
        result = await self.raw(tool, **args)
        assert not result.isError, result.content
        assert result.structuredContent is not None
        return result.structuredContent

    async def recalled(self) -> dict[str, Any]:
        """With the defaults that `recall` leaves out."""
        return Recalled.model_validate(await self.call("recall")).model_dump(mode="json")

    async def refused(self, tool: str, /, **args: Any) -> Json:
        result = await self.raw(tool, **args)
        assert result.isError and result.meta
        refusal: Json = result.meta["guanjia"]
        assert result.content == [types.TextContent(type="text", text=refusal["zh"])]
        return refusal

    async def add(self, title: str, **args: Any) -> Json:
        return await self.call("add_task", title=title, **args)

    async def apply(self, *operations: Json, **args: Any) -> Json:
        return await self.call("apply", operations=list(operations), **args)

    async def tasks(self, **filters: Any) -> list[Json]:
        page = await self.call("list_tasks", **{"status": "all", "limit": 200} | filters)
        return list(page["tasks"])

    async def titles(self, **filters: Any) -> list[str]:
        return [task["title"] for task in await self.tasks(**filters)]


def op(tool: str, version: int | None = None, **args: Any) -> Json:
    return {"tool": tool, "args": args, "version": version}


def plan(*titles: str) -> Json:
    leaves = [{"title": title, "due_date": "2026-10-26", "effort_minutes": 20, "chapter": "树"} for title in titles]
    return op("add_plan", title="二叉树", deadline="2026-10-30", daily_minutes=60, spec={"days": 4}, tasks=leaves)


def server_for(store: Store, data_dir: Path, *, trust: bool = True) -> Server:
    return build_server(store, data_dir, default_caller=lambda: LOCAL, trust_meta_user=trust)


@asynccontextmanager
async def connected(server: Server, name: str = "guanjia") -> AsyncIterator[Client]:
    """The session lives in a task of its own, because pytest sets up and tears down in different ones."""
    opened: asyncio.Future[ClientSession] = asyncio.Future()
    finished = asyncio.Event()

    async def hold() -> None:
        info = types.Implementation(name=name, version="1")
        async with create_connected_server_and_client_session(server, client_info=info) as session:
            opened.set_result(session)
            await finished.wait()

    holder = asyncio.create_task(hold())
    try:
        yield Client(await opened)
    finally:
        finished.set()
        await holder
