"""Laying content on the calendar."""

from datetime import date
from itertools import accumulate, groupby, islice

from guanjia.agents.language.plans.requests import LENGTH_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.calendar import last_allowed
from guanjia.agents.scheduler.plans.efforts import guess, with_efforts
from guanjia.agents.scheduler.plans.quantities import CHAPTER_UNITS, most_days, sitting_title, split_quantity
from guanjia.agents.scheduler.plans.room import DEFAULT_PACE, SHORTEST_SITTING, Room
from guanjia.agents.scheduler.plans.spreading import days_needed, poured, spread
from guanjia.agents.scheduler.plans.types import Constraints, Content, Leaf, StudyDay
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.limits import PLAN_DAYS

_A_FORTNIGHT = 14  # days enough to meet every kind of day


def lay_out(content: Content, room: Room) -> list[StudyDay]:
    """Every leaf once and in order, on the first free days, with no day empty."""
    days = _laid(content, room, least_useful(content))
    if room.end and any(day.excess for day in days) and not content.leaves:
        return _laid(content, room, 1)  # what can be cut anywhere uses the scraps of time too
    return days


def _laid(content: Content, room: Room, least: int) -> list[StudyDay]:
    days = _usable_days(content, room, least)
    if content.effort:
        runs = _sittings(content, room, days)
    else:
        runs = _ranges(content, room, days) if content.quantity else _topics(content, room, days)
    laid = [_study_day(day, run, room) for day, run in zip(days, runs, strict=False) if run]
    if len(laid) > PLAN_DAYS:
        raise Unsettled("rejected", texts.BAD_LENGTH)
    return laid


def least_useful(content: Content) -> int:
    """The fewest free minutes that make a day worth using."""
    return min((leaf.minutes or SHORTEST_SITTING for leaf in content.leaves), default=SHORTEST_SITTING)


def _study_day(day: date, leaves: list[Leaf], room: Room) -> StudyDay:
    return StudyDay(day=day, leaves=leaves, room=room.minutes(day) if room.stated(day) else max(0, room.spare(day)))


def _usable_days(content: Content, room: Room, least: int) -> list[date]:
    """Full days are used only if there is no other. One day more than a plan may have shows that it is too long."""
    most = _days_stated(content, room.constraints) or PLAN_DAYS + 1
    for minutes in (least, 0):
        if days := list(islice(room.days(minutes), min(most, PLAN_DAYS + 1))):
            return days
    raise _no_free_day(room.constraints, room.work.today)


def _days_stated(content: Content, constraints: Constraints) -> int | None:
    return constraints.days or paced_days(content, constraints)


def has_no_length(content: Content, constraints: Constraints) -> bool:
    return not (_days_stated(content, constraints) or last_allowed(constraints))


def _no_free_day(constraints: Constraints, today: date) -> Unsettled:
    end = last_allowed(constraints)
    if end and end < constraints.start:
        words = texts.ENDS_BEFORE_START.format(start=day_words(constraints.start, today), end=day_words(end, today))
        return Unsettled("rejected", words)
    return Unsettled("rejected", texts.NO_FREE_DAY)


def _rooms(room: Room, days: list[date]) -> list[int]:
    """A day that is used though it is full still takes a share."""
    return [room.minutes(day) or min(SHORTEST_SITTING, room.usual(day)) for day in days]


def _topics(content: Content, room: Room, days: list[date]) -> list[list[Leaf]]:
    constraints = room.constraints
    rooms = _rooms(room, days[: _days_for_topics(content, room, days)])
    leaves = with_efforts(content, rooms, fill=constraints.has_daily_time)
    paced = _paced_sizes(content, constraints)
    sizes = paced if len(paced) == len(rooms) else spread([leaf.minutes or 1 for leaf in leaves], rooms)
    remaining = iter(leaves)
    return [list(islice(remaining, size)) for size in sizes]


