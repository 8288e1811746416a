"""The graph's state. Everything but the messages is plain JSON, so that it outlives any renamed class."""

from typing import Annotated, cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage
from langgraph.graph.message import Messages, add_messages
from typing_extensions import TypedDict  # on Python 3.11, pydantic makes Studio's schemas from no other

from guanjia.core.operations import Json

KEPT_MESSAGES = 22  # the ten turns that a model is shown, and the one under way
KEPT_CHARACTERS = 2_000  # of each message before the latest exchange; the transcript has them whole


def recent_messages(kept: list[AnyMessage], update: Messages) -> list[AnyMessage]:
    """`add_messages`, bounded. A message sent again moves to the end, where the planner reads it."""
    arriving = update if isinstance(update, list) else [update]
    resent = {message.id for message in arriving if isinstance(message, HumanMessage)}
    merged = cast(list[AnyMessage], add_messages(cast(Messages, _without(kept, resent)), update))[-KEPT_MESSAGES:]
    return [*map(_shortened, merged[:-2]), *merged[-2:]]


def _without(messages: list[AnyMessage], resent: set[str | None]) -> list[AnyMessage]:
    """Leaves out the resent messages with their answers, and the stand-ins for refused input."""
    remaining: list[AnyMessage] = []
    dropping = False
    for message in messages:
        dropping = message.id in resent or (dropping and isinstance(message, AIMessage))
        if not dropping and not isinstance(message, SystemMessage):
            remaining.append(message)
    return remaining


def _shortened(message: AnyMessage) -> AnyMessage:
    if len(message.text) <= KEPT_CHARACTERS:
        return message
    return message.model_copy(update={"content": message.text[: KEPT_CHARACTERS - 1] + "…"})


class Input(TypedDict):
    messages: Annotated[list[AnyMessage], recent_messages]


class Output(Input):
    turn: Json


class State(TypedDict, total=False):
    messages: Annotated[list[AnyMessage], recent_messages]
    turn: Json
    memory: Json  # what the agents carry from turn to turn
    # Scratch for one turn, cleared by `reply`:
    work: Json | None  # what the agents have made of the message so far
    answer: Json | None  # a turn that needs no agent: a replay, or refused input
