import asyncio
from pathlib import Path

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from guanjia.cli.prompt import Prompt
from guanjia.cli.typed_lines import TypedLines


async def sent(keys: str, *, unmarked_paste: bool = False) -> str | None:
    with create_pipe_input() as keyboard:
        keyboard.send_text(keys)
        prompt = Prompt(keys=keyboard, screen=DummyOutput(), unmarked_paste=unmarked_paste)
        return await asyncio.wait_for(prompt.read(), 30)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        pytest.param("甲\r乙\r", "甲", id="Enter sends"),
        pytest.param("甲\x1b\r乙\r", "甲\n乙", id="Alt+Enter starts a line"),
        pytest.param("\x1b[200~甲\r\n乙\r丙\x1b[201~\r", "甲\n乙\n丙", id="a paste is one message"),
        pytest.param("甲\x03乙\r", "乙", id="Ctrl-C clears"),
        pytest.param("\x03\x03乙\r", "乙", id="Ctrl-C never leaves"),
        pytest.param("\x04", None, id="Ctrl-D leaves"),
    ],
)
async def test_keys(keys: str, message: str | None) -> None:
    assert await sent(keys) == message


async def test_a_paste_is_one_message_on_a_console_that_does_not_mark_it() -> None:
    assert await sent("甲\r\n乙\r丙\r", unmarked_paste=True) == "甲\n乙\n丙"


async def recalled(folder: Path, user: str) -> list[str]:
    lines = TypedLines()
    lines.keep_in(folder, user)
    return [line async for line in lines.load()]


async def test_lines_typed_before_the_folder_is_known_are_kept_for_that_user_alone(tmp_path: Path) -> None:
    lines = TypedLines()
    lines.append_string("甲\n乙")
    lines.keep_in(tmp_path, "李/雷")
    lines.append_string("丙")
    lines.save()
    assert await recalled(tmp_path, "李/雷") == ["丙", "甲\n乙"]
    assert await recalled(tmp_path, "local") == []


async def test_an_unusable_history_file_does_not_stop_the_chat(tmp_path: Path) -> None:
    (tmp_path / "chat-history.txt").mkdir()
    lines = TypedLines()
    lines.keep_in(tmp_path, "local")
    lines.append_string("甲")
    lines.save()
    assert await recalled(tmp_path, "local") == []
