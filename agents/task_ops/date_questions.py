"""Answers about the calendar, all worked out by code."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice

from dateutil.relativedelta import relativedelta

from guanjia.agents.language.lookups import DateQuestion
from guanjia.agents.language.times import Mention, Prefer, find_durations, find_times
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.agents.scheduler.dates import check_on_record
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words, days_from
from guanjia.core.words import Words
from guanjia.core.workdays import add_workdays, days_off_around, holidays_known, is_workday

_FULL_WEEKDAYS = [
    Words(f"星期{zh}", f"{en}day")
    for zh, en in zip("一二三四五六日", ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"), strict=True)
]
_MOST_WORKDAYS = 3_660
_LISTED_DAYS = 14
_RECENT_DAYS = 30
_LUNAR_YEARS = range(1901, 2100)

_NO_SUCH_DAY = Words("「{text}」这一天不存在。", "There is no such day as “{text}”.")
_TOO_FAR = Words("这个日期太远了，算不了。", "That date is too far away to work out.")
_DAY = Words("{date.year}年{date.month}月{date.day}日，{weekday}（{short}）。", "{weekday} {month_day} {date.year}.")
_STRETCH = Words("{first} 到 {last}。", "{first} to {last}.")
_IS_TODAY = Words("{day} 就是今天。", "{day} is today.")
_AHEAD = Words("距离 {day} 还有 {count}。", "{day} is {count} away.")
_BEHIND = Words("{day} 已经过去 {count}。", "{day} was {count} ago.")
_APART = Words(
    "{first} 到 {last} 相差 {count}；首尾都算是 {both}。",
    "From {first} to {last} is {count}, or {both} counting both ends.",
)
_LASTS = Words("{first} 到 {last}，共 {count}。", "{first} to {last}: {count}.")
_AMOUNTS = {
    "days": Words("{count} 天", "{count} days"),
    "workdays": Words("{count} 个工作日", "{count} workdays"),
    "weeks": Words("{count} 天（{weeks} 周{odd}）", "{count} days ({weeks} weeks and {days} days)"),
}
_LUNAR = Words("{day} 是农历{month}月{name}。", "{day} is day {number} of lunar month {month_number}{leap}.")
_WORKED = {  # by whether it is worked, and whether it is a weekend
    (True, False): Words("{day} 是工作日。", "{day} is a workday."),
    (True, True): Words("{day} 是工作日（调休补班）。", "{day} is a workday, in exchange for a holiday."),
    (False, False): Words("{day} 不是工作日，是节假日。", "{day} is not a workday: it is a public holiday."),
    (False, True): Words("{day} 不是工作日，休息。", "{day} is not a workday."),
}
_HOLIDAYS_UNKNOWN = Words(
    "{year} 年的调休安排还没有数据，这里只算了周末和法定节日。",
    "The holiday swaps of {year} are not known, so only weekends and statutory holidays were counted.",
)


@dataclass(frozen=True)
class Answer:
    words: Words
    number: int | None = None  # what a following 再乘2 works on


def answer_date_question(question: DateQuestion, now: datetime) -> Answer:
    try:
        return _Calendar(question, now).answer()
    except (OverflowError, ValueError):
        raise Unsettled("rejected", _TOO_FAR) from None


def mentions_of(quoted: str, now: datetime, prefer: Prefer = "future") -> list[Mention]:
    """At least one, and all of real days."""
    found = find_times(quoted or "今天", now, prefer, certain=True)
    for mention in found:
        check_on_record(mention, quoted)
    if not found or any(mention.problem for mention in found):
        raise Unsettled("rejected", _NO_SUCH_DAY.format(text=quoted))
    return found


@dataclass(frozen=True)
class _Calendar:
    question: DateQuestion
    now: datetime

    @property
    def today(self) -> date:
        return self.now.date()

    def answer(self) -> Answer:
        first, last = self._days()
        match self.question.asks:
            case "until" | "since":
                return self._distance(last if first <= self.today <= last and self.question.asks == "until" else first)
            case "between":
                return self._distance(last) if first == self.today else self._apart(first, last)
            case "length":
                return self._length(first, last)
            case "workday":
                return Answer(self._worked(first, last))
            case "lunar":
                return Answer(self._lunar(first))
        return Answer(
            _in_full(first) if first == last else _STRETCH.format(first=self._named(first), last=self._named(last))
        )

    def _days(self) -> tuple[date, date]:
        question = self.question
        found = self._resolved(question.when, "past" if question.past else "future")
        if question.asks == "between":
            return self._both_ends(found)
        if question.asks in ("day", "workday") and found.form == "month_day":
            found = self._unless_just_past(found)
        if question.shift:
            return (_shifted(found.start, question),) * 2
        if question.asks == "length" and found.form == "named":  # 国庆放几天
            return days_off_around(found.start)
        return found.start, found.end

    def _resolved(self, quoted: str, prefer: Prefer) -> Mention:
        return mentions_of(quoted, self.now, prefer)[-1]

    def _unless_just_past(self, found: Mention) -> Mention:
        """Asked on 21 October, 10月10号 is not next year's."""
        last = self._resolved(self.question.when, "past")
        return last if (self.today - last.start).days <= _RECENT_DAYS else found

    def _both_ends(self, found: Mention) -> tuple[date, date]:
        """A day with no year is taken so that the two are as near as they can be."""
        if not self.question.other:
            return found.start, found.end
        prefers: tuple[Prefer, ...] = ("future", "past")
        ends = [self._resolved(self.question.other, prefer).start for prefer in prefers]
        starts = [self._resolved(self.question.when, prefer).start for prefer in prefers]
        pairs = [(start, end) for start in starts for end in ends]
        start, end = min(pairs, key=lambda pair: abs(pair[1] - pair[0]))
        return min(start, end), max(start, end)

    def _distance(self, day: date) -> Answer:
        if day == self.today:
            return Answer(_IS_TODAY.format(day=self._named(day)), 0)
        first, last = sorted((self.today, day))
        count = self._count(first + timedelta(days=1), last)
        words = (_AHEAD if day > self.today else _BEHIND).format(day=self._named(day), count=self._amount(count))
        return Answer(self._with_caveat(words, last), count)

    def _apart(self, first: date, last: date) -> Answer:
        count, both = self._count(first + timedelta(days=1), last), self._count(first, last)
        words = _APART.format(
            first=self._named(first), last=self._named(last), count=self._amount(count), both=self._amount(both)
        )
        return Answer(self._with_caveat(words, last), count)

    def _length(self, first: date, last: date) -> Answer:
        count = self._count(first, last)
        words = _LASTS.format(first=self._named(first), last=self._named(last), count=self._amount(count))
        return Answer(self._with_caveat(words, last), count)

    def _count(self, first: date, last: date) -> int:
        """Both ends included."""
        days = (last - first).days + 1
        if self.question.unit != "workdays":
            return days
        if days > _MOST_WORKDAYS:
            raise OverflowError
        return sum(map(is_workday, days_from(first, last)))

    def _amount(self, count: int) -> Words:
        weeks, days = divmod(count, 7)
        return _AMOUNTS[self.question.unit].format(
            count=count, weeks=weeks, days=days, odd=f"零 {days} 天" * bool(days)
        )

    def _worked(self, first: date, last: date) -> Words:
        days = list(islice(days_from(first, last), _LISTED_DAYS))
        lines = [_WORKED[is_workday(day), day.weekday() >= 5].format(day=self._named(day)) for day in days]
        heading = _STRETCH.format(first=self._named(first), last=self._named(days[-1]))
        return self._with_caveat(lines[0] if len(lines) == 1 else bulleted(heading, lines), days[-1])

    def _lunar(self, day: date) -> Words:
        from lunar_python import Solar  # slow to import, and seldom needed

        if day.year not in _LUNAR_YEARS:
            raise OverflowError
        lunar = Solar.fromYmd(day.year, day.month, day.day).getLunar()
        names = {"month": lunar.getMonthInChinese(), "name": lunar.getDayInChinese()}
        numbers = {"month_number": abs(lunar.getMonth()), "number": lunar.getDay()}
        return _LUNAR.format(day=self._named(day), leap=" (leap)" * (lunar.getMonth() < 0), **names, **numbers)

    def _with_caveat(self, words: Words, last: date) -> Words:
        needs_holidays = self.question.asks == "workday" or self.question.unit == "workdays"
        if needs_holidays and not holidays_known(last.year):
            return joined([words, _HOLIDAYS_UNKNOWN.format(year=last.year)], "\n")
        return words

    def _named(self, day: date) -> Words:
        return day_words(day, self.today)


def _shifted(day: date, question: DateQuestion) -> date:
    length, sign = find_durations(question.shift)[0], -1 if question.earlier else 1
    if length.workdays > _MOST_WORKDAYS:
        raise OverflowError
    return add_workdays(
        day + relativedelta(months=sign * length.months, days=sign * length.days), sign * length.workdays
    )


def _in_full(day: date) -> Words:
    short = day_words(day, day)
    names = {"short": short.zh.split()[-1], "month_day": short.en.partition(" ")[2]}
    return _DAY.format(date=day, weekday=_FULL_WEEKDAYS[day.weekday()], **names)
