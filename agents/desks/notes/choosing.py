"""From the words that name notes to the stored ones."""

from guanjia.agents.desks.notes.content import days_of
from guanjia.agents.desks.notes.telling import numbered
from guanjia.agents.language.notes.lexicon import Text
from guanjia.agents.language.notes.requests import NoteChoice
from guanjia.agents.language.requests import at_places
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.core.limits import ROWS_PER_CALL, ROWS_PER_REPLY, TITLE_CHARACTERS
from guanjia.core.notes import Note, NotePage
from guanjia.core.operations import Json
from guanjia.core.text import fold
from guanjia.core.words import Words

WHICH_SLOT = "which_note"

_NO_SUCH_ID = Words("没有编号为 {id} 的笔记。", "There is no note {id}.")
_NO_SUCH_PLACE = Words("刚才列出的笔记里没有这一条。", "The notes just listed have no such place.")
_NONE_FITS = Words("没有找到这样的笔记，所以什么也没有改。", "No note fits that, so nothing was changed.")
_WHICH = Words("是哪一条笔记？\n{notes}\n回复序号即可。", "Which note?\n{notes}\nReply with a number.")
_TOO_MANY = Words(
    "符合的笔记有 {total} 条，一次最多处理 {most} 条，请缩小范围。",
    "{total} notes fit, and at most {most} can be handled at once. Narrow it down.",
)


def filters_of(choice: NoteChoice, tools: Tools) -> Json:
    filters: Json = {"tag": choice.tag, "domain": choice.domain, "note_id": choice.id}
    if choice.period:
        start, end = days_of(choice.period, tools.work.caller.now)
        filters |= {"start": start.isoformat(), "end": end.isoformat()}
    filters["query"] = query_of(choice.words)
    return {name: value for name, value in filters.items() if value not in (None, "")}


def query_of(words: str) -> str:
    """死锁的条件 finds 死锁的四个条件 too."""
    return (Text(words).without(r"(?<=\w\w)[的和与](?=\w\w)").typed or words)[:TITLE_CHARACTERS]


async def chosen(tools: Tools, choice: NoteChoice) -> list[Note]:
    """Exactly one note, unless the choice is of every one that fits."""
    if choice.id is not None:
        return [await by_id(tools, choice.id)]
    spoken_of = [record.id for record in tools.work.memory.records if record.kind == "note"]
    if choice.place is not None and spoken_of:
        if not (ids := at_places(spoken_of, choice.place)):
            raise Unsettled("rejected", _NO_SUCH_PLACE)
        return [await by_id(tools, ids[0])]
    if spoken_of and not (choice.is_filter or choice.latest):
        return _only(tools, [await by_id(tools, note_id) for note_id in spoken_of])
    return await _fitting(tools, choice)


async def by_id(tools: Tools, note_id: int) -> Note:
    if found := NotePage.model_validate(await tools.quietly("list_notes", note_id=note_id)).notes:
        return found[0]
    raise Unsettled("rejected", _NO_SUCH_ID.format(id=note_id))


async def _fitting(tools: Tools, choice: NoteChoice) -> list[Note]:
    filters = filters_of(choice, tools)
    tool = "search_notes" if "query" in filters else "list_notes"
    page = NotePage.model_validate(await tools.quietly(tool, **filters, limit=ROWS_PER_CALL))
    if not page.notes:
        raise Unsettled("needs_input", _NONE_FITS)
    if choice.every and page.total > ROWS_PER_CALL:
        raise Unsettled("rejected", _TOO_MANY.format(total=page.total, most=ROWS_PER_CALL))
    if choice.every:
        return page.notes
    if choice.latest or choice.place == -1:
        return [max(page.notes, key=lambda note: note.id)]
    words = fold(choice.words)
    exact = [note for note in page.notes if fold(note.title) == words]
    return _only(tools, exact or [note for note in page.notes if words in fold(note.title)] or page.notes)


def _only(tools: Tools, notes: list[Note]) -> list[Note]:
    if len(notes) == 1:
        return notes
    shown = notes[:ROWS_PER_REPLY]
    choices = [{"id": note.id, "title": note.title} for note in shown]
    raise Unsettled("needs_input", _WHICH.format(notes=numbered(shown, tools.work.today)), WHICH_SLOT, choices=choices)
