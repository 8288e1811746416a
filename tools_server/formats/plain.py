"""Tasks as Markdown, CSV and JSON."""

import csv
import io
import re
from collections.abc import Iterable

from guanjia.core.calendar import WEEKDAYS
from guanjia.core.records import Task, TaskPage
from guanjia.tools_server.formats.export import Export

_COLUMNS = ("编号", "任务", "截止日期", "优先级", "状态")
_STATUS = {"pending": "待办", "done": "已完成"}
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]")
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")


def checklist(export: Export) -> bytes:
    return "\n".join(["# 任务清单", "", *map(checklist_item, export.tasks), ""]).encode()


def checklist_item(task: Task) -> str:
    title = _MARKUP.sub(r"\\\g<0>", task.title)
    notes = [f"编号 {task.id}", _due(task), f"优先级{task.priority}", task.repeat and "重复"]
    return f"- [{'x' if task.status == 'done' else ' '}] {title}（{'，'.join(filter(None, notes))}）"


def _due(task: Task) -> str | None:
    day = task.due_date
    return f"{day} {WEEKDAYS[day.weekday()].zh} {task.due_time or ''}".strip() if day else None


def spreadsheet(export: Export) -> bytes:
    return as_csv([_COLUMNS, *map(_cells, export.tasks)])


def as_text(cell: str) -> str:
    """So that a spreadsheet shows the user's words, and never runs them."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel guesses a legacy code page


def _cells(task: Task) -> tuple[str, ...]:
    due = f"{task.due_date or ''} {task.due_time or ''}".strip()
    return str(task.id), as_text(task.title), due, task.priority, _STATUS[task.status]


def records(export: Export) -> bytes:
    return TaskPage(tasks=export.tasks, total=len(export.tasks)).model_dump_json(indent=2).encode() + b"\n"
