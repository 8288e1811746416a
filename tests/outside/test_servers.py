import asyncio
import json
import re
import sys
import threading
from collections.abc import AsyncIterator, Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import pytest
from processes import free_port, serving

from guanjia.core.errors import ToolError
from guanjia.outside.servers import DESCRIPTION_CHARACTERS, RESULT_CHARACTERS, OutsideServers, Patience
from guanjia.outside.text import tool_name

SERVER = str(Path(__file__).with_name("small_server.py"))
SMALL = {"command": sys.executable, "args": [SERVER]}
SECRET = "s3cret-of-the-service"
Open = Callable[..., OutsideServers]


def script(code: str, **fields: Any) -> dict[str, Any]:
    return {"command": sys.executable, "args": ["-c", code], **fields}


@pytest.fixture
async def outside(tmp_path: Path) -> AsyncIterator[Open]:
    opened: list[OutsideServers] = []

    def open_with(servers: dict[str, Any], **seconds: float) -> OutsideServers:
        (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": servers}), encoding="utf-8")
        opened.append(OutsideServers(tmp_path / "mcp.json", Patience(**{"turn": 120, "answer": 120} | seconds)))
        return opened[-1]

    yield open_with
    for servers in opened:
        await servers.aclose()


async def refusal(servers: OutsideServers, name: str, **args: Any) -> ToolError:
    with pytest.raises(ToolError) as raised:
        await servers.call(name, args)
    return raised.value


async def test_tools_are_named_safely_and_called_on_one_held_session(outside: Open) -> None:
    servers = outside({"small": SMALL})
    tools = {tool.name: tool for tool in await servers.tools()}
    assert all(re.fullmatch(r"mcp__[\w-]{1,59}", name, re.ASCII) for name in tools)
    assert [name for name, tool in tools.items() if tool.read_only] == ["mcp__small__echo", "mcp__small__received"]
    assert tools["mcp__small__echo"].input_schema["required"] == ["text"]
    assert [await servers.call("mcp__small__add_task", {"title": "甲"}) for _ in range(2)] == ["1", "2"]
    assert await servers.call("mcp__small__echo", {"text": "你好", "runtime": "!"}) == "你好!"

    odd = next(tool for tool in tools.values() if tool.description.startswith("long"))
    assert len(odd.description) < DESCRIPTION_CHARACTERS + 50
    assert await servers.call(odd.name, {}) == "[image left out]"
    assert len(await servers.call("mcp__small__echo", {"text": "长", "times": 10**5})) < RESULT_CHARACTERS + 50

    assert (await refusal(servers, "mcp__small__echo")).code == "bad_arguments"
    assert {(await refusal(servers, name)).code for name in ("add_task", "mcp__small__other")} == {"unknown_tool"}
    assert servers.problems == []


def test_names_that_would_fold_together_stay_apart() -> None:
    pairs = [("a__b", "c"), ("a", "b__c"), ("a_", "c"), ("a", "_c"), ("地图", "查"), ("天气", "查"), ("天气", "找")]
    pairs += [("a", "x.y"), ("a", "x_y"), ("s" * 99, "t" * 99), ("s" * 99, "t" * 100), ("", "")]
    names = {tool_name(*pair) for pair in pairs}
    assert len(names) == len(pairs)
    assert all(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) for name in names)


async def test_a_server_gets_nothing_of_ours_and_its_secrets_stay_hidden(
    outside: Open, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    for name, value in {"LLM_API_KEY": "sk-ours", "GUANJIA_USER": "xiaoming", "MY_KEY": SECRET}.items():
        monkeypatch.setenv(name, value)
    servers = outside({"small": SMALL | {"env": {"SERVICE_KEY": "${MY_KEY}", "ZONE": "Asia/Shanghai"}}})
    text = await servers.call("mcp__small__received", {})
    seen = json.loads(text)
    assert not re.search(f"sk-ours|xiaoming|{SECRET}", text)
    assert (seen["meta"], seen["env"]["SERVICE_KEY"], seen["env"]["ZONE"]) == (None, "***", "Asia/Shanghai")
    assert Path(seen["cwd"]).samefile(tmp_path)
    assert "the key *** has expired" in (await refusal(servers, "mcp__small__refuse")).words.en


async def test_servers_that_are_down_are_named_and_the_rest_work(
    outside: Open, capfd: pytest.CaptureFixture[str]
) -> None:
    crash = "import os; print('not JSON'); raise ValueError('bad key ' + os.environ['ANY'])"
    servers = outside(
        {
            "absent": {"command": f"no-such-command-anywhere --key {SECRET}"},
            "crashing": script(crash, env={"ANY": SECRET}),
            "homeless": SMALL | {"cwd": "no-such-folder"},
            "closed": {"url": f"http://127.0.0.1:{free_port()}/mcp?key={SECRET}"},
            "small": SMALL,
        }
    )
    assert {tool.name.split("__")[1] for tool in await servers.tools()} == {"small"}
    causes = ["absent .* not found", r"crashing .* bad key \*\*\*", "homeless .* cwd", "closed .* cannot be reached"]
    for cause, problem in zip(causes, servers.problems, strict=True):
        assert re.search(cause, problem.en)
    assert SECRET not in repr(servers.problems)
    assert (await refusal(servers, "mcp__absent__echo")).code == "tool_unavailable"
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("rest", "starts"), [(3_600, 1), (0, 3)])
async def test_a_failed_server_rests_before_it_is_tried_again(
    outside: Open, tmp_path: Path, rest: float, starts: int
) -> None:
    servers = outside({"brief": script("open('starts', 'a').write('x')")}, rest=rest)
    for _ in range(3):
        assert await servers.tools() == []
    assert (tmp_path / "starts").read_text("ascii") == "x" * starts


