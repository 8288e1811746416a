"""The patterns of `lexicon.toml`, compiled on first use. All of it expects folded text."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from guanjia.core.patterns import regex

_REFERENCE = regex(r"\{([a-z_]+)\}")
_ENGLISH = regex(r"[\x00-\x7f]*[a-z]{2}[\x00-\x7f]*")
LONGEST_CORE = 48  # which also bounds the backtracking of a core's pattern


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files("guanjia.agents.language.campus") / "lexicon.toml").read_text(encoding="utf-8"))


@cache
def patterns(kind: str) -> list[re.Pattern[str]]:
    """One for each alternative, for the kinds whose alternatives capture."""
    entries = _tables()["words"][kind]
    return [re.compile(f"(?<![a-z'])(?:{e})(?![a-z])" if _ENGLISH.fullmatch(e) else e, re.ASCII) for e in entries]


@cache
def words(*kinds: str) -> re.Pattern[str]:
    return re.compile("|".join(each.pattern for kind in kinds for each in patterns(kind)), re.ASCII)


def has(text: str, *kinds: str) -> bool:
    return words(*kinds).search(text) is not None


def _source(kind: str) -> str:
    return _REFERENCE.sub(lambda name: _source(name[1]), "|".join(_tables()["cores"][kind]))


@cache
def _core(kind: str) -> re.Pattern[str]:
    return re.compile(_source(kind).replace(" ", ""))


def says(core: str, kind: str) -> bool:
    return len(core) <= LONGEST_CORE and _core(kind).fullmatch(core) is not None


def core_of(text: str) -> str:
    """Without fillers, spaces or punctuation."""
    return re.sub(r"[^\w']|_", "", words("filler").sub(" ", text))
