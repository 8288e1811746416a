"""Turning wishes into constraints: this is where their dates are computed."""

from datetime import date, datetime, time, timedelta

from guanjia.agents.language.plans import PlanWishes
from guanjia.agents.language.plans.requests import DEADLINE_SLOT, START_SLOT
from guanjia.agents.language.times import find_durations, find_times
from guanjia.agents.language.times.types import Mention
from guanjia.agents.scheduler.dates import check_on_record
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.types import Constraints
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import DAY, MINUTES_A_DAY, day_words, days_from
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.patterns import regex
from guanjia.core.plans import Cycle
from guanjia.core.text import fold
from guanjia.core.workdays import days_off_around

_LONG_HOLIDAY = regex("国庆节?|十一|五一|劳动节|春节|过年")  # meant as the whole break
_JUST_PASSED = timedelta(days=30)
_NOON = time(12)
_FURTHEST = timedelta(days=3653)


def amend(constraints: Constraints, wishes: PlanWishes, now: datetime) -> Constraints:
    """`constraints` with the wishes applied on top. Its start is today or later."""
    _check_numbers(wishes)
    amended = constraints.model_copy(deep=True)
    _set_start(amended, wishes, now)
    _set_length(amended, wishes)
    _set_times(amended, wishes)
    _set_deadline(amended, wishes, now)
    _set_days_off(amended, wishes, now)
    _set_cycle(amended, wishes)
    return amended


def _check_numbers(wishes: PlanWishes) -> None:
    lengths = [days for days in (wishes.days, wishes.calendar_days) if days is not None]
    if any(not 1 <= days <= PLAN_DAYS for days in lengths) or abs(wishes.shift_days) > PLAN_DAYS:
        raise Unsettled("rejected", texts.BAD_LENGTH)
    times = [minutes for minutes in (wishes.daily_minutes, *wishes.weekday_minutes.values()) if minutes is not None]
    if any(not 1 <= minutes <= MINUTES_A_DAY for minutes in times):
        raise Unsettled("rejected", texts.BAD_DAILY_TIME)
    if wishes.daily_quantity and wishes.daily_quantity.count < 1:
        raise Unsettled("rejected", texts.BAD_QUANTITY)


def _mentions(phrase: str, now: datetime, slot: str | None = None) -> list[Mention]:
    mentions = find_times(phrase, now, certain=True)
    if not mentions:
        raise Unsettled("needs_input", texts.UNREAD_DATE.format(phrase=phrase), slot)
    for mention in mentions:
        check_on_record(mention, phrase)
    if any(mention.problem for mention in mentions):
        raise Unsettled("rejected", texts.NO_SUCH_DAY.format(phrase=phrase))
    if any(abs(day - now.date()) > _FURTHEST for mention in mentions for day in (mention.start, mention.end)):
        raise Unsettled("rejected", texts.TOO_FAR.format(phrase=phrase))
    return mentions


def _one_mention(phrase: str, now: datetime, slot: str) -> Mention:
    """A month and day that passed lately means that day, not next year's."""
    mention = _mentions(phrase, now, slot)[0]
    if mention.form != "month_day":
        return mention
    earlier = find_times(phrase, now, "past", certain=True)[0]
    return earlier if not earlier.problem and now.date() - earlier.start <= _JUST_PASSED else mention


def _set_start(constraints: Constraints, wishes: PlanWishes, now: datetime) -> None:
    today = now.date()
    if wishes.start:
        mention = _one_mention(wishes.start, now, START_SLOT)
        constraints.start = today if mention.start <= today <= mention.end else mention.start
        constraints.start_stated = mention.start == mention.end
        if mention.form == "named" and wishes.start.endswith("后"):
            constraints.start = days_off_around(mention.start)[1] + DAY  # 国庆后 is once the break is over
    constraints.start += DAY * wishes.shift_days
    if constraints.start < today:
        raise Unsettled("needs_input", texts.PAST_START.format(day=day_words(constraints.start, today)), START_SLOT)
    if constraints.deadline and not constraints.exam:
        constraints.deadline += DAY * wishes.shift_days


def _set_length(constraints: Constraints, wishes: PlanWishes) -> None:
    if wishes.days or wishes.calendar_days or wishes.daily_quantity or wishes.deadline:
        constraints.days = wishes.days
        constraints.calendar_days = wishes.calendar_days
        constraints.daily_quantity = wishes.daily_quantity


