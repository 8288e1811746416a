"""Adding, changing and dropping classes."""

from datetime import date, timedelta

from guanjia.agents.desks.campus.days import days_of
from guanjia.agents.desks.campus.lines import course_line
from guanjia.agents.desks.campus.receipts import listed
from guanjia.agents.desks.desk import Writes
from guanjia.agents.language.campus.requests import AddClass, DropClass, EditClass
from guanjia.agents.replies.tasks import bulleted
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.operations import Json, Operation
from guanjia.core.profile import MAX_PERIODS, MAX_TERM_WEEKS, Course, Lesson, Profile, clock_of, minute_of, monday_of
from guanjia.core.words import Words

CLASS_SLOT = "class_details"
WHICH_SLOT = "class_weekday"

_ASSUMED_MINUTES = 100
_ASK_NAME = Words("这门课叫什么？", "What is the class called?")
_ASK_HOURS = Words(
    "「{name}」每周什么时候上？比如「周二3-4节」或「周二8点到9点40」。",
    "When does “{name}” meet? Say, for example, “Tuesday 8:00-9:40”.",
)
_OUT_OF_RANGE = Words(
    "节次要在 1 到 {periods} 之间，周次要在 1 到 {weeks} 之间，所以没有写入。",
    "Periods run from 1 to {periods} and weeks from 1 to {weeks}, so nothing was written.",
)
_WILL_ADD = Words("将加入课表：", "To add to your timetable: ")
_WILL_CHANGE = Words("将改成：", "To become: ")
_WILL_DROP = Words("将从课表删除：", "To remove from your timetable: ")
_END_ASSUMED = Words("没说下课时间，先按 {minutes} 分钟算。", "With no end given, I took it as {minutes} minutes long.")
_BELLS_ASSUMED = Words(
    "节次的时间按常见作息算（第1节 08:00 开始）；不一样的话告诉我，比如「第3节是10:10到10:55」。",
    "Periods follow common bell times (period 1 starts at 08:00). If yours differ, say “period 3 is 10:10-10:55”.",
)
WEEKS_UNKNOWN = Words(
    "我还不知道哪天开学，所以先当作每周都上。告诉我「9月7号开学」这样的日期，就能按周次算了。",
    "I don't know when the term began, so every week counts for now. Tell me, such as “term started on 7 Sep”.",
)
NO_SUCH_CLASS = Words("课表里没有对得上的课，所以没有改动。", "Your timetable has no such class, so nothing changed.")
_WHICH = Words("这门课一周有几次，要改哪一天的？", "It meets more than once a week. Which day's class is it?")
_CLASH = Words("注意：它和 {other} 时间重叠。", "Note that it overlaps {other}.")


def course_args(course: Course) -> Json:
    return course.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)


def courses_of(request: AddClass) -> list[Course]:
    if not request.name:
        raise Unsettled("needs_input", _ASK_NAME, CLASS_SLOT)
    if not (request.weekdays and request.has_hours):
        raise Unsettled("needs_input", _ASK_HOURS.format(name=request.name), CLASS_SLOT)
    _check_range(request)
    if request.start_time and not request.end_time:
        request = request.model_copy(update={"end_time": clock_of(minute_of(request.start_time) + _ASSUMED_MINUTES)})
    return [request.on(weekday) for weekday in request.weekdays]


def _check_range(request: AddClass) -> None:
    periods = [period for period in (request.first_period, request.last_period) if period is not None]
    if not (all(1 <= p <= MAX_PERIODS for p in periods) and all(1 <= w <= MAX_TERM_WEEKS for w in request.weeks)):
        raise Unsettled("rejected", _OUT_OF_RANGE.format(periods=MAX_PERIODS, weeks=MAX_TERM_WEEKS))


def add(request: AddClass, work: Work) -> Writes:
    courses, profile = courses_of(request), work.recalled.profile
    is_first_by_period = not (profile.periods or any(each.first_period and each.id > 0 for each in profile.classes))
    remarks = [
        *[_END_ASSUMED.format(minutes=_ASSUMED_MINUTES)] * bool(request.start_time and not request.end_time),
        *[_BELLS_ASSUMED] * bool(request.first_period and is_first_by_period),
        *[WEEKS_UNKNOWN] * bool(request.weeks and not profile.term),
        *(_CLASH.format(other=course_line(other, work.today)) for new in courses for other in _clashes(new, profile)),
    ]
    operations = [Operation(tool="add_class", args=course_args(course)) for course in courses]
    return Writes(operations, listed(_WILL_ADD, [course_line(each, work.today) for each in courses]), remarks=remarks)


