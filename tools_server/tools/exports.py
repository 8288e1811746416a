"""Writing records to a new file."""

import asyncio
from collections.abc import Callable
from datetime import date

from pydantic import BaseModel

from guanjia.core.records import ExportFormat, StatusFilter
from guanjia.tools_server.formats import files, plain
from guanjia.tools_server.formats.export import Export, Occurrence
from guanjia.tools_server.store import tasks
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.tool import ADDS, Context, tool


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
    extension, render = _FORMATS[args.format]
    return Exported(path=await save(context, "tasks", extension, lambda: render(export)), count=len(rows))


async def save(context: Context, stem: str, extension: str, render: Callable[[], bytes]) -> str:
    """The path of a new file in the caller's export folder. `render` runs off the event loop."""
    folder, name = (
        files.export_folder(context.data_dir, context.caller.user),
        f"{stem}-{context.caller.now:%Y%m%d-%H%M%S}",
    )
    return str(await asyncio.to_thread(lambda: files.save_new(folder, name, extension, render())))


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
