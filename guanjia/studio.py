"""What `langgraph.json` points at: the steward of the user `local`, on the usual data folder."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from guanjia.graph.runner import ConversationGraph
from guanjia.steward import Steward

_stewards: list[Steward] = []


@asynccontextmanager
async def checkpointer() -> AsyncIterator[Any]:
    """The server holds this open for its whole life, from before it forbids blocking calls. So all opens here."""
    async with Steward.open(user="local") as steward:
        _stewards.append(steward)
        try:
            yield steward.graph.checkpointer
        finally:
            _stewards.remove(steward)


def graph() -> ConversationGraph:
    """Called for every request, so it only hands over the graph that is already built."""
    return _stewards[0].graph
