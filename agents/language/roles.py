"""What a segment, or a run of them, could be in a clause."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import is_question, mood_of
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.slots import is_day
from guanjia.agents.language.requests import target_of
from guanjia.agents.language.scoring import READING_ACTIONS, SURE, Candidate, candidates_of
from guanjia.agents.language.tokens import PADDING, PEOPLE, Tokens
from guanjia.core.patterns import regex

Role = Literal[
    "noise",  # 啊对了
    "frame",  # 帮我记一下
    "detail",  # 下周五交, 优先级高
    "command",  # 删了吧: a command that names no task
    "request",  # 明天交作业, 删除任务1
    "topic",  # 高数作业
    "remark",  # 烦死了, 还没写
]
_DETAILS = (
    *("time", "former", "repeat", "priority", "field", "due", "duration", "level", "sorted_by", "including"),
    *("format", "label", "repeating"),
)
_COMMANDS = (
    "delete", "cancel", "complete", "reopen", "put_back", "redo", "undo", "rename", "later", "earlier", "export",
)  # fmt: skip
_CHANGES = ("change_to", "raise_priority", "lower_priority", "stop_repeating")
_NO_CONTENT = (
    *_COMMANDS, "change_to", "show", "search", "several", "boilerplate", "until", "repeating", "label", "format",
    "file",
)  # fmt: skip
_HANDS_OVER = regex("(?:[交发传拿]|提交)?给?[他她]们?看?")
_ONLY_A_SOURCE = (*PEOPLE, *PADDING, *_DETAILS, "told", "light_verb", "le", "of", "modal", "to")


@dataclass(frozen=True, eq=False)
class Part:
    clause: Clause

    def __add__(self, other: "Part") -> "Part":
        return Part(replace(self.clause, segments=self.clause.segments + other.clause.segments))

    @property
    def tokens(self) -> Tokens:
        return self.clause.tokens

    @property
    def joint(self) -> str:
        return self.clause.joint

    @property
    def ends_in_colon(self) -> bool:
        return self.clause.segments[-1].opens_list

    @cached_property
    def best(self) -> Candidate | None:
        return next((candidate for candidate in candidates_of(self.clause) if candidate.score >= SURE), None)

    @property
    def action(self) -> str:
        return self.best.action if self.best else ""

    @property
    def reads(self) -> bool:
        return self.action in READING_ACTIONS and not self.only_names_a_list

    @property
    def only_names_a_list(self) -> bool:
        """逾期的任务 asks to see them, unless a command follows."""
        return self.best is not None and self.best.reasons == ["only the list's name"]

    @property
    def changes(self) -> bool:
        return self.tokens.has(*_CHANGES)

    @property
    def is_addition(self) -> bool:
        return self.action == "add" or (self.role == "topic" and not self.only_names_a_list)

    @property
    def is_only_numbers(self) -> bool:
        return self.tokens.has("id", "number") and not self.tokens.without("id", "number", "and")

    @cached_property
    def names_a_task(self) -> bool:
        if self.is_only_numbers or self.tokens.has("id", "place", "overdue"):
            return True
        names = (name_in(self.clause, segment.tokens) for segment in self.clause.segments)
        return any(self.clause.scene.fit(name) > Fit.NEAR for name in names)

    @cached_property
    def has_content(self) -> bool:
        rest = self.tokens.other_than(self.clause.frames).without(*_NO_CONTENT)
        if rest.has("told") and not rest.without(*_ONLY_A_SOURCE):  # 老师说下周三交
            return False
        if self._only_hands_it_over:
            return False
        return says_something(rest) or self.tokens.has("id", "place")

    @property
    def _only_hands_it_over(self) -> bool:
        """周五前发给她 speaks of the work just named."""
        if not (self.tokens.has("time") and self.tokens.head.start > 0):
            return False
        said = "".join(token.text for token in self.tokens.without(*PADDING, *_DETAILS, "told", "modal", "le"))
        return _HANDS_OVER.fullmatch(said) is not None

    @cached_property
    def has_day(self) -> bool:
        if self.tokens.opening().senses.get("that_day", "0") != "0":  # 第二天
            return True
        return any(is_day(token) and self.clause.is_ahead(token) for token in self.tokens.only("time", "repeat"))

    @property
    def is_errand(self) -> bool:
        """Led by its own verb: 取快递."""
        skipped = (*PADDING, "time", "add", "remember", "modal", "and")
        opening = Tokens(token for token in self.tokens if token.has("verb") or not token.has(*skipped)).head
        return opening.has("verb") and not opening.has("accessory_verb", "result", "noun")

    @cached_property
    def role(self) -> Role:
        if not self.has_content:
            return "frame" if self.clause.frames else self._role_without_content()
        if self.best:
            target = target_of(self.best.reading.requests[0])
            renames_it = self.action == "edit" and target is not None and not target.is_named
            return "command" if renames_it else "request"
        is_remark = self.tokens.has("feeling", "reason", "social", "le", "over") or mood_of(self.tokens) != "plain"
        return "remark" if is_remark or self.tokens.opening().has("copula", "concession") else "topic"

    def _role_without_content(self) -> Role:
        tokens = self.tokens
        if self.reads or self.action == "export":
            return "request"
        if self._picks_a_set:
            return "topic" if self.action in ("", "restate", "list") else "request"
        if self._commands:
            return "command"
        if tokens.has("plural", "sparing", "recent") and not tokens.has("time", "priority"):
            return "topic"
        if tokens.has("negator", "feeling", "excuse", "retraction", "status", "reason") or is_question(tokens):
            return "remark"
        if tokens.without("filler").has("social"):
            return "remark"
        return "detail" if tokens.has(*_DETAILS, "dated", "verb", "pronoun") else "noise"

    @property
    def _picks_a_set(self) -> bool:
        tokens = self.tokens
        by_day = any(map(is_day, tokens.only("dated")))
        return by_day or tokens.has("overdue", "undated", "task_word") or (tokens.has("status") and tokens.has("of"))

    @property
    def _commands(self) -> bool:
        tokens = self.tokens
        if tokens.has(*_COMMANDS, *_CHANGES, "search"):
            return True
        if tokens.has("time", "priority", "told"):
            return False
        return tokens.has("finish", "over") or (tokens.has("le", "already") and tokens.has("verb"))
