"""Questions about money and time. Every figure comes from a tool, and nothing here writes a record."""

from guanjia.agents.desks.desk import Desk
from guanjia.agents.desks.questions import answering, lists, review
from guanjia.agents.language.questions.requests import AskLedger, ExportLedger, Requests, Review
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Step


class QuestionsDesk(Desk):
    requests = Requests

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        request = step.request
        if isinstance(request, AskLedger):
            await answering.answer(tools, request)
        elif isinstance(request, Review):
            await review.tell_review(tools, request)
        elif isinstance(request, ExportLedger):
            await lists.export(tools, request)


DESK = QuestionsDesk()
