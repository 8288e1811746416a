"""The records that a question means, and their totals, in the same terms for money and for time."""

from dataclasses import dataclass, replace
from datetime import date

from guanjia.agents.desks.questions.wording import duration, many, minutes, period_words, yuan
from guanjia.agents.language.questions.lexicon import other_names
from guanjia.agents.language.questions.periods import EARLIEST, find_stretches
from guanjia.agents.language.questions.requests import Book, Side, Subject
from guanjia.agents.language.times.periods import Period
from guanjia.agents.replies.tasks import joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.categories import category_of, category_words
from guanjia.core.ledger import to_fen
from guanjia.core.operations import Json
from guanjia.core.summaries import MoneySummary, MoneyTotals, TimeSummary
from guanjia.core.text import fold
from guanjia.core.words import Words

ALL_TIME = Period(EARLIEST, date(2999, 12, 31))

_NO_SUCH_PERIOD = Words("「{said}」不是一个存在的日期或时间段。", "“{said}” is not a day or a period that exists.")
_SIDES = {
    "expense": Words("支出", "spending"),
    "income": Words("收入", "income"),
    "refund": Words("退款", "refunds"),
    "balance": Words("结余", "balance"),
}


def period_said(work: Work, said: str) -> Period:
    found = find_stretches(fold(said), work.caller.now, work.recalled.profile.term)
    if not (found and found[0].exists and EARLIEST <= found[0].start <= found[0].end <= ALL_TIME.end):
        raise Unsettled("rejected", _NO_SUCH_PERIOD.format(said=said))
    return Period(found[0].start, found[0].end)


@dataclass(frozen=True)
class Totals:
    value: int  # fen or minutes
    count: int
    groups: dict[str, int]
    summary: MoneySummary | TimeSummary


@dataclass(frozen=True)
class Slice:
    tools: Tools
    book: Book
    side: Side
    period: Period
    subject: Subject

    @property
    def today(self) -> date:
        return self.tools.work.today

    @property
    def is_money(self) -> bool:
        return self.book == "money"

    @property
    def is_whole(self) -> bool:
        return self.subject == Subject()

    @property
    def filters(self) -> Json:
        """Words are looked for in every kind of activity, since 读英语 may be filed as study or as reading."""
        subject, (start, end) = self.subject, self.period
        days = {"start": start.isoformat(), "end": end.isoformat()} if start != EARLIEST else {}
        if subject.words:
            return days | {"keyword": "|".join(self._keywords())}
        return days | {
            name: value for name, value in (("category", subject.category), ("kind", subject.activity)) if value
        }

    @property
    def row_filters(self) -> Json:
        """For listing records, where sums would net refunds off."""
        return self.filters | ({"kind": self.side} if self.is_money and self.side != "balance" else {})

    def _keywords(self) -> list[str]:
        words = self.subject.words
        names = [*other_names(words, self.book), *self.tools.work.recalled.profile.variants(words)]
        singular = [words.removesuffix("s")] if words.isascii() and len(words) > 3 else []
        return list(dict.fromkeys([*names, *singular]))

    @property
    def when(self) -> Words:
        return period_words(self.period, self.today)

    @property
    def name(self) -> Words:
        """Of the subject alone."""
        subject = self.subject
        if subject.words:
            usual = other_names(subject.words, self.book)[0]
            return Words(f"「{subject.words if subject.words.isascii() else usual}」", f"“{subject.words}”")
        return category_words(subject.category or subject.activity or "")

    @property
    def what(self) -> Words:
        """餐饮支出, study time."""
        if not self.is_money:
            return (
                Words("总用时", "time logged") if self.is_whole else Words(self.name.zh, f"{self.name.en.lower()} time")
            )
        side = _SIDES[self.side]
        return side if self.is_whole else Words(f"{self.name.zh}{side.zh}", f"{self.name.en.lower()} {side.en}")

    @property
    def heading(self) -> Words:
        return joined([self.when, self.what], " ", ", ")

    def figure(self, value: int) -> Words:
        return yuan(value) if self.is_money else duration(value)

    def short_figure(self, value: int) -> Words:
        return yuan(value) if self.is_money else minutes(value)

    def counted(self, count: int) -> Words:
        return many(count, "笔", "record") if self.is_money else many(count, "次", "session")

    def during(self, period: Period) -> "Slice":
        return replace(self, period=period)

    def widened(self) -> "Slice":
        """From 奶茶 to 餐饮, and from 餐饮 to everything."""
        words, learned = self.subject.words, self.tools.work.recalled.ledger.learned
        category = category_of(words, self.side, learned) if words and self.is_money else None
        return replace(
            self, subject=Subject(category=category or "", activity=self.subject.activity if words else None)
        )

    async def totals(self, by: str | None = None, *, aside: bool = False) -> Totals:
        """A figure read `aside` only sets the answer in context, and stays out of the turn's calls."""
        call = self.tools.quietly if aside else self.tools.call
        result = await call(f"summarize_{self.book}", **self.filters, **({"group_by": by} if by else {}))
        if not self.is_money:
            time = TimeSummary.model_validate(result)
            return Totals(time.minutes, time.count, {group.key: group.minutes for group in time.groups}, time)
        money = MoneySummary.model_validate(result)
        groups = {group.key: self._fen(group) for group in money.groups if self._count(group) or self._fen(group)}
        return Totals(self._fen(money), self._count(money), groups, money)

    def _fen(self, totals: MoneyTotals) -> int:
        return to_fen(totals.refunds if self.side == "refund" else getattr(totals, self.side))

    def _count(self, totals: MoneyTotals) -> int:
        counts = {"expense": totals.expense_count, "income": totals.income_count, "balance": totals.count}
        return counts.get(self.side, totals.count - totals.expense_count - totals.income_count)
