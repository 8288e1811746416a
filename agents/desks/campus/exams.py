"""Exams: keeping, moving and dropping them, and their countdown."""

from datetime import timedelta

from guanjia.agents.desks.campus.days import days_of, mention_of
from guanjia.agents.desks.campus.lines import exam_line
from guanjia.agents.desks.campus.receipts import listed
from guanjia.agents.desks.desk import Writes
from guanjia.agents.language.campus.requests import AddExam, AskExams, DropExam, EditExam
from guanjia.agents.replies.tasks import bulleted
from guanjia.agents.scheduler.dates import ask_for_exam
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.operations import Json, Operation
from guanjia.core.profile import Exam
from guanjia.core.words import Words

WHICH_SLOT = "which_exam"

_WILL_KEEP = Words("将记下考试：", "To note this exam: ")
_WILL_DROP = Words("将删除考试：", "To delete this exam: ")
_NO_SUCH_EXAM = Words("没有记着这场考试，所以没有改动。", "No such exam is on record, so nothing changed.")
_WHICH = Words("有几场考试都对得上，你指的是哪一场？", "Several exams fit. Which one do you mean?")
_NONE = Words(
    "没有记着的考试。可以告诉我，比如「1月8号考高数」。",
    "No exam is on record for that. Tell me, such as “calculus exam on 8 Jan”.",
)
_EXAMS = Words("接下来的考试（{count} 场）：", "Exams ahead ({count}):")


def exam_of(request: AddExam, work: Work) -> Exam:
    if not request.when:
        raise ask_for_exam(request.name)
    mention = mention_of(request.when, work.caller.now)
    time = f"{mention.time:%H:%M}" if mention.time else None
    return Exam(name=request.name, date=mention.start, time=time, location=request.location)


def _args(exam: Exam) -> Json:
    return exam.model_dump(mode="json", exclude={"id", "task_id"}, exclude_defaults=True)


def add(exam: Exam, work: Work) -> Writes:
    return Writes([Operation(tool="add_exam", args=_args(exam))], listed(_WILL_KEEP, [exam_line(exam, work.today)]))


def _records(words: str, work: Work) -> list[Exam]:
    found = [exam for exam in work.recalled.profile.exams_named(words) if exam.id]
    if not found:
        raise Unsettled("rejected", _NO_SUCH_EXAM)
    return [exam for exam in found if exam.date >= work.today] or found


def edit(request: EditExam, work: Work) -> Writes:
    exam, *others = _records(request.words, work)
    if others:
        choices = (exam_line(each, work.today) for each in (exam, *others))
        raise Unsettled("needs_input", bulleted(_WHICH, choices), WHICH_SLOT)
    moved = exam.model_copy(update={"location": request.location or exam.location})
    moved.date += timedelta(days=request.days_later)
    if request.when:
        mention = mention_of(request.when, work.caller.now)
        moved.time = f"{mention.time:%H:%M}" if mention.time else exam.time
        if mention.form == "day":  # 提前到20号 is the 20th nearest to the exam
            near = work.caller.now + (exam.date - work.today)
            nearest = mention_of(request.when, near, either_way=True).start
            moved.date = nearest if nearest >= work.today else mention.start
        elif mention.form != "none":
            moved.date = mention.start
    operation = Operation(tool="update_exam", args={"exam_id": exam.id} | _args(moved))
    return Writes([operation], listed(_WILL_KEEP, [exam_line(moved, work.today)]), "change")


def drop(request: DropExam, work: Work) -> Writes:
    found = _records(request.words, work)
    operations = [Operation(tool="delete_exam", args={"exam_id": exam.id}) for exam in found]
    return Writes(operations, listed(_WILL_DROP, [exam_line(exam, work.today) for exam in found]), "delete", True)


def answer(request: AskExams, work: Work) -> None:
    named = work.recalled.profile.exams_named(request.words)
    found = [exam for exam in named if exam.date >= work.today] or (named[-1:] if request.words else [])
    if request.when:
        first, last = days_of(request.when, work.caller.now)
        found = [exam for exam in found if first <= exam.date <= last]
    if request.words and not found:
        raise ask_for_exam(request.words)
    lines = [exam_line(exam, work.today) for exam in found]
    work.tell(bulleted(_EXAMS.format(count=len(found)), lines) if len(lines) > 1 else next(iter(lines), _NONE))
    work.speak_of([])
    if all(exam.task_id for exam in found):
        work.memory.focus = work.memory.listed = [exam.task_id for exam in found if exam.task_id]
