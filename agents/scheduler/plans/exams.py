"""Aiming a plan at an exam that the profile remembers."""

from datetime import date

from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.plans.lexicon import has
from guanjia.agents.language.plans.requests import EXAM_SLOT
from guanjia.agents.scheduler.plans import texts
from guanjia.agents.scheduler.plans.types import Constraints, Content
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import DAY
from guanjia.core.names import bare_name
from guanjia.core.profile import Exam, Profile
from guanjia.core.text import fold


def aim_at_exam(constraints: Constraints, content: Content, request: MakePlan, profile: Profile) -> None:
    """A plan ends before its subject's exam, unless it was given an end of its own."""
    wishes = request.wishes
    exam = None if content.effort else _exam_for(content, request, profile, constraints.start)
    if wishes.deadline and has(fold(wishes.deadline), "exam"):
        exam = next((known for known in profile.exams if known.date == constraints.deadline), exam)
    if exam and _is_meant(exam, constraints, request):
        constraints.exam, constraints.exam_name = exam.date, exam.name
        constraints.deadline = min(constraints.deadline or date.max, exam.date - DAY)
    if wishes.days_before_exam is not None:
        _keep_margin(constraints, wishes.days_before_exam)


def _is_meant(exam: Exam, constraints: Constraints, request: MakePlan) -> bool:
    if constraints.exam:
        return constraints.exam == exam.date
    if not constraints.deadline:
        return True
    said = request.wishes.deadline or ""
    return constraints.deadline < exam.date or (constraints.deadline == exam.date and has(fold(said), "exam"))


def _exam_for(content: Content, request: MakePlan, profile: Profile, start: date) -> Exam | None:
    names = [request.goal.split("，")[0], content.subject, content.title.split("：")[0]]
    found = (profile.exam_named(name, start + DAY) for name in names if len(bare_name(name)) > 1)
    exam = next(filter(None, found), None)
    ahead = [known for known in profile.exams if known.date > start]
    is_the_only_one = request.wishes.days_before_exam is not None and len(ahead) == 1
    return exam or (ahead[0] if is_the_only_one else None)


def _keep_margin(constraints: Constraints, days: int) -> None:
    """考前三天学完, or 提前两天学完 beside a deadline."""
    end = constraints.exam or constraints.deadline
    if end:
        constraints.deadline = end - DAY * min(days, (end - date.min).days)
    elif not (constraints.days or constraints.calendar_days or constraints.daily_quantity):
        raise Unsettled("needs_input", texts.ASK_EXAM, EXAM_SLOT)
