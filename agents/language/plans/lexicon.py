"""The cue words of `lexicon.toml`, compiled on first use. All of it expects folded text."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex

# Stands for each character that is already explained, so that offsets hold and no cue is read twice.
BLANK = "\0"
PAUSE = regex(rf"{BLANK}|(?<=[^\x00-\x7f]) | and (?:then )?(?=add|save|start|make)")


@cache
def _kinds() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files("guanjia.agents.language.plans") / "lexicon.toml").read_text(encoding="utf-8"))


def _options(kind: str) -> str:
    entry = _kinds()[kind]
    return "|".join([*entry.get("zh", []), *(f"(?<![a-z'])(?:{words})(?![a-z'])" for words in entry.get("en", []))])


@cache
def cue(*kinds: str) -> re.Pattern[str]:
    """A word of any of these kinds."""
    return re.compile("|".join(map(_options, kinds)))


def either(kind: str) -> str:
    """The kind's words, as part of a pattern."""
    return f"(?:{_options(kind)})"


@cache
def _final(kind: str) -> re.Pattern[str]:
    return re.compile(f"(?:{_options(kind)}) *$")


def has(text: str, *kinds: str) -> bool:
    return cue(*kinds).search(text) is not None


def opening(text: str, kind: str) -> int:
    """The length of the cue that `text` begins with, spaces included, or 0."""
    match = cue(kind).match(text, len(text) - len(text.lstrip(" ")))
    return match.end() if match else 0


def closing(text: str, kind: str) -> int:
    """The length of the cue that `text` ends with, spaces included, or 0."""
    match = _final(kind).search(text, max(0, len(text) - 40))
    return len(text) - match.start() if match else 0


def blank(text: str, span: Span) -> str:
    return text[: span[0]] + BLANK * (span[1] - span[0]) + text[span[1] :]


def blank_all(text: str, pattern: re.Pattern[str], mark: str = BLANK) -> str:
    return pattern.sub(lambda match: mark * len(match[0]), text)
