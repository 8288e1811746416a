"""Tagged pieces of a message, and the runs that they form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from guanjia.agents.language.times import Duration, Mention, Repeat

# What titles are made of.
CONTENT = ("text", "word", "noun", "verb", "quoted", "title", "number", "quantity", "money", "service", "abbreviation")
PEOPLE = ("someone", "authority")
THINGS = ("text", "word", "noun", "quoted", "title")
PAUSES = ("comma", "stop", "line", "colon", "bullet")
MOVES = ("change_to", "later", "earlier", "to")
QUESTION_WORDS = ("which", "when", "how")
# Carries no meaning of its own.
PADDING = ("filler", "particle", "link", "me", "for_me", "article", "emoji", "polite", "tag_question", "boilerplate")


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    start: int
    end: int
    text: str  # folded
    senses: Mapping[str, str]
    value: Mention | Duration | Repeat | tuple[int, ...] | None = None

    def has(self, *senses: str) -> bool:
        return not self.senses.keys().isdisjoint(senses)

    def means(self, sense: str, value: str) -> bool:
        return self.senses.get(sense) == value

    def recast(self, *senses: str) -> "Token":
        """The same words, with only these senses."""
        return Token(self.start, self.end, self.text, {s: self.senses.get(s, "") for s in senses}, self.value)

    @property
    def mention(self) -> Mention | None:
        return self.value if isinstance(self.value, Mention) else None

    @property
    def duration(self) -> Duration | None:
        return self.value if isinstance(self.value, Duration) else None

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.value if isinstance(self.value, tuple) else ()

    def touches(self, following: "Token") -> bool:
        return self.end == following.start and bool(self.text and following.text)

    def opens_after(self, before: "Token") -> bool:
        return not before.touches(self) or before.has(*PAUSES, *PADDING, "bracket", "rising", "le")

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def is_english(self) -> bool:
        return self.text.isascii()


NOTHING = Token(0, 0, "", {})  # falsy; stands for a token that is not there, so that rules need no checks


class Tokens(tuple[Token, ...]):
    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset(sense for token in self for sense in token.senses)

    def has(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def first(self, *senses: str) -> Token:
        return next((token for token in self if token.has(*senses)), NOTHING) if self.has(*senses) else NOTHING

    def only(self, *senses: str) -> "Tokens":
        # `Token.has`, spelt out: a message comes through here and `without` hundreds of times.
        return Tokens([token for token in self if not token.senses.keys().isdisjoint(senses)])

    def without(self, *senses: str) -> "Tokens":
        return Tokens([token for token in self if token.senses.keys().isdisjoint(senses)])

    def other_than(self, tokens: Iterable[Token]) -> "Tokens":
        unwanted = set(tokens)
        return Tokens(token for token in self if token not in unwanted)

    def value_of(self, sense: str) -> str | None:
        return self.first(sense).senses.get(sense)

    def before(self, token: Token) -> "Tokens":
        return Tokens(other for other in self if other.start < token.start)

    def after(self, token: Token) -> "Tokens":
        return Tokens(other for other in self if other.start > token.start)

    def at(self, index: int) -> Token:
        return self[index] if 0 <= index < len(self) else NOTHING

    def previous(self, token: Token) -> Token:
        return self.at(self.index(token) - 1) if token else NOTHING

    def next(self, token: Token) -> Token:
        return self.at(self.index(token) + 1) if token else NOTHING

    @property
    def head(self) -> Token:
        return self.at(0)

    @property
    def last(self) -> Token:
        return self.at(len(self) - 1)

    def opening(self, *skipped: str) -> Token:
        """The first token that is neither padding nor one of `skipped`."""
        return next((token for token in self if not token.has(*PADDING, *skipped)), NOTHING)

    def typed(self, message: str) -> str:
        return message[self[0].start : self[-1].end] if self else ""


# How a segment is joined to the one before it.
Joint = Literal["item", "sentence", "link", "comma", "colon", "space", "run_on"]


@dataclass(frozen=True, eq=False)
class Segment:
    """The words between two pauses."""

    tokens: Tokens
    joint: Joint
    opens_list: bool = False  # it ends in a colon
    bulleted: bool = False
