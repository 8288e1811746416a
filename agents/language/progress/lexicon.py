"""The cue words of `lexicon.toml`, and a clause whose words they explain one by one."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from importlib.resources import files

from guanjia.agents.language.times import Duration, Mention, Prefer, Span, find_durations, find_times
from guanjia.core.patterns import regex

_WORD = regex(r"[^\W_]|\x01")  # \x01 stands for a quotation
_GAP = "\0"


@cache
def _kinds() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files("guanjia.agents.language.progress") / "lexicon.toml").read_text(encoding="utf-8"))


@cache
def cue(*kinds: str) -> re.Pattern[str]:
    """A word of any of these kinds, in folded text."""
    entries = [_kinds()[kind] for kind in kinds]
    english = (f"(?<![a-z'])(?:{words})(?![a-z'])" for entry in entries for words in entry.get("en", []))
    return re.compile("|".join([*(words for entry in entries for words in entry.get("zh", [])), *english]))


def has(text: str, *kinds: str) -> bool:
    return cue(*kinds).search(text) is not None


@dataclass
class Sheet:
    """Cues are looked for in `text` and struck out of `rest`, so two of them may share a word."""

    typed: str
    text: str  # folded, with plans' names struck out
    rest: str
    now: datetime
    plan_ids: list[int] = field(default_factory=list)  # the plans that it names

    def copy(self) -> "Sheet":
        return Sheet(self.typed, self.text, self.rest, self.now, self.plan_ids)

    def has(self, *kinds: str) -> bool:
        return has(self.text, *kinds)

    def strike(self, span: Span) -> None:
        self.rest = self.rest[: span[0]] + _GAP * (span[1] - span[0]) + self.rest[span[1] :]

    def take(self, *kinds: str) -> bool:
        spans = [match.span() for match in cue(*kinds).finditer(self.text)]
        for span in spans:
            self.strike(span)
        return bool(spans)

    def take_times(self, prefer: Prefer = "future") -> list[Mention]:
        mentions = find_times(self.spaced, self.now, prefer)
        for mention in mentions:
            self.strike(mention.span)
        return mentions

    def take_lengths(self) -> list[Duration]:
        lengths = find_durations(self.spaced)
        for length in lengths:
            self.strike(length.span)
        return lengths

    def phrase(self, mentions: list[Mention]) -> str:
        return self.typed[mentions[0].span[0] : mentions[-1].span[1]] if mentions else ""

    @property
    def spaced(self) -> str:
        return self.rest.replace(_GAP, " ")

    def left(self, *fillers: str) -> str:
        """The words that nothing explains."""
        rest = cue("plan", "polite", *fillers, "every", "filler").sub(" ", self.spaced)
        rest = re.sub("[吗么]", " ", rest) if self.has("polite") else rest
        return " ".join(rest.split()) if _WORD.search(rest) else ""


def days_in(length: Duration) -> int:
    return length.days + length.workdays + 30 * length.months
