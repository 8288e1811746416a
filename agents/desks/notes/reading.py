"""Listing, searching, showing and exporting notes, and answering from them."""

from datetime import date

from guanjia.agents.desks.notes import telling
from guanjia.agents.desks.notes.choosing import chosen, filters_of
from guanjia.agents.language.notes.requests import AskNotes, ExportNotes, FindNotes, NoteChoice, ShowNote
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.model.faults import ModelError
from guanjia.agents.model.from_records import cited_answer
from guanjia.agents.replies.paging import Page
from guanjia.agents.replies.tasks import joined, verbatim
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.limits import ROWS_PER_REPLY, TITLE_CHARACTERS
from guanjia.core.notes import FoundNote, FoundNotes, Note, NotePage
from guanjia.core.operations import Json, RecordRef
from guanjia.core.searching import coverage
from guanjia.core.text import is_han
from guanjia.core.words import Words

_NEAR_ENOUGH = 0.5
_BEARS_ON_IT = 0.25
_SHORT_QUERY = 6
_NOTES_FOR_AN_ANSWER = 5

_NO_NOTES = Words("还没有笔记。可以说「记个笔记：…」。", "There are no notes yet. Try “note: …”.")
_NONE_FOUND = Words("没有找到笔记{scope}。", "No notes were found{scope}.")
_FOUND = Words("共 {notes}{scope}：", "{notes}{scope}:")
_NEAR = Words("没有完全匹配的笔记{scope}，相近的有：", "No note matches fully{scope}. These come close:")
_BEARING = Words("这些笔记和你的问题有关：", "These notes bear on your question:")
_CITED = Words("出处：", "From:")
_EXPORTED = Words("已导出 {notes}：{path}", "Exported {notes} to {path}")
_ONLY_MARKDOWN = Words("笔记只能导出为 Markdown，不支持 {format}。", "Notes export as Markdown only, not as {format}.")


async def find(tools: Tools, request: FindNotes) -> None:
    work, filters = tools.work, filters_of(request.choice, tools)
    paging, scope = {"limit": ROWS_PER_REPLY, "offset": request.offset}, _scope(request.choice, filters, work.today)
    page: NotePage | FoundNotes
    if "query" in filters:
        page = FoundNotes.model_validate(await tools.call("search_notes", **filters, **paging))
    else:
        page = NotePage.model_validate(await tools.call("list_notes", **filters, **paging))
    if page.notes:
        _list(work, _FOUND.format(notes=telling.counted(page.total), scope=scope), page.notes)
    elif "query" in filters and (near := await _near(tools, filters, _near_enough(filters["query"]))):
        _list(work, _NEAR.format(scope=scope), near)
    else:
        work.tell(_NONE_FOUND.format(scope=scope) if filters or request.offset else _NO_NOTES)
        work.speak_of([])
    shown = Page(request.offset, len(page.notes), page.total)
    work.memory.next_page = shown.following(request)
    for words in shown.footer:
        work.tell(words)


async def show(tools: Tools, request: ShowNote) -> None:
    """A list that it came from stays in mind, so that 第三条 can follow 第二条."""
    work, note = tools.work, (await chosen(tools, request.choice))[0]
    await tools.call("list_notes", note_id=note.id)
    work.tell(joined([Words(f"笔记{note.id}：", f"Note {note.id}:"), telling.in_full(note, work.today)], "\n"))
    if (shown := RecordRef(kind="note", id=note.id)) not in work.memory.records:
        work.speak_of([shown])
    work.memory.last_request = ShowNote(choice=NoteChoice(id=note.id))


async def export(tools: Tools, request: ExportNotes) -> None:
    if request.format:
        raise Unsettled("rejected", _ONLY_MARKDOWN.format(format=request.format))
    choice = request.choice
    if choice.place is not None or choice.latest:
        choice = NoteChoice(id=(await chosen(tools, choice))[0].id)
    exported = await tools.call("export_notes", **filters_of(choice, tools))
    tools.work.tell(_EXPORTED.format(notes=telling.counted(exported["count"]), path=exported["path"]))


async def answer(tools: Tools, request: AskNotes, model: Adviser | None) -> None:
    """With no model, or none that cites its notes, the notes themselves are the answer."""
    work = tools.work
    notes = (await _near(tools, {"query": request.words[:TITLE_CHARACTERS]}, _BEARS_ON_IT))[:_NOTES_FOR_AN_ANSWER]
    if not notes:
        work.tell(_NONE_FOUND.format(scope=_scope(NoteChoice(words=request.words), {}, work.today)))
        return
    try:
        text, cited = await cited_answer(work, model, request, notes) if model else ("", [])
    except ModelError as error:
        work.tell(error.words)
        text, cited = "", []
    work.paragraphs += [text] if text else []
    _list(work, _CITED if cited else _BEARING, [note for note in notes if note.id in cited] or notes)


def _near_enough(query: str) -> float:
    """A long Chinese query may well hold talk besides its subject."""
    return _BEARS_ON_IT if sum(map(is_han, query)) > _SHORT_QUERY else _NEAR_ENOUGH


async def _near(tools: Tools, filters: Json, enough: float) -> list[FoundNote]:
    page = FoundNotes.model_validate(await tools.call("search_notes", **filters, match="any", limit=ROWS_PER_REPLY))
    return [note for note in page.notes if coverage(filters["query"], _all_of(note)) >= enough]


def _all_of(note: Note) -> str:
    return " ".join([note.title, note.body, *note.tags, note.topic or "", note.domain or ""])


def _list(work: Work, heading: Words, notes: list[Note] | list[FoundNote]) -> None:
    work.tell(joined([heading, telling.numbered(notes, work.today)], "\n"))
    work.speak_of([RecordRef(kind="note", id=note.id) for note in notes])


def _scope(choice: NoteChoice, filters: Json, today: date) -> Words:
    parts = [verbatim(part) for part in (choice.words, choice.tag and f"#{choice.tag}", choice.domain) if part]
    if "start" in filters:
        parts.append(telling.period_of(date.fromisoformat(filters["start"]), date.fromisoformat(filters["end"]), today))
    return Words("（{parts}）", " ({parts})").format(parts=joined(parts, "，", ", ")) if parts else verbatim("")
