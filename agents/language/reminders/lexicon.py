"""The patterns of `lexicon.toml`, compiled on first use. All of it expects folded text."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from guanjia.core.patterns import regex

_REFERENCE = regex(r"(?<![?P])<(\w+)>")


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files("guanjia.agents.language.reminders") / "lexicon.toml").read_text(encoding="utf-8"))


def _options(name: str, language: str) -> str:
    options = "|".join(_table()[name].get(language, ["(?!)"]))
    return _REFERENCE.sub(lambda found: f"(?:{_options(found[1], language)})", options)


def source(*names: str) -> str:
    return "|".join(f"{_options(name, 'zh')}|(?<![a-z'])(?:{_options(name, 'en')})(?![a-z'])" for name in names)


@cache
def cue(*names: str) -> re.Pattern[str]:
    """A word of any of these kinds."""
    return re.compile(source(*names))


@cache
def ending(*names: str) -> re.Pattern[str]:
    return re.compile(f"(?:{source(*names)}) ?$")
