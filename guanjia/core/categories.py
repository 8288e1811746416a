"""The built-in categories, and which of them a note's words point to."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from guanjia.core.text import fold
from guanjia.core.words import Words

OTHER = "其他"
EXPENSE_CATEGORIES = ("餐饮", "交通", "购物", "学习", "住房", "娱乐", "医疗", "通讯", "人情", OTHER)
INCOME_CATEGORIES = ("生活费", "工资", "奖学金", OTHER)

_ENGLISH = {
    "餐饮": "Food",
    "交通": "Transport",
    "购物": "Shopping",
    "学习": "Study",
    "住房": "Housing",
    "娱乐": "Entertainment",
    "医疗": "Health",
    "通讯": "Phone",
    "人情": "Gifts",
    OTHER: "Other",
    "生活费": "Allowance",
    "工资": "Wages",
    "奖学金": "Scholarship",
    "阅读": "Reading",
    "运动": "Exercise",
}
_INFIX = re.compile("了?一?[个颗场次顿回趟]|了")
_EATEN = re.compile("[吃喝][了的](?!.*[药亏])")
_A_FARE = re.compile("[去回到返飞].{1,5}的票")  # unless a word tells more: 去动物园的票
# The edges of an English word, and of its plural.
_OPENS, _CLOSES = re.compile("(?:(?<![a-z])|(?![a-z]))"), re.compile("(?:(?<![a-z])|s?(?![a-z]))")
_PURPOSE = re.compile(r" (?:to|at|from|with|for|in|after|before) |去|到(?=[^\W\d])")


def category_words(category: str) -> Words:
    """The name of a category, or of a kind of activity. One that the user made up stays as it is."""
    return Words(category, _ENGLISH.get(category, category))


def category_of(text: str, kind: str = "expense", learned: Mapping[str, str] | None = None) -> str | None:
    """The category that a note points to, if any. What the user has taught comes before the built-in words."""
    folded, side = fold(text), _side(kind)
    telling = _listed("look_alikes").sub(" ", folded)
    barred = {*(EXPENSE_CATEGORIES if side == "income" else INCOME_CATEGORIES)} - {OTHER}
    taught = [words for words, name in (learned or {}).items() if name not in barred and _holds(folded, fold(words))]
    if learned and taught:
        return learned[max(taught, key=len)]
    if side == "expense" and _EATEN.search(_parts(telling)[0] or telling):
        return "餐饮"  # wherever it was: 在医院门口吃了碗面
    if side == "expense" and _A_FARE.search(telling) and not _last(telling, side, ("names", "words")):
        return "交通"
    parts = (_listed("empty_heads").sub(" ", _parts(telling)[0]), *_parts(telling))
    found = (_last(part, side, fields) for fields in (("names", "words"), ("hints",)) for part in parts)
    return next((hit[1] for hit in found if hit), None)


def known_word(text: str, kind: str = "expense") -> str | None:
    """The built-in word that the note holds, such as the 奶茶 of 一杯奶茶. Mere hints don't count."""
    found = (
        _last(part, _side(kind), ("names", "words")) for part in _parts(_listed("look_alikes").sub(" ", fold(text)))
    )
    return next((hit[0] for hit in found if hit), None)


def without_known_words(folded: str) -> str:
    """With every built-in word turned into spaces, so that the 交 of 公交 can't be taken for a verb."""
    for side in ("expense", "income"):
        folded = _pattern(side, ("names", "words")).sub(lambda match: " " * len(match[0]), folded)
    return folded


def category_named(name: str, kind: str | None = None) -> str | None:
    """The category that is itself called this: 吃饭 and food are 餐饮, but 奶茶 is only something in it."""
    folded = fold(name).strip()
    for side in (_side(kind),) if kind else ("expense", "income"):
        if found := _vocabulary(side, ("names",)).get(folded):
            return found
    return next((zh for zh in EXPENSE_CATEGORIES if kind != "income" and _ENGLISH[zh].lower() == folded), None)


def category_names(kind: str = "expense") -> Mapping[str, str]:
    """Every folded name of a category, and the category."""
    return _vocabulary(_side(kind), ("names",))


def _side(kind: str) -> str:
    return "income" if kind == "income" else "expense"


def _parts(text: str) -> tuple[str, str, str]:
    """What was bought comes before where it led (打车去医院), and a word may be split (唱了个k)."""
    return _PURPOSE.split(text, maxsplit=1)[0], text, _INFIX.sub("", text)


def _holds(text: str, words: str) -> bool:
    return bool(words) and words in text and re.search(_whole([words]), text) is not None


def _last(text: str, side: str, fields: tuple[str, ...]) -> tuple[str, str] | None:
    """The last word is the head of a compound: 考研火车票 is a ticket."""
    ending_in = _by_last_character(side, fields)
    for end in range(len(text), 0, -1):
        for word in ending_in.get(text[end - 1], ()):
            if text.endswith(word, 0, end) and _OPENS.match(text, end - len(word)) and _CLOSES.match(text, end):
                return word, _vocabulary(side, fields)[word]
    return None


@cache
def _by_last_character(side: str, fields: tuple[str, ...]) -> dict[str, list[str]]:
    """Longest first. A pattern would try each of thousands of words at every place."""
    words: dict[str, list[str]] = {}
    for word in sorted(_vocabulary(side, fields), key=len, reverse=True):
        words.setdefault(word[-1], []).append(word)
    return words


def _whole(words: Iterable[str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return f"{_OPENS.pattern}({longest_first}){_CLOSES.pattern}"


@cache
def _pattern(side: str, fields: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(_whole(_vocabulary(side, fields)))


@cache
def _listed(name: str) -> re.Pattern[str]:
    return re.compile(_whole(_table()[name].split()))


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("guanjia.core").joinpath("categories.toml").read_text("utf-8"))


@cache
def _vocabulary(side: str, fields: tuple[str, ...]) -> dict[str, str]:
    entries = _table()[side]
    return {
        word.replace("_", " "): category
        for category, entry in entries.items()
        for field in fields
        for word in entry.get(field, "").split()
    }
