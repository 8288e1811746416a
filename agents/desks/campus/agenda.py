"""What a list of some days' tasks would leave out: the exams that are no tasks, and one day's classes."""

from guanjia.agents.desks.campus.lines import exam_line, lesson_line
from guanjia.agents.replies.tasks import bulleted
from guanjia.agents.work import Window, Work
from guanjia.core.words import Words

_EXAMS = Words("考试：", "Exams:")
_CLASSES = Words("这天的课：", "Classes that day:")


def tell_what_else_is_on(work: Work, window: Window) -> None:
    profile, first, last = work.recalled.profile, window[0] or work.today, window[1]
    if exams := [exam for exam in profile.exams if not exam.task_id and first <= exam.date <= last]:
        work.tell(bulleted(_EXAMS, [exam_line(exam, work.today) for exam in exams]))
    if first == last and (lessons := profile.classes_on(first)):
        work.tell(bulleted(_CLASSES, [lesson_line(lesson) for lesson in lessons]))
