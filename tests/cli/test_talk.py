import asyncio
import io
import signal

from rich.console import Console

from guanjia import Steward
from guanjia.cli.talk import Talk


async def test_ctrl_c_gives_up_on_a_turn_and_the_chat_goes_on(steward: Steward) -> None:
    screen = io.StringIO()
    talk = Talk(steward, "default", Console(file=screen))
    handler = signal.getsignal(signal.SIGINT)
    asyncio.get_running_loop().call_soon(signal.raise_signal, signal.SIGINT)
    await talk.answer_unless_interrupted("明天交软工作业")
    assert "已中断" in screen.getvalue()
    assert signal.getsignal(signal.SIGINT) is handler

    await talk.answer_unless_interrupted("明天交实验报告")
    assert (await steward.call("list_tasks", keyword="实验报告"))["total"] == 1
