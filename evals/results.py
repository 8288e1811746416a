"""What a run found: each case's outcome, and the totals by tag."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from guanjia.evals.grader import Finding

Outcome = Literal["pass", "miss", "wrong", "crash"]


class Exchange(BaseModel):
    said: str
    reply: str | None = None  # None if the turn crashed


class Failure(BaseModel):
    given: list[str] = []  # the records stored before the first turn
    turns: list[Exchange] = []  # the last is the one that failed
    findings: list[Finding] = []
    error: str | None = None


class CaseResult(BaseModel):
    id: str
    tags: list[str]
    outcome: Outcome
    model_requests: int = 0
    failure: Failure | None = None
    # Kept out of saved runs, so that two of them differ only where behaviour does.
    turn_ms: list[float] = Field(default=[], exclude=True)


class Tally(BaseModel):
    cases: int
    passed: int
    missed: int
    wrong: int
    crashed: int
    pass_percent: float
    wrong_percent: float
    median_ms: float | None
    p95_ms: float | None
    model_requests: int


class Run(BaseModel):
    mode: str
    total: Tally
    tags: dict[str, Tally]
    results: list[CaseResult]


def tally(results: Sequence[CaseResult]) -> Tally:
    counts = Counter(result.outcome for result in results)
    times = sorted(ms for result in results for ms in result.turn_ms)
    return Tally(
        cases=len(results),
        passed=counts["pass"],
        missed=counts["miss"],
        wrong=counts["wrong"],
        crashed=counts["crash"],
        pass_percent=100 * counts["pass"] / len(results),
        wrong_percent=100 * counts["wrong"] / len(results),
        median_ms=round(statistics.median(times), 1) if times else None,
        p95_ms=round(times[math.ceil(len(times) * 0.95) - 1], 1) if times else None,
        model_requests=sum(result.model_requests for result in results),
    )


def tally_by_tag(results: Iterable[CaseResult]) -> dict[str, Tally]:
    groups: defaultdict[str, list[CaseResult]] = defaultdict(list)
    for result in results:
        for tag in set(result.tags):
            groups[tag].append(result)
    return {tag: tally(groups[tag]) for tag in sorted(groups)}


def summarise(results: list[CaseResult], mode: str) -> Run:
    return Run(mode=mode, total=tally(results), tags=tally_by_tag(results), results=results)
