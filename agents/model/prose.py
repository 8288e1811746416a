"""A model's own words on their way into the reply."""

import re
from dataclasses import dataclass, field

from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.claims import claims_in
from guanjia.agents.work import Work

_LIST_ITEM = re.compile(r"\s*\n\s*(?:[-*•#|]|\d+[.、)])")


@dataclass
class Prose:
    """Checks each sentence before it is streamed, so that a false claim is never shown and then taken back."""

    work: Work
    model: Adviser
    claims: set[str] = field(default_factory=set)
    shown: str = ""
    _in_claim: bool = False

    def take(self, sentence: str) -> None:
        claimed = claims_in(sentence)
        self.claims |= claimed
        self._in_claim = bool(claimed or (self._in_claim and _LIST_ITEM.match(sentence)))
        if not self._in_claim and sentence.strip():
            self._show(sentence)

    def _show(self, sentence: str) -> None:
        if self.shown:
            self.work.paragraphs[-1] += sentence
        else:
            self.work.show_lists()
            self.work.paragraphs.append(sentence.lstrip())
        self.shown = self.work.paragraphs[-1]
        self.model.stream(self.work)
