import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from typer.testing import Result

Run = Callable[..., Result]


def test_say_prints_the_turn_and_nothing_else(guanjia: Run) -> None:
    result = guanjia("say", "明天交软工作业", "--json")
    turn = json.loads(result.stdout)
    assert (result.exit_code, result.stderr, turn["status"]) == (0, "", "ok")
    assert turn["calls"][0]["result"]["title"] == "交软工作业"


def test_say_succeeds_on_a_proposal_and_fails_on_a_refusal(guanjia: Run) -> None:
    guanjia("say", "明天交软工作业")
    assert guanjia("say", "删除任务1").exit_code == 0
    refused = guanjia("say", "完成任务999")
    assert refused.exit_code == 1
    assert "999" in refused.stdout


def test_say_takes_standard_input_and_text_that_starts_with_a_dash(guanjia: Run) -> None:
    assert "交软工作业" in guanjia("say", "-", piped="明天交软工作业\r\n".encode("gbk")).stdout
    assert "交实验报告" in guanjia("say", "--", "- 明天交实验报告").stdout


def test_a_repeated_request_id_gets_the_first_answer(guanjia: Run) -> None:
    first, again = (guanjia("say", "明天交软工作业", "--request-id", "r1").stdout for _ in range(2))
    assert first == again


def test_flags_work_on_both_sides_of_the_command(guanjia: Run, tmp_path: Path, data_dir: Path) -> None:
    folder = tmp_path / "另一个 文件夹"
    guanjia("--data-dir", folder, "--conversation", "期末", "say", "明天交软工作业", "--user", "lei")
    assert "对话 期末" in guanjia("--user", "mei", "history", "--data-dir", folder, "--user", "lei").stdout
    assert "交软工作业" not in guanjia("history", "--data-dir", folder).stdout
    assert not data_dir.exists()


def test_piped_chat_shares_its_conversation_with_say_and_stops_at_a_farewell(guanjia: Run) -> None:
    chat = guanjia(piped="\ufeff明天交软工作业\r\n\r\n删除任务1\r\n退出\r\n明天交实验报告\r\n")
    assert chat.exit_code == 0
    assert "· add_task(" in chat.stdout
    assert "实验报告" not in chat.stdout
    guanjia("say", "好的")
    assert "删除 #1 交软工作业" in guanjia("history").stdout


def test_history_shows_the_latest_across_pages(guanjia: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("guanjia.cli.one_shot.ROWS_PER_CALL", 2)
    guanjia(piped="".join(f"明天交{subject}作业\n" for subject in ("高数", "线代", "软工", "英语")))
    lines = guanjia("history", "--limit", 3).stdout.splitlines()
    assert "共 4 条" in lines[0]
    assert [line.split()[1] for line in lines if "添加" in line] == ["#2", "#3", "#4"]


def test_explain_shows_spans_and_writes_nothing(guanjia: Run) -> None:
    explanation = json.loads(guanjia("explain", "明天交软工作业", "--json").stdout)
    assert "明天" in [span["text"] for span in explanation["spans"]]
    assert explanation["clauses"][0]["candidates"][0]["request"] in guanjia("explain", "明天交软工作业").stdout
    assert "还没有" in guanjia("history").stdout


@pytest.mark.parametrize(
    "command", [[], ["say", "你好"], ["history"], ["trace"], ["explain", "你好"], ["mcp"]], ids=str
)
def test_an_unusable_folder_is_one_sentence_on_standard_error(guanjia: Run, data_dir: Path, command: list[str]) -> None:
    data_dir.write_bytes(b"a file, not a folder")
    result = guanjia(*command, piped="你好\n")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert str(data_dir) in result.stderr


def test_a_setup_error_is_one_line_in_both_languages(guanjia: Run) -> None:
    (line,) = guanjia("say", "你好", "--timezone", "Mars/Olympus").stderr.splitlines()
    assert "时区" in line
    assert "time zone" in line


def test_a_message_in_place_of_a_command_points_to_say(guanjia: Run) -> None:
    result = guanjia("明天交作业")
    assert (result.exit_code, "guanjia say" in result.stderr) == (2, True)


def test_version(guanjia: Run) -> None:
    assert guanjia("--version").stdout.startswith("guanjia ")


def test_help_and_the_first_prompt_load_nothing_slow() -> None:
    script = "import sys, guanjia.cli.chat, guanjia.cli.prompt; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert not {"langgraph", "langchain_core", "mcp", "pydantic", "rich", "sqlalchemy"} & set(loaded.split())
