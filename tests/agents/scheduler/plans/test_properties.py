"""What holds for any outline and any constraints."""

from datetime import datetime, timedelta
from itertools import accumulate, combinations, combinations_with_replacement, pairwise

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from guanjia.agents.language.plans import MakePlan, PlanWishes, Quantity
from guanjia.agents.scheduler.plans import draft_plan
from guanjia.agents.scheduler.plans.partition import balanced_sizes
from guanjia.core.profile import Profile
from guanjia.core.workload import Item, StoredPlan, Workload

NOW = datetime.fromisoformat("2026-10-12T09:00:00+08:00")
EFFORTS = st.lists(st.integers(1, 120), min_size=1, max_size=60)
DATES = st.integers(0, 30).map(lambda offset: (NOW.date() + timedelta(days=offset)).isoformat())
WISHES = st.builds(
    PlanWishes,
    start=st.none() | DATES,
    away=st.lists(DATES, max_size=6),
    days=st.integers(1, 40),
    daily_minutes=st.none() | st.integers(10, 300),
    weekdays_off=st.lists(st.integers(0, 6), max_size=6),
    every_other_day=st.booleans(),
)


def outline_of(efforts: list[int]) -> str:
    return "\n".join(f"- point {index} ({minutes} min)" for index, minutes in enumerate(efforts))


@seed(1)
@settings(deadline=None)
@given(EFFORTS, WISHES)
def test_every_leaf_appears_once_and_in_order_on_free_days(efforts: list[int], wishes: PlanWishes) -> None:
    draft = draft_plan(MakePlan(outline=outline_of(efforts), wishes=wishes), NOW)
    days = [day.day for day in draft.days]
    assert [leaf.title for leaf in draft.leaves] == [f"point {index}" for index in range(len(efforts))]
    assert all(day.leaves for day in draft.days) and len(days) == min(wishes.days or 0, len(efforts))
    assert all((later - day).days > bool(wishes.every_other_day) for day, later in pairwise(days))
    assert days[0].isoformat() >= (wishes.start or NOW.date().isoformat())
    assert not any(day.isoformat() in wishes.away or day.weekday() in wishes.weekdays_off for day in days)


@seed(2)
@settings(deadline=None)
@given(st.integers(1, 50), st.integers(0, 500), WISHES)
def test_ranges_cover_a_quantity_exactly(first: int, more: int, wishes: PlanWishes) -> None:
    draft = draft_plan(MakePlan(quantity=Quantity(first=first, last=first + more, unit="页"), wishes=wishes), NOW)
    ranges = [leaf.title.strip("第页").split("–") for leaf in draft.leaves]
    pages = [page for ends in ranges for page in range(int(ends[0]), int(ends[-1]) + 1)]
    assert pages == list(range(first, first + more + 1))


def imbalance(efforts: list[int], cuts: list[int]) -> tuple[int, int]:
    loads = [sum(efforts[start:end]) for start, end in pairwise(cuts)]
    return max(loads), sum(load * load for load in loads)


@seed(3)
@settings(max_examples=300, deadline=None)
@given(st.lists(st.integers(1, 120), min_size=1, max_size=9), st.integers(1, 9))
def test_no_other_cut_is_better_balanced(efforts: list[int], days: int) -> None:
    count, days = len(efforts), min(days, len(efforts))
    best = min(imbalance(efforts, [0, *cuts, count]) for cuts in combinations(range(1, count), days - 1))
    assert imbalance(efforts, [0, *accumulate(balanced_sizes(efforts, days))]) == best


def test_a_year_of_study_is_laid_out_evenly() -> None:
    efforts = [10 + index * 37 % 50 for index in range(2000)]
    draft = draft_plan(MakePlan(outline=outline_of(efforts), wishes=PlanWishes(days=300)), NOW)
    assert len(draft.days) == 300
    assert all(abs(day.minutes - sum(efforts) / 300) < max(efforts) for day in draft.days)


