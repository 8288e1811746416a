"""The usual way to build this: LangChain's `create_agent`, with every default, over our own MCP tools."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_mcp_adapters.tools import load_mcp_tools
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from mcp.shared.memory import create_connected_server_and_client_session

from guanjia.evals.benchmarks.student import NOW, ZONE
from guanjia.tools_server.server import build_server
from guanjia.tools_server.store import Store
from guanjia.users import User


class InstantModel(BaseChatModel):
    """Calls `add_task` with the message as the title, and then says so. Binding the tools costs it nothing."""

    @property
    def _llm_type(self) -> str:
        return "instant"

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        call = {"name": "add_task", "args": {"title": messages[-1].text, "due_date": "2026-03-03"}, "id": uuid4().hex}
        answer = AIMessage("已添加") if isinstance(messages[-1], ToolMessage) else AIMessage("", tool_calls=[call])
        return ChatResult(generations=[ChatGeneration(message=answer)])

    async def _agenerate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        return self._generate(messages)  # the inherited one would go through a thread


@dataclass(frozen=True)
class Baseline:
    agent: Runnable[Any, Any]

    async def add(self, title: str, conversation: str) -> None:
        given = {"messages": [{"role": "user", "content": title}]}
        result = (await self.agent.ainvoke(given, {"configurable": {"thread_id": conversation}}))["messages"][-2]
        if result.status != "success":
            raise RuntimeError(f"the baseline did not add {title}: {result.text}")


@asynccontextmanager
async def open_baseline(folder: Path) -> AsyncIterator[Baseline]:
    """The session is held and in this process, like the steward's."""
    user = User("student", ZONE, lambda: NOW)
    async with Store.open(folder) as store, AsyncSqliteSaver.from_conn_string(str(folder / "checkpoints.db")) as saver:
        server = build_server(store, folder, default_caller=user.caller, trust_meta_user=False)
        async with create_connected_server_and_client_session(server) as session:
            yield Baseline(create_agent(InstantModel(), await load_mcp_tools(session), checkpointer=saver))
