"""Each kind of wrong write and of miss is caught, and what the case asked for passes."""

from typing import Any

import pytest

from guanjia.core.turn import Turn
from guanjia.evals.cases import Step
from guanjia.evals.grader import grade

Json = dict[str, Any]
MON, TUE = "2026-10-26", "2026-10-27"


def task(number: int = 1, title: str = "交作业", **fields: Any) -> Json:
    usual = {"due_date": None, "due_time": None, "priority": "中", "status": "pending", "repeat": None}
    return {"id": number, "title": title, **usual, **fields}


def verdict(expected: Json, before: list[Json], after: list[Json], kind: Any = "tasks", **answer: Any) -> str:
    turn = Turn(**{"id": "t", "status": "ok", "reply": "", **answer})
    old, new = ({kind: {record["id"]: record for record in records}} for records in (before, after))
    severities = {finding.severity for finding in grade(Step(say="…", **expected), turn, old, new)}
    return "wrong" if "wrong" in severities else "miss" if severities else "pass"


def adds(*patterns: Json) -> Json:
    return {"adds": {"tasks": list(patterns)}}


def changes(**pattern: Any) -> Json:
    return {"changes": {"tasks": [{"id": 1, **pattern}]}}


ADDITIONS = {
    "the task asked for": (adds({"title": "交作业"}), [task()], "pass"),
    "nothing, as asked": ({}, [], "pass"),
    "nothing added": (adds({"title": "交作业"}), [], "miss"),
    "one of two added": (adds({"title": "交作业"}, {"title": "买书"}), [task()], "miss"),
    "an unasked task": ({}, [task()], "wrong"),
    "the task twice": (adds({"title": "交作业"}), [task(1), task(2)], "wrong"),
    "another title": (adds({"title": "买书"}), [task()], "wrong"),
    "another date": (adds({"due_date": MON}), [task(due_date=TUE)], "wrong"),
    "no date": (adds({"due_date": MON}), [task()], "wrong"),
    "a date where none was said": (adds({"due_date": None}), [task(due_date=MON)], "wrong"),
    "an unasked time": (adds({}), [task(due_time="08:00")], "wrong"),
    "an unasked repeat": (adds({}), [task(repeat="FREQ=DAILY")], "wrong"),
    "already done": (adds({}), [task(status="done")], "wrong"),
    "a repeat named by a part": (adds({"repeat_has": ["daily"]}), [task(repeat="FREQ=DAILY")], "pass"),
    "no repeat at all": (adds({"repeat_has": ["no"]}), [task()], "wrong"),
    "parts, whatever the case and spacing": (adds({"title_has": ["lab3"]}), [task(title="写 Lab 3")], "pass"),
    "a part absent": (adds({"title_has": ["交", "软工"]}), [task()], "wrong"),
    "a forbidden part": (adds({"title_lacks": ["后天", "明天"]}), [task(title="明天交作业")], "wrong"),
    "a loose pattern before a strict one": (
        adds({"title_has": ["作业"]}, {"title": "交作业"}),
        [task(1, "交作业"), task(2, "写作业")],
        "pass",
    ),
    "one task for two patterns": (adds({"title_has": ["交"]}, {"title_has": ["作业"]}), [task()], "miss"),
}


@pytest.mark.parametrize(("expected", "stored", "outcome"), ADDITIONS.values(), ids=ADDITIONS)
def test_new_tasks_must_be_exactly_those_expected(expected: Json, stored: list[Json], outcome: str) -> None:
    assert verdict(expected, [], stored) == outcome


EDITS = {
    "the change asked for": (changes(due_date=MON), [task(due_date=MON, version=2)], "pass"),
    "completed_at follows status": (changes(status="done"), [task(status="done", completed_at="now")], "pass"),
    "a title by a part": (changes(title_has=["软工"]), [task(title="交软工作业")], "pass"),
    "no change": (changes(due_date=MON), [task()], "miss"),
    "half the change": (changes(due_date=MON, priority="高"), [task(priority="高")], "miss"),
    "a change that was true already": (changes(priority="中"), [task()], "miss"),
    "a record that never was": ({"changes": {"tasks": [{"id": 9, "status": "done"}]}}, [task()], "miss"),
    "another value": (changes(due_date=MON), [task(due_date=TUE)], "wrong"),
    "a further field": (changes(due_date=MON), [task(due_date=MON, priority="高")], "wrong"),
    "an unasked change": ({}, [task(status="done")], "wrong"),
    "an unasked effort": ({}, [task(effort_minutes=30)], "wrong"),
    "deleted and added again": (changes(due_date=MON), [task(2, due_date=MON)], "wrong"),
    "the removal asked for": ({"removes": {"tasks": [1]}}, [], "pass"),
    "not removed": ({"removes": {"tasks": [1]}}, [task()], "miss"),
    "another one removed": ({"removes": {"tasks": [2]}}, [], "wrong"),
    "completed in place of removed": ({"removes": {"tasks": [1]}}, [task(status="done")], "wrong"),
    "an unasked removal": ({}, [], "wrong"),
}


