"""A clause from which cues are taken one by one, until only the task's name is left."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from guanjia.agents.language.breaths import breath_spans
from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import mood_of
from guanjia.agents.language.references import Target
from guanjia.agents.language.refine import refine
from guanjia.agents.language.reminders.lexicon import cue
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.tagger import tag
from guanjia.agents.language.targets import targets_among
from guanjia.agents.language.times import Duration, Mention, find_durations, find_times
from guanjia.agents.language.times.opaque import readable
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.tokens import Segment, Tokens
from guanjia.core.patterns import regex
from guanjia.core.records import Task
from guanjia.core.text import fold

_CLAUSE = regex(r"(?:[^,。;!?\n().]|\.(?=\S))+\??")


@dataclass(frozen=True)
class Piece:
    """`page` is the whole message, folded, and blank outside this piece and wherever words have been taken."""

    message: str
    page: str
    span: Span
    scene: Scene

    def find(self, *names: str) -> re.Match[str] | None:
        return cue(*names).search(self.page[: self.span[1]], self.span[0])

    def without(self, *spans: Span) -> "Piece":
        page = self.page
        for start, end in spans:
            page = page[:start] + " " * (end - start) + page[end:]
        return replace(self, page=page)

    def less(self, *names: str) -> "Piece":
        return self.without(*(found.span() for found in cue(*names).finditer(self.page[: self.span[1]], self.span[0])))

    def joined_to(self, later: "Piece") -> "Piece":
        page = self.page[: self.span[1]] + later.page[self.span[1] :]
        return replace(self, page=page, span=(self.span[0], later.span[1]))

    def typed(self, span: Span) -> str:
        return self.message[slice(*span)]

    @property
    def is_empty(self) -> bool:
        return not any(map(str.isalnum, self.less("padding").page)) and "\ufffc" not in self.page

    @property
    def stands_alone(self) -> bool:
        """The rest of the message says nothing, so with no name it is about the task just spoken of."""
        others = fold(f"{self.message[: self.span[0]]} {self.message[self.span[1] :]}")
        return not any(map(str.isalnum, cue("chatter", "padding").sub("", others)))

    @cached_property
    def times(self) -> list[Mention]:
        return find_times(self.page, self.scene.now)

    @cached_property
    def lengths(self) -> list[Duration]:
        return find_durations(self.page)

    @cached_property
    def _clause(self) -> Clause:
        kept = "".join(" " if seen == " " else typed for seen, typed in zip(self.page, self.message, strict=True))
        text = " ".join(kept.split())
        return Clause(text, self.scene, (Segment(refine(tag(text, self.scene.now)), "sentence"),))

    @property
    def tokens(self) -> Tokens:
        return self._clause.tokens

    @property
    def is_plain(self) -> bool:
        """Its words are no question, negation, wish or tale of someone else. A doubt about a length is none."""
        asks = "?" in self.page and not re.search("can you|can we|could you|能|可以|好吗", self.page)
        tokens = self.tokens
        return not asks and (mood_of(tokens, authority_counts=False) == "plain" or _is_courteous(tokens))

    @cached_property
    def targets(self) -> list[Target]:
        return targets_among(self._clause) if self.tokens else [Target()]

    @cached_property
    def tasks(self) -> list[Task]:
        """The known pending tasks that it may name, or those just spoken of if it names none."""
        return [task for target in self.targets for task in self._tasks_of(target) if task.status == "pending"]

    def _tasks_of(self, target: Target) -> list[Task]:
        scene = self.scene
        if target.words:
            return [match.task for match in scene.matches(target.words) if match.fit > Fit.NEAR]
        ids = scene.focus if target.id is None else [target.id]
        return [task for task in scene.tasks if task.id in ids]

    @property
    def points_at_a_task(self) -> bool:
        return bool(self.tasks) or any(target.id is not None or target.place is not None for target in self.targets)


def _is_courteous(tokens: Tokens) -> bool:
    """The command that made 能帮我…吗 a request has been taken out."""
    return tokens.has("polite") and mood_of(tokens.without("polite", "question", "rising")) == "plain"


def clauses_of(text: str, scene: Scene, *, at_breaths: bool = False) -> Iterator[Piece]:
    page = readable(text)
    for found in _CLAUSE.finditer(page):
        start, end = found.start() + len(found[0]) - len(found[0].lstrip()), found.start() + len(found[0].rstrip())
        for first, last in breath_spans(page, (start, end)) if at_breaths else [(start, end)] * (start < end):
            yield Piece(text, " " * first + page[first:last] + " " * (len(page) - last), (first, last), scene)
