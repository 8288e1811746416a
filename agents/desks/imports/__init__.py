"""Importing a file: its preview, the user's changes to it, and its receipt."""

from guanjia.agents.desks.desk import Amendment, Desk, Writes
from guanjia.agents.desks.imports import previews, rows
from guanjia.agents.desks.imports.timetables import timetable_writes
from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.imports.choices import MERGE_ALL, read_choices
from guanjia.agents.language.imports.requests import ImportRows, ImportTimetable, RefuseFile, Requests
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.dialogue import TURNS_SHOWN
from guanjia.agents.replies.tasks import joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Question, Step, Work
from guanjia.core.errors import ToolError
from guanjia.core.imports import Outcome
from guanjia.core.operations import Json, Proposal, Receipt
from guanjia.core.words import Words

_REFUSED = Words("没有导入「{name}」：{cause}", "“{name}” was not imported. {cause}")


class ImportsDesk(Desk):
    requests = Requests
    tools = ("import_rows",)
    slots = (rows.RESTORE_SLOT,)

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        request, work = step.request, tools.work
        work.memory.outside_text_turns = TURNS_SHOWN + 1  # a model will see the preview, which quotes strangers
        if isinstance(request, ImportRows):
            return await rows.row_writes(tools, request)
        if isinstance(request, ImportTimetable):
            return timetable_writes(request, work.recalled.profile, work.today, work.memory.language)
        assert isinstance(request, RefuseFile)
        refusal = _REFUSED.format(name=request.name, cause=request.cause)
        raise ToolError(request.code, joined([refusal, *previews.told_remainder(request.remainder)], "\n\n"))

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        answer, request = read_answer(text, "import"), question.steps[question.index].request
        assert isinstance(request, ImportRows)
        if (answer.verdict == "yes" and not answer.rest) or read_choices(text, [], [], has_deleted=True):
            return [Step(request=rows.with_choices(request, {"restore_deleted": True}))]
        return None

    def read_amendment(self, step: Step, proposal: Proposal, text: str, scene: Scene, shown: bool) -> Amendment | None:
        if not isinstance(step.request, ImportRows):
            return None
        card = next(card for card in proposal.source["cards"] if card["type"] == "import")
        outcome, choices = Outcome.model_validate(card), step.request.choices
        said = read_choices(text, outcome.merges, choices.apart, has_deleted=outcome.deleted > 0)
        if said and outcome.merges and choices.merge and not choices.apart and said.changes == MERGE_ALL:
            return None  # 合并吧 changes nothing, and agrees to what was shown
        return Amendment(said.changes, said.spans) if said else None

    async def amended(self, tools: Tools, step: Step, changes: Json) -> Step:
        return Step(request=rows.with_choices(step.request, changes)) if isinstance(step.request, ImportRows) else step

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        outcomes = (Outcome.model_validate(receipt.details) for receipt in receipts)
        return [words for outcome in outcomes for words in previews.receipt(outcome, work.today)]


DESK = ImportsDesk()
