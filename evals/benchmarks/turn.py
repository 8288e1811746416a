"""A turn that adds a task, against the baseline."""

import asyncio
from itertools import islice
from pathlib import Path

from guanjia.evals.benchmarks.baseline import open_baseline
from guanjia.evals.benchmarks.figures import Figure, Times, compared
from guanjia.evals.benchmarks.student import open_steward, say, titles

MOST_RATIO = 1.2
_CONVERSATION_TURNS = 10  # the baseline keeps every message, so a long conversation would slow it


async def race(folder: Path, turns: int) -> Figure:
    """They take turns, so that both meet the same load. The first conversation is a warm-up."""
    async with open_steward(folder / "ours") as steward, open_baseline(folder / "baseline") as baseline:
        for number, title in enumerate(islice(titles(0), _CONVERSATION_TURNS + turns)):
            if number in (0, _CONVERSATION_TURNS):
                ours, usual = Times(), Times()
            conversation = str(number // _CONVERSATION_TURNS)
            with ours.one():
                await say(steward, f"明天{title}", "add_task", conversation)
            with usual.one():
                await baseline.add(title, conversation)
    return compared("a turn that adds a task, against create_agent", ours, usual, MOST_RATIO)


def measure(folder: Path) -> list[Figure]:
    return [asyncio.run(race(folder, turns=100))]
