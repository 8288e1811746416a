"""What saving, changing and deleting notes would write. All of it waits for consent."""

from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.notes import telling
from guanjia.agents.desks.notes.choosing import by_id, chosen
from guanjia.agents.desks.notes.content import changed
from guanjia.agents.language.notes.requests import DeleteNote, EditNote, NoteChanges, NoteChoice
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step, Work
from guanjia.core.notes import Note, NoteContent
from guanjia.core.operations import Json, Operation, Seen
from guanjia.core.words import Words

CHANGE_SLOT = "note_change"

_DRAFT = Words("笔记草稿，还没有保存：", "Here is the draft. It is not saved yet.")
_WOULD_CHANGE = Words("将修改{note}：", "This would change {note}:")
_WOULD_DELETE = Words("将删除 {notes}：", "This would delete {notes}:")
_UNCHANGED = Words("{note}已经是这样了，没有改动。", "Nothing differs from {note}, so it was left as it is.")
_ASK_CHANGE = Words(
    "{note}要怎么改？比如「标题改成…」「补充：…」「加个标签…」。",
    "What should change in {note}? Say “change the title to …”, “append: …” or “add the tag …”.",
)
_ONE_AT_A_TIME = Words("笔记一次只能修改一条。", "Notes are changed one at a time.")


def saving(work: Work, note: NoteContent) -> Writes:
    args = note.model_dump(mode="json")
    preview = joined([_DRAFT, telling.in_full(note, work.today)], "\n")
    return Writes([Operation(tool="save_note", args=args)], preview, "note", True, card={"type": "note", "note": args})


async def editing(tools: Tools, request: EditNote) -> Writes:
    work, (before, *others) = tools.work, await chosen(tools, request.choice)
    name = telling.name_of(before)
    if others:
        raise Unsettled("rejected", _ONE_AT_A_TIME)
    if not any(request.changes):
        raise Unsettled("needs_input", _ASK_CHANGE.format(note=name), CHANGE_SLOT, choices=[{"id": before.id}])
    after: NoteContent = before
    for changes in request.changes:
        after = changed(after, changes, work.caller.now)
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    args: Json = {field: "" if value is None else value for field, value in new.items() if value != old[field]}
    if not args:
        return Writes([], name, remarks=[_UNCHANGED.format(note=name)])
    return Writes(
        [_operation("update_note", before, args)],
        joined([_WOULD_CHANGE.format(note=name), telling.differences(before, after, work.today)], "\n"),
        "note",
        needs_consent=True,
        step=Step(request=request.model_copy(update={"choice": NoteChoice(id=before.id)})),
        card={"type": "note", "note": new, "before": old},
    )


async def deleting(tools: Tools, step: Step, request: DeleteNote) -> Writes:
    """Shown afresh, it is of the same notes: 第二条 may mean another by then."""
    ids = step.settled.get("ids")
    notes = [await by_id(tools, note_id) for note_id in ids] if ids else await chosen(tools, request.choice)
    lines = [telling.line_of(note, tools.work.today) for note in notes]
    return Writes(
        [_operation("delete_note", note, {}) for note in notes],
        bulleted(_WOULD_DELETE.format(notes=telling.counted(len(notes))), lines),
        "delete",
        needs_consent=True,
        step=step if request.choice.every else Step(request=request, settled={"ids": [note.id for note in notes]}),
        card={"type": "delete_notes", "notes": [{"id": note.id, "title": note.title} for note in notes]},
    )


async def amended(tools: Tools, step: Step, changes: NoteChanges) -> Step:
    if isinstance(step.request, EditNote):
        request = step.request.model_copy(update={"changes": [*step.request.changes, changes]})
        await editing(tools, request)  # so that a change that cannot be made is refused here
        return Step(request=request)
    note = changed(NoteContent.model_validate(step.settled), changes, tools.work.caller.now)
    return step.model_copy(update={"settled": note.model_dump(mode="json")})


def _operation(tool: str, note: Note, args: Json) -> Operation:
    return Operation(
        tool=tool, args={"note_id": note.id} | args, seen=[Seen(kind="note", id=note.id, version=note.version)]
    )
