"""How figures differ: between periods, between subjects, and over time."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from guanjia.agents.desks.questions.slices import Slice
from guanjia.agents.desks.questions.sums import total_line
from guanjia.agents.desks.questions.wording import UNITS, bars, percent, period_words, unit_of
from guanjia.agents.language.questions.periods import EARLIEST
from guanjia.agents.language.questions.requests import AskLedger, Subject, Unit
from guanjia.agents.language.times.periods import Period, add_months, period_of
from guanjia.agents.replies.tasks import joined
from guanjia.core.calendar import day_words
from guanjia.core.words import Words

_MOST_BARS = 62
_LONGEST: dict[Unit, int] = {"day": 31, "week": 80, "month": 1_100}  # in days, for a chart by that unit
_KEY_LENGTHS = {"day": 10, "week": 10, "month": 7, "year": 4}

_MORE = Words("{first}比{second}多 {gap}{share}。", "{first} is {gap}{share} more than {second}.")
_LESS = Words("{first}比{second}少 {gap}{share}。", "{first} is {gap}{share} less than {second}.")
_SAME = Words("{first}和{second}一样多。", "{first} is the same as {second}.")
_REST = Words("不算{names}是 {figure}。", "Without {names}: {figure}.")
_TOGETHER = Words("合计 {figure}。", "Together: {figure}.")
_SAME_POINT = Words(
    "这一期还没过完；上一期的同期（到 {day}）是 {figure}。",
    "This period is not over. By the same point ({day}), the other stood at {figure}.",
)
_PEAKS = {
    "largest": Words("最多的是 {when}：{figure}。", "The most: {when}, {figure}."),
    "smallest": Words(
        "有记录的里面，最少的是 {when}：{figure}。", "The least, of those with records: {when}, {figure}."
    ),
}
_LATEST_ONLY = Words("只画了最近 {count} {unit}。", "Only the last {count} {unit}s are drawn.")


def previous(period: Period) -> Period:
    if unit := unit_of(period):
        return period_of(unit, period.start, -1)
    return Period(max(EARLIEST, period.start - (period.end - period.start) - timedelta(1)), period.start - timedelta(1))


def a_year_before(period: Period) -> Period:
    """A February is a whole one, leap year or not."""
    return Period(add_months(period.start, -12), add_months(period.end + timedelta(1), -12) - timedelta(1))


async def side_by_side(parts: list[Slice], asked: AskLedger) -> list[Words]:
    """Several periods of one subject, or several subjects."""
    totals = [await part.totals() for part in parts]
    lines = [total_line(part, each) for part, each in zip(parts, totals, strict=True)]
    first, values = parts[0], [each.value for each in totals]
    of_one_subject = all(part.subject == first.subject for part in parts)
    labels = [
        part.when if of_one_subject else part.name if part.period == parts[-1].period == first.period else part.heading
        for part in parts
    ]
    if len(parts) == 2:
        lines.append(_difference(first, labels, values))
    if asked.measure == "total" and _can_be_added(parts):
        lines.append(_TOGETHER.format(figure=first.figure(sum(values))))
    if of_one_subject and len(parts) == 2:
        lines += await _at_the_same_point(*parts)
    return (
        [*lines, bars(list(zip(labels, values, strict=True)), first.short_figure)]
        if any(values)
        else lines[: len(parts)]
    )


async def without(parts: list[Slice]) -> list[Words]:
    """The whole less these parts. Parts that could share a record are only shown beside it."""
    whole = replace(parts[0], subject=Subject())
    everything, *left_out = [await part.totals() for part in (whole, *parts)]
    lines = [total_line(part, totals) for part, totals in zip((whole, *parts), (everything, *left_out), strict=True)]
    rest = whole.figure(everything.value - sum(totals.value for totals in left_out))
    names = joined((part.name for part in parts), "、", ", ")
    return [_REST.format(names=names, figure=rest), *lines] if _can_be_added(parts) else lines


def _can_be_added(parts: list[Slice]) -> bool:
    """Only if no record can be in two of them."""
    pairs = [(one, other) for index, one in enumerate(parts) for other in parts[:index]]
    return all(
        one.period.end < other.period.start or other.period.end < one.period.start or _are_distinct(one, other)
        for one, other in pairs
    )


def _are_distinct(one: Slice, other: Slice) -> bool:
    return one.subject != other.subject and not (one.subject.words or other.subject.words)


def _difference(part: Slice, labels: list[Words], values: list[int]) -> Words:
    gap = values[0] - values[1]
    share = percent(abs(gap), values[1]) if values[1] > 0 else ""
    template = _MORE if gap > 0 else _LESS if gap else _SAME
    shown = Words(f"（{share}）", f" ({share})") if share else ""
    return template.format(first=labels[0], second=labels[1], gap=part.short_figure(abs(gap)), share=shown)


async def _at_the_same_point(current: Slice, earlier: Slice) -> list[Words]:
    """Half a month against a whole one would always look thrifty."""
    today, start = current.today, earlier.period.start
    if not (start < current.period.start <= today < current.period.end):
        return []
    day = start + (today - current.period.start)
    if day >= earlier.period.end:
        return []
    so_far = await earlier.during(Period(start, day)).totals(aside=True)
    return [_SAME_POINT.format(day=day_words(day, today), figure=current.figure(so_far.value))]


async def trend(part: Slice, asked: AskLedger) -> list[Words]:
    unit = asked.per or _unit_for(part.period)
    part = _in_whole_months(part) if unit == "month" else part
    totals = await part.totals(unit)
    first, last = totals.summary.first, totals.summary.last
    if not (totals.groups and first and last):
        return [total_line(part, totals)]
    start = first if part.period.start == EARLIEST else part.period.start
    steps = list(_steps(unit, start, max(last, min(part.period.end, part.today))))
    values = [totals.groups.get(step.start.isoformat()[: _KEY_LENGTHS[unit]], 0) for step in steps]
    rows = [(_label(step, unit, part.today), value) for step, value in zip(steps, values, strict=True)]
    if asked.measure == "peak":
        return [_peak(part, asked, steps, values), total_line(part, totals)]
    cut = [_LATEST_ONLY.format(count=_MOST_BARS, unit=UNITS[unit])] if len(rows) > _MOST_BARS else []
    return [total_line(part, totals), bars(rows[-_MOST_BARS:], part.short_figure), *cut]


def _unit_for(period: Period) -> Unit:
    """The finest that suits its length, except that 最近两个月 is shown by month."""
    days = (period.end - period.start).days + 1
    finest = [unit for unit, most in _LONGEST.items() if days <= most]
    if not finest or (finest[0] == "week" and add_months(period.start, 2) == period.end + timedelta(1)):
        return "month"
    return finest[0]


def _in_whole_months(part: Slice) -> Slice:
    """最近三个月 by month is this month and the two before, with no stub of a fourth."""
    start, end = part.period
    is_rolling = end == part.today and start.day != 1 and (start - timedelta(1)).day == end.day
    return part.during(Period(period_of("month", start, 1).start, end)) if is_rolling else part


def _steps(unit: Unit, first: date, last: date) -> Iterator[Period]:
    step = period_of(unit, first)
    while step.start <= last:
        yield step
        step = period_of(unit, step.start, 1)


def _label(step: Period, unit: Unit, today: date) -> Words:
    if unit == "week":
        return Words("{day}起", "from {day}").format(day=day_words(step.start, today))
    return period_words(step, today)


def _peak(part: Slice, asked: AskLedger, steps: list[Period], values: list[int]) -> Words:
    order = "smallest" if asked.order == "smallest" else "largest"
    value = (min if order == "smallest" else max)((value for value in values if value), default=0)
    return _PEAKS[order].format(when=period_words(steps[values.index(value)], part.today), figure=part.figure(value))
