"""Reading a file into the requests of one turn. It happens here, since the tools server may be another machine's."""

import asyncio
import secrets
from pathlib import Path

from pydantic_core import to_json

from guanjia.agents.language.imports.requests import ImportRows, ImportTimetable, RefuseFile
from guanjia.agents.language.plans.files import read_outline_file
from guanjia.agents.language.requests import Request
from guanjia.agents.task_ops.toolbox import Toolbox
from guanjia.core.errors import ToolError
from guanjia.core.imports import OUTLINE_CHARACTERS, ROWS_PER_PART, RowSource
from guanjia.core.operations import Caller
from guanjia.core.profile import Course
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import short_line
from guanjia.tools_server.formats.readers.files import UNKNOWN, read_file
from guanjia.tools_server.formats.readers.reading import BadFile, Content, Progress, Reading

_NO_ROWS = Words("里面没有一行可以导入。", "It has no row to import.")
_LONG_OUTLINE = Words(
    "里面没有认得的表头；作为大纲，它又超过了 {limit} 个字符的上限。",
    "It has no known header, and as an outline it is over the limit of {limit} characters.",
)


async def requests_for(path: Path, toolbox: Toolbox, caller: Caller, on_progress: Progress | None) -> list[Request]:
    """A file that cannot be used gives a request that its desk rejects, naming the cause.

    `on_progress` is called on the event loop. Every row counts twice in its figures: once read, once staged.
    """
    name, tell, loop = short_line(path.name), on_progress or _ignore, asyncio.get_running_loop()

    def on_read(done: int, total: int) -> None:
        loop.call_soon_threadsafe(tell, done, 2 * total)

    try:
        reading = await asyncio.to_thread(read_file, path, caller.now, on_read)
        return [await _request(reading, name, toolbox, caller, tell)]
    except BadFile as problem:
        return [RefuseFile(name=name, cause=problem.words)]
    except ToolError as error:
        return [RefuseFile(name=name, cause=error.words, code=error.code)]


def _ignore(done: int, total: int) -> None:
    pass


async def _request(reading: Reading, name: str, toolbox: Toolbox, caller: Caller, tell: Progress) -> Request:
    if reading.source == "text":
        return await asyncio.to_thread(_outline, reading.text, name)
    if not reading.rows:
        return RefuseFile(name=name, cause=_NO_ROWS, remainder=reading.remainder)
    if reading.source == "timetable":
        courses = [Course.model_validate(row) for row in reading.rows]
        return ImportTimetable(name=name, courses=courses, remainder=reading.remainder)
    import_id = await _stage(reading.source, reading.rows, toolbox, caller, tell)
    return ImportRows(name=name, import_id=import_id, remainder=reading.remainder)


def _outline(text: str, name: str) -> Request:
    if len(text) > OUTLINE_CHARACTERS:
        raise BadFile(_LONG_OUTLINE.format(limit=f"{OUTLINE_CHARACTERS:,}"))
    if plan := read_outline_file(text, name):
        return plan
    raise BadFile(UNKNOWN)


async def _stage(source: RowSource, rows: list[Content], toolbox: Toolbox, caller: Caller, tell: Progress) -> str:
    import_id = secrets.token_hex(8)
    for part, start in enumerate(range(0, len(rows), ROWS_PER_PART)):
        end = min(start + ROWS_PER_PART, len(rows))
        args = {"import_id": import_id, "part": part, "source": source, "rows": to_json(rows[start:end]).decode()}
        await toolbox.call("stage_import", args, caller)
        tell(len(rows) + end, 2 * len(rows))
    return import_id
