"""The desk for notes. A draft lives in its step's `settled`, so that a change to it keeps everything else."""

from datetime import date

from pydantic import ValidationError

from guanjia.agents.desks.desk import Amendment, Desk, Writes
from guanjia.agents.desks.notes import answering, drafting, reading, telling, writing
from guanjia.agents.desks.notes.choosing import WHICH_SLOT
from guanjia.agents.language.notes.requests import (
    AskNotes,
    DeleteNote,
    DraftCard,
    DraftNote,
    EditNote,
    ExportNotes,
    FindNotes,
    NoteChanges,
    Requests,
    ShowNote,
)
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Question, Step, Work
from guanjia.core.errors import ToolError
from guanjia.core.notes import Note, NoteContent
from guanjia.core.operations import Json, Proposal, Receipt
from guanjia.core.words import Words

_DONE = {
    "save_note": Words("已保存{note}", "Saved {note}"),
    "update_note": Words("已修改{note}", "Changed {note}"),
    "delete_note": Words("已删除{note}", "Deleted {note}"),
}
_BAD_CHANGE = Words("笔记的“{field}”不能这样改。", "A note's “{field}” cannot be changed like that.")
_KEEP_AS_NOTE = Words("把它记成笔记", "keep it as a note")


class NotesDesk(Desk):
    requests = Requests
    tools = tuple(_DONE)
    records = ("note",)
    slots = (drafting.BODY_SLOT, WHICH_SLOT, writing.CHANGE_SLOT)

    def needs_scheduling(self, step: Step) -> bool:
        return isinstance(step.request, DraftNote | DraftCard)

    async def settle(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        if isinstance(step.request, DraftCard):
            note = await drafting.draft_card(tools, step.request, model)
        else:
            assert isinstance(step.request, DraftNote)
            note = drafting.draft_note(tools.work, step.request)
        step.settled = note.model_dump(mode="json")

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        match step.request:
            case FindNotes() as request:
                await reading.find(tools, request)
            case ShowNote() as request:
                await reading.show(tools, request)
            case AskNotes() as request:
                await reading.answer(tools, request, model)
            case ExportNotes() as request:
                await reading.export(tools, request)

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        if isinstance(step.request, EditNote):
            return await writing.editing(tools, step.request)
        if isinstance(step.request, DeleteNote):
            return await writing.deleting(tools, step, step.request)
        return writing.saving(tools.work, NoteContent.model_validate(step.settled))

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        return answering.answered(question, text, scene)

    def read_amendment(self, step: Step, proposal: Proposal, text: str, scene: Scene, shown: bool) -> Amendment | None:
        if isinstance(step.request, DeleteNote):
            return answering.consent_to_delete(step, text)
        return answering.amendment_in(proposal, text, scene, shown=shown)

    async def amended(self, tools: Tools, step: Step, changes: Json) -> Step:
        """A bad change is refused as a tool would refuse it, which leaves the draft waiting as it was."""
        if isinstance(step.request, DeleteNote):
            return step
        try:
            return await writing.amended(tools, step, NoteChanges.model_validate(changes))
        except ValidationError as error:
            raise ToolError("bad_arguments", _BAD_CHANGE.format(field=str(error.errors()[0]["loc"][0])[:40])) from None
        except Unsettled as problem:
            raise ToolError("bad_arguments", problem.words) from None

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        records = [(receipt.tool, receipt.record.latest) for receipt in receipts if receipt.record]
        return [_DONE[tool].format(note=self.describe("note", note, work.today)) for tool, note in records]

    def describe(self, kind: str, record: Json, today: date) -> Words:
        return telling.line_of(Note.model_validate(record), today)

    def offer(self, request: Request) -> Words:
        return _KEEP_AS_NOTE


DESK = NotesDesk()
