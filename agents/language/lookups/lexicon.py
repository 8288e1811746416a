"""The patterns of `lexicon.toml`, compiled on first use. All of it expects folded text."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_EDGE = " ,.?:;~。…\n"
_LONGEST_TAIL = 60
_MOST_PEELED = 12


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("guanjia.agents.language.lookups") / f"{name}.toml").read_text(encoding="utf-8"))


def _options(kinds: tuple[str, ...]) -> str:
    entries = [table("lexicon")[kind] for kind in kinds]
    chinese = [words for entry in entries for words in entry.get("zh", [])]
    english = "|".join(words for entry in entries for words in entry.get("en", []))
    return "|".join([*chinese, *([f"(?<![a-z'])(?:{english})(?![a-z'])"] if english else [])])


@cache
def cue(*kinds: str) -> re.Pattern[str]:
    """A word of any of these kinds."""
    return re.compile(_options(kinds))


@cache
def _final(*kinds: str) -> re.Pattern[str]:
    return re.compile(f"(?:{_options(kinds)})$")


def has(text: str, *kinds: str) -> bool:
    return cue(*kinds).search(text) is not None


def without_lead(text: str, *kinds: str) -> str:
    """The end of `text`, after any run of such words."""
    for _ in range(_MOST_PEELED):
        text = text.lstrip(_EDGE.replace(".", ""))
        if not (found := cue(*kinds).match(text)):
            break
        text = text[found.end() :]
    return text


def without_tail(text: str, *kinds: str) -> str:
    """The start of `text`, before any run of such words."""
    for _ in range(_MOST_PEELED):
        text = text.rstrip(_EDGE)
        if not (found := _final(*kinds).search(text, max(0, len(text) - _LONGEST_TAIL))):
            break
        text = text[: found.start()]
    return text
