"""Spreading cases over processes."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.evals.cases import Case
from guanjia.evals.results import CaseResult

DEFAULT_TIMEZONE = "Asia/Shanghai"

# A worker takes about as long to start as this many cases take to run.
_CASES_PER_WORKER = 25
_MOST_WORKERS = 8
_WORKER_DIED = Words("有一个评测进程意外退出，请用 --jobs 1 再试。", "A worker process died; try again with --jobs 1.")


def suitable_jobs(cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, cases // _CASES_PER_WORKER, _MOST_WORKERS))


def run_cases(
    cases: Sequence[Case], *, mode: str, timezone: str = DEFAULT_TIMEZONE, jobs: int = 1
) -> Iterator[CaseResult]:
    """Each case's result, in the cases' order."""
    run = partial(_run, mode=mode, timezone=timezone)
    if min(jobs, len(cases)) <= 1:
        yield from map(_result, map(run, cases))
        return
    # Spawned, not forked: the caller may have threads, and Windows has no fork.
    pool = ProcessPoolExecutor(min(jobs, len(cases)), multiprocessing.get_context("spawn"), _leave_ctrl_c_to_parent)
    try:
        yield from map(_result, pool.map(run, cases))
    except BrokenProcessPool as error:
        raise SetupError("worker_died", _WORKER_DIED) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run(case: Case, *, mode: str, timezone: str) -> CaseResult | tuple[str, Words]:
    """A `SetupError` comes back as its parts, because it does not survive pickling."""
    from guanjia.evals.runner import run_case  # here, so that a parent with workers never loads LangGraph

    try:
        return asyncio.run(run_case(case, mode=mode, timezone=timezone))
    except SetupError as error:
        return error.code, error.words


def _result(answer: CaseResult | tuple[str, Words]) -> CaseResult:
    if isinstance(answer, tuple):
        raise SetupError(*answer)
    return answer
