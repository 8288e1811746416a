"""When a new task is due, out of all the dates in its clause."""

from dataclasses import dataclass
from functools import cached_property

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.names import says_something
from guanjia.agents.language.readers.slots import has_clock, is_day, with_its_other_half
from guanjia.agents.language.tokens import CONTENT, Token, Tokens

# A looser form takes its week or month from one of these: 下周交论文，最晚周三.
_LENDERS = {"weekday": ("period", "week_and_weekday"), "day": ("period", "full", "month_day")}


def is_news(tokens: Tokens) -> bool:
    """It tells of something that has happened."""
    markers = tokens.only("le", "over", "already", "did").without("verb", "have", "priority")
    return any(token.text != "just" for token in markers)


@dataclass(frozen=True)
class Due:
    clause: Clause

    @cached_property
    def repeat(self) -> list[Token]:
        """The repeat, with the words that end it or leave days out: 每天 … 到12号为止, 除了周日."""
        tokens = self.clause.tokens
        if not tokens.has("repeat"):
            return []
        bounds = [token for day in tokens.only("time") if is_day(day) for token in self._as_bound(day)]
        return [tokens.first("repeat"), *bounds]

    def _as_bound(self, day: Token) -> list[Token]:
        before, after = self.clause.previous(day), self.clause.next(day)
        if before.has("sparing") or after.has("excepted"):
            return [token for token in (before, day, after) if token is day or token.has("sparing", "excepted")]
        if after.has("starting") or before.has("from", "starting") or day.mention is None:
            return []
        ends_it = before.has("until", "due") or after.has("due") or day.mention.deadline
        return [day] if ends_it or day.mention.form in ("period", "range") else []

    @cached_property
    def tokens(self) -> list[Token]:
        times = Tokens([*self.clause.tokens.only("time"), *self._usable_qualifiers]).other_than(self.repeat)
        if not times:
            return []
        chosen = max(times, key=lambda token: self._rank(token, times))
        others = times.other_than([chosen])
        return [*self._lender(chosen, others), *with_its_other_half(chosen, others)]

    @cached_property
    def _usable_qualifiers(self) -> list[Token]:
        """周五的作业 is due on Friday, and 下午4点的火车 leaves at four. 整理周一的笔记 is not dated."""
        clause = self.clause
        has_day = any(map(is_day, clause.tokens.only("time")))
        opening = [t for t in clause.tokens.only("dated") if not clause.around(t).before(t).has("verb", "noun", "text")]
        return [token for token in opening if clause.is_ahead(token) and not (has_day and is_day(token))]

    def _rank(self, token: Token, times: Tokens) -> tuple[bool, ...]:
        clause, around = self.clause, self.clause.around(token)
        is_moved_to = clause.previous(token).has("later", "earlier", "change_to")
        corrects = token is times.last and (is_moved_to or clause.tokens.before(token).has("correction"))
        is_the_reminder = around.has("add") and says_something(around)
        is_marked = (
            around.has("due")
            or around.without("modal").last.has("light_verb")
            or bool(token.mention and token.mention.deadline)
        )
        is_exact = not token.mention or token.mention.form != "period"
        stands_alone = not says_something(around)
        ahead = (
            clause.is_ahead(token)
            and not around.has("counterfactual")
            and not (is_news(around) and not around.has("at", "later"))
        )
        return (
            corrects,
            clause.is_ahead(token),
            ahead,
            is_the_reminder,
            is_day(token),
            is_exact,
            is_marked,
            stands_alone,
        )

    def _lender(self, chosen: Token, others: Tokens) -> list[Token]:
        if self.clause.tokens.has("correction") or not chosen.mention:
            return []
        periods = [t for t in others.before(chosen) if t.mention and t.mention.form == "period" and t.has("time")]
        return periods[:1] if chosen.mention.form in _LENDERS else []

    @cached_property
    def alternatives(self) -> Tokens:
        """The 和周五 of 周三和周五都要去, or the 和晚上8点 of 每天早上8点和晚上8点."""
        rest = self.clause.around(self.tokens[-1]).after(self.tokens[-1]) if self.tokens else Tokens()
        listed = 0
        while rest.at(listed).has("and") and (later := rest.at(listed + 1).mention) and later.start == later.end:
            listed += 2
        return Tokens(rest[:listed])

    @cached_property
    def superseded(self) -> list[Token]:
        """Dates that are no part of the title either: one that was corrected, or the 今天 of 今天老师布置了…"""
        clause = self.clause
        is_settled_apart = bool(self.tokens) and not says_something(clause.around(self.tokens[-1]))
        return [
            token
            for token in clause.tokens.only("time", "former")
            if is_settled_apart
            or clause.tokens.after(token).has("correction")
            or token.has("former")
            or clause.around(token).has("told", "le")
        ]

    @cached_property
    def unread(self) -> Tokens:
        """截止 followed by something that is no date: the scheduler will ask about it."""
        if self.tokens or not self.clause.frames:
            return Tokens()
        later = (segment.tokens for segment in self.clause.segments[1:] if segment.joint == "comma")
        return next((tokens for tokens in later if tokens.head.has("due") and tokens.at(1).has(*CONTENT)), Tokens())

    @property
    def taken(self) -> list[Token]:
        return [*self.repeat, *self.tokens, *self.alternatives, *self.superseded, *self.unread]

    @property
    def with_shared(self) -> list[Token]:
        shared = self.clause.shared_date
        return [shared, *self.tokens] if shared and not self.repeat and self._borrows(shared) else self.tokens

    def _borrows(self, shared: Token) -> bool:
        """下周二考高数，周四考英语 are in the same week. A weekday that would come first is not."""
        days = [token for token in self.tokens if is_day(token)]
        if not days:
            return True
        own = days[0].mention
        if not (own and shared.mention) or shared.mention.form not in _LENDERS.get(own.form, ()):
            return False
        if own.form == "weekday":
            return own.start.weekday() >= shared.mention.start.weekday()
        return own.start.day >= shared.mention.start.day

    def quotes(self) -> list[str]:
        """One for each task. A later day may lean on the first (下周三和周五), so it is quoted with all before it."""
        clause, dates = self.clause, self.with_shared
        if self._is_that_day and not dates:
            return [clause.scene.last_date]
        if self.unread:
            return [Tokens(self.unread[1:]).typed(clause.message)]
        days = [token for token in dates if is_day(token)]
        is_list = len(days) == 2 and days[0].mention and days[0].mention.form != "period"
        first = f"{clause.typed(dates[0])}、{clause.typed(*dates[1:])}" if is_list else clause.typed(*dates)
        alternatives = self.alternatives.only("time")
        if self.repeat:
            return [first, *map(clause.typed, alternatives)]
        later = [clause.message[self.tokens[-1].start : token.end] for token in alternatives]
        return [first, *later]

    @property
    def _is_that_day(self) -> bool:
        return self.clause.tokens.has("that_day") and bool(self.clause.scene.last_date)

    @property
    def is_ahead(self) -> bool:
        return bool(self.repeat) or any(map(self.clause.is_ahead, self.with_shared)) or self._is_that_day

    @property
    def is_timed(self) -> bool:
        return any(map(has_clock, self.tokens))
