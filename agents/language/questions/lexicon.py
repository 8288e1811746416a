"""The words of `lexicon.toml`, read on first use."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from guanjia.core.ledger import ActivityKind

# A message with none of these senses asks nothing of the ledger, unless it follows a question that did.
_CUES = (
    *("spend", "buy", "income", "refund", "balance", "money", "accounts", "budget", "time", "length", "amount"),
    *("study", "reading", "exercise", "review", "how", "streak", "list", "latest", "asks", "fares", "summary", "which"),
    *("sum", "breakdown"),
)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))


def _split(line: str) -> list[str]:
    return [word.replace("_", " ") for word in line.split()]


@cache
def senses() -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for sense, line in _table()["senses"].items():
        for word in _split(line):
            found[word].add(sense)
    for word in (*_subjects(), *(word for line in _table()["purchases"]["same"] for word in _split(line))):
        found[word].add("subject")
    return {word: frozenset(each) for word, each in found.items()}


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """The longest that fits, and English only as whole words."""
    options = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(f"(?:(?<![a-z'])|(?![a-z]))(?:{options})(?:(?<![a-z])|(?![a-z']))")


@cache
def every_word() -> re.Pattern[str]:
    return any_of(senses())


@cache
def cue() -> re.Pattern[str]:
    return any_of(word for word, each in senses().items() if not each.isdisjoint(_CUES))


@cache
def _subjects() -> dict[str, tuple[ActivityKind, list[str]]]:
    groups = [(kind, _split(line)) for kind, lines in _table()["subjects"].items() for line in lines]
    return {word: (kind, words) for kind, words in groups for word in words}


def kind_of_subject(word: str) -> ActivityKind | None:
    return _subjects()[word][0] if word in _subjects() else None


def other_names(word: str, book: str) -> list[str]:
    """The names that records may use for the same thing, its usual name first. A brand stands only for itself."""
    if book == "time":
        return _subjects()[word][1] if word in _subjects() else [word]
    groups = (_split(line) for line in _table()["purchases"]["same"])
    return next(
        (words for words in groups if word in words and word not in _split(_table()["purchases"]["narrow"])), [word]
    )
