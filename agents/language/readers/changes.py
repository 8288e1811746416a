"""The new values in a change: a date, a shift, a repeat, a priority, or a field to clear."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.slots import counted_from, has_clock, is_day, priority_in, with_its_other_half
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import EditTask, Request
from guanjia.agents.language.tokens import CONTENT, Token, Tokens

VERBS = ("rename", "raise_priority", "lower_priority", "stop_repeating", "later", "earlier", "change_to")

Cleared = Literal["due_date", "due_time", "repeat"]

_NO_VALUE = ("excuse", "feeling")
_DOES_WITHOUT = ("不要", "不用", "不需要", "不", "别")
_CLOCK_FIELDS = ("具体时间", "时间", "钟点", "time")


@dataclass(frozen=True)
class Change:
    clause: Clause
    tokens: Tokens  # those that may hold a value
    verbs: Tokens

    @cached_property
    def _after(self) -> Tokens:
        return self.tokens.after(self.verbs.head) if self.verbs else self.tokens

    @cached_property
    def _when(self) -> list[Token]:
        """The last date after the verb, or failing that one in a segment of its own."""
        clause = self.clause
        apart = Tokens(token for token in self.tokens.only("time") if not clause.around(token).has(*VERBS, *_NO_VALUE))
        clocks = Tokens(token for token in self.tokens.only("dated") if has_clock(token) and not is_day(token))
        if self._after.has("duration") and not self._after.has("time"):
            return []
        excuses = [t for t in self._after.only("time") if _is_an_excuse(clause.around(t))]
        times = (
            self._after.only("time").other_than(excuses)
            or self._after.only("time")
            or apart
            or (Tokens() if says_something(self.tokens) else clocks)
        )
        if not times:
            return []
        afterthought = [token for token in self._after.only("dated") if not is_day(token) and not has_clock(token)]
        return with_its_other_half(times.last, Tokens([*times[:-1], *afterthought]))

    @cached_property
    def _same_day(self) -> tuple[str, Tokens]:
        """改到那天 and 改到跟答辩同一天 take another task's date."""
        marker, scene = self._after.first("that_day"), self.clause.scene
        if not marker or self._when:
            return "", Tokens()
        named = self._after.before(marker)
        if not says_something(named):
            return (counted_from(scene.last_date, marker), Tokens([marker])) if scene.last_date else ("", Tokens())
        matches = [match for match in scene.matches(name_in(self.clause, named.without("and"))) if match.fit > Fit.NEAR]
        day = matches[0].task.due_date if len(matches) == 1 else None
        return (counted_from(day, marker), Tokens([*named, marker])) if day and self.verbs else ("", Tokens())

    @cached_property
    def _shift(self) -> list[Token]:
        moves = any(verb.has("later", "earlier") or verb.is_english for verb in self.verbs)
        return list(self.tokens.only("duration")[-1:]) if moves and not self._when else []

    @cached_property
    def _levels(self) -> list[Token]:
        return [
            token for token in self._after.only("level") if self.verbs and not self.clause.next(token).has(*CONTENT)
        ]

    @cached_property
    def _priority(self) -> tuple[str | None, list[Token]]:
        if self._levels:
            return self._levels[-1].senses["level"], self._levels
        if step := self.verbs.value_of("step"):
            return step, []
        before = self.tokens.other_than(self._after).only("priority")
        filters = [token for token in before if self.clause.next(token).has("of", "task_word")]
        return priority_in(self.clause, self.tokens.other_than(filters))

    @cached_property
    def values(self) -> Tokens:
        """The tokens that gave the new values, in order."""
        said = [*self._when, *self._same_day[1], *self._shift, *self._after.only("repeat")[:1], *self._priority[1]]
        return Tokens(sorted(said, key=lambda token: token.start))

    @cached_property
    def edit(self) -> EditTask:
        tokens, priority = self.tokens, self._priority[0]
        return EditTask(
            target=Target(),
            when=self.clause.typed(*self._when) or self._same_day[0],
            shift=self.clause.typed(*self._shift),
            earlier=bool(self._shift) and tokens.has("earlier", "backwards"),
            repeat=self.clause.typed(*self._after.only("repeat")[:1]),
            priority=priority,
            priority_step=0 if priority else tokens.has("raise_priority") - tokens.has("lower_priority"),
            clear=["repeat"] if tokens.has("stop_repeating") else [],
        )

    def for_each(self, edit: EditTask, targets: list[Target]) -> list[Request]:
        """With 分别, each task takes its own value."""
        own: list[dict[str, object]] = [{}] * len(targets)
        if self.tokens.has("respectively") and len(days := self._after.only("time")) == len(targets):
            own = [{"when": self.clause.message[days[0].start : day.end]} for day in days]
        elif self.tokens.has("respectively") and len(self._levels) == len(targets):
            own = [{"priority": level.senses["level"]} for level in self._levels]
        return [
            edit.model_copy(update={"target": target} | values) for target, values in zip(targets, own, strict=True)
        ]


def _is_an_excuse(segment: Tokens) -> bool:
    """The 周四 of 推迟到周五，周四不开了 is the old day."""
    return segment.has("negator", "cancel") and not segment.has(*VERBS, "correction", "copula")


def clearing_in(clause: Clause) -> tuple[list[Cleared], list[Token]]:
    """去掉截止日期, 不设时间了, 改成没有截止日期: what is cleared, and the tokens that say so."""
    for segment in clause.segments:
        tokens = segment.tokens
        fields = [token for token in tokens.only("field") if token.senses["field"] in ("date", "time")]
        removal = next((t for t in tokens if t.has("delete", "cancel") or t.text in _DOES_WITHOUT), None)
        if fields and removal and not tokens.has("time") and _removes_the_field(tokens, removal, fields[0]):
            cleared: Cleared = "due_time" if fields[0].text in _CLOCK_FIELDS else "due_date"
            return [cleared], [removal, *fields, *tokens.only("change_to")]
        undated = tokens.first("undated")
        if undated and (tokens.before(undated).has("change_to") or tokens.next(undated).has("le")):
            return ["due_date"], [undated]
    return [], []


def _removes_the_field(tokens: Tokens, removal: Token, field: Token) -> bool:
    """不要改日期 forbids a change, and 删掉过期的ddl deletes tasks."""
    if removal.has("negator"):
        verbs = tokens.only(*VERBS, "delete", "verb").after(removal)
        return all(verb.text.startswith(("设", "定")) for verb in verbs) and (bool(verbs) or removal.text != "不")
    stands_for_tasks = field.has("loose_task_word") and tokens.previous(field).has("pronoun", "every")
    return not (stands_for_tasks or tokens.has("overdue", "status", "dated"))
