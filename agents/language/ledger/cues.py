"""The cues of the TOML files beside this one, compiled on first use."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from guanjia.core.patterns import regex

SUM, LENGTH, TIME, TITLE = "¤", "§", "@", "◊"

_FILES = ("cues", "pursuits", "orders", "doubts")
_ENGLISH = regex(r"(?:\(\?:|\(\?<!\w+\))*[a-z'][a-z']|i\b")


@cache
def _entries() -> dict[str, str]:
    folder = files("guanjia.agents.language.ledger")
    tables = (tomllib.loads(folder.joinpath(f"{name}.toml").read_text("utf-8")) for name in _FILES)
    return {name: words for table in tables for name, words in table.items()}


def _alternative(written: str) -> str:
    spaced = written.replace("_", " ")
    if not (_ENGLISH.match(written) or written.startswith(r"(?<=\w_)")):
        return spaced
    return f"(?<![a-z']){spaced}" + ("" if spaced.endswith(" ") else "(?![a-z'])")


@cache
def cue(name: str, before: str = "", after: str = "") -> re.Pattern[str]:
    """`before` and `after` are patterns that must stand around it."""
    longest_first = sorted(_entries()[name].split(), key=len, reverse=True)
    return re.compile(f"{before}(?:{'|'.join(map(_alternative, longest_first))}){after}")


def blanked(text: str, *names: str) -> str:
    """With these cues' words turned into spaces, so that offsets still hold."""
    for name in names:
        text = cue(name).sub(lambda match: " " * len(match[0]), text)
    return text
