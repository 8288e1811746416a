"""The graph.

                         ┌──────────────┐  while a model has further steps
                         ▼              │
START ─► planner ─► [scheduler] ─► [task_ops] ─► reply ─► END
            ▲                                      │
            └───────────── approval ◄──────────────┘  while a proposal waits
"""

from typing import Literal

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph

from guanjia.graph.approval import approval
from guanjia.graph.locks import ConversationLocks
from guanjia.graph.nodes import Nodes
from guanjia.graph.runner import ConversationGraph
from guanjia.graph.state import Input, Output, State


def build_graph(nodes: Nodes, checkpointer: BaseCheckpointSaver[str], locks: ConversationLocks) -> ConversationGraph:
    graph = StateGraph(State, input_schema=Input, output_schema=Output)
    graph.add_node("planner", nodes.planner)
    graph.add_node("scheduler", nodes.scheduler)
    graph.add_node("task_ops", nodes.task_ops)
    graph.add_node("reply", nodes.reply)
    graph.add_node("approval", approval)

    graph.add_edge(START, "planner")
    graph.add_conditional_edges("planner", _delegate, ["scheduler", "task_ops", "reply"])
    graph.add_conditional_edges("scheduler", _delegate, ["task_ops", "reply"])
    graph.add_conditional_edges("task_ops", _delegate, ["scheduler", "task_ops", "reply"])
    graph.add_conditional_edges("reply", _wait_or_end, ["approval", END])
    graph.add_edge("approval", "planner")

    return ConversationGraph.around(graph.compile(checkpointer, name="guanjia"), locks)


async def _delegate(state: State) -> Literal["scheduler", "task_ops", "reply"]:
    work = state.get("work")
    return work["delegate"] if work else "reply"


async def _wait_or_end(state: State) -> Literal["approval", "__end__"]:
    return "approval" if state["memory"].get("pending") else "__end__"
