"""Timing two things side by side, and holding a figure to its limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter, process_time


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    limit: float
    unit: str
    detail: str = ""

    @property
    def is_met(self) -> bool:
        return self.value <= self.limit

    def __str__(self) -> str:
        verdict = "met   " if self.is_met else "MISSED"
        line = f"{verdict} {self.name}: {self.value:.2f}{self.unit} (limit {self.limit:g}{self.unit})"
        return f"{line}\n       {self.detail}" if self.detail else line


@dataclass
class Times:
    """Seconds on the clock, and of processor time, for each repeat."""

    wall: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    @contextmanager
    def one(self) -> Iterator[None]:
        wall, cpu = perf_counter(), process_time()
        yield
        self.wall.append(perf_counter() - wall)
        self.cpu.append(process_time() - cpu)


def compared(name: str, ours: Times, other: Times, limit: float) -> Figure:
    """The ratio of the medians on the clock. That of processor time is steadier on a busy machine."""
    detail = f"{1000 * median(ours.wall):.1f} ms against {1000 * median(other.wall):.1f}"
    if ours.cpu:
        cpu, other_cpu = median(ours.cpu), median(other.cpu)
        detail += f"; CPU {1000 * cpu:.1f} ms against {1000 * other_cpu:.1f}, {cpu / other_cpu:.2f}x"
    return Figure(name, median(ours.wall) / median(other.wall), limit, "x", detail)
