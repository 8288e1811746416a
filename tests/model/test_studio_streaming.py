"""A model's turn under a real `langgraph dev`, which forbids blocking calls."""

import shutil
from collections.abc import Callable
from pathlib import Path

import httpx
from langgraph_sdk.client import LangGraphClient
from model.cast import UNREAD
from model.endpoint import Endpoint, calls, says
from processes import PATIENCE_SECONDS, free_port, serving
from talk import said

ROOT = Path(__file__).resolve().parents[2]


async def test_studio_sees_the_reply_in_pieces(
    endpoint: Endpoint, tmp_path: Path, program: Callable[[str], str]
) -> None:
    endpoint.will(calls(("add_task", {"title": "甲"})), says("先做题。再看书。"))
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    port = free_port()
    command = [program("langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)]
    offline = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "1"}
    with serving(command, port, tmp_path, GUANJIA_DATA_DIR=str(tmp_path / "data"), **offline, **endpoint.settings):
        client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS)
        async with client:
            studio = LangGraphClient(client)
            thread = (await studio.threads.create())["thread_id"]
            stream = studio.runs.stream(thread, "guanjia", input=said(UNREAD), stream_mode="messages-tuple")
            pieces = [part.data[0]["content"] async for part in stream if part.event == "messages"]
    assert pieces == ["已添加：#1 甲\n\n先做题。", "再看书。"]
