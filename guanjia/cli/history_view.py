"""The journal on the screen."""

from collections.abc import Iterator
from datetime import date, datetime

from rich.console import Console

from guanjia.agents.replies.receipts import record_change
from guanjia.cli.screen import write
from guanjia.cli.streams import one_line
from guanjia.core.calendar import day_words
from guanjia.core.operations import Change, HistoryEntry, HistoryPage
from guanjia.core.records import Task

_SAID_CHARACTERS = 80
_FIELD_NAMES = {
    "title": "标题",
    "due_date": "日期",
    "due_time": "时间",
    "priority": "优先级",
    "repeat": "重复",
    "effort_minutes": "预计分钟",
}


def show_history(console: Console, page: HistoryPage, now: datetime) -> None:
    """Oldest first, so that the latest ends up next to the prompt."""
    if not page.entries:
        write(console, "还没有任何改动。(Nothing has been written yet.)")
    if page.total > len(page.entries):
        write(console, f"共 {page.total} 条，这是最近 {len(page.entries)} 条；用 --limit 看更多。", "dim")
    for entry in reversed(page.entries):
        write(console, _heading(entry, now), "dim" if entry.undone else "bold")
        for line in _details(entry, now.date()):
            write(console, f"  {one_line(line)}", "dim" if entry.undone else "")


def _heading(entry: HistoryEntry, now: datetime) -> str:
    at = entry.at.astimezone(now.tzinfo)
    said = one_line(entry.said, longest=_SAID_CHARACTERS)
    said = f"撤销「{said}」" if entry.is_undo else said
    where = f"（对话 {one_line(entry.conversation)}）" if entry.conversation and entry.conversation != "default" else ""
    return f"{day_words(at.date(), now.date()).zh} {at:%H:%M}  {said}{where}{'（已撤销）' if entry.undone else ''}"


def _details(entry: HistoryEntry, today: date) -> Iterator[str]:
    for change in entry.changes:
        yield _change(change, today)
    for record in entry.records:
        yield record_change(record, today).zh
    if rest := entry.total_changes - len(entry.changes) - len(entry.records):
        yield f"… 另有 {rest} 项"


def _change(change: Change, today: date) -> str:
    match change.before, change.after:
        case Task() as before, Task() as after:
            return _edit(before, after, today)
        case None, Task() as task:
            return f"添加 {_task(task, today)}"
        case Task() as task, None:
            return f"删除 {_task(task, today)}"
    return ""


def _task(task: Task, today: date) -> str:
    due = " ".join(_shown(part, today) for part in (task.due_date, task.due_time) if part)
    return f"#{task.id} {task.title}{f'（{due}）' if due else ''}"


def _edit(before: Task, after: Task, today: date) -> str:
    verb = "修改" if before.status == after.status else "完成" if after.status == "done" else "重开"
    moves = "，".join(
        f"{label} {_shown(getattr(before, name), today)} → {_shown(getattr(after, name), today)}"
        for name, label in _FIELD_NAMES.items()
        if getattr(before, name) != getattr(after, name)
    )
    return f"{verb} #{after.id} {after.title}{f'：{moves}' if moves else ''}"


def _shown(value: object, today: date) -> str:
    if isinstance(value, date):
        return day_words(value, today).zh
    return "无" if value is None else str(value)
