"""Exams. A dated one said in passing (下周五考高数) is a task, which then serves as an exam too."""

import re

from guanjia.agents.language.campus.clauses import clause_spans
from guanjia.agents.language.campus.gist import is_the_users_own
from guanjia.agents.language.campus.lexicon import core_of, has, says, words
from guanjia.agents.language.campus.requests import AddExam, AskExams, DropExam, EditExam, Requests
from guanjia.agents.language.campus.slots import Slots, read_dated
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_durations
from guanjia.core.names import bare_name, is_exam, names_closely
from guanjia.core.patterns import regex
from guanjia.core.profile import Exam
from guanjia.core.text import fold

_COUNT = "(?:还|大概|到底)?(?:有|剩下?|差)?(?:几天|多少天|好多天|[多好]久|多长时间|几周|几个月|多远)了?"
_WHEN = "(?:是|在)?(?:什么时候|啥时候|哪一?天|几月几[号日]|几号|几点|周几|星期几|哪[里儿]?|哪个教室)"
_QUESTIONS = tuple(
    regex(form)
    for form in (
        rf"(?P<name>.+?)的?倒计时{_COUNT}",
        rf"(?:现在|今天)?(?:距离?|离|到)?(?P<name>.+?){_COUNT}(?P<sat>就?考试?|开考)?",
        rf"{_COUNT}(?:就|到|才)?要?(?P<name>.+?)了?",
        rf"(?P<name>.+?)的?(?:时间|日期|地点|考场)?{_WHEN}(?P<sat>考试?|开考)?",
        rf"{_WHEN}(?P<name>考.+)",
        r"(?:看看?|查查?)?(?P<name>.+?)的?倒计时",
        r"(?:how (?:many (?:more )?(?:days|weeks)|long)|days)(?: (?:left|is it|are there|do i have))*"
        r" (?:until|till|to|before) (?P<name>.+)",
        r"(?:when|where|what day|what time)(?:'s| is| are) (?P<name>.+)|(?P<counted>.+) countdown",
    )
)
_POLITE = regex(r"^(?:请问|帮我|看看|看一?下|查一?下|算一?下|我们?的?|那)+|(?:[啊呀呢哇?。 ]|来着)+$")
_GLUE = regex(
    r"^(?:[ :,]|帮我|请|把|我们?的?|今年的?|是|要|\b(?:my|the|move|on)\b)+"
    r"|(?:[ :,.。了的]|时间|日期|是|在|为|定[在于]?|安排|\b(?:is|are|on|will be|has been|was|got)\b)+$"
)
_MOVE = regex(
    r"(?P<earlier>提前)到?了?|(?:推迟|延期|延后|推后)到?了?|\b(?:postponed|moved|pushed)(?: back)?(?: to| by)?"
)
_BESIDE_A_CHANGE = regex("的?倒计时|count ?down|不考了|(?:时间|日期)?(?:变|改|换)了,? ?(?=[改换调推提])")
_IS_ON = regex(r"(?P<name>.{1,40}?(?:考试|期[末中]|初试|exam|midterm|final))(?:时间|日期)?(?:是|在|定[在于]| is on )")
_SETTLED = regex("(?:(?:时间|日期)?(?:定|出)(?:下?来)?|出(?:时间|日期))了[,， ]+[是在]?")
_PLAN_LEAD_DAYS = 3


