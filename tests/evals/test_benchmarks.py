"""The benchmarks still do what they say. Nothing here is timed."""

from pathlib import Path

import pytest

from guanjia.evals.benchmarks import scale, storage, student, turn
from guanjia.evals.benchmarks.figures import Times, compared

pytestmark = pytest.mark.sqlite


def test_a_ratio_of_medians_is_held_to_its_limit() -> None:
    figure = compared("a turn", Times([3, 3, 90]), Times([2, 2, 2]), limit=1.2)
    assert (figure.value, figure.is_met) == (1.5, False)
    assert str(figure).startswith("MISSED a turn: 1.50x")


async def test_both_sides_of_the_race_add_the_same_tasks(tmp_path: Path) -> None:
    await turn.race(tmp_path, turns=1)
    stored = []
    for side in ("ours", "baseline"):
        async with student.open_steward(tmp_path / side) as steward:
            stored.append([(task["title"], task["due_date"]) for task in (await steward.call("list_tasks"))["tasks"]])
    assert stored[0] == stored[1]
    assert len(stored[0]) == 11


async def test_each_kind_of_turn_is_compared(tmp_path: Path) -> None:
    figures = await scale.compare(tmp_path, tasks=30, turns=3, rounds=1)
    assert [figure.name.partition(",")[0] for figure in figures] == ["add", "list", "complete by name"]


async def test_checkpoints_stay_small(tmp_path: Path) -> None:
    assert 0 < (await storage.converse(tmp_path, turns=45)).value < storage.MOST_MEGABYTES


async def test_a_turn_that_did_something_else_stops_the_benchmark(tmp_path: Path) -> None:
    async with student.open_steward(tmp_path) as steward:
        with pytest.raises(RuntimeError, match="did not end in one add_task"):
            await student.say(steward, "你好", "add_task")
