"""From a question to the slices that it is about, and to whatever answers its measure."""

from collections.abc import Awaitable, Callable
from datetime import date

from guanjia.agents.desks.questions import budgets, changes, lists, sums
from guanjia.agents.desks.questions.slices import ALL_TIME, Slice, period_said
from guanjia.agents.desks.questions.wording import unit_of
from guanjia.agents.language.questions.periods import EARLIEST
from guanjia.agents.language.questions.requests import AskLedger, Measure, Subject, Unit
from guanjia.agents.language.times.periods import Period, period_of
from guanjia.agents.replies.tasks import joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Work
from guanjia.core.words import Words

_MOST_SLICES = 12
_TREND_STEPS = 6
_ANSWERS: dict[Measure, Callable[[Slice, AskLedger], Awaitable[list[Words]]]] = {
    "total": sums.total,
    "compare": sums.total,  # reached only when nothing lies before the period
    "summary": budgets.summary,
    "breakdown": sums.breakdown,
    "average": sums.average,
    "trend": changes.trend,
    "peak": changes.trend,
    "list": lists.page,
    "budget": budgets.standing,
    "streak": sums.streak,
}


async def answer(tools: Tools, asked: AskLedger) -> None:
    periods, subjects = _periods(tools.work, asked), asked.subjects or [Subject()]
    parts = [Slice(tools, asked.book, asked.side, period, each) for each in subjects for period in periods][
        :_MOST_SLICES
    ]
    if asked.measure == "rest":
        tools.work.tell(joined(await changes.without([part for part in parts if part.period == periods[0]]), "\n"))
        return
    if len(parts) > 1 and asked.measure in ("total", "compare"):
        tools.work.tell(joined(await changes.side_by_side(parts, asked), "\n"))
        return
    for part in parts:
        tools.work.tell(joined(await _ANSWERS[asked.measure](part, asked), "\n"))


def _periods(work: Work, asked: AskLedger) -> list[Period]:
    said = list(dict.fromkeys(period_said(work, each) for each in asked.periods))
    if asked.measure != "compare" or len(said) > 1:
        return said or [_usual(asked, work.today)]
    if asked.year_on_year:
        period = said[0] if said else _usual(asked, work.today)
        return [period] if period.start.year <= EARLIEST.year else [period, changes.a_year_before(period)]
    if asked.against:
        other = period_said(work, asked.against)
        current = period_of(unit_of(other) or "month", work.today)
        return list(dict.fromkeys([said[0] if said and said[0] != other else current, other]))
    period = said[0] if said else _usual(asked, work.today)
    return [period] if period.start == EARLIEST else [period, changes.previous(period)]


def _usual(asked: AskLedger, today: date) -> Period:
    """With no period said: this month's money and this week's time, or as long as the measure needs."""
    if asked.measure == "streak" or (asked.measure == "list" and asked.order == "newest"):
        return ALL_TIME
    own: Unit = "month" if asked.book == "money" else "week"
    unit = asked.per or (own if asked.measure == "trend" else "day")
    if unit == "day" or asked.measure not in ("trend", "peak", "average"):
        return period_of(unit if unit != "day" and asked.measure == "summary" else own, today)
    if asked.measure == "average":
        return ALL_TIME
    return Period(period_of(unit, today, 1 - _TREND_STEPS).start, today)
