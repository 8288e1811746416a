"""What holds for any outline and any constraints."""

from datetime import datetime, timedelta
from itertools import accumulate, combinations, pairwise

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from guanjia.agents.language.plans import MakePlan, PlanWishes, Quantity
from guanjia.agents.scheduler.plans import draft_plan
from guanjia.agents.scheduler.plans.partition import balanced_sizes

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
    assert all(abs((day.minutes or 0) - sum(efforts) / 300) < max(efforts) for day in draft.days)
