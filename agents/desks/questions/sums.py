"""Totals, their parts, averages and streaks."""

from dataclasses import replace

from guanjia.agents.desks.questions.slices import ALL_TIME, Slice, Totals
from guanjia.agents.desks.questions.wording import UNITS, bars, many, percent, yuan
from guanjia.agents.language.questions.periods import EARLIEST
from guanjia.agents.language.questions.requests import AskLedger, Subject, Unit
from guanjia.agents.language.times.periods import Period, period_of
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.core.calendar import day_words
from guanjia.core.categories import category_words
from guanjia.core.ledger import to_fen
from guanjia.core.summaries import MoneySummary, TimeSummary
from guanjia.core.words import Words

_MOST_BARS = 12
_TOTAL = Words("{heading}：{figure}，{details}。", "{heading}: {figure}; {details}.")
_NOTHING = Words("{heading}：{figure}，没有记录。", "{heading}: {figure}; nothing is recorded.")
_BOTH_SIDES = Words(
    "{when}：支出 {expense}，收入 {income}，结余 {balance}。",
    "{when}: spent {expense}, received {income}, balance {balance}.",
)
_REFUNDED = Words("已扣除退款 {refunds}", "after refunds of {refunds}")
_SHARE = Words("占{what}的 {share}", "{share} of all {what}")
_ON_DAYS = Words("分布在 {days}", "on {days}")
_EXTREMES = {
    "largest": Words("最多的是{name}：{figure}。", "The most is {name}: {figure}."),
    "smallest": Words("最少的是{name}：{figure}。", "The least is {name}: {figure}."),
}
_AVERAGE = Words(
    "{heading}：平均每{unit} {mean}（共 {total}，按 {span}算）。",
    "{heading}: {mean} a {unit} on average ({total} over {span}).",
)
_EACH = Words("共 {count}，平均每{one} {mean}。", "That is {count}, at {mean} each.")
_STREAK = Words(
    "{name}已连续 {streak}{today}，最长连续 {longest}。",
    "{name}: {streak} in a row{today}. The longest run is {longest}.",
)
_NOT_YET_TODAY = Words("（今天还没记）", " (nothing yet today)")
_BROKEN = Words(
    "{name}目前连续 0 天，上一次是 {last}；最长连续 {longest}。",
    "{name}: 0 days in a row. The last was on {last}, and the longest run is {longest}.",
)


def total_line(part: Slice, totals: Totals, *more: Words) -> Words:
    summary = totals.summary
    if isinstance(summary, MoneySummary) and part.side == "balance":
        count = Words("（{count}）", "({count})").format(count=part.counted(summary.count))
        return both_sides(joined([part.when, *[part.name] * (not part.is_whole), count], "", " "), summary)
    if not (totals.count or totals.value):
        return _NOTHING.format(heading=part.heading, figure=part.figure(0))
    details = [Words("共 {count}", "{count}").format(count=part.counted(totals.count))]
    if isinstance(summary, MoneySummary) and part.side == "expense" and to_fen(summary.refunds):
        details.append(_REFUNDED.format(refunds=yuan(to_fen(summary.refunds))))
    if isinstance(summary, TimeSummary) and part.period.start != part.period.end:
        details.append(_ON_DAYS.format(days=many(summary.days, "天", "day")))
    return _TOTAL.format(
        heading=part.heading, figure=part.figure(totals.value), details=joined([*details, *more], "，", ", ")
    )


def both_sides(when: Words, summary: MoneySummary) -> Words:
    figures = {name: yuan(to_fen(getattr(summary, name))) for name in ("expense", "income", "balance")}
    return _BOTH_SIDES.format(when=when, **figures)


async def total(part: Slice, asked: AskLedger) -> list[Words]:
    """Where the question may have meant more than it said, the wider figure follows."""
    totals = await part.totals()
    lines = [total_line(part, totals, *await _share(part, totals))]
    if not asked.periods and (ever := await part.during(ALL_TIME).totals(aside=True)).count > totals.count:
        lines.append(total_line(part.during(ALL_TIME), ever))
    elif part.subject.words and not totals.count and (wider := await part.widened().totals(aside=True)).count:
        lines.append(total_line(part.widened(), wider))
    return lines


