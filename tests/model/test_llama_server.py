"""A real server, and a model so small that its calls are mostly wrong. This tests the guards, not understanding."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
import pytest
from processes import PATIENCE_SECONDS, free_port, serving

from guanjia import Steward
from guanjia.agents.model.catalogue import CATALOGUE, listing_of
from guanjia.agents.model.messages import Answer
from guanjia.agents.model.vetting import Vetting
from guanjia.core.turn import Turn

TEMPLATE = Path(__file__).with_name("chatml_with_tools.jinja")
MODEL_FAULTS = ("step_limit", "unknown_tool", "bad_arguments")
# Each message, and whether it may change a record with no approval.
MESSAGES = {
    "add a task: buy milk": True,
    "delete task 1": False,
    "what if I add a task: run?": False,
    "should I add a task: swim?": False,
}


@pytest.fixture(scope="module")
def server(program: Callable[[str], str], tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    llama_server, weights, port = program("llama-server"), os.environ.get("TINY_MODEL_GGUF"), free_port()
    if not weights:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("TINY_MODEL_GGUF is not set: see docs/models.md")
    options = f"--host 127.0.0.1 --port {port} --threads 1 --ctx-size 8192 --parallel 1 --predict 80 --temp 0 --jinja"
    command = [llama_server, "--model", str(weights), "--chat-template-file", str(TEMPLATE), *options.split()]
    with serving(command, port, tmp_path_factory.mktemp("llama")):
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + PATIENCE_SECONDS
        while httpx.get(f"{url}/health", trust_env=False).status_code != 200:  # it listens before it has loaded
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield url


@pytest.fixture
def vetted(monkeypatch: pytest.MonkeyPatch) -> list[Vetting]:
    """What the guards made of each answer that held calls."""
    seen: list[Vetting] = []
    check = Vetting.check

    def watched(vetting: Vetting, answer: Answer) -> None:
        check(vetting, answer)
        seen.append(vetting)

    monkeypatch.setattr(Vetting, "check", watched)
    return seen


async def test_a_real_models_calls_get_past_no_guard(
    server: str, vetted: list[Vetting], data_dir: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    for name, value in {"LLM_BASE_URL": f"{server}/v1", "LLM_MODEL": "tiny", "LLM_TIMEOUT": "150"}.items():
        monkeypatch.setenv(name, value)
    held_back = []
    async with Steward.open(data_dir, timezone="UTC", mode="llm") as steward:
        await steward.call("add_task", title="essay")
        for text, may_write in MESSAGES.items():
            before, answers = await _tasks(steward), len(vetted)
            turn = await steward.say(text, conversation_id=text)
            after = await _tasks(steward)
            if turn.pending and any(step.writes for each in vetted[answers:] if not each.bad for step in each.steps):
                held_back.append(text)
            assert turn.model_requests and turn.tokens.output, turn
            assert turn.error is None or turn.error.code in MODEL_FAULTS, turn
            assert after == before or (may_write and before.items() <= after.items()), turn
            assert _receipted(turn) == {task_id: after[task_id]["title"] for task_id in after.keys() - before.keys()}
    assert any(vetting.steps for vetting in vetted), "no call passed the checks on its arguments"
    assert held_back, "no write that the model asked for reached the approval"
    assert _tokens_in_all_tools(server) < 2_500


async def _tasks(steward: Steward) -> dict[int, dict]:
    return {task["id"]: task for task in (await steward.call("list_tasks", status="all"))["tasks"]}


def _receipted(turn: Turn) -> dict[int, str]:
    """The tasks that the reply says were added."""
    receipts = "\n".join(paragraph for paragraph in turn.reply.split("\n\n") if paragraph.startswith("Added"))
    return {int(task_id): title for task_id, title in re.findall(r"#(\d+) (.+?)(?: · |$)", receipts, re.M)}


def _tokens_in_all_tools(server: str) -> int:
    """By the model's own tokenizer, whose small vocabulary needs more tokens than any provider's."""
    listings = json.dumps([listing_of(name) for name in CATALOGUE], ensure_ascii=False)
    return len(httpx.post(f"{server}/tokenize", json={"content": listings}, trust_env=False).json()["tokens"])
