"""When a new task is due, out of all the dates in its clause."""

from dataclasses import dataclass
from functools import cached_property

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.names import says_something
from guanjia.agents.language.readers.slots import counted_from, has_clock, is_day, with_its_other_half
from guanjia.agents.language.tokens import CONTENT, NOTHING, PADDING, Token, Tokens
from guanjia.core.patterns import regex

# A looser form takes its week or month from one of these: 下周交论文，最晚周三.
_LENDERS = {"weekday": ("period", "week_and_weekday"), "day": ("period", "full", "month_day")}
_WEEKS = regex("第.{1,4}[-~到至].{1,4}周")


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
        days = tokens.only("time").other_than(self._in_the_title)
        bounds = [token for day in days if is_day(day) for token in self._as_bound(day)]
        return [tokens.first("repeat"), *bounds]

    @cached_property
    def _in_the_title(self) -> list[Token]:
        """The 下周 of 每周日看下周排班 neither starts nor ends the series."""
        repeat = self.clause.tokens.first("repeat")
        errand = self.clause.around(repeat).after(repeat)
        periods = (token for token in errand.only("time") if token.mention and token.mention.form == "period")
        return [
            token
            for token in periods
            if errand.previous(token).has(*CONTENT, "show")
            and errand.next(token).has(*CONTENT, "plan_word")
            and not token.is_english
            if not (errand.previous(token).has("until", "from") or errand.next(token).has("starting", "due"))
        ]

    def _as_bound(self, day: Token) -> list[Token]:
        before, after = self.clause.previous(day), self.clause.next(day)
        if before.has("sparing") or after.has("excepted"):
            return [token for token in (before, day, after) if token is day or token.has("sparing", "excepted")]
        if before.has("from") and _WEEKS.fullmatch(day.text):  # 从第8周到第16周
            return [before, day]
        if after.has("starting") or before.has("from", "starting") or day.mention is None:
            return []
        says_so = [before] * before.has("until") + [after] * (after.text in ("结束", "为止"))
        if says_so:
            return sorted([day, *says_so], key=lambda token: token.start)
        ends_it = before.has("due") or after.has("due") or day.mention.deadline
        return [day] if ends_it or day.mention.form in ("period", "range") else []

    @cached_property
    def tokens(self) -> list[Token]:
        times = Tokens([*self.clause.tokens.only("time"), *self._usable_qualifiers])
        times = times.other_than([*self.repeat, *self._in_the_title])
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
        while True:
            step = 2 if rest.at(listed).has("and") else 1
            later = rest.at(listed + step - 1).mention
            if not later or later.start != later.end or (step == 1 and not self._runs_into(rest.at(listed))):
                break
            listed += step
        return Tokens(rest[:listed])

    def _runs_into(self, day: Token) -> bool:
        """周二周四都要去 lists two days with no 和."""
        days = (self.clause.previous(day), day)
        is_a_list = self.clause.tokens.has("both") or days[0].touches(day)
        return is_a_list and all(t.mention and t.mention.form == "weekday" for t in days)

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
            or not clause.around(token).without("time", *PADDING)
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
    def _opening(self) -> list[Token]:
        """The first word of "starting 8 Nov", beside a repeat."""
        before = [self.clause.previous(token) for token in self.tokens] if self.repeat else []
        return [token for token in before if token.has("starting") and token.is_english]

    @property
    def taken(self) -> list[Token]:
        return [*self.repeat, *self._opening, *self.tokens, *self.alternatives, *self.superseded, *self.unread]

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
            return [counted_from(clause.scene.last_date, clause.tokens.first("that_day"))]
        if self.counted and (start := clause.shared_date.mention):
            return [f"{counted_from(start.end, self.counted)} {clause.typed(*self.tokens)}".strip()]
        if self.unread:
            return [Tokens(self.unread[1:]).typed(clause.message)]
        days = [token for token in dates if is_day(token)]
        is_list = len(days) == 2 and days[0].mention and days[0].mention.form != "period"
        first = f"{clause.typed(dates[0])}、{clause.typed(*dates[1:])}" if is_list else clause.typed(*dates)
        alternatives = self.alternatives.only("time")
        later = [
            clause.typed(token) if self.repeat else clause.message[self.tokens[-1].start : token.end]
            for token in alternatives
        ]
        shared = alternatives.last.mention.time if alternatives.last.mention and not self.is_timed else None
        if shared and not any(map(has_clock, alternatives[:-1])):  # 周二和周四晚上7点
            return [*(f"{quote} {shared:%H:%M}" for quote in (first, *later[:-1])), later[-1]]
        return [first, *later]

    @property
    def counted(self) -> Token:
        """第二天 or 前一天, unless the clause has a day of its own."""
        token = self.clause.tokens.first("that_day")
        return NOTHING if token.means("that_day", "0") or any(map(is_day, self.tokens)) else token

    @property
    def _is_that_day(self) -> bool:
        return self.clause.tokens.has("that_day") and bool(self.clause.scene.last_date)

    @property
    def is_ahead(self) -> bool:
        return bool(self.repeat) or any(map(self.clause.is_ahead, self.with_shared)) or self._is_that_day

    @property
    def is_timed(self) -> bool:
        return any(map(has_clock, self.tokens))
