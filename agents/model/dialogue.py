"""One turn's exchange with a model, as it passes from node to node."""

from pydantic import BaseModel

from guanjia.agents.language.requests import READS, Request
from guanjia.core.operations import Json, Receipt

TURNS_SHOWN = 10
MOST_REQUESTS = 6
MOST_CALLS = 8


class OutsideCall(BaseModel):
    """A call to a tool of one of the user's own MCP servers."""

    name: str
    args: Json
    read_only: bool = False
    call_id: str = ""


class Dialogue(BaseModel):
    messages: list[Json]
    tool_names: list[str]  # all that it may call
    quotable: list[str]  # the texts that a date may be quoted from
    message: str = ""
    heard_before: list[str] = []  # where else a sum, a length or a past day may come from
    records: list[str] = []  # the lines about tasks that it was shown

    rules: list[Request]  # what the rules made of the message
    rules_are_sure: bool
    rules_block_writes: bool
    handed_back: bool = False  # the rules are to serve the message after all

    written: list[Receipt] = []
    written_before: list[Receipt] = []  # by an earlier try of this request
    done_calls: list[str] = []  # the signatures of the writes, which are never run twice
    done_kinds: list[str] = []
    was_corrected: bool = False  # bad calls have had their one way back
    unmended: bool = False  # the latest calls were sent back
    rejection: str = ""  # what the store or the matching said against them

    # A list that only fed a later step is left out of the reply.
    unshown: list[str] = []
    listed_before: list[int] = []

    @property
    def heard(self) -> list[str]:
        return [self.message, *self.heard_before]

    @property
    def has_read_notes(self) -> bool:
        """A note may hold pasted text, which is as little to be trusted as any from outside."""
        return not {"search_notes", "ask_notes"}.isdisjoint(self.done_kinds)

    @property
    def asks_for_a_write(self) -> bool:
        """By the rules' reading. A bare phrase that they would only offer to add does not count."""
        return any(request.kind not in ("remark", "unsure", *READS) for request in self.rules)
