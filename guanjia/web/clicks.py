"""Request ids for buttons. A click that wrote and was cut short is finished by its retry; a mere repeat is refused."""

import hashlib
import json
from dataclasses import dataclass
from uuid import uuid4

from guanjia.core.errors import GuanjiaError
from guanjia.graph.locks import Busy
from guanjia.graph.refusals import words_for
from guanjia.tools_server.store import unfinished
from guanjia.web.stewards import Visitor


@dataclass(frozen=True)
class Click:
    visitor: Visitor
    conversation: str
    asks: list[object]  # two clicks are the same if these are
    key: str | None  # the client's `Idempotency-Key`

    def new_id(self) -> str:
        return self.key or f"{self._prefix}{uuid4().hex[:12]}"

    async def earlier_id(self, refusal: GuanjiaError) -> str:
        """For a click that has nothing left to do: the try that did it, if its answer is still owed."""
        try:
            # Behind the conversation's lock, a try that is still running has ended.
            async with (
                self.visitor.steward.graph.locks.hold(self.conversation),
                self.visitor.reading(self.conversation) as scope,
            ):
                if self.key and await unfinished.has_committed(scope, self.key):
                    return self.key
                if owed := await unfinished.request_starting(scope, self._prefix):
                    return owed
        except Busy:
            raise GuanjiaError("conflict", words_for("busy")) from None
        raise refusal

    @property
    def _prefix(self) -> str:
        return f"click-{hashlib.sha256(json.dumps(self.asks, sort_keys=True).encode()).hexdigest()[:12]}-"
