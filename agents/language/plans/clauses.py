"""A message as clauses, each keeping track of which of its words are explained."""

from dataclasses import dataclass, field
from typing import Any

from guanjia.agents.language.plans.lexicon import BLANK, blank, blank_all
from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

MOST_CLAUSES = 40  # a request is a few sentences; only its outline is long
OPAQUE = "\1"
_QUOTED = regex(r"《[^《》\n]{0,80}》|「[^「」\n]{0,80}」|“[^“”\n]{0,80}”|https?://[!-~]+")
# A comma inside 1,500 or 19,20号 and a dot inside 10.28 or ch. 3 end nothing. No clause is longer than a person's.
_CLAUSE = regex(
    r"(?:(?! but )[^,;。!?\n.…]|(?<=[0-9]),(?=[0-9]{3}(?![0-9])|[0-9]{1,2}[号日,])|\.(?! |$|\.)|\.(?= [0-9])){1,200}"
    r"|(?= but ) "
)


@dataclass
class Clause:
    offset: int
    typed: str
    text: str  # folded, with quotations made opaque
    rest: str  # `text`, less what is explained
    wishes: PlanWishes = field(default_factory=PlanWishes)
    dated: list[Span] = field(default_factory=list)  # days that would be a task's due date

    @property
    def span(self) -> Span:
        return self.offset, self.offset + len(self.text)

    @property
    def explained(self) -> Span | None:
        """From the first explained character to the last."""
        return (self.rest.index(BLANK), self.rest.rindex(BLANK) + 1) if BLANK in self.rest else None

    def claim(self, *spans: Span, **wishes: Any) -> None:
        """Mark words as explained, and note the wishes that they state."""
        for span in spans:
            self.rest = blank(self.rest, span)
        for name, value in wishes.items():
            setattr(self.wishes, name, getattr(self.wishes, name) + value if isinstance(value, list) else value)

    def forget(self) -> None:
        self.rest, self.wishes = self.text, PlanWishes()

    def joined(self, following: "Clause", separator: str) -> "Clause":
        gap = separator * (following.offset - self.span[1])
        text = self.text + gap + following.text
        return Clause(self.offset, self.typed + gap + following.typed, text, text)


def split_clauses(text: str) -> list[Clause]:
    folded = blank_all(fold(text).replace(BLANK, " "), _QUOTED, OPAQUE)
    clauses = []
    for match in _CLAUSE.finditer(folded):
        if words := match[0].strip():
            start = match.start() + len(match[0]) - len(match[0].lstrip())
            clauses.append(Clause(start, text[start : start + len(words)], words, words))
    return clauses
