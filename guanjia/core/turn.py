"""The answer to one message."""

from time import perf_counter
from typing import Any, Literal

from pydantic import BaseModel

TurnStatus = Literal["ok", "needs_approval", "needs_input", "rejected", "failed"]


class _Part(BaseModel):
    """Reads as `turn.pending.id` or as `turn.pending["id"]`, like the dict that the graph returns."""

    def __getitem__(self, name: str) -> Any:
        if name not in type(self).model_fields:
            raise KeyError(name)
        return getattr(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in type(self).model_fields else default


class Fault(_Part):
    code: str
    message: str


class Call(_Part):
    name: str
    args: dict[str, Any]
    result: dict[str, Any] | None = None
    error: Fault | None = None
    ms: float | None = None  # operations that were committed together each show the whole commit's time


class Timing(_Part):
    node: str
    ms: float


class Tokens(_Part):
    """As the endpoint reported them, over all of a turn's model requests."""

    input: int = 0
    output: int = 0


class Branch(_Part):
    """A node of a plan's mind map: plan, day, chapter, knowledge point."""

    label: str
    children: list["Branch"] = []

    def as_markdown(self, depth: int = 0) -> str:
        """The nested list that stands for this tree in a reply."""
        return "\n".join(["  " * depth + f"- {self.label}", *(child.as_markdown(depth + 1) for child in self.children)])


class Pending(_Part):
    id: str
    revision: int
    kind: str
    summary: str
    tree: Branch | None = None  # set when the reply shows a plan


class Turn(_Part):
    id: str
    status: TurnStatus
    reply: str
    calls: list[Call] = []
    pending: Pending | None = None
    error: Fault | None = None
    model_requests: int = 0
    route: list[str] = []  # the nodes that the message passed through
    timings: list[Timing] = []
    tokens: Tokens = Tokens()


def milliseconds_since(began: float) -> float:
    """`began` is a reading of `perf_counter`."""
    return round((perf_counter() - began) * 1000, 1)
