import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from typer.testing import Result

from guanjia.evals.reader import read_cases

Run = Callable[..., Result]

SHIPPED = Path(__file__).parents[2] / "evals" / "data"
ADD = {"say": "明天交软工作业", "adds": {"tasks": [{"due_date": "2026-10-22"}]}}
MISLABELLED = {"say": "后天交实验报告", "adds": {"tasks": [{"due_date": "2026-12-25"}]}}


def case_file(folder: Path, **turns_by_id: list[Any]) -> Path:
    usual = {"now": "2026-10-21T10:00:00+08:00", "given": [{"tool": "add_task", "args": {"title": "复习数据库"}}]}
    cases = [{"id": name, "tags": [f"{name}-tag"], "turns": turns, **usual} for name, turns in turns_by_id.items()]
    path = folder / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)), encoding="utf-8")
    return path


def test_json_reports_by_tag_and_a_limit_sets_the_exit_code(guanjia: Run, tmp_path: Path, data_dir: Path) -> None:
    cases = case_file(tmp_path, good=[ADD], bad=[MISLABELLED])
    result = guanjia("eval", cases, "--json", "--max-wrong", 10, "--mode", "demo")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["mode"], report["total"]["pass_percent"]) == (1, "rules", 50)
    assert (report["tags"]["good-tag"]["passed"], report["tags"]["bad-tag"]["wrong"]) == (1, 1)
    assert guanjia("eval", cases, "--tag", "good-tag", "--min-pass", 100, "--max-wrong", 0).exit_code == 0
    assert not data_dir.exists()


def test_verbose_tells_the_whole_story_of_a_failure(guanjia: Run, tmp_path: Path) -> None:
    story = guanjia("eval", case_file(tmp_path, bad=[ADD, MISLABELLED]), "--verbose").stdout
    by_label = dict(line.split(maxsplit=1) for line in story.splitlines() if " " in line.strip())
    assert by_label["WRONG"] == "bad [bad-tag]"
    assert (by_label["earlier"], by_label["said"]) == (ADD["say"], MISLABELLED["say"])
    for label, part in {"given": "复习数据库", "expected": "2026-12-25", "got": "2026-10-23"}.items():
        assert part in by_label[label]
    assert "reply" in by_label


def test_a_drop_against_a_saved_run_fails_and_names_the_case(guanjia: Run, tmp_path: Path) -> None:
    saved = tmp_path / "base.json"
    assert guanjia("eval", case_file(tmp_path, first=[ADD]), "--save", saved).exit_code == 0
    assert guanjia("eval", tmp_path, "--against", saved).exit_code == 0
    dropped = guanjia("eval", case_file(tmp_path, first=[MISLABELLED]), "--against", saved)
    assert dropped.exit_code == 1
    assert "(newly failing): first" in dropped.stdout


def test_a_bad_case_file_is_one_sentence(guanjia: Run, tmp_path: Path) -> None:
    cases = case_file(tmp_path, good=[ADD], bad=[{"say": "你好", "add": {}}])
    result = guanjia("eval", cases)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert f"{cases}:2" in result.stderr


@pytest.mark.skipif(not SHIPPED.is_dir(), reason="no cases are shipped")
def test_with_no_files_the_shipped_cases_are_used(guanjia: Run) -> None:
    shipped = read_cases(sorted(SHIPPED.glob("*.jsonl")))
    assert read_cases() == shipped
    sizes = Counter(tag for case in shipped for tag in set(case.tags))
    rarest, size = sizes.most_common()[-1]
    report = json.loads(guanjia("eval", "--tag", rarest, "--json").stdout)
    assert len(report["results"]) == size
