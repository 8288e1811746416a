"""Writing tasks to a new file."""

import asyncio
import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from guanjia.core.errors import ToolError
from guanjia.core.records import ExportFormat, StatusFilter
from guanjia.core.words import Words
from guanjia.tools_server.formats import plain
from guanjia.tools_server.formats.export import Export, Occurrence
from guanjia.tools_server.store import tasks
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.tool import ADDS, Context, tool

_LOCAL_USER = "local"
_UNWRITABLE = Words("无法写入导出目录 {path}（{why}）。", "The export folder {path} cannot be written to ({why}).")


class ExportTasks(fields.Arguments):
    format: ExportFormat = "markdown"
    status: StatusFilter = "all"


class Exported(BaseModel):
    path: str
    count: int


@tool(ADDS)
async def export_tasks(context: Context, args: ExportTasks) -> Exported:
    """Write tasks to a new file in the user's export folder: a Markdown checklist, CSV for Excel, ICS or JSON."""
    async with context.store.reading(context.caller) as scope:
        rows = await tasks.find(scope, tasks.Filter(status=args.status))
    occurrences = {row["id"]: _occurrence(row) for row in rows if row["repeat"] and row["status"] == "pending"}
    export = Export(scope.user, scope.now, [tasks.as_task(scope, row) for row in rows], occurrences)
    path = await asyncio.to_thread(_save, export, args.format, _folder(context.data_dir, scope.user))
    return Exported(path=str(path), count=len(rows))


def _occurrence(row: Row) -> Occurrence:
    return Occurrence(tasks.series_of(row), date.fromisoformat(row["series_date"]), row["series_time"])


def _ics(export: Export) -> bytes:
    from guanjia.tools_server.formats import ics  # icalendar is slow to import

    return ics.calendar(export)


_FORMATS: dict[ExportFormat, tuple[str, Callable[[Export], bytes]]] = {
    "markdown": ("md", plain.checklist),
    "csv": ("csv", plain.spreadsheet),
    "ics": ("ics", _ics),
    "json": ("json", plain.records),
}


def _folder(data_dir: Path, user: str) -> Path:
    """The digest keeps apart names that differ only in case or in characters that a path cannot hold."""
    if user == _LOCAL_USER:
        return data_dir / "exports"
    readable = re.sub(r"\W", "_", user)[:32]
    return data_dir / "exports" / f"{readable}-{hashlib.sha256(user.encode()).hexdigest()[:16]}"


def _save(export: Export, format_: ExportFormat, folder: Path) -> Path:
    extension, render = _FORMATS[format_]
    content = render(export)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _write_new(folder.absolute(), f"tasks-{export.now:%Y%m%d-%H%M%S}", extension, content)
    except OSError as error:
        raise ToolError("tool_unavailable", _UNWRITABLE.format(path=folder, why=error.strerror)) from error


def _write_new(folder: Path, stem: str, extension: str, content: bytes) -> Path:
    path = _claim(folder, stem, extension)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink()
        raise
    return path


def _claim(folder: Path, stem: str, extension: str) -> Path:
    numbers = count(2)
    path = folder / f"{stem}.{extension}"
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        path = folder / f"{stem}-{next(numbers)}.{extension}"
