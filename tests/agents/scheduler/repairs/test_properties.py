"""Repairs against a brute-force search, on inputs small enough for it."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guanjia.agents.scheduler.repairs.laying import lay_out
from guanjia.agents.scheduler.repairs.wishing import begin
from guanjia.agents.unsettled import Unsettled
from guanjia.core.fitting import fewest_moves
from guanjia.core.profile import Profile
from guanjia.core.slack import slacks
from guanjia.core.workload import Item, KeptSpec, StoredPlan, Workload

NOW = datetime.fromisoformat("2026-10-21T08:00:00+08:00")
bounded = settings(max_examples=150, deadline=None, database=None)


def day(offset):
    return NOW.date() + timedelta(days=offset)


def fits(efforts, places, rooms):
    loads = Counter()
    for effort, place in zip(efforts, places, strict=True):
        loads[place] += effort
    return all(load <= rooms[place] for place, load in loads.items())


def moves(places, homes):
    return sum(place != home for place, home in zip(places, homes, strict=True))


def least_moves(efforts, homes, rooms):
    """Over every layout that keeps the order. None if none fits."""
    layouts = combinations_with_replacement(range(len(rooms)), len(efforts))
    return min((moves(places, homes) for places in layouts if fits(efforts, places, rooms)), default=None)


@bounded
@given(
    st.data(), st.lists(st.integers(1, 4), min_size=1, max_size=7), st.lists(st.integers(0, 7), min_size=1, max_size=6)
)
def test_no_layout_has_fewer_moves_and_none_is_missed(data, efforts, rooms):
    homes = [data.draw(st.none() | st.integers(0, len(rooms) - 1)) for _ in efforts]
    places = fewest_moves(efforts, homes, rooms)
    assert (places and moves(places, homes)) == least_moves(efforts, homes, rooms)
    assert places is None or (places == sorted(places) and fits(efforts, places, rooms))


@st.composite
def slipped_plans(draw):
    """A plan that began days ago at 60 minutes a day, with some days since ruled out."""
    leaves, offset, used = [Item(id=1, title="done", day=day(-4), minutes=60, done=True)], -3, 0
    for number, minutes in enumerate(draw(st.lists(st.sampled_from([20, 30, 60]), min_size=1, max_size=6)), 2):
        if used + minutes > 60 or draw(st.booleans()):
            offset, used = offset + 1, 0
        used += minutes
        leaves.append(Item(id=number, title=f"topic {number}", day=day(offset), minutes=minutes))
    away = [day(each) for each in draw(st.sets(st.integers(0, 5), max_size=3))]
    return StoredPlan(
        id=1,
        title="plan",
        deadline=day(draw(st.integers(0, 5))),
        daily_minutes=60,
        spec=KeptSpec(away=away),
        leaves=leaves,
    )


@bounded
@given(slipped_plans(), st.sets(st.integers(0, 6), max_size=2), st.sampled_from([None, 60, 180]))
def test_a_repair_keeps_every_promise(plan, days_off, limit):
    work = Workload(now=NOW, plans=[plan], profile=Profile(days_off=sorted(days_off), daily_minutes=limit))
    days = [day(n) for n in range(6) if day(n) <= plan.deadline and day(n) not in plan.spec.away]
    days = [each for each in days if each.weekday() not in days_off]
    if not days:
        with pytest.raises(Unsettled):
            lay_out([begin(plan, work)], work)
        return
    (repair,) = lay_out([begin(plan, work)], work)
    after = [leaf.day for leaf in repair.after.open]
    assert [leaf.id for leaf in repair.after.leaves] == [leaf.id for leaf in plan.leaves]
    assert repair.after.leaves[0] == plan.leaves[0]
    assert after == sorted(after)
    assert set(after) <= set(days)
    homes = [days.index(leaf.day) if leaf.day in days else None for leaf in plan.open]
    least = least_moves([leaf.minutes for leaf in plan.open], homes, [60] * len(days))
    assert bool(repair.overfull) == (least is None)
    assert least is None or len(repair.pairs) == least


@bounded
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 2)), min_size=1, max_size=4))
def test_there_is_a_shortfall_only_when_no_schedule_exists(owed):
    tasks = [Item(id=n, title="task", day=day(due), minutes=60 * hours) for n, (due, hours) in enumerate(owed, 1)]
    work = Workload(now=NOW, tasks=tasks, profile=Profile(daily_minutes=120))
    assert all(slack.spare >= 0 for slack in slacks(work)) == can_place(
        [due for due, hours in owed for _ in range(hours)]
    )


def can_place(hours, free=(2, 2, 2, 2)):
    """Each hour of work, given by its deadline, is tried on every day up to it."""
    if not hours:
        return True
    options = (n for n in range(hours[0] + 1) if free[n])
    return any(can_place(hours[1:], (*free[:n], free[n] - 1, *free[n + 1 :])) for n in options)


def test_a_later_deadline_gives_way_to_an_earlier_one():
    def plan(plan_id, first, deadline):
        leaves = [Item(id=plan_id * 10 + n, title="t", day=day(first + n), minutes=60) for n in range(3)]
        return StoredPlan(id=plan_id, title="p", deadline=day(deadline), daily_minutes=60, leaves=leaves)

    work = Workload(now=NOW, plans=[plan(1, 1, 9), plan(2, -2, 2)], profile=Profile(daily_minutes=60))
    urgent, other = lay_out([begin(work.plans[1], work)], work)
    assert [leaf.day for leaf in urgent.after.leaves] == [day(0), day(1), day(2)]
    assert [leaf.day for leaf in other.after.leaves] == [day(3), day(4), day(5)]
    assert (other.gives_way, urgent.overfull, other.overfull) == (True, {}, {})
