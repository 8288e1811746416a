"""Finding notes, and turning their rows into the records that callers see."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Select, func, select

from guanjia.core.errors import ToolError
from guanjia.core.notes import Note, NoteContent
from guanjia.core.searching import indexed, runs
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.store import postgres_search, sqlite_search
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import LARGEST_ID, Row
from guanjia.tools_server.store.tables.notes import notes

_NOT_FOUND = Words("没有编号为 {id} 的笔记。", "There is no note {id}.")
_NEWEST_FIRST = (notes.c.date.desc(), notes.c.id.desc())
_SHOWN = [column for column in notes.c if column.name in Note.model_fields]
_RANKERS = {"sqlite": sqlite_search.ranked, "postgresql": postgres_search.ranked}


@dataclass(frozen=True)
class Filter:
    start: date | None = None
    end: date | None = None
    tag: str | None = None
    domain: str | None = None
    note_id: int | None = None


def as_note(scope: Scope, row: Row) -> Note:
    return Note.model_validate(row | {"created_at": scope.local(row["created_at"])})


def as_row(note: NoteContent) -> Row:
    labels = [_label("tag", tag) for tag in note.tags] + [_label("domain", note.domain or "")]
    return note.model_dump(mode="json", include=set(NoteContent.model_fields)) | {
        "labels": "".join(labels),
        "title_terms": indexed(note.title),
        "label_terms": indexed(" ".join([*note.tags, note.topic or "", note.domain or ""])),
        "body_terms": indexed(note.body),
    }


def _label(kind: str, name: str) -> str:
    return f"\n{kind}:{fold(name)}\n"


async def require(scope: Scope, note_id: int) -> Row:
    if row := await scope.one(notes, note_id):
        return row
    raise ToolError("not_found", _NOT_FOUND.format(id=note_id), note_id=note_id)


async def page(scope: Scope, wanted: Filter, limit: int | None = None, offset: int = 0) -> tuple[list[Note], int]:
    query = select(*_SHOWN).where(*_conditions(scope, wanted))
    return await _page(scope, query.order_by(*_NEWEST_FIRST), limit, offset)


async def search(
    scope: Scope, words: str, wanted: Filter, *, every: bool, limit: int | None = None, offset: int = 0
) -> tuple[list[Note], int]:
    if not (parts := runs(words)):
        return [], 0
    found = _RANKERS[scope.connection.dialect](scope.user, parts, every=every)
    # Materialised, or the planner may walk the notes and run the search again for each.
    ranked = select(found).cte("found").prefix_with("MATERIALIZED")
    query = select(*_SHOWN).join_from(ranked, notes, ranked.c.id == notes.c.id).where(*_conditions(scope, wanted))
    return await _page(scope, query.order_by(ranked.c.rank, *_NEWEST_FIRST), limit, offset)


async def _page(scope: Scope, query: Select[tuple[object]], limit: int | None, offset: int) -> tuple[list[Note], int]:
    rows = await scope.rows(query.limit(limit).offset(offset))
    total = await scope.connection.scalar(query.with_only_columns(func.count(notes.c.id)).order_by(None))
    return [as_note(scope, row) for row in rows], total or 0


def _conditions(scope: Scope, wanted: Filter) -> Iterator[ColumnElement[bool]]:
    yield scope.owns(notes)
    if wanted.start:
        yield notes.c.date >= wanted.start.isoformat()
    if wanted.end:
        yield notes.c.date <= wanted.end.isoformat()
    for kind, name in (("tag", wanted.tag), ("domain", wanted.domain)):
        if name:
            yield notes.c.labels.contains(_label(kind, name), autoescape=True)
    if wanted.note_id is not None:
        yield notes.c.id == (wanted.note_id if 0 < wanted.note_id <= LARGEST_ID else 0)
