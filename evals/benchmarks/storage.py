"""How much room one long conversation's checkpoints take."""

import asyncio
from collections import defaultdict
from itertools import islice
from pathlib import Path

from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.evals.benchmarks.figures import Figure, Times
from guanjia.evals.benchmarks.scale import one_of_each, stock
from guanjia.evals.benchmarks.student import open_steward, titles

TURNS, MOST_MEGABYTES = 2_000, 2


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.glob("checkpoints.db*")) / 10**6


async def converse(folder: Path, turns: int) -> Figure:
    """The peak while the file is open, write-ahead log included. Every third turn lists a full page."""
    names, peak = titles(2), 0.0
    async with open_steward(folder) as steward:
        await stock(steward, names, ROWS_PER_REPLY, range(7))
        for title in islice(names, -(-turns // 3)):
            await one_of_each(steward, title, defaultdict(Times))
            peak = max(peak, _megabytes(folder))
    closed = f"{_megabytes(folder):.2f} MB once closed"
    return Figure(f"checkpoints at their largest in {turns:,} turns", peak, MOST_MEGABYTES, " MB", closed)


def measure(folder: Path) -> list[Figure]:
    return [asyncio.run(converse(folder, TURNS))]
