"""Notes, as the tools return them."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel

BODY_CHARACTERS = 50_000
MOST_TAGS = 20
MOST_SOURCES = 200


class Source(BaseModel):
    """What a note was made from. `text` is kept with it, since the record may change or go."""

    kind: Literal["message", "task", "transaction", "activity", "note"]
    id: int | None = None  # of a record
    conversation: str | None = None  # of a message, with the id of its turn
    turn: str | None = None
    text: str = ""


class NoteContent(BaseModel):
    title: str
    body: str
    tags: list[str] = []
    date: dt.date
    domain: str | None = None
    topic: str | None = None
    sources: list[Source] = []


class Note(NoteContent):
    id: int
    created_at: dt.datetime
    version: int = 1


class NotePage(BaseModel):
    notes: list[Note]
    total: int


class FoundNote(Note):
    snippet: str
    marks: list[list[int]] = []  # the start and end of each match in the snippet, in code points


class FoundNotes(BaseModel):
    notes: list[FoundNote]
    total: int