async def test_a_slow_server_holds_nothing_up_and_joins_when_ready(outside: Open, tmp_path: Path) -> None:
    gated = "import os, runpy, time\nwhile not os.path.exists('go'): time.sleep(0.05)\n"
    servers = outside({"slow": script(f"{gated}runpy.run_path({SERVER!r})")}, turn=0.1)
    assert await servers.tools() == []
    assert "slow is unavailable: it is still starting" in servers.problems[0].en
    (tmp_path / "go").touch()
    assert await servers.call("mcp__slow__echo", {"text": "好"}) == "好"
    assert (bool(await servers.tools()), servers.problems) == (True, [])


async def test_a_silent_server_is_given_up_on(outside: Open) -> None:
    servers = outside({"mute": script("import time; time.sleep(600)")}, answer=0.3)
    assert await servers.tools() == []
    assert "did not answer" in servers.problems[0].en


async def test_a_server_that_dies_in_a_call_is_named_and_comes_back(outside: Open) -> None:
    servers = outside({"small": SMALL}, rest=0)
    error = await refusal(servers, "mcp__small__die")
    assert (error.code, "may have taken effect" in error.words.en) == ("tool_unavailable", True)
    assert "small" in servers.problems[0].en
    assert await servers.call("mcp__small__echo", {"text": "又来了"}) == "又来了"
    assert servers.problems == []


async def test_a_call_that_hangs_blocks_no_other_and_can_be_abandoned(outside: Open) -> None:
    servers = outside({"small": SMALL})
    hanging = asyncio.create_task(servers.call("mcp__small__hang", {}))
    assert await servers.call("mcp__small__add_task", {"title": "甲"}) == "1"
    hanging.cancel()
    assert await servers.call("mcp__small__add_task", {"title": "乙"}) == "2"


@pytest.mark.parametrize(("transport", "path"), [("http", "mcp"), ("sse", "sse")])
async def test_a_server_on_the_web_gets_its_headers_and_may_restart(
    outside: Open, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, transport: str, path: str
) -> None:
    port = free_port()
    monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{free_port()}")
    servers = outside(
        {"web": {"url": f"http://127.0.0.1:{port}/{path}", "headers": {"Authorization": f"Bearer {SECRET}"}}}
    )
    for _ in range(2):
        with serving([sys.executable, SERVER, transport, str(port)], port, tmp_path):
            assert await servers.call("mcp__web__echo", {"text": f"token {SECRET}"}) == "token ***"


@pytest.mark.parametrize(("status", "fix"), [(401, "the token in headers"), (404, "the url"), (500, "its log")])
async def test_a_refusal_over_http_names_the_fix(outside: Open, status: int, fix: str) -> None:
    sent: list[str] = []

    class Refusing(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            sent.append(self.headers["X-Key"])
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Refusing) as web:
        threading.Thread(target=web.handle_request, daemon=True).start()
        servers = outside({"web": {"url": f"http://127.0.0.1:{web.server_port}/", "headers": {"X-Key": SECRET}}})
        assert await servers.tools() == []
    assert f"HTTP {status}; check {fix}" in servers.problems[0].en
    assert sent == [SECRET]


async def test_no_file_means_no_servers(tmp_path: Path) -> None:
    for servers in (OutsideServers(None), OutsideServers(tmp_path / "absent.json")):
        assert (await servers.tools(), servers.problems) == ([], [])
        await servers.aclose()
