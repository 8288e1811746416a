"""Recording, correcting and deleting money and time, and setting budgets."""

from datetime import date

from guanjia.agents.desks.desk import Desk, Writes
from guanjia.agents.desks.ledger import adding, answers, budgets, changing, days, lines, slots, telling
from guanjia.agents.language.ledger.requests import (
    AddActivity,
    AddTransaction,
    DeleteRecord,
    EditRecord,
    Requests,
    SetBudget,
    TeachCategory,
)
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Question, Step, Work
from guanjia.core.operations import Json, Receipt
from guanjia.core.words import Words


class LedgerDesk(Desk):
    requests = Requests
    tools = (
        *("add_transaction", "update_transaction", "delete_transaction"),
        *("add_activity", "update_activity", "delete_activity"),
        *("set_budget", "learn_category"),
    )
    records = ("transaction", "activity", "budget", "learned_category")
    slots = slots.ALL

    def needs_scheduling(self, step: Step) -> bool:
        return isinstance(step.request, AddTransaction | AddActivity | EditRecord)

    async def settle(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        assert isinstance(step.request, AddTransaction | AddActivity | EditRecord)
        if step.request.when or not isinstance(step.request, EditRecord):
            step.settled["date"] = days.day_meant(step.request.when, tools.work.caller.now).isoformat()

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        request, day = step.request, step.settled.get("date")
        if isinstance(request, AddTransaction):
            return adding.transaction(request, day, tools.work)
        if isinstance(request, AddActivity):
            return adding.activity(request, day, tools.work)
        if isinstance(request, EditRecord):
            return await changing.edit(tools, request, day)
        if isinstance(request, DeleteRecord):
            return await changing.delete(tools, request)
        if isinstance(request, SetBudget):
            return budgets.setting(request, tools.work)
        assert isinstance(request, TeachCategory)
        return adding.lesson(request)

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        return answers.answered(question, text, scene)

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        return telling.told(receipts, work.today)

    def describe(self, kind: str, record: Json, today: date) -> Words:
        return lines.line_of(kind, record, today)

    def offer(self, request: Request) -> Words:
        return lines.offer_of(request)


DESK = LedgerDesk()
