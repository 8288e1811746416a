"""The chat as a user meets it, on a real pseudo-terminal."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from guanjia import Steward

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a Unix pseudo-terminal")

# Sent as each prompt starts. Keys typed before it would be edited by the terminal, not by the chat.
PASTE_MODE_ON = "\x1b[?2004h"
OUTLINE = "帮我排个学习计划，两天学完：\r- 绪论\r  - 甲概念\r  - 乙概念\r- 方法\r  - 丙方法\r  - 丁方法"


@pytest.fixture
def start_chat(data_dir: Path) -> Iterator[Callable[[], Any]]:
    import pexpect

    started = []
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}

    def start() -> Any:
        arguments = ["-m", "guanjia", "--data-dir", str(data_dir)]
        started.append(pexpect.spawn(sys.executable, arguments, env=environment, encoding="utf-8", timeout=120))
        return started[-1]

    yield start
    for chat in started:
        chat.close(force=True)


def sees(chat: Any, *texts: str) -> None:
    for text in texts:
        chat.expect_exact(text)


def last_words(chat: Any) -> tuple[str, int]:
    text = chat.read()
    chat.close()
    return text, chat.exitstatus


def test_a_pasted_outline_becomes_a_tree_that_is_approved_in_the_next_chat(start_chat: Callable[[], Any]) -> None:
    chat = start_chat()
    sees(chat, "帮助", PASTE_MODE_ON, "你 >")
    chat.send(f"不要这句\x03\x1b[200~{OUTLINE}\x1b[201~\r")
    sees(chat, "├── ", "└── ", "丁方法", PASTE_MODE_ON, "待确认 >")
    chat.sendeof()
    assert last_words(chat)[1] == 0

    chat = start_chat()
    sees(chat, PASTE_MODE_ON, "待确认")
    chat.send("好的\r")
    sees(chat, "→ 计划 #1，4 项", PASTE_MODE_ON, "你 >")
    chat.send("\x12甲概念")  # Ctrl-R finds what the first chat typed
    sees(chat, "丁方法")
    chat.send("\x07退出\r")
    assert last_words(chat)[1] == 0


def test_an_unusable_folder_ends_the_chat_before_anything_is_typed(
    start_chat: Callable[[], Any], data_dir: Path
) -> None:
    data_dir.write_bytes(b"a file, not a folder")
    text, code = last_words(start_chat())
    assert code == 1
    assert str(data_dir) in text
    assert "Traceback" not in text


def test_the_chat_opens_with_the_agenda_and_a_missed_reminder(start_chat: Callable[[], Any], data_dir: Path) -> None:
    async def long_ago() -> None:
        async with Steward.open(data_dir, clock=lambda: datetime(2020, 1, 1, tzinfo=UTC)) as steward:
            await steward.say("提醒我后天交电费")

    asyncio.run(long_ago())
    chat = start_chat()
    sees(chat, "你 >", "已逾期", "#1 交电费", "提醒：交电费", "迟到的提醒", "你 >")
    chat.send("退出\r")
    assert last_words(chat)[1] == 0
