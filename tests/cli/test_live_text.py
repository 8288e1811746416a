import io

import pytest
from rich.console import Console

from guanjia.cli.live_text import LiveText


def streamed(*pieces: str) -> tuple[LiveText, str]:
    screen = io.StringIO()
    live = LiveText(Console(file=screen, width=10, color_system=None))
    for piece in pieces:
        live.add(piece)
    return live, screen.getvalue()


def test_pieces_appear_at_once_and_cannot_steer_the_terminal() -> None:
    _, screen = streamed("[bold]one ", "two\r", "\n\x1b", "[2J\r", "x\n\n")
    assert screen == "[bold]one two\n\ufffd[2J\ufffdx\n\n"


@pytest.mark.parametrize(
    ("pieces", "reply", "rest"),
    [
        (["先复习，", "再做题。"], "先复习，再做题。", ""),
        (["加油"], "加油！\n\n计划还在等你确认。", "！\n\n计划还在等你确认。"),
        (["一\r"], "一\r\n二", "\r\n二"),
        (["先复"], "模型连不上。", "\n模型连不上。"),
    ],
)
def test_only_what_was_not_streamed_is_left_to_print(pieces: list[str], reply: str, rest: str) -> None:
    assert streamed(*pieces)[0].rest_of(reply) == rest
