"""A message cut into clauses, each of which may be a lookup."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from guanjia.agents.language.lookups.lexicon import without_lead, without_tail
from guanjia.agents.language.times import Mention, Span, find_times
from guanjia.core.patterns import regex
from guanjia.core.text import fold

LONGEST_SPOKEN = 300

_QUOTED = r"""《[^《》\n]{0,200}》|“[^“”\n]{0,200}”|「[^「」\n]{0,200}」|"[^"\n]{0,200}"|https?://[!-~]+"""
_ARGUMENTS = r"\([^()\n]{0,200}\)"
_INSIDE_NUMBERS = (
    r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|(?<=[0-9]), ?(?=(?:and )?[0-9.]{1,20}(?![0-9.]| ?[-+*/×÷^x加减乘除个人]))"
)
_DATE_COMMA = r"(?<=[0-9](?:st|nd|rd|th)), (?=[0-9]{4})"
_STOP = r"[,;。?\n]+|(?<![0-9)])!+|\.(?= |$)"
_LINK = (
    r"(?=然后|接着|顺便|另外|并且|(?<![后着])再(?!过|有)|最后(?=[再把将加减乘除开求算]))"
    r"|(?<!and) (?=(?:and )?(?:then|also|finally)\b|and (?:add|remind|what|how|show|multiply|divide|subtract)\b)"
)
_BOUNDARY = regex(f"(?P<kept>{_QUOTED}|{_ARGUMENTS}|{_INSIDE_NUMBERS}|{_DATE_COMMA})|{_STOP}|{_LINK}")


@dataclass(frozen=True)
class Clause:
    """One clause, or a few that run on."""

    typed: str
    now: datetime
    before: object  # the request before it, in this message or the last
    alone: bool  # nothing else in the message

    @cached_property
    def text(self) -> str:
        return fold(self.typed)

    @cached_property
    def core(self) -> str:
        """Without the courtesies at either end."""
        return without_tail(without_lead(self.text, "polite", "sequence"), "particle")

    def times_in(self, text: str) -> list[Mention]:
        return find_times(text, self.now, certain=True)


def clause_spans(folded: str) -> Iterator[Span]:
    """Each takes in its closing punctuation."""
    start = 0
    for boundary in _BOUNDARY.finditer(folded):
        if not boundary["kept"]:
            if folded[start : boundary.start()].strip():
                yield start, boundary.end()
            start = boundary.end()
    if folded[start:].strip():
        yield start, len(folded)


def marked(text: str, marks: list[tuple[Span, str]]) -> str:
    """With each span put as its mark. Marks are capitals, which folded text has none of."""
    for (start, end), mark in sorted(marks, reverse=True):
        text = text[:start] + mark + text[end:]
    return text
