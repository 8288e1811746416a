"""What the graph needs from the store, which it may not import."""

from datetime import datetime
from typing import Protocol

from guanjia.core.operations import Json


class PastTurn(Protocol):
    @property
    def said(self) -> str: ...

    @property
    def turn(self) -> Json: ...

    @property
    def memory(self) -> Json: ...

    @property
    def is_latest(self) -> bool: ...


class Transcript(Protocol):
    """Both methods raise `ToolError` if the store cannot be used."""

    async def find_turn(self, user: str, conversation: str, request_id: str) -> PastTurn | None: ...

    async def save_turn(
        self, user: str, conversation: str, request_id: str, *, said: str, turn: Json, memory: Json, at: datetime
    ) -> None: ...
