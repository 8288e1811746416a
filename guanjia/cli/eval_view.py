"""An eval run on the screen."""

from collections.abc import Iterator

from rich.console import Console
from rich.table import Table

from guanjia.cli.screen import make_table, plain, write
from guanjia.evals.gates import Comparison, Shift
from guanjia.evals.results import CaseResult, Failure, Run, Tally

_TOTAL = "合计 all"
_COLUMNS = (
    "用例\ncases",
    "通过\npass",
    "%\npass",
    "漏做\nmiss",
    "误写\nwrong",
    "崩溃\ncrash",
    "median\nms",
    "p95\nms",
    "模型\nmodel",
)
_LABEL_WIDTH = 11


def show_failures(console: Console, results: list[CaseResult]) -> None:
    for result in results:
        if result.failure:
            style = "bold yellow" if result.outcome == "miss" else "bold red"
            write(console, f"{result.outcome.upper()} {result.id} [{', '.join(result.tags)}]", style)
            for label, text in _story(result.failure):
                write(console, f"  {label}".ljust(_LABEL_WIDTH) + text.replace("\n", "\n" + " " * _LABEL_WIDTH))
            console.line()


def _story(failure: Failure) -> Iterator[tuple[str, str]]:
    for record in failure.given:
        yield "given", record
    for number, exchange in enumerate(failure.turns, 1):
        yield "said" if number == len(failure.turns) else "earlier", exchange.said
        if exchange.reply is not None:
            yield "reply", exchange.reply
    for finding in failure.findings:
        yield "expected", finding.expected
        yield "got", finding.got
    if failure.error:
        yield "error", failure.error


def show_scores(console: Console, run: Run) -> None:
    table = make_table("标签\ntag", numbers=_COLUMNS)
    for tag, tally in run.tags.items():
        table.add_row(plain(tag), *_scores(tally), style="red" if tally.wrong or tally.crashed else "")
    table.add_row(_TOTAL, *_scores(run.total), style="bold")
    console.print(table)
    total = run.total
    write(
        console,
        f"\n{total.cases} cases, mode {run.mode}: {total.pass_percent:.1f}% pass, "
        f"{total.wrong_percent:.1f}% wrong writes, {total.crashed} crashes",
    )


def _scores(tally: Tally) -> list[str]:
    times = ["-" if ms is None else f"{ms:.1f}" for ms in (tally.median_ms, tally.p95_ms)]
    counts = [tally.cases, tally.passed, f"{tally.pass_percent:.1f}", tally.missed, tally.wrong, tally.crashed]
    return [*map(str, counts), *times, str(tally.model_requests)]


def show_comparison(console: Console, comparison: Comparison) -> None:
    write(console, "\n与保存的结果相比 (against the saved run)", "bold")
    console.print(_shifts(comparison))
    for label, ids in (
        ("新失败 (newly failing)", comparison.newly_failing),
        ("新误写 (newly wrong)", comparison.newly_wrong),
        ("新通过 (newly passing)", comparison.newly_passing),
    ):
        if ids:
            write(console, f"{label}: {', '.join(ids)}")
    if comparison.not_compared:
        write(console, f"新增用例，未比较 (new cases, not compared): {comparison.not_compared}", "dim")


def _shifts(comparison: Comparison) -> Table:
    table = make_table("标签 tag", numbers=("用例 cases", "通过 pass", "误写 wrong"))
    for tag, shift in comparison.tags.items():
        if (shift.passed, shift.wrong) != (shift.passed_before, shift.wrong_before):
            table.add_row(plain(tag), *_shift(shift), style="red" if shift.dropped else "green")
    table.add_row(_TOTAL, *_shift(comparison.total), style="bold")
    return table


def _shift(shift: Shift) -> list[str]:
    return [str(shift.cases), f"{shift.passed_before} → {shift.passed}", f"{shift.wrong_before} → {shift.wrong}"]
