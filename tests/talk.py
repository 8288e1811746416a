"""Things that many tests say to a steward."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from guanjia import Steward

PLAN = "帮我生成一份学习计划，我想四天学完数据结构的二叉树部分，每天学一个小时"
THREAD: RunnableConfig = {"configurable": {"thread_id": "c1"}}
APPROVE: Command[Any] = Command(resume={"decisions": [{"type": "approve"}]})
REJECT: Command[Any] = Command(resume={"decisions": [{"type": "reject"}]})


def said(content: Any) -> dict[str, Any]:
    return {"messages": [{"role": "user", "content": content}]}


async def titles(steward: Steward) -> list[str]:
    """Of every stored task, oldest first."""
    tasks = (await steward.call("list_tasks", status="all", limit=200))["tasks"]
    return [task["title"] for task in sorted(tasks, key=lambda task: task["id"])]
