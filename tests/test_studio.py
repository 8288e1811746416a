"""A real `langgraph dev`, with no `.env` and with blocking calls forbidden."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
import pytest
from langgraph_sdk.client import LangGraphClient
from processes import PATIENCE_SECONDS, free_port, run, serving
from served import open_site, say
from talk import APPROVE, PLAN, said, titles

from guanjia import Steward
from guanjia.users import machine_clock

ROOT = Path(__file__).resolve().parent.parent
RESUME: Any = {"resume": APPROVE.resume}


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("studio")


@pytest.fixture(scope="module")
def address(folder: Path, program: Callable[[str], str]) -> Iterator[str]:
    shutil.copy(ROOT / "langgraph.json", folder)
    port = free_port()
    command = [program("langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)]
    offline = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "1"}
    with serving(command, port, folder, GUANJIA_DATA_DIR=str(folder / "data"), **offline):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
async def studio(address: str) -> AsyncIterator[LangGraphClient]:
    async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=PATIENCE_SECONDS) as client:
        yield LangGraphClient(client)


@pytest.fixture
async def thread(studio: LangGraphClient) -> str:
    return (await studio.threads.create())["thread_id"]


@pytest.fixture
async def local(folder: Path, address: str) -> AsyncIterator[Steward]:
    """The Python API on Studio's data folder."""
    async with Steward.open(folder / "data") as steward:
        yield steward


async def turn(studio: LangGraphClient, thread: str, **run: Any) -> Any:
    state: Any = await studio.runs.wait(thread, "guanjia", **run)
    return state["turn"]


@pytest.mark.parametrize("consent", [{"command": RESUME}, {"input": said([{"type": "text", "text": "好的"}])}])
async def test_a_resume_and_typed_consent_both_approve(
    studio: LangGraphClient, thread: str, local: Steward, consent: dict[str, Any]
) -> None:
    before = await titles(local)
    assert (await turn(studio, thread, input=said(PLAN)))["status"] == "needs_approval"
    assert (await studio.threads.get(thread))["status"] == "interrupted"
    assert await titles(local) == before
    assert (await turn(studio, thread, **consent))["status"] == "ok"
    assert (await studio.threads.get(thread))["status"] == "idle"
    assert len(await titles(local)) > len(before)


async def test_a_proposal_made_elsewhere_is_approved_in_studio(
    studio: LangGraphClient, thread: str, local: Steward
) -> None:
    task = await local.call("add_task", title="还书")
    await local.say(f"删除任务{task['id']}", thread)
    assert (await turn(studio, thread, command=RESUME))["status"] == "ok"
    assert "还书" not in await titles(local)


async def test_work_that_loads_data_does_not_block_the_server(studio: LangGraphClient, thread: str) -> None:
    for text in ("明天交軟工作業", "每个工作日背单词", "中秋节给奶奶打电话", "导出任务"):
        assert (await turn(studio, thread, input=said(text)))["status"] == "ok", text


async def test_replay_and_refusals_hold_in_studio(studio: LangGraphClient, thread: str) -> None:
    message = {"messages": [{"role": "user", "content": "后天取快递", "id": "r1"}]}
    assert await turn(studio, thread, input=message) == await turn(studio, thread, input=message)
    assert (await turn(studio, thread, input={"messages": []}))["status"] == "rejected"


async def test_the_page_can_draw_stream_and_list_history(studio: LangGraphClient, thread: str) -> None:
    (assistant,) = await studio.assistants.search(graph_id="guanjia")
    drawing = await studio.assistants.get_graph(assistant["assistant_id"])
    schemas: Any = await studio.assistants.get_schemas(assistant["assistant_id"])
    assert {node["id"] for node in drawing["nodes"]} >= {"planner", "scheduler", "task_ops", "reply", "approval"}
    assert schemas["input_schema"]["properties"].keys() == {"messages"}
    stream = studio.runs.stream(
        thread, "guanjia", input=said("你好"), stream_mode=["messages-tuple", "debug", "events"]
    )
    events = {part.event async for part in stream}
    assert "messages" in events and "error" not in events
    assert await studio.threads.get_history(thread)


async def test_a_rolled_back_run_leaves_the_thread_usable(studio: LangGraphClient, thread: str, local: Steward) -> None:
    async with local.graph.locks.hold(thread):  # keeps the first run from finishing
        first = await studio.runs.create(thread, "guanjia", input=said("明天去游泳"))
        while (await studio.runs.get(thread, first["run_id"]))["status"] == "pending":  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await studio.runs.cancel(thread, first["run_id"], wait=True, action="rollback")
    assert (await turn(studio, thread, input=said("你好")))["status"] == "ok"
    assert not any("游泳" in title for title in await titles(local))


async def test_the_chat_the_server_and_studio_share_one_conversation(
    studio: LangGraphClient, thread: str, local: Steward, folder: Path
) -> None:
    chat = [sys.executable, "-m", "guanjia", "say", "--data-dir", folder / "data", "--conversation", thread]
    async with open_site(folder / "data", machine_clock) as site:
        web = await site.client("local")
        typing = asyncio.create_task(asyncio.to_thread(run, *chat, "明天交终端作业", cwd=folder))
        sent = ["交终端作业"]
        while len(sent) < 5 or (len(sent) < 40 and not typing.done()):
            sent += [f"交网页作业A{len(sent)}", f"交调试作业B{len(sent)}"]
            await asyncio.gather(
                say(web, f"明天{sent[-2]}", thread), turn(studio, thread, input=said(f"明天{sent[-1]}"))
            )
        await typing
        turns = (await web.get(f"/conversations/{thread}/turns", params={"limit": 200})).json()["turns"]
    assert sorted(each["said"] for each in turns) == sorted(f"明天{title}" for title in sent)
    assert sorted(title for title in await titles(local) if title in sent) == sorted(sent)
