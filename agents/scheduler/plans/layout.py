"""Laying content on the calendar."""

from datetime import date
from itertools import groupby, islice

from guanjia.agents.language.plans.requests import LENGTH_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.calendar import free_days, last_allowed
from guanjia.agents.scheduler.plans.constraints import MINUTES_A_DAY
from guanjia.agents.scheduler.plans.partition import balanced_sizes, runs_needed
from guanjia.agents.scheduler.plans.quantities import CHAPTER_UNITS, most_days, split_quantity
from guanjia.agents.scheduler.plans.types import Constraints, Content, Leaf, StudyDay
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.limits import PLAN_DAYS

DEFAULT_DAILY_MINUTES = 120


def lay_out(content: Content, constraints: Constraints, today: date) -> list[StudyDay]:
    """Every leaf once and in order, on the first free days, with no day empty."""
    most = most_days(content.quantity) if content.quantity else len(content.leaves)
    days = list(islice(free_days(constraints), min(_days_wanted(content, constraints), most)))
    if not days:
        raise _no_free_day(constraints, today)
    if len(days) > PLAN_DAYS:
        raise Unsettled("rejected", texts.BAD_LENGTH)
    leaves, sizes = _cut(content, constraints, len(days))
    remaining = iter(leaves)
    return [StudyDay(day=day, leaves=list(islice(remaining, size))) for day, size in zip(days, sizes, strict=True)]


def uses_default_pace(content: Content, constraints: Constraints) -> bool:
    stated = constraints.days or constraints.daily_minutes or last_allowed(constraints)
    return not stated and not paced_days(content, constraints)


def _no_free_day(constraints: Constraints, today: date) -> Unsettled:
    end = last_allowed(constraints)
    if end and end < constraints.start:
        words = texts.ENDS_BEFORE_START.format(start=day_words(constraints.start, today), end=day_words(end, today))
        return Unsettled("rejected", words)
    return Unsettled("rejected", texts.NO_FREE_DAY)


def _days_wanted(content: Content, constraints: Constraints) -> int:
    if stated := constraints.days or paced_days(content, constraints):
        return stated
    if last_allowed(constraints):
        return PLAN_DAYS + 1  # every free day up to the end
    efforts = [leaf.minutes for leaf in content.leaves if leaf.minutes]
    if not efforts or len(efforts) < len(content.leaves):
        raise Unsettled("needs_input", texts.ASK_LENGTH, LENGTH_SLOT)
    return runs_needed(efforts, constraints.daily_minutes or DEFAULT_DAILY_MINUTES)


def paced_days(content: Content, constraints: Constraints) -> int | None:
    """The days that 每天50个 or 每天一章 comes to, if the content is counted in such units."""
    daily = constraints.daily_quantity
    if daily and content.quantity:
        alike = daily.unit == content.quantity.unit or daily.unit in ("个", "")
        return -(-content.quantity.count // daily.count) if alike else None
    return len(_paced_sizes(content.leaves, constraints)) or None


def _paced_sizes(leaves: list[Leaf], constraints: Constraints) -> list[int]:
    daily = constraints.daily_quantity
    if not daily or daily.unit in ("页", "pages"):
        return []
    units = [1] * len(leaves)
    if daily.unit in CHAPTER_UNITS and all(leaf.chapter for leaf in leaves):
        units = [len(list(run)) for _, run in groupby(leaves, key=lambda leaf: leaf.chapter)]
    return [sum(units[index : index + daily.count]) for index in range(0, len(units), daily.count)]


def _cut(content: Content, constraints: Constraints, days: int) -> tuple[list[Leaf], list[int]]:
    """The leaves with their efforts, and how many fall on each day."""
    if content.quantity:
        daily = constraints.daily_quantity.count if constraints.daily_quantity else None
        ranges = split_quantity(content.quantity, content.subject, days, daily)
        return _with_efforts(ranges, constraints, days), [1] * days
    leaves = _with_efforts(content.leaves, constraints, days)
    paced = _paced_sizes(leaves, constraints)
    return leaves, paced if len(paced) == days else balanced_sizes(_weights(leaves), days)


def _with_efforts(leaves: list[Leaf], constraints: Constraints, days: int) -> list[Leaf]:
    """Leaves with no effort of their own share what is left of the plan's time evenly."""
    unknown = sum(leaf.minutes is None for leaf in leaves)
    spare = (constraints.daily_minutes or 0) * days - sum(leaf.minutes or 0 for leaf in leaves)
    if not unknown or spare <= 0:
        return leaves
    share = min(max(spare // unknown, 1), constraints.daily_minutes or MINUTES_A_DAY)
    return [leaf if leaf.minutes else leaf.model_copy(update={"minutes": share}) for leaf in leaves]


def _weights(leaves: list[Leaf]) -> list[int]:
    known = [leaf.minutes for leaf in leaves if leaf.minutes]
    typical = sum(known) // len(known) if known else 1
    return [leaf.minutes or typical for leaf in leaves]