def read_exam_question(text: str, scene: Scene) -> AskExams | None:
    folded = _POLITE.sub("", fold(text).strip())
    if not (has(folded, "exam") or "倒计时" in folded or any(not exam.task_id for exam in scene.profile.exams)):
        return None
    slots = read_dated(text, scene.now)
    if says(slots.core, "exams"):
        has_tasks_only = not scene.profile.exams and scene.fit("考试") > Fit.NEAR
        return None if has_tasks_only else AskExams(when=slots.when)
    match = next((found for form in _QUESTIONS if (found := form.fullmatch(folded))), None)
    if match is None or re.match("[加设建]", folded) or slots.when.strip() not in ("", "今天"):
        return None
    name = re.sub("^(?:(?:all )?(?:my|the) |(?:所有|全部|各科?|每[门场个])的?)", "", match["name"] or match["counted"])
    if name in ("考试", "exams") and scene.profile.exams and "倒计时" in folded:
        return AskExams()
    is_of_an_exam = is_exam(name) or bool(match.groupdict().get("sat")) or name in ("exams", "考试")
    fitting = _fitting(name, scene)
    if fitting and (is_of_an_exam or (("倒计时" in folded or "离" in folded) and not scene.fit(name))):
        return AskExams(words=name)
    is_plain = len(name) <= 24 and not has(name, "unreal") and not re.search("[问看查道,]|那个", name)
    return (
        AskExams(words=name) if is_of_an_exam and is_plain and scene.fit(bare_name(name) or name) <= Fit.NEAR else None
    )


def _fitting(name: str, scene: Scene) -> list[Exam]:
    profile = scene.profile
    return profile.exams_named(name) if names_closely(profile.variants(name), [e.name for e in profile.exams]) else []


def _name(slots: Slots) -> str:
    rest = slots.rest
    for glue in reversed(list(_GLUE.finditer(fold(rest)))):
        rest = rest[: glue.start()] + rest[glue.end() :]
    return rest


def read_exam(text: str, scene: Scene, *, is_told: bool) -> Requests | None:
    """`is_told` is for what follows 记住."""
    slots = read_dated(text, scene.now)
    if not (is_told or scene.profile.exams):
        return None
    location = slots.take_named("place")
    if changed := _changed(slots, scene, location):
        return changed
    name = _name(slots)
    return AddExam(name=name, when=slots.when, location=location) if is_told and slots.when and is_exam(name) else None


def read_exam_dates(text: str, scene: Scene) -> list[AddExam]:
    """钢结构考试是6月26日, with nothing else, gives a date to know. Of a task or a plan, it is news of a change."""
    if not _IS_ON.search(fold(text := _SETTLED.sub("定在", text))) or any(plan.open for plan in scene.plans):
        return []
    exams = []
    for start, end in clause_spans(fold(text)):
        clause = text[start:end].strip()
        stated = _IS_ON.match(fold(clause))
        is_new = stated and bare_name(stated["name"]) and not scene.fit(stated["name"])
        exam = read_exam(clause, scene, is_told=True) if is_new and is_the_users_own(clause, scene) else None
        if not isinstance(exam, AddExam):
            return []
        exams.append(exam)
    return exams


def _changed(slots: Slots, scene: Scene, location: str) -> Requests | None:
    """Only an exam that is a record of its own: the others are tasks, and change as tasks do."""
    is_deleted = slots.take_all(words("delete", "forget"))
    slots.take_all(_BESIDE_A_CHANGE)
    move = slots.take(_MOVE) or slots.take(words("change"))
    length = next(iter(find_durations(slots.left)), None) if move else None
    if length:
        slots.blank(*length.span)
    name = _name(slots)
    exams = _fitting(name, scene) if core_of(fold(name)) else []
    is_of_an_exam = has(fold(slots.said), "exam") or "倒计时" in slots.said or not scene.fit(name)
    if (
        not exams
        or any(exam.task_id for exam in exams)
        or not is_of_an_exam
        or not (is_exam(name) or is_deleted or move)
    ):
        return None
    if not (is_deleted or move or (bare_name(name) and re.search(r"[是在]|\bis\b", fold(slots.said)))):
        return None
    if is_deleted:
        return DropExam(words=name)
    days = length.days * (-1 if move and move.groupdict().get("earlier") else 1) if length else 0
    when = slots.when or (slots.start_time or "")
    if (when or days) and _has_a_plan(exams, scene):
        return None  # the plan's repair moves the exam too
    return EditExam(words=name, when=when, days_later=days, location=location) if when or days or location else None


def _has_a_plan(exams: list[Exam], scene: Scene) -> bool:
    deadlines = [plan.deadline for plan in scene.plans if plan.deadline]
    return any(0 <= (exam.date - deadline).days <= _PLAN_LEAD_DAYS for exam in exams for deadline in deadlines)
