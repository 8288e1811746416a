"""Spreading cases over processes."""

import asyncio
import gc
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.evals.cases import Case
from guanjia.evals.results import CaseResult

DEFAULT_TIMEZONE = "Asia/Shanghai"

# A worker takes about as long to start as this many cases take to run.
_CASES_PER_WORKER = 25
_MOST_WORKERS = 8
# At the default of 700, the collector keeps walking all that the libraries loaded.
_OBJECTS_PER_COLLECTION = 50_000
_WORKER_DIED = Words("有一个评测进程意外退出，请用 --jobs 1 再试。", "A worker process died; try again with --jobs 1.")

# A `SetupError` travels as its code and words, because it does not survive pickling.
_Answer = CaseResult | tuple[str, Words]


def suitable_jobs(cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, cases // _CASES_PER_WORKER, _MOST_WORKERS))


def run_cases(
    cases: Sequence[Case], *, mode: str, timezone: str = DEFAULT_TIMEZONE, jobs: int = 1
) -> Iterator[CaseResult]:
    """Each case's result, in the cases' order."""
    with tempfile.TemporaryDirectory(prefix="guanjia-eval-", ignore_cleanup_errors=True) as scratch:
        play = partial(_play, Path(scratch), mode, timezone)
        with _mapper(min(jobs, len(cases))) as spread:
            yield from map(_result, spread(play, cases))


@contextmanager
def _mapper(jobs: int) -> Iterator[Callable[..., Iterator[_Answer]]]:
    if jobs <= 1:
        yield map
        return
    # Spawned, not forked: the caller may have threads, and Windows has no fork.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool.map
    except BrokenProcessPool as error:
        raise SetupError("worker_died", _WORKER_DIED) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _play(scratch: Path, mode: str, timezone: str, case: Case) -> _Answer:
    from guanjia.evals.runner import Bench  # here, so that a parent with workers never loads the steward

    try:
        return asyncio.run(Bench(scratch, mode, timezone).play(case))
    except SetupError as error:
        return error.code, error.words


def _result(answer: _Answer) -> CaseResult:
    if isinstance(answer, tuple):
        raise SetupError(*answer)
    return answer
