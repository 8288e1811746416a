"""Spreading cases over processes."""

import asyncio
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from guanjia.core.errors import SetupError
from guanjia.core.garbage import collect_seldom
from guanjia.core.words import Words
from guanjia.evals.cases import Case
from guanjia.evals.results import CaseResult

DEFAULT_TIMEZONE = "Asia/Shanghai"

# A worker takes about as long to start as this many cases take to run.
_CASES_PER_WORKER = 25
_MOST_WORKERS = 8
_LARGEST_BATCH = 100
# At the default of 700, the collector keeps walking all that the libraries loaded.
_WORKER_DIED = Words("有一个评测进程意外退出，请用 --jobs 1 再试。", "A worker process died; try again with --jobs 1.")

# A `SetupError` travels as its code and words, because it does not survive pickling.
_Answer = list[CaseResult] | tuple[str, Words]


def suitable_jobs(cases: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, cases // _CASES_PER_WORKER, _MOST_WORKERS))


def run_cases(
    cases: Sequence[Case], *, mode: str, timezone: str = DEFAULT_TIMEZONE, jobs: int = 1, database: str | None = None
) -> Iterator[CaseResult]:
    """Each case's result, in the cases' order. With `database`, they are played in a scratch schema of it."""
    with (
        tempfile.TemporaryDirectory(prefix="guanjia-eval-", ignore_cleanup_errors=True) as scratch,
        _schema_in(database) as url,
    ):
        play = partial(_play, Path(scratch), mode, timezone, url)
        with _mapper(min(jobs, len(cases))) as spread:
            for answer in spread(play, _batches(cases, jobs)):
                yield from _results(answer)


def _batches(cases: Sequence[Case], jobs: int) -> list[Sequence[Case]]:
    """At least a few for each worker, so that they finish together and progress shows."""
    size = min(_LARGEST_BATCH, len(cases) // (4 * jobs) + 1)
    return [cases[start : start + size] for start in range(0, len(cases), size)]


def _schema_in(database: str | None) -> AbstractContextManager[str | None]:
    if database is None:
        return nullcontext()
    from guanjia.evals.schemas import scratch_schema

    return scratch_schema(database)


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
    collect_seldom()


def _play(scratch: Path, mode: str, timezone: str, url: str | None, cases: Sequence[Case]) -> _Answer:
    from guanjia.evals.runner import Bench  # here, so that a parent with workers never loads the steward

    try:
        return asyncio.run(Bench(scratch, mode, timezone, url).play(cases))
    except SetupError as error:
        return error.code, error.words


def _results(answer: _Answer) -> list[CaseResult]:
    if isinstance(answer, tuple):
        raise SetupError(*answer)
    return answer
