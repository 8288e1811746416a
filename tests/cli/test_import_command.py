import json
from collections.abc import Callable
from pathlib import Path

from import_files import TASKS, TIMETABLE, save
from typer.testing import Result

Run = Callable[..., Result]


def test_import_asks_and_writes_only_on_consent(guanjia: Run, tmp_path: Path) -> None:
    path = save(tmp_path, TASKS)
    unanswered = guanjia("import", path)
    assert (unanswered.exit_code, "买电池" in unanswered.stdout, "--yes" in unanswered.stderr) == (0, True, True)
    guanjia("import", path, piped="n\n")
    assert "买电池" not in guanjia("say", "看看待办").stdout
    assert guanjia("import", path, piped="y\n").exit_code == 0
    assert "买电池" in guanjia("say", "看看待办").stdout


def test_yes_approves_this_file_and_no_older_proposal(guanjia: Run, tmp_path: Path) -> None:
    written = json.loads(guanjia("import", save(tmp_path, TASKS), "--yes", "--json").stdout)
    assert (written["status"], written["calls"][0]["result"]["added"]) == ("ok", 3)
    guanjia("say", "删除任务3")
    refused = guanjia("import", tmp_path / "没有.csv", "--yes")
    assert (refused.exit_code, "没有这个文件" in refused.stdout) == (1, True)
    assert "买电池" in guanjia("say", "看看待办").stdout


def test_yes_still_leaves_a_question_to_the_user(guanjia: Run, tmp_path: Path) -> None:
    path = save(tmp_path, TIMETABLE)
    assert guanjia("import", path, "--yes").exit_code == 1
    assert guanjia("import", path, "--yes", piped="2026年9月7日\n").exit_code == 0
    assert "都已经有了" in guanjia("import", path).stdout
