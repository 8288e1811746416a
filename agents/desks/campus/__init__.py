"""Preferences, classes and exams."""

from datetime import date

from guanjia.agents.desks.campus import answering, exams, lessons, lines, remembering, timetable
from guanjia.agents.desks.campus.receipts import tell
from guanjia.agents.desks.desk import Desk, Writes
from guanjia.agents.language.campus import requests as asked
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.adviser import Adviser
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.work import Question, Step, Work
from guanjia.core.operations import Json, Receipt
from guanjia.core.profile import Exam, on_campus
from guanjia.core.words import Words

_UNSAVED = -1  # the id of a class that this very message adds


class CampusDesk(Desk):
    requests = asked.Requests
    tools = (
        *("set_preference", "delete_preference", "add_absence"),
        *("add_class", "update_class", "delete_class", "add_timetable"),
        *("add_exam", "update_exam", "delete_exam"),
    )
    records = ("preference", "class", "exam")
    slots = answering.SLOTS

    def needs_scheduling(self, step: Step) -> bool:
        return isinstance(step.request, asked.Remember | asked.SetTerm | asked.AddClass | asked.AddExam)

    async def settle(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        """The recalled profile takes in what is new, so that the dates of later steps can count from it."""
        work, request, profile = tools.work, step.request, tools.work.recalled.profile
        with on_campus(profile):
            if isinstance(request, asked.Remember | asked.SetTerm):
                step.settled["preferences"] = [p.model_dump(mode="json") for p in remembering.settle(request, work)]
            elif isinstance(request, asked.AddClass):
                new = enumerate(timetable.courses_of(request), len(profile.classes))
                profile.classes += [course.model_copy(update={"id": _UNSAVED - place}) for place, course in new]
            elif isinstance(request, asked.AddExam):
                profile.exams.append(exam := exams.exam_of(request, work))
                step.settled["exam"] = exam.model_dump(mode="json")

    async def prepare(self, tools: Tools, step: Step) -> Writes:
        work = tools.work
        with on_campus(work.recalled.profile):
            match request := step.request:
                case asked.Forget():
                    return await remembering.forget(tools, request)
                case asked.AddClass():
                    return timetable.add(request, work)
                case asked.EditClass():
                    return timetable.edit(request, work)
                case asked.DropClass():
                    return timetable.drop(request, work)
                case asked.AddExam():
                    return exams.add(Exam.model_validate(step.settled["exam"]), work)
                case asked.EditExam():
                    return exams.edit(request, work)
                case asked.DropExam():
                    return exams.drop(request, work)
            return await remembering.keep(tools, step)

    async def read(self, tools: Tools, step: Step, model: Adviser | None) -> None:
        work, request = tools.work, step.request
        if any(each.writes for each in work.steps):
            work.recalled.profile = (await remembering.remembered(tools)).profile
        with on_campus(work.recalled.profile):
            if isinstance(request, asked.ShowMemory):
                await remembering.show(tools, request)
            elif isinstance(request, asked.AskClasses):
                await lessons.answer(tools, request)
            elif isinstance(request, asked.AskExams):
                exams.answer(request, work)

    def answer(self, question: Question, text: str, scene: Scene) -> list[Step] | None:
        return answering.answered(question, text, scene)

    def report(self, receipts: list[Receipt], work: Work) -> list[Words]:
        return tell(receipts, work.today)

    def describe(self, kind: str, record: Json, today: date) -> Words:
        return lines.record_line(kind, record, today)


DESK = CampusDesk()
