"""Language as data: the phrases in this folder's TOML files, and the senses that each one has.

A file maps a sense to its phrases; a table gives the sense a value, as in `priority.高`. Phrases are folded, and are
separated by white space, with `_` for a space inside one. `(a|b)` is a choice and `[a|b]` an optional one.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

Senses = Mapping[str, str]

# A phrase with only these senses is also an ordinary word: 文件 asks for an export only beside a format.
_HINTS = {
    "file", "label", "feature", "plan_word", "repeating", "synonym", "later_by", "earlier_by", "effort", "format",
    "progress", "note_command",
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
    "puts_into": "verb",
}
_INNERMOST_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def expand(pattern: str) -> Iterator[str]:
    group = _INNERMOST_GROUP.search(pattern)
    if not group:
        yield pattern.replace("_", " ")
        return
    choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
    for choice in choices:
        yield from expand(pattern[: group.start()] + choice + pattern[group.end() :])


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalnum()


class Lexicon:
    def __init__(self, *names: str) -> None:
        self.senses: dict[str, dict[str, str]] = defaultdict(dict)
        for name in names:
            for sense, entry in tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8")).items():
                for value, patterns in (entry if isinstance(entry, dict) else {"": entry}).items():
                    self._learn(sense, value, patterns)
        lengths = defaultdict(set)
        for phrase, senses in self.senses.items():
            if senses.keys() <= _HINTS:
                senses["word"] = ""
            lengths[phrase[:2]].add(len(phrase))
        self._lengths = {opening: sorted(found, reverse=True) for opening, found in lengths.items()}

    def _learn(self, sense: str, value: str, patterns: str) -> None:
        for pattern in patterns.split():
            for phrase in expand(pattern):
                self.senses[phrase] |= {sense: value, _WIDER.get(sense, sense): value}

    def phrases_at(self, text: str, start: int, limit: int) -> Iterator[str]:
        """The phrases in `text[start:limit]` that begin at `start` and cut no English word, longest first."""
        for length in (*self._lengths.get(text[start : start + 2], ()), 1):
            end = start + length
            phrase = text[start:end]
            cuts_a_word = _is_letter(phrase[-1]) and _is_letter(text[end : end + 1])
            if end <= limit and phrase in self.senses and not cuts_a_word:
                yield phrase


@cache
def request_lexicon() -> Lexicon:
    return Lexicon("commands", "grammar", "content")


@cache
def answer_lexicon() -> Lexicon:
    return Lexicon("answers")
