"""`guanjia eval`: run the cases, report, and say whether the run is good enough."""

from dataclasses import dataclass
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from guanjia.cli.eval_view import show_comparison, show_failures, show_scores
from guanjia.cli.options import Overrides
from guanjia.cli.screen import make_console
from guanjia.cli.streams import print_json, warn
from guanjia.evals.cases import Case
from guanjia.evals.gates import Comparison, compare, load_run, save_run, shortfalls
from guanjia.evals.reader import read_cases
from guanjia.evals.results import Run, summarise
from guanjia.evals.workers import DEFAULT_TIMEZONE, run_cases, suitable_jobs
from guanjia.settings import SQLITE, load_settings


@dataclass(frozen=True)
class Evaluation:
    files: list[Path]
    tag: str | None
    as_json: bool
    save: Path | None
    against: Path | None
    verbose: bool
    min_pass: float
    max_wrong: float
    jobs: int | None
    database: str | None

    def passes(self, overrides: Overrides) -> bool:
        cases = read_cases(self.files, self.tag)
        saved = load_run(self.against, {case.id for case in cases}) if self.against else None
        run = self._run(cases, overrides)
        comparison = compare(saved, run) if saved else None
        self._report(run, comparison)
        if self.save:
            save_run(run, self.save)
        reasons = shortfalls(run.total, comparison, min_pass=self.min_pass, max_wrong=self.max_wrong)
        for reason in reasons:
            warn(reason.both)
        return not reasons

    def _run(self, cases: list[Case], overrides: Overrides) -> Run:
        mode = load_settings(**overrides).mode
        timezone = overrides.get("timezone", DEFAULT_TIMEZONE)
        database = load_settings(database_url=self.database or SQLITE).database
        jobs = self.jobs or suitable_jobs(len(cases))
        results = run_cases(cases, mode=mode, timezone=timezone, jobs=jobs, database=database)
        with _progress_bar() as bar:
            return summarise(list(bar.track(results, total=len(cases))), mode)

    def _report(self, run: Run, comparison: Comparison | None) -> None:
        if self.as_json:
            print_json(run.model_dump() | ({"against": comparison.model_dump()} if comparison else {}))
            return
        console = make_console()
        if self.verbose:
            show_failures(console, run.results)
        show_scores(console, run)
        if comparison:
            show_comparison(console, comparison)


def _progress_bar() -> Progress:
    console = make_console(stderr=True)
    columns = ("评测中", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal)
