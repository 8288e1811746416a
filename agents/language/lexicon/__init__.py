"""Language as data: the phrases in this folder's TOML files, and the senses that each one has.

A file maps a sense to its phrases; a table gives the sense a value, as in `priority.高`. Phrases are folded, and are
separated by white space, with `_` for a space inside one. `(a|b)` is a choice and `[a|b]` an optional one.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

Senses = Mapping[str, str]

# A phrase with only these senses is also an ordinary word: 文件 asks for an export only beside a format.
_HINTS = {
    "file", "label", "feature", "plan_word", "repeating", "synonym", "later_by", "earlier_by", "effort", "format",
    "progress",
}  # fmt: skip
# A narrower sense brings its wider one with it.
_WIDER = {
    "erase": "delete",
    "erase_all": "delete",
    "plain_search": "search",
    "plain_export": "export",
    "becomes": "change_to",
    "plain_change": "change_to",
    "weak_opening": "add_opening",
    "needs_a_list": "add_opening",
    "open_tasks": "task_word",
    "keep": "negator",
    "formerly": "from",
    "puts_into": "verb",
    "lone_add": "verb",
}
_INNERMOST_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def expand(pattern: str, *, only_the_start: bool = False) -> Iterator[str]:
    """The pattern's phrases; or else patterns for the same phrases, each with a fixed first character."""
    group = _INNERMOST_GROUP.search(pattern)
    if not group or (only_the_start and pattern[0] not in "(["):
        yield pattern.replace("_", " ")
        return
    choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
    for choice in choices:
        yield from expand(pattern[: group.start()] + choice + pattern[group.end() :], only_the_start=only_the_start)


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalnum()


class _Entry(NamedTuple):
    sense: str
    value: str
    pattern: str


class _Page:
    """The phrases that begin with one character."""

    def __init__(self, entries: Iterable[_Entry]) -> None:
        self.senses: dict[str, dict[str, str]] = {}
        for sense, value, pattern in entries:
            meant = {sense: value, _WIDER.get(sense, sense): value}
            for phrase in expand(pattern):
                self.senses.setdefault(phrase, {}).update(meant)
        lengths = defaultdict(set)
        for phrase, senses in self.senses.items():
            if senses.keys() <= _HINTS:
                senses["word"] = ""
            lengths[phrase[:2]].add(len(phrase))
        self.lengths = {opening: sorted(found, reverse=True) for opening, found in lengths.items()}


_BLANK_PAGE = _Page([])


class Lexicon:
    """The patterns stand for some 100,000 phrases, so a page of them is spelt out only when a text needs it."""

    def __init__(self, *names: str) -> None:
        self._entries: dict[str, list[_Entry]] = defaultdict(list)
        self._pages: dict[str, _Page] = {}
        for name in names:
            for sense, entry in tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8")).items():
                for value, patterns in (entry if isinstance(entry, dict) else {"": entry}).items():
                    self._learn(sense, value, patterns)

    def _learn(self, sense: str, value: str, patterns: str) -> None:
        for pattern in patterns.split():
            for started in expand(pattern, only_the_start=True):
                self._entries[started[:1]].append(_Entry(sense, value, started))

    def _page(self, first: str) -> _Page:
        if first not in self._pages and first in self._entries:
            self._pages[first] = _Page(self._entries[first])
        return self._pages.get(first, _BLANK_PAGE)

    @cached_property
    def senses(self) -> dict[str, dict[str, str]]:
        """Of every phrase, which is slow."""
        return {phrase: senses for first in self._entries for phrase, senses in self._page(first).senses.items()}

    def senses_of(self, phrase: str) -> Senses:
        return self._page(phrase[:1]).senses.get(phrase, {})

    def phrases_of(self, sense: str) -> dict[str, str]:
        """Each phrase that is listed under this sense, with its value."""
        listed = (entry for entries in self._entries.values() for entry in entries if entry.sense == sense)
        return {phrase: entry.value for entry in listed for phrase in expand(entry.pattern)}

    def phrases_at(self, text: str, start: int, limit: int) -> Iterator[str]:
        """The phrases in `text[start:limit]` that begin at `start` and cut no English word, longest first."""
        page = self._page(text[start : start + 1])
        for length in (*page.lengths.get(text[start : start + 2], ()), 1):
            end = start + length
            phrase = text[start:end]
            cuts_a_word = _is_letter(phrase[-1]) and _is_letter(text[end : end + 1])
            if end <= limit and phrase in page.senses and not cuts_a_word:
                yield phrase


@cache
def request_lexicon() -> Lexicon:
    return Lexicon("commands", "grammar", "content")


@cache
def answer_lexicon() -> Lexicon:
    return Lexicon("answers")
