"""What a message can ask of notes."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class NoteChanges(BaseModel):
    """What is not set stays as it is, and "" clears a domain or a topic. A page's card sends the same."""

    model_config = ConfigDict(extra="forbid")

    title: str | None = None
    body: str | None = None
    date: str | None = None  # quoted: 昨天, 2026-10-20
    domain: str | None = None
    topic: str | None = None
    tags: list[str] | None = None
    add_tags: list[str] = []
    remove_tags: list[str] = []
    append: str = ""
    replace: list[tuple[str, str]] = []  # old and new words of the body

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))


class NoteChoice(BaseModel):
    """Which notes are meant. With nothing set: all of them for a list, and the one just spoken of otherwise."""

    id: int | None = None  # 笔记3
    place: int | None = None  # 第二条 is 2, and 最后一条 is -1
    latest: bool = False
    words: str = ""
    period: str = ""  # quoted
    tag: str = ""
    domain: str = ""
    every: bool = False

    @property
    def is_filter(self) -> bool:
        return bool(self.words or self.period or self.tag or self.domain or self.every)


class DraftNote(BaseModel):
    kind: Literal["draft_note"] = "draft_note"
    body: str = ""
    refers_back: bool = False  # to something said earlier, in place of a body
    given: NoteChanges = Field(default_factory=NoteChanges)  # the fields that the message names


class DraftCard(BaseModel):
    """A note made from the stored records."""

    kind: Literal["draft_card"] = "draft_card"
    period: str = ""  # quoted
    topic: str = ""
    about: Literal["all", "study", "money", "time", "notes"] = "all"
    title: str = ""


class FindNotes(BaseModel):
    kind: Literal["search_notes"] = "search_notes"
    choice: NoteChoice = Field(default_factory=NoteChoice)
    offset: int = 0


class AskNotes(BaseModel):
    kind: Literal["ask_notes"] = "ask_notes"
    question: str
    words: str  # what to search for


class ShowNote(BaseModel):
    kind: Literal["show_note"] = "show_note"
    choice: NoteChoice


class EditNote(BaseModel):
    kind: Literal["edit_note"] = "edit_note"
    choice: NoteChoice
    changes: list[NoteChanges] = []  # applied in order


class DeleteNote(BaseModel):
    kind: Literal["delete_note"] = "delete_note"
    choice: NoteChoice


class ExportNotes(BaseModel):
    kind: Literal["export_notes"] = "export_notes"
    choice: NoteChoice = Field(default_factory=NoteChoice)
    format: str = ""  # as said, if it is not Markdown


Requests = DraftNote | DraftCard | FindNotes | AskNotes | ShowNote | EditNote | DeleteNote | ExportNotes
READS: tuple[str, ...] = ("search_notes", "ask_notes", "show_note", "export_notes")
