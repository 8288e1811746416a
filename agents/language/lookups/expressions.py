"""Spoken arithmetic as an expression, by the rules of `arithmetic.toml`. Every word must be used, or there is none.

Each term is held as one private-use character, so that a rule is a plain pattern over words and terms.
"""

import re
from dataclasses import dataclass
from functools import cache

from guanjia.agents.language.lookups.lexicon import table
from guanjia.agents.language.lookups.numbers import NUMBER
from guanjia.agents.language.lookups.requests import PREVIOUS
from guanjia.core.patterns import regex

_KINDS = ("sum", "product", "power", "atom")  # loosest first
_FIRST_LETTERS = {"plain": 0xE000, "fraction": 0xF000, "percentage": 0xF400}
_ANY = "[\ue000-\uf8ff]"
_SYMBOLS = {
    "A": _ANY,
    "N": "[\ue000-\uefff]",
    "P": "[\uf000-\uf8ff]",
    "C": "[\uf400-\uf8ff]",
    "L": f"{_ANY}(?:(?:,?and|[,、和与跟及])?{_ANY})+",
    " ": "",
}
_TERM = regex(_ANY)
_LITERAL = regex(f"{NUMBER}|{PREVIOUS.upper()}|π|圆周率|\\bpi\\b")
_INNERMOST = regex(r"\(([^()]*)\)")


@dataclass(frozen=True)
class Term:
    text: str
    kind: str = "atom"
    is_literal: bool = True  # 15% or 负三: a number, with nothing to work out

    def __format__(self, loosest: str) -> str:
        return self.text if _KINDS.index(self.kind) >= _KINDS.index(loosest or "sum") else f"({self.text})"


@dataclass(frozen=True)
class _Rule:
    pattern: re.Pattern[str]
    template: str
    makes: str
    sort: str = "plain"
    literal: bool = False


@cache
def _groups() -> list[list[_Rule]]:
    return [
        [
            _Rule(_compiled(pattern), template, group["makes"], group.get("sort", "plain"), group.get("literal", False))
            for pattern, template in group["rules"]
        ]
        for group in table("arithmetic")["group"]
    ]


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("".join(_SYMBOLS.get(letter, letter) for letter in pattern))


def read_expression(text: str) -> Term | None:
    """`text` is folded, with its numbers in digits, and ANS for the result before."""
    return None if _TERM.search(text) else _Terms().read(text)


class _Terms:
    def __init__(self) -> None:
        self._terms: dict[str, Term] = {}

    def read(self, text: str) -> Term | None:
        text = "".join(_LITERAL.sub(self._literal, text).split())
        while inner := _INNERMOST.search(text):
            if (reduced := self._reduced(inner[1])) not in self._terms:
                return None
            text = text[: inner.start()] + reduced + text[inner.end() :]
        return self._terms.get(self._reduced(text))

    def _literal(self, match: re.Match[str]) -> str:
        return self._hold(Term("pi" if match[0] in ("π", "圆周率") else match[0].lower()))

    def _hold(self, term: Term, sort: str = "plain") -> str:
        letter = chr(_FIRST_LETTERS[sort] + len(self._terms))
        self._terms[letter] = term
        return letter

    def _reduced(self, text: str) -> str:
        while found := _next_match(text):
            match, rule = found
            text = text[: match.start()] + self._hold(self._applied(rule, match[0]), rule.sort) + text[match.end() :]
        return text

    def _applied(self, rule: _Rule, words: str) -> Term:
        terms = [self._terms[letter] for letter in _TERM.findall(words)]
        text = rule.template.format(*terms, all=",".join(term.text for term in terms))
        return Term(text, rule.makes, rule.literal and all(term.is_literal for term in terms))


def _next_match(text: str) -> tuple[re.Match[str], _Rule] | None:
    for group in _groups():
        if found := [(match, rule) for rule in group if (match := rule.pattern.search(text))]:
            return min(found, key=lambda pair: (pair[0].start(), -pair[0].end()))
    return None
