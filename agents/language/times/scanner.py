"""Named rules, and the left-to-right scan that applies them."""

import heapq
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, TypeVar

from guanjia.core.patterns import regex

TEXTS_KEPT = 64  # scans are cached, since several finders look for times in the same message

T = TypeVar("T")
Match = re.Match[str]
Script = Literal["han", "latin", "digit"]
_SCRIPTS: dict[Script, re.Pattern[str]] = {
    "han": regex("[\u3400-\u9fff]"),
    "latin": regex("[a-z]"),
    "digit": regex("[0-9]"),
}


def pattern(source: str) -> re.Pattern[str]:
    """In ASCII mode, so that an English word ends where a Chinese one begins."""
    return regex(source, re.ASCII)


@dataclass(frozen=True)
class Rule(Generic[T]):
    name: str
    script: Script  # text with none of it is never searched, and the rule is not even compiled
    source: str
    read: Callable[[Match], T | None]  # None turns the match down

    @cached_property
    def search(self) -> Callable[[str, int], Match | None]:
        return pattern(self.source).search


Reader = Callable[[Match], T | None]


class Rules(list[Rule[T]]):
    """A list that is filled by decorating the functions that read the matches."""

    def chinese(self, source: str) -> Callable[[Reader[T]], Reader[T]]:
        return self._adder("han", source)

    def english(self, source: str) -> Callable[[Reader[T]], Reader[T]]:
        return self._adder("latin", rf"\b(?:{source})(?![a-z0-9])")

    def digits(self, source: str) -> Callable[[Reader[T]], Reader[T]]:
        return self._adder("digit", source)

    def _adder(self, script: Script, source: str) -> Callable[[Reader[T]], Reader[T]]:
        def add(read: Reader[T]) -> Reader[T]:
            self.append(Rule(read.__name__, script, source, read))
            return read

        return add


def scan(rules: Sequence[Rule[T]], text: str) -> Iterator[tuple[Rule[T], Match, T]]:
    """Matches that do not overlap: the leftmost, then the longest, then the one whose rule comes first."""
    queue: list[tuple[int, int, int, Match]] = []

    def look(index: int, position: int) -> None:
        if match := rules[index].search(text, position):
            heapq.heappush(queue, (match.start(), -match.end(), index, match))

    present = {script for script, sign in _SCRIPTS.items() if sign.search(text)}
    for index, rule in enumerate(rules):
        if rule.script in present:
            look(index, 0)
    cursor = 0
    while queue:
        start, _, index, match = heapq.heappop(queue)
        if start >= cursor and (value := rules[index].read(match)) is not None:
            cursor = match.end()
            yield rules[index], match, value
        look(index, max(cursor, start + 1))


def preceded(sign: re.Pattern[str], text: str, position: int, reach: int = 24) -> Match | None:
    """Matches `sign`, which ends in \\Z, just before `position`. The bounded reach keeps a scan linear."""
    return sign.search(text, max(0, position - reach), position)
