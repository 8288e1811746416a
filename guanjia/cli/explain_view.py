"""An explanation on the screen."""

import json

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from guanjia.cli.screen import make_table, plain, write
from guanjia.core.explanation import ClauseReport, Explanation, Tagged


def show_explanation(console: Console, explanation: Explanation) -> None:
    write(console, "片段 (spans)", "bold")
    _show_indented(console, _spans(explanation.spans))
    for number, clause in enumerate(explanation.clauses, 1):
        _show_clause(console, number, clause)
    write(console, "\n请求 (requests)", "bold")
    for request in explanation.requests:
        write(console, f"  {json.dumps(request, ensure_ascii=False, default=str)}")
    if not explanation.requests:
        write(console, "  无 (none)", "dim")


def _show_indented(console: Console, table: Table) -> None:
    if table.row_count:
        console.print(Padding.indent(table, 2))
    else:
        write(console, "  无 (none)", "dim")


def _spans(spans: list[Tagged]) -> Table:
    table = make_table("位置 at", "文字 text", "类别 kind", "取值 value")
    for span in spans:
        table.add_row(f"{span.start}-{span.end}", plain(span.text, "cyan"), plain(span.kind), plain(span.value))
    return table


def _show_clause(console: Console, number: int, clause: ClauseReport) -> None:
    write(console, f"\n分句 (clause) {number}：{clause.text}", "bold")
    write(console, f"  语气 (mood)：{clause.mood}\n  结论 (verdict)：{clause.verdict}")
    table = make_table("候选 candidate", "得分 score", "理由 reasons")
    for candidate in sorted(clause.candidates, key=lambda candidate: -candidate.score):
        table.add_row(plain(candidate.request), f"{candidate.score:.2f}", plain("; ".join(candidate.reasons)))
    if clause.candidates:
        _show_indented(console, table)
