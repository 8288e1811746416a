"""A timetable as a proposal. Lessons that are stored already are left out, from whichever kind of file they came."""

from datetime import date, timedelta

from guanjia.agents.desks.campus.lines import course_line
from guanjia.agents.desks.desk import Writes
from guanjia.agents.desks.imports.previews import already_there, told_remainder
from guanjia.agents.desks.imports.rows import card_of
from guanjia.agents.language.imports.requests import ImportTimetable
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.agents.scheduler.dates import ASK_TERM, TERM_SLOT
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.operations import Operation
from guanjia.core.profile import Course, Profile, monday_of
from guanjia.core.text import fold
from guanjia.core.words import Language, Words

_WOULD_ADD = Words(
    "课表「{name}」，将导入 {names} 门课、{slots} 个时段：", "The timetable “{name}” would add {slots} weekly slots:"
)
_NOTHING_NEW = Words("课表「{name}」里的课都已经有了。", "Every class in the timetable “{name}” is already there.")
_ASSUMED = Words(
    "第 1 周从 {monday} 算起。文件里只有节次，按第 1 节 {start}–{end} 的作息算；"
    "不一样的话，之后说「第1节是8:30到9:15」就行。",
    "Week 1 begins on {monday}. The file gives only periods, and period 1 is taken as {start}–{end}; "
    "if yours differ, say “period 1 is 8:30 to 9:15” afterwards.",
)


def timetable_writes(request: ImportTimetable, profile: Profile, today: date, language: Language) -> Writes:
    assumed = [] if all(course.week_one for course in request.courses) else [_assumed(profile, today)]
    new = _new_courses(request.courses, profile)
    known = len(request.courses) - len(new)
    rest = told_remainder(request.remainder, already_there(known))
    if not new:
        told = joined([_NOTHING_NEW.format(name=request.name), *rest], "\n\n")
        return Writes([], told, remarks=[told])
    heading = _WOULD_ADD.format(name=request.name, names=len({course.name for course in new}), slots=len(new))
    shown = joined([bulleted(heading, (course_line(course, today) for course in new)), *assumed, *rest], "\n\n")
    classes = [course.model_dump(mode="json", exclude_defaults=True) for course in new]
    figures = {"source": "timetable", "added": len(new), "known": known, "classes": classes}
    card = card_of(request.name, request.remainder, language) | figures
    return Writes([Operation(tool="add_timetable", args={"classes": classes})], shown, "import", True, card=card)


def _assumed(profile: Profile, today: date) -> Words:
    if profile.term is None:
        raise Unsettled("needs_input", ASK_TERM, TERM_SLOT)
    start, end = profile.period(1)
    return _ASSUMED.format(monday=day_words(profile.term.monday, today), start=start, end=end)


def _new_courses(courses: list[Course], profile: Profile) -> list[Course]:
    new = []
    for course in courses:
        twins = [stored for stored in profile.classes if _is_same_slot(course, stored, profile)]
        weeks = [week for week in course.weeks if not _is_held(twins, _monday(course, week, profile), profile)]
        new += [course.model_copy(update={"weeks": weeks})] if weeks else []
    return new


def _is_same_slot(course: Course, stored: Course, profile: Profile) -> bool:
    (start, end), (stored_start, stored_end) = profile.hours_of(course), profile.hours_of(stored)
    overlaps = start < stored_end and stored_start < end
    return overlaps and course.weekday == stored.weekday and fold(course.name) == fold(stored.name)


def _is_held(twins: list[Course], monday: date | None, profile: Profile) -> bool:
    return any(monday == _monday(twin, week, profile) for twin in twins for week in twin.weeks) or any(
        not twin.weeks for twin in twins
    )


def _monday(course: Course, week: int, profile: Profile) -> date | None:
    first = monday_of(course.week_one) if course.week_one else profile.term and profile.term.monday
    return first + timedelta(weeks=week - 1) if first else None
