"""Listing, searching and exporting notes."""

import asyncio
from typing import Literal

from pydantic import Field

from guanjia.core.notes import FoundNote, FoundNotes, Note, NotePage
from guanjia.core.searching import snippet
from guanjia.tools_server.formats.notebook import notebook
from guanjia.tools_server.store import notes
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.exports import Exported, save
from guanjia.tools_server.tools.tool import ADDS, READS, Context, tool


class NoteFilters(fields.Arguments):
    start: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")
    end: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")
    tag: fields.Line = None
    domain: fields.Line = None
    note_id: fields.RecordId | None = None

    @property
    def wanted(self) -> notes.Filter:
        return notes.Filter(self.start, self.end, self.tag, self.domain, self.note_id)


class ListNotes(NoteFilters):
    limit: fields.Limit = 50
    offset: fields.Natural = 0


class SearchNotes(NoteFilters):
    query: fields.Title = Field(description="Plain words, with no operators")
    match: Literal["all", "any"] = "all"
    limit: fields.Limit = 20
    offset: fields.Natural = 0


class ExportNotes(NoteFilters):
    query: fields.Line = Field(None, description="Only the notes that search_notes finds")


@tool(READS)
async def list_notes(context: Context, args: ListNotes) -> NotePage:
    """List the notes that pass every given filter, newest first. `total` counts them all, beyond this page."""
    async with context.store.reading(context.caller) as scope:
        found, total = await notes.page(scope, args.wanted, args.limit, args.offset)
    return NotePage(notes=found, total=total)


@tool(READS)
async def search_notes(context: Context, args: SearchNotes) -> FoundNotes:
    """Search the notes' titles, bodies and labels in Chinese or English, best match first, each with a snippet."""
    async with context.store.reading(context.caller) as scope:
        found, total = await notes.search(
            scope, args.query, args.wanted, every=args.match == "all", limit=args.limit, offset=args.offset
        )
    return FoundNotes(notes=await asyncio.to_thread(_with_snippets, found, args.query), total=total)


def _with_snippets(found: list[Note], query: str) -> list[FoundNote]:
    snippets = (snippet(note.body, query) for note in found)
    return [FoundNote(**dict(note), snippet=text, marks=at) for note, (text, at) in zip(found, snippets, strict=True)]


@tool(ADDS)
async def export_notes(context: Context, args: ExportNotes) -> Exported:
    """Write notes to a new Markdown file in the user's export folder."""
    async with context.store.reading(context.caller) as scope:
        if args.query:
            found, total = await notes.search(scope, args.query, args.wanted, every=True)
        else:
            found, total = await notes.page(scope, args.wanted)
    return Exported(path=await save(context, "notes", "md", lambda: notebook(found)), count=total)
