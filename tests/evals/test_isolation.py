import json
import os
import socket
import sys
from pathlib import Path

import pytest
from model.endpoint import Endpoint, says

from guanjia.evals.cases import Case
from guanjia.evals.workers import run_cases

NOW = "2026-10-21T10:00:00+08:00"


def case(say: str, *given: tuple[str, dict[str, str]]) -> Case:
    calls = [{"tool": tool, "args": args} for tool, args in given]
    return Case.model_validate({"id": say, "now": NOW, "given": calls, "turns": [{"say": say}]})


def test_weather_and_search_are_cut_off_whatever_the_user_set(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    cases = [case("你好", ("get_weather", {"city": "北京"})), case("谢谢", ("search_web", {"query": "红黑树"}))]
    with socket.create_server(("127.0.0.1", 0)) as service:
        url = f"http://127.0.0.1:{service.getsockname()[1]}"
        (tmp_path / ".env").write_text(f"GUANJIA_SEARXNG_URL={url}\nGUANJIA_FORECAST_URL={url}\n", encoding="utf-8")
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("GUANJIA_GEOCODING_URL", url)
        for result in run_cases(cases, mode="rules"):
            assert result.failure and "连不上" in str(result.failure.error)
        service.setblocking(False)
        with pytest.raises(BlockingIOError):
            service.accept()
    assert (os.environ["GUANJIA_GEOCODING_URL"], os.environ.get("GUANJIA_SEARXNG_URL")) == (url, None)


def test_the_users_model_is_asked_and_their_servers_stay_off(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    telltale = {"command": sys.executable, "args": ["-c", "open('started', 'w')"]}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"mine": telltale}}), encoding="utf-8")
    with Endpoint(says("从最难的一科开始。")) as endpoint:
        for name, value in (endpoint.settings | {"GUANJIA_MCP_CONFIG": str(tmp_path / "mcp.json")}).items():
            monkeypatch.setenv(name, value)
        [result] = run_cases([case("期末该怎么复习？")], mode="llm")
    assert (result.outcome, result.model_requests) == ("pass", 1)
    assert not (tmp_path / "started").exists()