def semester(limit: int, taken: list[int], days_off: list[int]) -> Workload:
    """Another plan, due no later than any new one, takes these minutes from today on."""
    days = [NOW.date() + timedelta(days=offset) for offset in range(len(taken))]
    leaves = [Item(id=n, title="other", day=day, minutes=taken[n]) for n, day in enumerate(days)]
    other = StoredPlan(id=1, title="other", deadline=NOW.date(), leaves=leaves)
    return Workload(now=NOW, profile=Profile(daily_minutes=limit, days_off=days_off), plans=[other])


def can_fit(efforts: list[int], rooms: list[int]) -> bool:
    """Tries every way to give each leaf a day, in order."""
    for days in combinations_with_replacement(range(len(rooms)), len(efforts)):
        loads = [
            sum(effort for effort, its in zip(efforts, days, strict=True) if its == day) for day in range(len(rooms))
        ]
        if all(load <= room for load, room in zip(loads, rooms, strict=True)):
            return True
    return False


@seed(4)
@settings(max_examples=400, deadline=None)
@given(
    st.lists(st.integers(5, 90), min_size=1, max_size=6),
    st.integers(30, 150),
    st.lists(st.integers(0, 150), min_size=1, max_size=5),
    st.lists(st.integers(1, 4), max_size=2),
)
def test_it_says_that_a_plan_will_not_fit_only_when_it_cannot(
    efforts: list[int], limit: int, taken: list[int], days_off: list[int]
) -> None:
    deadline = NOW.date() + timedelta(days=len(taken) - 1)
    request = MakePlan(outline=outline_of(efforts), wishes=PlanWishes(deadline=deadline.isoformat()))
    draft = draft_plan(request, NOW, semester(limit, taken, days_off))
    rooms = [0 if weekday in days_off else max(0, limit - minutes) for weekday, minutes in enumerate(taken)]
    is_overfull = any(day.minutes > rooms[day.day.weekday()] for day in draft.days)
    assert is_overfull == (not can_fit(efforts, rooms)) == any("You could" in note.en for note in draft.notes)
    assert [leaf.minutes for leaf in draft.leaves] == efforts and draft.last_day <= deadline


@seed(5)
@settings(deadline=None)
@given(
    st.lists(st.none() | st.integers(5, 120), min_size=2, max_size=40),
    WISHES,
    st.dictionaries(st.integers(0, 6), st.integers(10, 300), max_size=3),
    st.builds(semester, st.integers(30, 300), st.lists(st.integers(0, 300), max_size=20), st.just([])),
)
def test_among_other_work_every_leaf_has_one_open_day_and_an_effort(
    efforts: list[int | None], wishes: PlanWishes, times: dict[int, int], work: Workload
) -> None:
    outline = "\n".join(f"- point {n}" + (f" ({minutes} min)" if minutes else "") for n, minutes in enumerate(efforts))
    wishes.weekday_minutes = times
    draft = draft_plan(MakePlan(outline=outline, wishes=wishes), NOW, work)
    days = [day.day for day in draft.days]
    assert [leaf.title for leaf in draft.leaves] == [f"point {n}" for n in range(len(efforts))]
    assert all(leaf.minutes for leaf in draft.leaves) and days == sorted(set(days)) and days[0] >= NOW.date()
    assert not any(day.isoformat() in wishes.away or day.weekday() in wishes.weekdays_off for day in days)


@seed(6)
@settings(deadline=None)
@given(st.integers(1, 3000), st.integers(30, 300), st.lists(st.integers(0, 300), min_size=1, max_size=12))
def test_sittings_add_up_and_overfill_only_if_they_must(effort: int, limit: int, taken: list[int]) -> None:
    deadline = NOW.date() + timedelta(days=len(taken) - 1)
    request = MakePlan(goal="essay", effort_minutes=effort, wishes=PlanWishes(deadline=deadline.isoformat()))
    draft = draft_plan(request, NOW, semester(limit, taken, []))
    free = sum(limit - minutes for minutes in taken if minutes < limit)
    assert sum(day.minutes for day in draft.days) == effort and draft.last_day <= deadline
    assert any(day.excess for day in draft.days) == (effort > free)
