import asyncio
import io
import signal
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from model.endpoint import Endpoint, Reply, ending, event
from rich.console import Console

from guanjia import Steward
from guanjia.cli.talk import Talk


async def test_ctrl_c_gives_up_on_a_turn_and_the_chat_goes_on(steward: Steward) -> None:
    screen = io.StringIO()
    talk = Talk(steward, "default", Console(file=screen))
    handler = signal.getsignal(signal.SIGINT)
    answering = asyncio.create_task(talk.answer_unless_interrupted("明天交软工作业"))
    while not talk.is_answering:  # noqa: ASYNC110
        await asyncio.sleep(0)
    signal.raise_signal(signal.SIGINT)
    await answering
    assert "已中断" in screen.getvalue()
    assert signal.getsignal(signal.SIGINT) is handler

    await talk.answer_unless_interrupted("明天交实验报告")
    assert (await steward.call("list_tasks", keyword="实验报告"))["total"] == 1


async def test_a_models_text_is_on_the_screen_before_it_ends_and_only_once(
    data_dir: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    screen, seen = io.StringIO(), threading.Event()

    def advice() -> Iterator[str]:
        yield event({"content": "先从最难的一科开始。\n然后\x1b[2J"})
        seen.wait(60)
        yield from (event({"content": "每天回顾一次。"}), *ending())

    with Endpoint(Reply(advice())) as endpoint:
        for name, value in endpoint.settings.items():
            monkeypatch.setenv(name, value)
        async with Steward.open(data_dir, mode="llm") as steward:
            talk = Talk(steward, "default", Console(file=screen))
            answering = asyncio.create_task(talk.answer_unless_interrupted("期末该怎么复习？"))
            while "最难的一科" not in screen.getvalue() and not answering.done():
                await asyncio.wait([answering], timeout=0.02)
            assert "每天回顾" not in screen.getvalue()
            seen.set()
            await answering
    assert screen.getvalue() == "先从最难的一科开始。\n然后\ufffd[2J每天回顾一次。\n\n"
