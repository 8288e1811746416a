"""Starting the command, against importing the libraries that it is built on; and its memory."""

import os
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from time import perf_counter, sleep

import psutil

from guanjia.evals.benchmarks.figures import Figure, Times, compared
from guanjia.evals.benchmarks.student import ZONE, titles

MOST_TO_APPEAR, MOST_TO_SAY, MOST_MEGABYTES = 0.4, 1.8, 200

_ROUNDS = 7
_SECONDS_TO_WAIT = 120
_LANGGRAPH = "import langgraph.graph"  # `import langgraph` alone loads nothing
_WITH_ADAPTER = f"{_LANGGRAPH}, langchain_mcp_adapters.client"
_TOUR = (
    *("明天下午三点交高数作业", "这周还有什么要做", "高数作业做完了", "午饭花了15块", "这个月花了多少", "跑步40分钟"),
    *("我想四天学完数据结构的二叉树部分，每天两小时", "加入", "来得及吗", "记个笔记：栈是后进先出的", "搜索笔记 栈"),
    *("每周一上午8点到10点有英语课", "今天有什么课", "每个工作日早上7点提醒我背单词", "中秋节是哪天", "撤销"),
)


@dataclass(frozen=True)
class Launcher:
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """Both sides get their bytecode cached, as after an install."""
        kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        ours = {"DATA_DIR": str(self.folder / "data"), "TIMEZONE": ZONE, "MODE": "rules", "TRANSPORT": "local"}
        python = {"PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"), "PYTHONUTF8": "1", "TERM": "xterm"}
        return kept | python | {f"GUANJIA_{name}": value for name, value in ours.items()}

    def run(self, times: Times, *arguments: str) -> None:
        wall, cpu = perf_counter(), _children_cpu()
        command = [sys.executable, *arguments]
        subprocess.run(command, env=self.environment, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
        times.wall.append(perf_counter() - wall)
        if sys.platform != "win32":  # which does not count a child's time
            times.cpu.append(_children_cpu() - cpu)

    def prompt(self, times: Times) -> None:
        import pexpect

        began = perf_counter()
        with pexpect.spawn(sys.executable, ["-m", "guanjia"], env=self.environment, cwd=self.folder) as chat:
            chat.expect_exact("你 >".encode(), timeout=_SECONDS_TO_WAIT)
            times.wall.append(perf_counter() - began)

    def resident_megabytes(self) -> float:
        """The most that a chat holds while it is taken through every area."""
        command, pipe = [sys.executable, "-m", "guanjia"], subprocess.PIPE
        lines = "".join(f"{line}\n" for line in _TOUR).encode()
        with psutil.Popen(
            command, env=self.environment, cwd=self.folder, stdin=pipe, stdout=subprocess.DEVNULL
        ) as chat:
            chat.stdin.write(lines)
            chat.stdin.close()
            peak = _peak_until_exit(chat)
        if chat.returncode:
            raise RuntimeError("the chat failed")
        return peak / 10**6


def _peak_until_exit(process: psutil.Popen) -> int:
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        sleep(0.005)
    return peak


def _children_cpu() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system


def _round(launcher: Launcher, title: str, times: dict[str, Times]) -> None:
    launcher.run(times["langgraph"], "-c", _LANGGRAPH)
    launcher.run(times["help"], "-m", "guanjia", "--help")
    if sys.platform != "win32":  # which has no pseudo-terminal for pexpect
        launcher.prompt(times["prompt"])
    launcher.run(times["adapter"], "-c", _WITH_ADAPTER)
    launcher.run(times["say"], "-m", "guanjia", "say", f"明天{title}")


def measure(folder: Path) -> list[Figure]:
    launcher, names, times = Launcher(folder), titles(3), defaultdict[str, Times](Times)
    _round(launcher, next(names), defaultdict(Times))  # makes the bytecode and the data folder
    for title in islice(names, _ROUNDS):
        _round(launcher, title, times)
    pairs = (
        ("guanjia --help, against importing langgraph", "help", "langgraph", MOST_TO_APPEAR),
        ("the chat's first prompt, against importing langgraph", "prompt", "langgraph", MOST_TO_APPEAR),
        ("guanjia say, against importing langgraph and the MCP adapter", "say", "adapter", MOST_TO_SAY),
    )
    figures = [compared(name, times[ours], times[other], most) for name, ours, other, most in pairs if ours in times]
    memory = launcher.resident_megabytes()
    return [*figures, Figure("resident memory with no model", memory, MOST_MEGABYTES, " MB")]
