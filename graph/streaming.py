"""Running one turn, and passing on its steps and its reply as they come."""

from collections.abc import Callable
from dataclasses import dataclass

from langchain_core.messages import AIMessageChunk
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import push_message

from guanjia.core.operations import Json
from guanjia.core.turn import Call, Turn
from guanjia.graph.runner import ConversationGraph


def send_piece(message_id: str, text: str) -> None:
    push_message(AIMessageChunk(content=text, id=message_id), state_key=None)


@dataclass
class Listener:
    on_text: Callable[[str], None] | None = None
    on_step: Callable[[str, list[Call]], None] | None = None
    calls_told: int = 0

    def hear_text(self, message: object, node: str) -> None:
        if self.on_text and isinstance(message, AIMessageChunk) and node != "reply":
            self.on_text(message.text)

    def hear_step(self, node: str, update: object) -> None:
        if self.on_step and isinstance(update, dict):
            calls = (update.get("work") or update.get("turn") or {}).get("calls", [])[self.calls_told :]
            self.calls_told += len(calls)
            self.on_step(node, [Call.model_validate(call) for call in calls])


async def run_turn(
    graph: ConversationGraph, given: object, conversation: str, listener: Listener | None = None
) -> Turn:
    config: RunnableConfig = {"configurable": {"thread_id": conversation}}
    if not (listener and (listener.on_text or listener.on_step)):
        return Turn.model_validate((await graph.ainvoke(given, config))["turn"])
    state: Json = {}
    async for mode, item in graph.astream(given, config, stream_mode=["messages", "updates", "values"]):
        if mode == "values":
            state |= item
        elif mode == "messages":
            listener.hear_text(item[0], item[1]["langgraph_node"])
        else:
            for node, update in item.items():
                listener.hear_step(node, update)
    return Turn.model_validate(state["turn"])
