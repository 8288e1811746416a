"""The words of `lexicon.toml` inside patterns, compiled on first use. Patterns match folded text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from guanjia.core.patterns import regex
from guanjia.core.text import fold

_NAME = regex(r"(?<!\?P)<([a-z_]+)>")
_QUOTES = {"“": "”", "「": "」", "《": "》", "『": "』", "【": "】", '"': '"', "'": "'", "‘": "’"}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files("guanjia.agents.language.notes") / "lexicon.toml").read_text(encoding="utf-8"))


def _choices(entry: str) -> str:
    spaced = (re.sub(r"<[a-z_]+>|_", lambda found: found[0].strip("_") or " ", choice) for choice in entry.split())
    return f"(?:{'|'.join(spaced)})"


def _expanded(pattern: str) -> str:
    return _NAME.sub(lambda name: _expanded(_choices(_table()["words"][name[1]])), pattern)


@cache
def rule(pattern: str) -> re.Pattern[str]:
    return re.compile(_expanded(pattern), re.DOTALL)


def subjects() -> Iterator[tuple[str, str, re.Pattern[str]]]:
    """Each domain and topic, with what suggests it."""
    for domain, topics in _table()["subjects"].items():
        for topic, words in topics.items():
            yield domain, topic, rule(f"(?<![a-z]){_choices(words)}(?![a-z])|{_han_only(words)}{topic}")


def in_english(subject: str) -> str:
    return str(_table()["english"][subject])


def other_names(names: list[str]) -> list[str]:
    """高数 for 高等数学, and the reverse."""
    return [other for pair in _table()["short_names"].items() if set(pair) & set(names) for other in pair]


def _han_only(words: str) -> str:
    return "".join(f"{word}|" for word in words.split() if not word.isascii())


@dataclass(frozen=True)
class Text:
    """Words that are matched folded and kept as typed."""

    typed: str

    @cached_property
    def folded(self) -> str:
        return fold(self.typed)

    def __bool__(self) -> bool:
        return bool(self.typed)

    def __len__(self) -> int:
        return len(self.typed)

    def __getitem__(self, part: slice) -> "Text":
        return Text(self.typed[part])

    def has(self, pattern: str) -> re.Match[str] | None:
        return rule(pattern).search(self.folded)

    def opens(self, pattern: str, at: int = 0) -> re.Match[str] | None:
        return rule(pattern).match(self.folded, at)

    def fits(self, pattern: str) -> re.Match[str] | None:
        return rule(pattern).fullmatch(self.folded)

    def part(self, found: re.Match[str], group: str) -> "Text":
        return Text(self.typed[slice(*found.span(group))].strip() if found.groupdict().get(group) else "")

    def cut(self, start: int, end: int) -> "Text":
        return Text(f"{self.typed[:start]} {self.typed[end:]}".strip())

    def without(self, pattern: str) -> "Text":
        """A space takes the place of each match."""
        kept = list(self.typed)
        for found in rule(pattern).finditer(self.folded):
            kept[slice(*found.span())] = " " * len(found[0])
        return Text(" ".join("".join(kept).split()))

    def trimmed(self, before: str, after: str) -> "Text":
        """Without any run of such words at either end."""
        start = self.opens(f"(?:{before}){{0,12}}")
        rest = self[start.end() if start else 0 :]
        end = rule(f"(?:{after}){{1,8}}$").search(rest.folded, max(0, len(rest) - 40))
        return rest[: end.start()] if end else rest

    @property
    def unquoted(self) -> str:
        text = self.typed.strip()
        is_quoted = len(text) > 2 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]
        return text[1:-1].strip() if is_quoted else text