async def _share(part: Slice, totals: Totals) -> list[Words]:
    if not (part.subject.category and totals.value > 0):
        return []
    whole = replace(part, subject=Subject())
    value = (await whole.totals(aside=True)).value
    return [_SHARE.format(what=whole.what, share=percent(totals.value, value))] if value > totals.value else []


async def breakdown(part: Slice, asked: AskLedger) -> list[Words]:
    """Everything by category or kind, and one category or kind by what its records say."""
    by_name = not part.is_whole or (not part.is_money and asked.measure == "breakdown")
    part = replace(part, side="expense") if part.side == "balance" else part
    totals = await part.totals(
        ("note" if by_name else "category") if part.is_money else "subject" if by_name else "kind"
    )
    rows = [(_label(key, by_name), value) for key, value in sorted(totals.groups.items(), key=lambda group: -group[1])]
    if not rows:
        return [total_line(part, totals)]
    name, value = rows[-1 if asked.order == "smallest" else 0]
    extreme = [_EXTREMES[asked.order].format(name=name, figure=part.figure(value))] if asked.order in _EXTREMES else []
    return [*extreme, total_line(part, totals), bars(_folded(rows), part.short_figure, totals.value)]


def _label(key: str, is_own_text: bool) -> Words:
    return (verbatim(key) if is_own_text else category_words(key)) if key else Words("（未注明）", "(unnamed)")


def _folded(rows: list[tuple[Words, int]]) -> list[tuple[Words, int]]:
    if len(rows) <= _MOST_BARS:
        return rows
    rest = rows[_MOST_BARS - 1 :]
    return [
        *rows[: _MOST_BARS - 1],
        (Words(f"其余 {len(rest)} 项", f"{len(rest)} more"), sum(value for _, value in rest)),
    ]


async def average(part: Slice, asked: AskLedger) -> list[Words]:
    """Over the days that have begun, so that a month under way is not watered down."""
    totals, unit = await part.totals(), asked.per or "day"
    if not totals.count or totals.summary.first is None:
        return [total_line(part, totals)]
    start = totals.summary.first if part.period.start == EARLIEST else part.period.start
    span = _units_in(Period(start, max(start, min(part.period.end, part.today))), unit)
    mean, counted = (
        part.figure(_divided(totals.value, span)),
        many(span, "个月" if unit == "month" else UNITS[unit].zh, unit),
    )
    one, each = "笔" if part.is_money else "次", part.figure(_divided(totals.value, totals.count))
    return [
        _AVERAGE.format(
            heading=part.heading, unit=UNITS[unit], mean=mean, total=part.figure(totals.value), span=counted
        ),
        _EACH.format(count=part.counted(totals.count), one=one, mean=each),
    ]


def _units_in(period: Period, unit: Unit) -> int:
    first, last = period_of(unit, period.start).start, period_of(unit, period.end).start
    months = (last.year - first.year) * 12 + last.month - first.month
    return (
        1 + {"day": (last - first).days, "week": (last - first).days // 7, "month": months, "year": months // 12}[unit]
    )


def _divided(value: int, by: int) -> int:
    """Rounded half up, in whole numbers."""
    return (2 * value + by) // (2 * by)


async def streak(part: Slice, asked: AskLedger) -> list[Words]:
    totals = await part.totals()
    summary = totals.summary
    if not isinstance(summary, TimeSummary) or summary.last is None:
        return [total_line(part, totals)]
    name = Words("打卡", "Any activity") if part.is_whole else part.name
    line = (_STREAK if summary.streak else _BROKEN).format(
        name=name,
        streak=many(summary.streak, "天", "day"),
        today=_NOT_YET_TODAY if summary.last < part.today <= part.period.end else "",
        last=day_words(summary.last, part.today),
        longest=many(summary.longest_streak, "天", "day"),
    )
    return [line, total_line(part, totals)]
