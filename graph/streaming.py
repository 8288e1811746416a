"""The reply on the graph's `messages` stream, as chunks of one message."""

from collections.abc import Callable

from langchain_core.messages import AIMessageChunk
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import push_message

from guanjia.core.operations import Json
from guanjia.graph.runner import ConversationGraph


def send_piece(message_id: str, text: str) -> None:
    push_message(AIMessageChunk(content=text, id=message_id), state_key=None)


async def invoke_streaming(
    graph: ConversationGraph, given: Json, config: RunnableConfig, on_text: Callable[[str], None]
) -> Json:
    """Like `ainvoke`, and passes on what is written before the turn is over."""
    state: Json = {}
    async for mode, item in graph.astream(given, config, stream_mode=["messages", "values"]):
        if mode == "values":
            state |= item
        elif isinstance(item[0], AIMessageChunk) and item[1]["langgraph_node"] != "reply":
            on_text(item[0].text)
    return state
