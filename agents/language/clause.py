"""A clause, which holds at most one kind of request, and the candidate readings of it."""

from dataclasses import dataclass, field
from functools import cached_property

from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tokens import Segment, Token, Tokens


@dataclass(frozen=True, eq=False)
class Clause:
    message: str
    scene: Scene
    segments: tuple[Segment, ...]
    listed: bool = False  # one of several things that the message asks to have added
    shared_date: Token | None = None  # from a list's heading, or from the clause before

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(token for segment in self.segments for token in segment.tokens)

    @property
    def text(self) -> str:
        return self.tokens.typed(self.message)

    def typed(self, *tokens: Token) -> str:
        return " ".join(self.message[token.start : token.end] for token in tokens)

    def around(self, token: Token) -> Tokens:
        """The tokens of the segment that holds `token`."""
        return next(segment.tokens for segment in self.segments if token in segment.tokens)

    def is_ahead(self, token: Token) -> bool:
        """A date that is not over yet. One that cannot be read counts, so that it gets its question."""
        return token.mention is None or bool(token.mention.problem) or token.mention.end >= self.scene.today


@dataclass(frozen=True)
class Reading:
    """One way to take a clause. `cues` name the evidence, and `scoring` weighs it."""

    action: str
    requests: list[Request]
    trigger: Token  # the mood is judged around it
    cues: dict[str, bool]
    literal: frozenset[Token] = field(default_factory=frozenset)  # words of a title, which carry no mood
