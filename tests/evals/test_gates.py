from pathlib import Path
from typing import Any

import pytest

from guanjia import SetupError
from guanjia.evals.gates import compare, load_run, save_run, shortfalls
from guanjia.evals.results import CaseResult, Run, summarise, tally


def run(**outcomes: Any) -> Run:
    """A case named `add_1` has the tag `add`."""
    results = [CaseResult(id=name, tags=[name.split("_")[0]], outcome=outcome) for name, outcome in outcomes.items()]
    return summarise(results, "rules")


def test_outcomes_are_counted_apart_and_by_tag() -> None:
    found = run(add_1="pass", add_2="miss", edit_1="wrong", edit_2="crash")
    assert (found.total.passed, found.total.missed, found.total.wrong, found.total.crashed) == (1, 1, 1, 1)
    assert (found.tags["add"].pass_percent, found.tags["edit"].wrong_percent) == (50, 50)


def test_latency_is_taken_over_turns_and_model_requests_are_summed() -> None:
    slow = CaseResult(id="a", tags=[], outcome="pass", turn_ms=list(range(100, 1, -1)), model_requests=3)
    quick = CaseResult(id="b", tags=[], outcome="pass", turn_ms=[1], model_requests=1)
    total = tally([slow, quick])
    assert (total.median_ms, total.p95_ms, total.model_requests) == (50.5, 95, 4)


def test_a_comparison_names_the_cases_that_moved() -> None:
    comparison = compare(run(add_1="pass", add_2="miss"), run(add_1="miss", add_2="pass"))
    assert (comparison.newly_failing, comparison.newly_passing, comparison.dropped) == (["add_1"], ["add_2"], False)


def test_a_gain_in_one_tag_does_not_hide_a_drop_in_another() -> None:
    assert compare(run(add_1="pass", edit_1="miss"), run(add_1="miss", edit_1="pass")).dropped


def test_a_miss_that_becomes_a_wrong_write_is_a_drop() -> None:
    comparison = compare(run(add_1="miss"), run(add_1="wrong"))
    assert (comparison.dropped, comparison.newly_wrong) == (True, ["add_1"])


def test_new_cases_neither_cause_nor_hide_a_drop() -> None:
    assert not compare(run(add_1="pass"), run(add_1="pass", add_2="wrong")).dropped
    assert compare(run(add_1="pass"), run(add_1="miss", add_2="pass", add_3="pass")).dropped


def test_a_saved_run_reads_back_the_same(tmp_path: Path) -> None:
    found, path = run(add_1="pass", 改_1="wrong"), tmp_path / "runs" / "base.json"
    save_run(found, path)
    assert load_run(path, {"add_1"}) == found


def test_a_file_that_cannot_be_compared_with_is_refused(tmp_path: Path) -> None:
    path = tmp_path / "base.json"
    save_run(run(add_1="pass"), path)
    with pytest.raises(SetupError, match="无法比较"):
        load_run(path, {"edit_1"})
    path.write_text("{}", encoding="utf-8")
    with pytest.raises(SetupError, match="--save"):
        load_run(path, {"add_1"})


@pytest.mark.parametrize(
    ("second", "min_pass", "max_wrong", "fails"),
    [("wrong", 50, 50, False), ("miss", 51, 100, True), ("wrong", 0, 49, True), ("crash", 0, 100, True)],
)
def test_a_run_fails_past_a_limit_or_on_any_crash(second: str, min_pass: int, max_wrong: int, fails: bool) -> None:
    total = run(add_1="pass", add_2=second).total
    assert bool(shortfalls(total, None, min_pass=min_pass, max_wrong=max_wrong)) == fails