def _set_times(constraints: Constraints, wishes: PlanWishes) -> None:
    """A time for Monday to Friday is the plan's daily time, and the weekend's an exception to it."""
    said = wishes.weekday_minutes
    working = {said.get(weekday) for weekday in range(5)}
    daily = wishes.daily_minutes or (working.pop() if len(working) == 1 else None)
    constraints.daily_minutes = daily or constraints.daily_minutes
    times = constraints.weekday_minutes | said
    constraints.weekday_minutes = {day: times[day] for day in sorted(times) if times[day] != constraints.daily_minutes}


def _set_deadline(constraints: Constraints, wishes: PlanWishes, now: datetime) -> None:
    if wishes.exam:
        constraints.exam = _end(wishes.exam, constraints.start, now, first=True)
        constraints.deadline, constraints.exam_name = constraints.exam - DAY, ""
    if wishes.deadline:
        deadline = _end(wishes.deadline, constraints.start, now, first=False)
        constraints.deadline = min(deadline, constraints.exam - DAY) if constraints.exam else deadline


def _end(phrase: str, start: date, now: datetime, *, first: bool) -> date:
    mention = _one_mention(phrase, now, DEADLINE_SLOT)
    if mention.form in ("weekday", "day") and mention.end < start:
        mention = _mentions(phrase, _on(start, now))[0]  # 下周一开始，周五学完 is that week's Friday
    day = mention.start if first and mention.start > now.date() else mention.end
    if day < now.date():
        raise Unsettled("needs_input", texts.PAST_DEADLINE.format(day=day_words(day, now.date())), DEADLINE_SLOT)
    is_due_early = not first and mention.time is not None and mention.time <= _NOON and day > start
    return day - DAY * is_due_early  # what is due on Friday morning is done by Thursday


def _on(day: date, now: datetime) -> datetime:
    return datetime.combine(day, time(12), now.tzinfo)


def _set_days_off(constraints: Constraints, wishes: PlanWishes, now: datetime) -> None:
    away, back = (_named_days(phrases, constraints.start, now) for phrases in (wishes.away, wishes.back))
    constraints.away = sorted({*constraints.away, *away} - back)
    constraints.days_on = sorted({*constraints.days_on} - away | back)
    weekdays_on = {*constraints.weekdays_on, *wishes.weekdays_on}
    constraints.weekdays_on = sorted(weekdays_on - {*wishes.weekdays_off})
    if constraints.workdays_only and {5, 6} & set(wishes.weekdays_on):
        constraints.workdays_only = False
        constraints.weekdays_off += [5, 6]  # so that freeing Saturday leaves Sunday off
    constraints.weekdays_off = sorted({*constraints.weekdays_off} - {*wishes.weekdays_on} | {*wishes.weekdays_off})
    if wishes.workdays_only is not None:
        constraints.workdays_only = wishes.workdays_only
    if wishes.every_other_day is not None:
        constraints.every_other_day = wishes.every_other_day


def _set_cycle(constraints: Constraints, wishes: PlanWishes) -> None:
    """It counts from the start, wherever that moves, and any other rhythm replaces it."""
    if wishes.cycle:
        constraints.cycle = Cycle(first=constraints.start, on=wishes.cycle[0], off=wishes.cycle[1])
        constraints.every_other_day = False
    elif wishes.every_other_day is not None:
        constraints.cycle = None
    elif constraints.cycle and (wishes.start or wishes.shift_days):
        constraints.cycle.first = constraints.start


def _named_days(phrases: list[str], start: date, now: datetime) -> set[date]:
    days: set[date] = set()
    for phrase in phrases:
        for mention in _mentions(phrase, now):
            first, last = mention.start, mention.end
            if mention.form == "weekday" and last < start:  # a bare 周三 is the plan's first Wednesday
                first = last = start + DAY * ((last - start).days % 7)
            if mention.form == "named" and _LONG_HOLIDAY.fullmatch(fold(phrase)):
                first, last = days_off_around(first)
            days.update(days_from(first, max(last, first + DAY * (_length_after(mention, phrase) - 1))))
    return days


def _length_after(mention: Mention, phrase: str) -> int:
    """The 3 of 14号起请假三天."""
    return min(max((duration.days for duration in find_durations(phrase[mention.span[1] :])), default=1), PLAN_DAYS)
