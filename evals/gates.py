"""Whether a run is good enough: against fixed figures, and against a saved run."""

from pathlib import Path

from pydantic import BaseModel, ValidationError, computed_field

from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.evals.reader import read_text
from guanjia.evals.results import CaseResult, Run, Tally, tally, tally_by_tag

_NOT_A_RUN = Words("{path} 不是 --save 保存的评测结果。", "{path} is not a run written by --save.")
_UNWRITABLE = Words("写不了 {path}：{why}。", "Cannot write {path}: {why}.")
_NOTHING_SHARED = Words("保存的结果里没有这些用例，无法比较。", "The saved run has none of these cases to compare.")
_CRASHED = Words("{count} 个用例崩溃。", "{count} cases crashed.")
_TOO_FEW = Words("通过率 {got:.2f}% 低于 {limit:g}%。", "{got:.2f}% passed, below {limit:g}%.")
_TOO_WRONG = Words("误写率 {got:.2f}% 高于 {limit:g}%。", "{got:.2f}% wrote wrongly, above {limit:g}%.")
_DROPPED = Words("比保存的结果退步了。", "The score dropped since the saved run.")


class Shift(BaseModel):
    """The same cases, then and now."""

    cases: int
    passed_before: int
    passed: int
    wrong_before: int
    wrong: int

    @property
    def dropped(self) -> bool:
        return self.passed < self.passed_before or self.wrong > self.wrong_before


class Comparison(BaseModel):
    """Only cases in both runs count, so that adding hard cases is no drop and adding easy ones hides none."""

    total: Shift
    tags: dict[str, Shift]
    newly_failing: list[str]
    newly_wrong: list[str]
    newly_passing: list[str]
    not_compared: int  # cases that the saved run lacks

    @computed_field  # type: ignore[prop-decorator]
    @property
    def dropped(self) -> bool:
        return any(shift.dropped for shift in (self.total, *self.tags.values()))


def save_run(run: Run, path: Path) -> None:
    """JSON with one case a line, which keeps a committed run's diffs readable."""
    head = run.model_dump_json(indent=2, exclude={"results"}).removesuffix("\n}")
    results = ",\n".join(f"    {result.model_dump_json(exclude_defaults=True)}" for result in run.results)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'{head},\n  "results": [\n{results}\n  ]\n}}\n', encoding="utf-8", newline="\n")
    except OSError as error:
        raise SetupError("unwritable_file", _UNWRITABLE.format(path=path, why=error.strerror)) from error


def load_run(path: Path, case_ids: set[str]) -> Run:
    """A saved run that has at least one of these cases."""
    try:
        run = Run.model_validate_json(read_text(path))
    except ValidationError as error:
        raise SetupError("bad_run", _NOT_A_RUN.format(path=path)) from error
    if case_ids.isdisjoint(result.id for result in run.results):
        raise SetupError("bad_run", _NOTHING_SHARED)
    return run


def compare(saved: Run, run: Run) -> Comparison:
    was = {result.id: result.outcome for result in saved.results}
    now = [result for result in run.results if result.id in was]
    then = [CaseResult(id=result.id, tags=result.tags, outcome=was[result.id]) for result in now]
    tags_then = tally_by_tag(then)
    moved = [result for result in now if result.outcome != was[result.id]]
    return Comparison(
        total=_shift(tally(then), tally(now)),
        tags={tag: _shift(tags_then[tag], counts) for tag, counts in tally_by_tag(now).items()},
        newly_failing=[result.id for result in moved if was[result.id] == "pass"],
        newly_wrong=[result.id for result in moved if result.outcome == "wrong"],
        newly_passing=[result.id for result in moved if result.outcome == "pass"],
        not_compared=len(run.results) - len(now),
    )


def _shift(then: Tally, now: Tally) -> Shift:
    return Shift(
        cases=now.cases, passed_before=then.passed, passed=now.passed, wrong_before=then.wrong, wrong=now.wrong
    )


def shortfalls(total: Tally, comparison: Comparison | None, *, min_pass: float, max_wrong: float) -> list[Words]:
    """Why the run fails, if it does. A crash always fails it."""
    checks = [
        (total.crashed > 0, _CRASHED.format(count=total.crashed)),
        (total.pass_percent < min_pass, _TOO_FEW.format(got=total.pass_percent, limit=min_pass)),
        (total.wrong_percent > max_wrong, _TOO_WRONG.format(got=total.wrong_percent, limit=max_wrong)),
        (comparison is not None and comparison.dropped, _DROPPED),
    ]
    return [why for failed, why in checks if failed]
