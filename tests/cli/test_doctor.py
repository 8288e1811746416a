import json
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pytest
from model.endpoint import KEY, Endpoint, Reply, calls, refuses, says
from processes import free_port
from typer.testing import Result

Run = Callable[..., Result]

SERVER = Path(__file__).parent.parent / "outside" / "small_server.py"


def findings(guanjia: Run, *flags: object) -> list[str]:
    result = guanjia("doctor", "--json", *flags)
    report = json.loads(result.stdout)
    assert report["ok"] == (result.exit_code == 0) == all(check["status"] != "fail" for check in report["checks"])
    assert KEY not in result.output
    return [f"{check['status']} {check['check']}: {check['message_en']}" for check in report["checks"]]


def failures(guanjia: Run, *flags: object) -> list[str]:
    return [line for line in findings(guanjia, *flags) if line.startswith("fail")]


def test_a_fresh_install_is_healthy_with_one_line_a_check(guanjia: Run) -> None:
    result = guanjia("doctor")
    verdicts = [" ".join(line.split()[:2]) for line in result.stdout.splitlines()]
    assert verdicts == ["ok settings", "ok store", "ok tools", "off remind", "off outside", "off model", "off search"]
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_bad_setting_is_a_line(guanjia: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LLM_TIMEOUT", "soon")
    assert findings(guanjia) == ["fail settings: LLM_TIMEOUT must be 1 to 300 seconds, not 'soon'."]


def test_an_unusable_folder_is_a_line_and_the_other_checks_go_on(guanjia: Run, data_dir: Path) -> None:
    data_dir.write_bytes(b"a file, not a folder")
    _, store, tools, *rest = findings(guanjia)
    assert ("not a folder" in store, "--data-dir" in store, tools[:9], len(rest)) == (True, True, "off tools", 4)


@pytest.mark.parametrize(("name", "fix"), [("guanjia.db", "a backup"), ("checkpoints.db", "move it away")])
def test_damage_deep_in_a_database_is_found(guanjia: Run, data_dir: Path, name: str, fix: str) -> None:
    guanjia("say", "明天交软工作业")
    whole = (data_dir / name).read_bytes()
    (data_dir / name).write_bytes(whole[:-4096] + b"\xff" * 4096)
    (failure,) = failures(guanjia)
    assert name in failure
    assert fix in failure


def test_a_newer_format_asks_for_an_upgrade(guanjia: Run, data_dir: Path) -> None:
    guanjia("history")
    with closing(sqlite3.connect(data_dir / "guanjia.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "upgrade guanjia" in failures(guanjia)[0]


def test_a_transport_that_is_down_names_the_fix(guanjia: Run) -> None:
    (failure,) = failures(guanjia, "--transport", f"http://127.0.0.1:{free_port()}/mcp")
    assert "cannot be reached" in failure
    assert "guanjia mcp --http" in failure


def test_each_outside_server_has_a_line(guanjia: Run, data_dir: Path) -> None:
    small = {"command": sys.executable, "args": [str(SERVER)]}
    servers = {"small": small, "absent": {"command": "no-such-command-anywhere"}, "empty": {}}
    data_dir.mkdir()
    (data_dir / "mcp.json").write_text(json.dumps({"mcpServers": servers}), encoding="utf-8")
    empty, working, absent = (line for line in findings(guanjia) if " outside: " in line)
    assert working == "ok outside: small: 7 tools, 2 read-only."
    assert (empty[:4], "line 1" in empty, absent[:4], "not found" in absent) == ("fail", True, "fail", True)


def test_settings_that_can_do_nothing_get_a_warning(guanjia: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("GUANJIA_MCP_CONFIG", "mistyped.json")
    warned = [line.partition(":")[0] for line in findings(guanjia, "--mode", "llm") if line.startswith("warn")]
    assert warned == ["warn outside", "warn model"]


@pytest.mark.parametrize(
    ("reply", "verdict", "cause"),
    [
        (calls(("add_task", {"title": "essay"})), "ok", "scripted"),
        (says("Done!"), "fail", "tool"),
        (refuses(401, f"Incorrect API key: {KEY}"), "fail", "LLM_API_KEY"),
    ],
)
def test_the_model_is_asked_for_a_real_tool_call_and_search_is_not_called(
    guanjia: Run, monkeypatch: pytest.MonkeyPatch, reply: Reply, verdict: str, cause: str
) -> None:
    with Endpoint(reply) as endpoint:
        for name, value in (endpoint.settings | {"GUANJIA_SEARXNG_URL": endpoint.url}).items():
            monkeypatch.setenv(name, value)
        assert findings(guanjia, "--mode", "rules")[-2].startswith("off model")
        *_, model, search = findings(guanjia)
    assert (model.split()[0], cause in model, search[:9]) == (verdict, True, "ok search")
    assert endpoint.paths == ["/v1/chat/completions"]
    assert "还没有" in guanjia("history").stdout