def _clashes(new: Course, profile: Profile) -> list[Course]:
    start, end = profile.hours_of(new)
    same_day = (each for each in profile.classes if each.weekday == new.weekday and each.name != new.name)
    same_weeks = (each for each in same_day if not (each.weeks and new.weeks) or set(each.weeks) & set(new.weeks))
    return [each for each in same_weeks if profile.hours_of(each)[0] < end and start < profile.hours_of(each)[1]]


def _slots(words: str, weekdays: list[int], profile: Profile) -> list[Course]:
    found = [each for each in profile.classes_named(words) if not weekdays or each.weekday in weekdays]
    if not found:
        raise Unsettled("rejected", NO_SUCH_CLASS)
    return found


def drop(request: DropClass, work: Work) -> Writes:
    found = _slots(request.words, request.weekdays, work.recalled.profile)
    if not (found := [each for each in found if not request.ids or each.id in request.ids]):
        raise Unsettled("rejected", NO_SUCH_CLASS)
    operations = [Operation(tool="delete_class", args={"class_id": each.id}) for each in found]
    return Writes(operations, listed(_WILL_DROP, [course_line(each, work.today) for each in found]), "delete", True)


def edit(request: EditClass, work: Work) -> Writes:
    _check_range(request.to)
    profile, to = work.recalled.profile, request.to
    found = _slots(request.words, request.weekdays, profile)
    if request.on_day or request.to_day:
        return _move_once(request, found, work)
    if len({each.weekday for each in found}) > 1 and (to.weekdays or to.has_hours):
        found = _those_meant(found, to, work.today)
    changed = [_changed(each, to, profile) for each in found]
    operations = [
        Operation(tool="update_class", args={"class_id": each.id} | course_args(each)) for each in changed
    ] + [Operation(tool="add_class", args=course_args(changed[0]) | {"weekday": day}) for day in to.weekdays[1:]]
    return Writes(operations, listed(_WILL_CHANGE, [course_line(each, work.today) for each in changed]), "change")


def _those_meant(found: list[Course], to: AddClass, today: date) -> list[Course]:
    if on_that_day := [each for each in found if [each.weekday] == to.weekdays and to.has_hours]:
        return on_that_day
    raise Unsettled("needs_input", bulleted(_WHICH, (course_line(each, today) for each in found)), WHICH_SLOT)


def _changed(course: Course, to: AddClass, profile: Profile) -> Course:
    """A new start with no end keeps the length."""
    changes = to.model_dump(exclude_defaults=True, exclude={"weekdays"})
    if to.has_hours:
        changes = dict.fromkeys(("start_time", "end_time", "first_period", "last_period")) | changes
    if to.start_time and not to.end_time:
        start, end = map(minute_of, profile.hours_of(course))
        changes["end_time"] = clock_of(minute_of(to.start_time) + end - start)
    if to.weeks and profile.term and course.week_one:
        changes["week_one"] = profile.term.monday
    return course.model_copy(update=changes | ({"weekday": to.weekdays[0]} if to.weekdays else {}))


def _move_once(request: EditClass, slots: list[Course], work: Work) -> Writes:
    """That day's lesson is cancelled, and a class of a single week takes its place."""
    profile, lesson = work.recalled.profile, _lesson_meant(request, slots, work)
    day = days_of(request.to_day, work.caller.now)[0] if request.to_day else lesson.date
    if request.to.weekdays:
        day = monday_of(lesson.date) + timedelta(days=request.to.weekdays[0])
        day += timedelta(weeks=day < work.today)
    course = next(each for each in slots if each.id == lesson.class_id)
    once = _changed(course, request.to, profile).model_copy(
        update={"weekday": day.weekday(), "weeks": [1], "week_one": day}
    )
    if course.is_single:
        operations = [Operation(tool="update_class", args={"class_id": course.id} | course_args(once))]
    else:
        cancelled = {"kind": "no_class", "name": course.name, "start": str(lesson.date), "end": str(lesson.date)}
        operations = [
            Operation(tool="set_preference", args=cancelled),
            Operation(tool="add_class", args=course_args(once)),
        ]
    return Writes(operations, listed(_WILL_CHANGE, [course_line(once, work.today)]), "change")


def _lesson_meant(request: EditClass, slots: list[Course], work: Work) -> Lesson:
    profile, ids = work.recalled.profile, {each.id for each in slots}
    lessons = profile.lessons_after(work.caller.now, request.words)
    if request.on_day:
        lessons = profile.lessons(*days_of(request.on_day, work.caller.now))
    if lesson := next((each for each in lessons if each.class_id in ids and each.date >= work.today), None):
        return lesson
    raise Unsettled("rejected", NO_SUCH_CLASS)
