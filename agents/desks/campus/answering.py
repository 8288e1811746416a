"""Answers to this desk's questions. What was asked for is kept, and the request that needed it runs again."""

from guanjia.agents.desks.campus import exams, timetable
from guanjia.agents.language.campus.classes import class_fields
from guanjia.agents.language.campus.lexicon import core_of, has
from guanjia.agents.language.campus.requests import AddClass, AddExam, EditClass, EditExam
from guanjia.agents.language.campus.slots import read_dated, read_slots
from guanjia.agents.language.campus.terms import read_term_answer
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.agents.scheduler.dates import EXAM_SLOT, TERM_SLOT
from guanjia.agents.work import Question, Step
from guanjia.core.names import bare_name
from guanjia.core.patterns import regex
from guanjia.core.text import fold

SLOTS = (TERM_SLOT, EXAM_SLOT, timetable.CLASS_SLOT, timetable.WHICH_SLOT, exams.WHICH_SLOT)

_BESIDE_A_DATE = regex("是|在|定|的|考试?|应该|好像|开始|it'?s|it|is|exam")


def answered(question: Question, text: str, scene: Scene) -> list[Step] | None:
    step = question.steps[question.index]
    again = step.model_copy(update={"dates": None})
    if question.slot == TERM_SLOT:
        term = read_term_answer(text, scene)
        return [Step(request=term), again] if term else None
    if question.slot == EXAM_SLOT:
        exam = _exam(question.choices[0]["name"], text, scene)
        if exam and isinstance(step.request, AddExam):
            return [Step(request=step.request.model_copy(update={"when": exam.when}))]
        return [Step(request=exam), *[again] * (step.request.kind != "ask_exams")] if exam else None
    request = None if has(fold(text), "question") else _completed(step.request, text, scene)
    return [Step(request=request)] if request else None


def _exam(name: str, text: str, scene: Scene) -> AddExam | None:
    """A date, alone or with the exam's name. With other words it is a request of its own."""
    slots = read_dated(text, scene.now)
    rest = _BESIDE_A_DATE.sub("", core_of(slots.left.replace(fold(name), " ").replace(bare_name(name) or "\0", " ")))
    rest = "" if bare_name(rest) in core_of(fold(name)) else rest  # 期中 for 高数期中
    return AddExam(name=name, when=slots.when) if slots.when and not rest and not slots.is_asked else None


def _completed(request: Request, text: str, scene: Scene) -> Request | None:
    if isinstance(request, AddClass) and (told := class_fields(text, scene)):
        fields = told.model_dump(exclude_defaults=True)
        is_another = bool(told.name and request.name and told.name not in request.name)
        return request.model_copy(update=fields) if fields and not is_another else None
    if isinstance(request, EditClass):
        slots = read_slots(text, scene.now)
        is_a_day = slots.weekdays and len(slots.core) <= 4
        return request.model_copy(update={"weekdays": slots.weekdays}) if is_a_day else None
    if isinstance(request, EditExam) and len(scene.profile.exams_named(text)) == 1:
        return request.model_copy(update={"words": text})
    return None
