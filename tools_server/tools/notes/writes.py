"""The three writes to a note. Each is an operation of `apply` and a tool of its own."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from guanjia.core.notes import BODY_CHARACTERS, MOST_SOURCES, MOST_TAGS, NoteContent, Source
from guanjia.core.operations import Receipt
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.store import notes
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables.notes import notes as table
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.family import View
from guanjia.tools_server.tools.refusals import refusal

VIEW = View("note", table, notes.as_note)

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_EMPTY = Words("笔记的正文不能是空的。", "A note's body cannot be empty.")
_NOT_TEXT = Words("笔记的正文不能含控制字符。", "A note's body cannot hold control characters.")
_TOO_LONG = Words(
    "笔记的正文太长了：有 {length} 个字，最多 {most} 个。",
    "The note's body is too long: {length} characters, over the limit of {most}.",
)


def _body(text: str) -> str:
    if not text.strip():
        raise refusal(_EMPTY, "body")
    if len(text) > BODY_CHARACTERS:
        raise refusal(_TOO_LONG, "body", length=len(text), most=BODY_CHARACTERS)
    if _CONTROLS.search(text):
        raise refusal(_NOT_TEXT, "body")
    return text


def _distinct(tags: list[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for tag in tags:
        firsts.setdefault(fold(tag), tag)
    return list(firsts.values())


Body = Annotated[str, AfterValidator(_body)]
Tags = Annotated[list[fields.Title], Field(max_length=MOST_TAGS), AfterValidator(_distinct)]


class _Source(Source, fields.Arguments):
    conversation: fields.Line = None
    turn: fields.Line = None
    text: Annotated[str, Field(max_length=1_000)] = ""


class _Details(fields.Arguments):
    tags: Tags = Field([])
    date: fields.Day = Field(None, description="YYYY-MM-DD")
    domain: fields.Line = Field(None, description="A broad field, such as 数学")
    topic: fields.Line = Field(None, description="A course or subject, such as 线性代数")
    sources: list[_Source] = Field([], max_length=MOST_SOURCES)


class SaveNote(_Details):
    title: fields.Title
    body: Body


class OneNote(fields.Arguments):
    note_id: fields.RecordId


class UpdateNote(_Details, OneNote):
    title: fields.Title | None = None
    body: Body | None = None


async def save_note(scope: Scope, args: SaveNote) -> Receipt:
    """Save a note, dated today unless a date is given."""
    content = NoteContent.model_validate(dict(args) | {"date": args.date or scope.today})
    return await VIEW.write(scope, "save_note", None, notes.as_row(content))


async def update_note(scope: Scope, args: UpdateNote) -> Receipt:
    """Change only the given fields of a note. "" clears its domain or topic, and `tags` replaces all its tags."""
    row = await notes.require(scope, args.note_id)
    given = {name: value for name, value in args if name in args.model_fields_set and (value or name != "date")}
    return await VIEW.write(scope, "update_note", row, notes.as_row(NoteContent.model_validate(row | given)))


async def delete_note(scope: Scope, args: OneNote) -> Receipt:
    """Delete a note, and return it as it last stood. `undo` brings it back."""
    return await VIEW.write(scope, "delete_note", await notes.require(scope, args.note_id), None)
