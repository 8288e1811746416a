"""A clause, which holds at most one kind of request, and a reading of it."""

from dataclasses import dataclass, field
from functools import cached_property

from guanjia.agents.language.frames import frames_in
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tokens import NOTHING, Segment, Token, Tokens


@dataclass(frozen=True, eq=False)
class Clause:
    message: str
    scene: Scene
    segments: tuple[Segment, ...]
    # What it has from the rest of the message.
    listed: bool = False  # it is one of several things to add
    shared_date: Token = NOTHING
    shared_priority: str | None = None
    antecedent: str = ""  # the words by which an earlier clause named a task

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(token for segment in self.segments for token in segment.tokens)

    @cached_property
    def frames(self) -> Tokens:
        """The words that ask for a task to be added."""
        return Tokens(frame for segment in self.segments for frame in frames_in(segment))

    @property
    def reminds_when_it_comes(self) -> bool:
        """到点提醒我买票 is due at the time told before it."""
        return self.frames.head.text.startswith(("到点", "到时")) and not self.tokens.has("time", "repeat")

    @property
    def text(self) -> str:
        return self.tokens.typed(self.message)

    @property
    def joint(self) -> str:
        return self.segments[0].joint

    @property
    def is_the_whole_message(self) -> bool:
        before, after = self.message[: self.tokens.head.start], self.message[self.tokens.last.end :]
        return not any(map(str.isalnum, before + after))

    @property
    def is_bulleted(self) -> bool:
        return self.segments[0].bulleted

    def typed(self, *tokens: Token) -> str:
        """A time is quoted by its own span, which in 每晚11点 reaches back into the repeat."""
        spans = (token.mention.span if token.mention else (token.start, token.end) for token in tokens if token)
        return " ".join(self.message[start:end] for start, end in spans)

    def around(self, token: Token) -> Tokens:
        """The tokens of the segment that holds `token`."""
        return next((segment.tokens for segment in self.segments if token in segment.tokens), Tokens())

    def next(self, token: Token) -> Token:
        return self.around(token).next(token)

    def previous(self, token: Token) -> Token:
        return self.around(token).previous(token)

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
    literal: frozenset[Token] = field(default_factory=frozenset)  # words that carry no mood here, such as a title's
