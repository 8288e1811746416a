"""Dated words that judge, complain, report or resolve: 今天学习效率很低, 明天工资到账, 下周要多运动."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from guanjia.agents.language.tokens import PADDING, Tokens

_LONGEST = 80
_LEADS_AN_ERRAND = ("verb", "light_verb", "preposition", "object_marker", "inquire", "at", "have", "correction")
_TRANSITIVE = "买取拿交借还寄送领办找写看读背去改修洗印订约问见练测做考搬带查画填签缴"  # seldom part of a longer word


def is_commentary(words: Tokens) -> bool:
    """`words` are those of one segment, without its date."""
    words = words.without("particle", "emoji", "symbol")
    said = "".join(f" {token.text} " if token.is_english else token.text for token in words)
    said = " ".join(said.split())
    return len(said) <= _LONGEST and (_tells_how_it_went(words) or _pattern().search(said) is not None)


def trails_off(words: Tokens) -> bool:
    """机票便宜, 夜班想想就难受: a subject comes first, and no known verb governs the unknown words at the end."""
    words = words.other_than(words.only(*PADDING).without("verb"))  # the 还 of 还图书馆的书 is its verb
    if not words.last.has("text") or words.last.is_english or words.head.has(*_LEADS_AN_ERRAND):
        return False
    has_a_verb = any(len(verb.text) > 1 or verb.text in _TRANSITIVE for verb in words.only("verb"))
    return len(words) > 1 and not (has_a_verb or words.has("number", "quantity") or words.last.text.startswith("第"))


def _tells_how_it_went(words: Tokens) -> bool:
    """跑得腿软 and 写得很顺. In 开会得带电脑 the 得 means "must"."""
    for token in words.only("modal"):
        verb, following = words.previous(token), words.next(token)
        if token.text == "得" and verb.has("verb") and len(verb.text) == 1 and following:
            return not following.has("verb", "object_marker", "preposition", "at")
    return False


@cache
def _pattern() -> re.Pattern[str]:
    table = tomllib.loads((files("guanjia.agents.language.readers") / "commentary.toml").read_text(encoding="utf-8"))

    def choices(entry: str) -> str:
        spaced = "|".join(entry.split()).replace("_", " ")
        return f"(?:{re.sub('<([a-z]+)>', lambda name: choices(table['parts'][name[1]]), spaced)})"

    return re.compile("|".join(map(choices, table["kinds"].values())))