def _days_for_topics(content: Content, room: Room, days: list[date]) -> int:
    """With a length, a day for each leaf at most, and more only to pass days that are too short."""
    if has_no_length(content, room.constraints):
        if not all(leaf.minutes for leaf in content.leaves):
            raise Unsettled("needs_input", texts.ASK_LENGTH, LENGTH_SLOT)
        if not (needed := days_at_this_pace(content.leaves, room, days)):
            raise Unsettled("rejected", texts.BAD_LENGTH)
        return needed
    if len(days) <= len(content.leaves):
        return len(days)
    return max(len(content.leaves), days_at_this_pace(content.leaves, room, days) or len(days))


def days_at_this_pace(leaves: list[Leaf], room: Room, days: list[date]) -> int | None:
    """A leaf longer than any day takes a day to itself."""
    longest = max(min(room.usual(day), room.spare(day) + room.taken[day]) for day in days[:_A_FORTNIGHT])
    return days_needed([min(leaf.minutes or 1, max(longest, 1)) for leaf in leaves], map(room.minutes, days))


def _ranges(content: Content, room: Room, days: list[date]) -> list[list[Leaf]]:
    """One range a day, in proportion to the day's time where a limit is stated."""
    assert content.quantity
    constraints = room.constraints
    if has_no_length(content, constraints):
        raise Unsettled("needs_input", texts.ASK_LENGTH, LENGTH_SLOT)
    days = days[: most_days(content.quantity)]
    rooms = _rooms(room, days)
    weights = rooms if any(room.stated(day) or room.busy(day) for day in days) else [1] * len(days)
    daily = constraints.daily_quantity.count if constraints.daily_quantity else None
    leaves = split_quantity(content.quantity, content.subject, weights, daily)
    for leaf, day, minutes in zip(leaves, days, rooms, strict=True):
        leaf.minutes = minutes if constraints.minutes_on(day) else min(minutes, guess(leaf, content))
    return [[leaf] for leaf in leaves]


def _sittings(content: Content, room: Room, days: list[date]) -> list[list[Leaf]]:
    """Two hours at a time from the first day on, or longer if the days would run out."""
    assert content.effort
    rooms = _rooms(room, days)
    if not room.constraints.days:
        easy = rooms if room.constraints.has_daily_time else [min(minutes, DEFAULT_PACE) for minutes in rooms]
        enough = next((count for count, held in enumerate(accumulate(easy), 1) if held >= content.effort), None)
        rooms = easy[:enough] if enough else rooms
    shares = poured(content.effort, rooms)
    numbers, total = accumulate(min(share, 1) for share in shares), len(shares) - shares.count(0)
    return [
        [Leaf(title=sitting_title(content.title, number, total), minutes=share, key=f"s{number}")] if share else []
        for number, share in zip(numbers, shares, strict=True)
    ]


def paced_days(content: Content, constraints: Constraints) -> int | None:
    """The days that 每天50个 or 每天一章 comes to, if the content is counted in such units."""
    daily = constraints.daily_quantity
    if daily and content.quantity:
        return -(-content.quantity.count // daily.count) if daily.counts_like(content.quantity) else None
    return len(_paced_sizes(content, constraints)) or None


def _paced_sizes(content: Content, constraints: Constraints) -> list[int]:
    daily, leaves = constraints.daily_quantity, content.leaves
    if daily and content.counted:
        return _ranges_a_day(leaves, daily.count)
    if not daily or daily.unit in ("页", "pages"):
        return []
    units = [1] * len(leaves)
    if daily.unit in CHAPTER_UNITS and all(leaf.chapter for leaf in leaves):
        units = [len(list(run)) for _, run in groupby(leaves, key=lambda leaf: leaf.chapter)]
    return [sum(units[index : index + daily.count]) for index in range(0, len(units), daily.count)]


def _ranges_a_day(leaves: list[Leaf], daily: int) -> list[int]:
    """Ranges that were fixed by an edit are counted in their units, and each day takes at least one."""
    sizes: list[int] = []
    room = 0
    for leaf in leaves:
        units = (leaf.last or 0) - (leaf.first or 0) + 1
        if units > room or not sizes:
            sizes, room = [*sizes, 0], daily
        sizes[-1], room = sizes[-1] + 1, room - units
    return sizes
