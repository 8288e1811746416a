"""Answers to input that never reaches the agents."""

from typing import Literal
from uuid import uuid4

from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage

from guanjia.core.limits import NAME_CHARACTERS
from guanjia.core.words import Words

Cause = Literal[
    "no_message", "broken_text", "bad_request_id", "bad_conversation_id", "reused_request_id", "nothing_waits", "busy"
]

_WORDS: dict[str, Words] = {
    "no_message": Words(
        "输入里没有用户的消息，请在 messages 里放一条 role 为 user 的文字消息。",
        "The input has no message from the user: put a text message with the role user in messages.",
    ),
    "broken_text": Words(
        "消息里有无效的 Unicode 字符，请检查输入的编码是不是 UTF-8。",
        "The message holds invalid Unicode: check that the input is encoded as UTF-8.",
    ),
    "bad_request_id": Words(
        "请求编号（request_id）应为 1 到 {limit} 个可见字符。",
        "A request id must be 1 to {limit} printable characters.",
    ),
    "bad_conversation_id": Words(
        "对话编号（conversation_id，即 thread_id）应为 1 到 {limit} 个可见字符。",
        "A conversation id (the thread_id) must be 1 to {limit} printable characters.",
    ),
    "reused_request_id": Words(
        "这个请求编号（request_id）已经用于另一条消息，请换一个新的编号。",
        "This request id was already used for a different message: send a new one.",
    ),
    "nothing_waits": Words("现在没有等待确认的提议。", "No proposal is waiting for an answer."),
    "busy": Words(
        "这个对话的上一条消息还没处理完，请稍后再试。",
        "This conversation is still busy with an earlier message: try again shortly.",
    ),
}


def stand_in(cause: Cause) -> SystemMessage:
    """Goes through the graph in place of refused input, so that every way of streaming gets its usual shape."""
    return SystemMessage(cause, id=uuid4().hex)


def cause_of(message: AnyMessage) -> str | None:
    if isinstance(message, HumanMessage):
        return None
    return message.text if message.text in _WORDS else "no_message"


def words_for(cause: str) -> Words:
    return _WORDS[cause].format(limit=NAME_CHARACTERS)
