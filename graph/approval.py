"""The node that waits for the user. It runs again from the top on a resume, so it has no side effects."""

from typing import Literal
from uuid import uuid4

from langchain_core.messages import AnyMessage, HumanMessage
from langgraph.types import interrupt

from guanjia.core.operations import Json
from guanjia.graph.state import State

Decision = Literal["approve", "reject", "unreadable"]

_ACTION = "apply_proposal"


async def approval(state: State) -> State:
    pending = state["memory"]["pending"]
    answer = interrupt(_review_request(pending, state["turn"]))
    if isinstance(answer, str):
        return {"messages": [HumanMessage(answer, id=uuid4().hex, additional_kwargs={"decision": None})]}
    decision = read_decision(answer)
    # The id is the same on every retry, so that a crash cannot make one approval write twice.
    request_id = f"{decision}:{pending['id']}:{pending['revision']}"
    return {"messages": [HumanMessage(f"[{decision}]", id=request_id, additional_kwargs={"decision": decision})]}


def is_resume(message: AnyMessage) -> bool:
    return "decision" in message.additional_kwargs


def decision_in(message: AnyMessage) -> Decision | None:
    """It rides on the message, so that one left behind by a crash cannot apply to the next."""
    return message.additional_kwargs.get("decision")


def read_decision(answer: object) -> Decision:
    """Never raises: LangGraph keeps a resume value whose node raised, and every later resume would get it too."""
    match answer:
        case {"decisions": [{"type": "approve"}]}:
            return "approve"
        case {"decisions": [{"type": "reject"}]}:
            return "reject"
    return "unreadable"


def _review_request(pending: Json, turn: Json) -> Json:
    """The shape that LangChain's human-in-the-loop middleware and chat UIs use."""
    args = {name: pending[name] for name in ("id", "revision", "kind")}
    description = turn["reply"] if turn["status"] == "needs_approval" else pending["summary"]
    return {
        "action_requests": [{"name": _ACTION, "args": args, "description": description}],
        "review_configs": [{"action_name": _ACTION, "allowed_decisions": ["approve", "reject"]}],
    }
