"""The graph.

                         ┌──────────────┐  while a model has further steps
                         ▼              │
START ─► planner ─► [scheduler] ─► [task_ops] ─► reply ─► END
            ▲                                      │
            └───────────── approval ◄──────────────┘  while a proposal waits
"""

from collections.abc import Callable
from typing import Any, Literal

from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph

from guanjia.agents.desks.registry import open_desks
from guanjia.graph.approval import approval
from guanjia.graph.locks import Locks
from guanjia.graph.nodes import Nodes
from guanjia.graph.runner import ConversationGraph
from guanjia.graph.state import Input, Output, State


def build_graph(nodes: Nodes, checkpointer: BaseCheckpointSaver[str], locks: Locks) -> ConversationGraph:
    open_desks()
    graph = StateGraph(State, input_schema=Input, output_schema=Output)
    graph.add_node("planner", nodes.planner)
    graph.add_node("scheduler", nodes.scheduler)
    graph.add_node("task_ops", nodes.task_ops)
    graph.add_node("reply", nodes.reply)
    graph.add_node("approval", approval)

    graph.add_edge(START, "planner")
    graph.add_conditional_edges("planner", _Route(_delegate), ["scheduler", "task_ops", "reply"])
    graph.add_conditional_edges("scheduler", _Route(_delegate), ["task_ops", "reply"])
    graph.add_conditional_edges("task_ops", _Route(_delegate), ["scheduler", "task_ops", "reply"])
    graph.add_conditional_edges("reply", _Route(_wait_or_end), ["approval", END])
    graph.add_edge("approval", "planner")

    return ConversationGraph.around(graph.compile(checkpointer, name="guanjia"), locks)


class _Route(Runnable[State, str]):
    """LangGraph would start a traced run for a plain function, which takes far longer than the choice does."""

    def __init__(self, choose: Callable[[State], str]) -> None:
        self.name = choose.__name__
        self._choose = choose

    def invoke(self, input: State, config: RunnableConfig | None = None, **options: Any) -> str:
        return self._choose(input)

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **options: Any) -> str:
        return self._choose(input)


def _delegate(state: State) -> Literal["scheduler", "task_ops", "reply"]:
    work = state.get("work")
    return work["delegate"] if work else "reply"


def _wait_or_end(state: State) -> Literal["approval", "__end__"]:
    return "approval" if state["memory"].get("pending") else "__end__"
