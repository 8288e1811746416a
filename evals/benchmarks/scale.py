"""Each kind of turn in a folder that has been used for years, against a new one."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from pathlib import Path

from guanjia import Steward
from guanjia.evals.benchmarks.figures import Figure, Times, compared
from guanjia.evals.benchmarks.student import NOW, open_steward, say, titles

TASKS, EARLIER_TURNS, MOST_RATIO = 10_000, 1_000, 1.5

_PLAN = "我想四天学完数据结构的二叉树部分，每天两小时"


async def stock(steward: Steward, names: Iterator[str], count: int, days: range) -> None:
    """All are left open, which is the hard case for lists and their totals."""
    chance = random.Random(count)
    for title in islice(names, count):
        await steward.call("add_task", title=title, due_date=NOW.date() + timedelta(days=chance.choice(days)))


async def one_of_each(steward: Steward, title: str, times: dict[str, Times]) -> None:
    for kind, text, tool in (
        ("add", f"明天{title}", "add_task"),
        ("list", "这周还有什么要做", "list_tasks"),
        ("complete by name", f"{title}做完了", "complete_task"),
    ):
        with times[kind].one():
            await say(steward, text, tool)


async def age(steward: Steward, names: Iterator[str], tasks: int, turns: int) -> None:
    await stock(steward, names, tasks, range(-180, 180))
    await steward.say(_PLAN)
    await say(steward, "加入", "add_plan")
    for title in islice(names, -(-turns // 3)):
        await one_of_each(steward, title, defaultdict(Times))


async def race(new: Steward, old: Steward, names: Iterator[str], rounds: int) -> list[Figure]:
    """The new folder lists one task, and the old one a full page."""
    new_times, old_times = defaultdict[str, Times](Times), defaultdict[str, Times](Times)
    for steward in (new, old):
        await one_of_each(steward, next(names), defaultdict(Times))
    for _ in range(rounds):
        await one_of_each(new, next(names), new_times)
        await one_of_each(old, next(names), old_times)
    return [
        compared(f"{kind}, against a new folder", old_times[kind], new_times[kind], MOST_RATIO) for kind in old_times
    ]


async def compare(folder: Path, tasks: int, turns: int, rounds: int) -> list[Figure]:
    names = titles(1)
    async with open_steward(folder / "new") as new, open_steward(folder / "old") as old:
        await age(old, names, tasks, turns)
        return await race(new, old, names, rounds)


def measure(folder: Path) -> list[Figure]:
    print(f"filling a folder with {TASKS:,} tasks and {EARLIER_TURNS:,} turns", flush=True)
    return asyncio.run(compare(folder, TASKS, EARLIER_TURNS, rounds=20))