@pytest.mark.parametrize(("expected", "stored", "outcome"), EDITS.values(), ids=EDITS)
def test_an_existing_task_may_change_only_as_expected(expected: Json, stored: list[Json], outcome: str) -> None:
    assert verdict(expected, [task()], stored) == outcome


def test_the_right_change_to_another_task_is_a_wrong_write() -> None:
    assert verdict(changes(status="done"), [task(1), task(2)], [task(1), task(2, status="done")]) == "wrong"


PLANS = {
    "the days asked for": ([("甲", MON), ("乙", MON), ("丙", TUE)], None, "pass"),
    "titles in order of date, not id": ([("乙", TUE), ("甲", MON)], ["甲", "乙"], "pass"),
    "one title on two days": ([("背单词", MON), ("背单词", TUE)], None, "pass"),
    "nothing": ([], None, "miss"),
    "a day left empty": ([("甲", MON)], None, "wrong"),
    "a further day": ([("甲", MON), ("乙", TUE), ("丙", "2026-10-28")], None, "wrong"),
    "an undated leaf": ([("甲", MON), ("乙", TUE), ("丙", None)], None, "wrong"),
    "written twice": ([("甲", MON), ("乙", TUE)] * 2, None, "wrong"),
    "titles out of order": ([("乙", MON), ("甲", TUE)], ["甲", "乙"], "wrong"),
}


@pytest.mark.parametrize(("leaves", "titles", "outcome"), PLANS.values(), ids=PLANS)
def test_a_plan_fills_exactly_its_days(leaves: list[tuple[str, str]], titles: list[str] | None, outcome: str) -> None:
    stored = [task(number, title, due_date=day) for number, (title, day) in enumerate(leaves, 1)]
    assert verdict({"plan": {"days": [MON, TUE], "titles": titles}}, [], stored) == outcome


@pytest.mark.parametrize(
    ("kind", "record", "fitting", "unfitting"),
    [
        ("transactions", {"amount": "32.00", "kind": "expense"}, {"amount": 32}, {"amount": "3.2"}),
        ("activities", {"minutes": 40, "kind": "运动"}, {"minutes": 40}, {"kind": "学习"}),
        ("notes", {"body": "B+树的叶子", "tags": ["数据库"]}, {"tags_has": ["数据库"]}, {"body_lacks": ["b+树"]}),
    ],
)
def test_other_kinds_of_record_are_graded_alike(kind: str, record: Json, fitting: Json, unfitting: Json) -> None:
    stored = [{"id": 1, **record}]
    assert verdict({"adds": {kind: [fitting]}}, [], stored, kind) == "pass"
    assert verdict({"adds": {kind: [fitting]}}, [], [], kind) == "miss"
    assert verdict({"adds": {kind: [unfitting]}}, [], stored, kind) == "wrong"
    assert verdict(adds({}), [], stored, kind) == "wrong"
    assert verdict({}, stored, [], kind) == "wrong"
    assert verdict({}, stored, [stored[0] | {"date": MON}], kind) == "wrong"


@pytest.mark.parametrize(
    ("expected", "answer", "outcome"),
    [
        ({}, {"status": "rejected"}, "pass"),
        ({}, {"status": "failed"}, "miss"),
        ({"status": ["failed"]}, {"status": "failed"}, "pass"),
        ({"status": ["ok", "rejected"]}, {"status": "needs_input"}, "miss"),
        ({"reply_has": ["10月26日周一"]}, {"reply": "10月26日 周一"}, "pass"),
        ({"reply_has": ["周一"]}, {"reply": "周二"}, "miss"),
        ({"reply_lacks": ["done"]}, {"reply": "Done."}, "miss"),
        ({"reply_numbers": [1234.5, -20]}, {"reply": "共 1,234.50 元，少了 20 元"}, "pass"),
        ({"reply_numbers": [32]}, {"reply": "320 元，32.5 元"}, "miss"),
    ],
)
def test_a_wrong_status_or_reply_is_a_miss(expected: Json, answer: Json, outcome: str) -> None:
    assert verdict(expected, [], [], **answer) == outcome
