import json
from pathlib import Path
from typing import Any

import pytest

from guanjia.outside.config import Listing, read_servers

USUAL = """{
  "mcpServers": {
    "笔记": {"command": "npx", "args": ["-y", "学习资料", 8080], "env": {"DEBUG": true}, "autoApprove": ["write"]},
    "map": {"url": "https://maps.test/mcp"}
  }
}"""


def read(folder: Path, content: str | bytes) -> Listing:
    (folder / "mcp.json").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_servers(folder / "mcp.json")


def read_entry(folder: Path, entry: Any) -> Listing:
    return read(folder, f'{{"mcpServers": {{\n"good": {{"command": "x"}},\n"mine": {json.dumps(entry)}}}}}')


@pytest.mark.parametrize(
    "saved",
    [
        USUAL.encode("utf-8-sig"),
        USUAL.replace("\n", "\r\n").encode("utf-16"),
        USUAL.encode("utf-16-be"),
        USUAL.encode("gbk"),
        USUAL.replace("mcpServers", "servers"),
        USUAL.replace("  ", "\xa0\u3000"),
        "```json\n" + USUAL.replace('"npx"', '" npx "') + "\n```",
        "// mine\r" + USUAL.replace('/mcp"}', '/mcp",}, /* "old": {\n} */'),
    ],
    ids=["bom", "utf-16-crlf", "utf-16-be", "gbk", "vs-code", "wide-spaces", "pasted", "comments"],
)
def test_the_file_is_read_however_it_was_saved(tmp_path: Path, saved: str | bytes) -> None:
    notes, maps = read(tmp_path, saved).servers
    assert (notes.name, notes.args, notes.env) == ("笔记", ["-y", "学习资料", "8080"], {"DEBUG": "true"})
    assert (notes.command, maps.transport, maps.url) == ("npx", "http", "https://maps.test/mcp")


@pytest.mark.parametrize("text", ["", " \n", "{}", '{"mcpServers": {}}'])
def test_an_empty_file_lists_nothing(tmp_path: Path, text: str) -> None:
    assert read(tmp_path, text) == Listing()


@pytest.mark.parametrize(
    ("entry", "transports"),
    [
        ({"type": "stdio", "command": "x", "env": None, "url": ""}, ["stdio"]),
        ({"transport": "streamable_http", "url": "http://a.test/sse"}, ["http"]),
        ({"type": "streamableHttp", "baseUrl": "http://a.test"}, ["http"]),
        ({"type": "SSE", "url": "http://a.test"}, ["sse"]),
        ({"url": "http://a.test/sse?key=1"}, ["sse"]),
        ({"command": "${NOT_SET}", "disabled": True}, []),
        ({"command": "x", "disabled": "false"}, ["stdio"]),
    ],
)
def test_the_transport_is_stated_or_inferred(tmp_path: Path, entry: Any, transports: list[str]) -> None:
    listing = read_entry(tmp_path, entry)
    assert ([server.transport for server in listing.servers[1:]], listing.problems) == (transports, [])


def test_variables_are_filled_in_and_a_bare_dollar_is_kept(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PLACE", "here")
    entry = {"command": "x", "args": ["${PLACE}/${env:PLACE}", "${NOT_SET:-else}", "pa$PLACE"], "cwd": "${PLACE}"}
    server = read_entry(tmp_path, entry).servers[1]
    assert (server.args, server.cwd) == (["here/here", "else", "pa$PLACE"], tmp_path / "here")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({}, "either a command or a url"),
        ("npx hush", "either a command or a url"),
        ({"type": "sse"}, "no url"),
        ({"type": "websocket", "url": "ws://a.test"}, "stdio, http or sse"),
        ({"url": "a.test/?key=hush"}, "http://"),
        ({"url": "http://a.test:hush"}, "http://"),
        ({"url": "http://a.test", "headers": {"Key": "hush密钥"}}, "ASCII"),
        ({"command": "x", "args": "--key hush"}, "a list"),
        ({"command": "x", "env": ["KEY=hush"]}, "an object"),
        ({"command": "x", "env": {"KEY": "${NOT_SET}"}}, "NOT_SET is not set"),
        ({"command": "x", "env": {"KEY": "${LLM_API_KEY}"}}, "never given"),
    ],
)
def test_a_bad_entry_is_named_with_its_line_and_the_others_stay(tmp_path: Path, entry: Any, cause: str) -> None:
    listing = read_entry(tmp_path, entry)
    (problem,) = listing.problems
    assert [server.name for server in listing.servers] == ["good"]
    assert "line 3: the server mine" in problem.en
    assert cause in problem.en
    assert "hush" not in repr(problem)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (USUAL.replace('"write"]},', '"write"]}'), "line 4: not JSON"),
        (USUAL.replace('"npx",', '"npx"，').replace("\n", "\r\n"), "line 3: not JSON"),
        (USUAL.replace("学习资料", r"C:\Users\me"), "line 3: write each \\"),
        (USUAL.replace('"map"', '"笔记"'), "line 4: 笔记 appears twice"),
        ('{"notes": {"command": "x"}}', "line 1: the file must look like"),
        ("[" * 100_000, "nested too deeply"),
        (b"\x80\xff\xff", "UTF-8"),
    ],
    ids=["comma", "full-width", "backslash", "twice", "unwrapped", "deep", "binary"],
)
def test_a_bad_file_gives_one_message(tmp_path: Path, content: str | bytes, message: str) -> None:
    listing = read(tmp_path, content)
    assert (listing.servers, len(listing.problems)) == ([], 1)
    assert message in listing.problems[0].en
