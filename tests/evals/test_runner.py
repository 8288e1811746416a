"""Cases through the real graph."""

from datetime import datetime
from pathlib import Path
from typing import Any

import pytest

from guanjia import SetupError, Steward
from guanjia.evals.cases import Case
from guanjia.evals.results import CaseResult
from guanjia.evals.runner import read_stored
from guanjia.evals.workers import run_cases

ADD = {"say": "明天交软工作业", "adds": {"tasks": [{"title": "交软工作业", "due_date": "2026-10-22"}]}}
GIVEN = [{"tool": "add_task", "args": {"title": "复习数据库"}}]


def case(*turns: Any, name: str = "case", given: Any = ()) -> Case:
    return Case(id=name, now=datetime.fromisoformat("2026-10-21T10:00:00+08:00"), given=given, turns=list(turns))


def play(*turns: Any, given: Any = ()) -> CaseResult:
    [result] = run_cases([case(*turns, given=given)], mode="rules")
    return result


def test_a_turns_clock_lasts_and_each_turn_is_graded_on_its_own_writes() -> None:
    later = {
        "say": "任务1做完了",
        "now": "2026-11-01T10:00:00+08:00",
        "changes": {"tasks": [{"id": 1, "status": "done"}]},
    }
    still_later = {"say": "明天交实验报告", "adds": {"tasks": [{"due_date": "2026-11-02"}]}}
    result = play(ADD, later, still_later, given=GIVEN)
    assert (result.outcome, result.failure, len(result.turn_ms)) == ("pass", None, 3)


def test_a_turn_can_speak_in_another_conversation() -> None:
    turns = {"say": "删除任务1"}, {"say": "好的", "conversation": "other"}, {"say": "好的", "removes": {"tasks": [1]}}
    assert play(*turns, given=GIVEN).outcome == "pass"


def test_a_case_ends_at_its_first_failing_turn() -> None:
    result = play(ADD, {"say": "明天交实验报告"}, {"say": "撤销"}, given=GIVEN)
    assert result.outcome == "wrong"
    assert result.failure
    assert [exchange.said for exchange in result.failure.turns] == ["明天交软工作业", "明天交实验报告"]


def test_a_refused_given_is_a_crash_that_names_it() -> None:
    result = play(ADD, given=[{"tool": "add_task", "args": {"title": ""}}])
    assert result.outcome == "crash"
    assert result.failure
    assert "given add_task" in str(result.failure.error)


def test_the_users_own_data_and_server_are_out_of_reach(monkeypatch: pytest.MonkeyPatch, data_dir: Path) -> None:
    monkeypatch.setenv("GUANJIA_DATA_DIR", str(data_dir))
    monkeypatch.setenv("GUANJIA_TRANSPORT", "not even a valid one")
    assert play(ADD).outcome == "pass"
    assert not data_dir.exists()


async def test_every_page_is_read_done_tasks_included(steward: Steward, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("guanjia.evals.runner.ROWS_PER_CALL", 2)
    for number in range(5):
        await steward.call("add_task", title=f"第{number}题")
    await steward.call("complete_task", task_id=2)
    stored = await read_stored(steward)
    assert (sorted(stored["tasks"]), stored["notes"]) == ([1, 2, 3, 4, 5], {})


def test_worker_processes_keep_cases_apart_and_in_order() -> None:
    cases = [case(ADD, name="a"), case({**ADD, "status": ["rejected"]}, name="b"), case(ADD, name="c")]
    results = list(run_cases(cases, mode="rules", jobs=2))
    assert [(result.id, result.outcome) for result in results] == [("a", "pass"), ("b", "miss"), ("c", "pass")]
    assert all(result.turn_ms for result in results)


def test_a_bad_setting_stops_the_run_and_is_no_crash() -> None:
    with pytest.raises(SetupError, match="psychic"):
        list(run_cases([case(ADD)], mode="psychic"))
