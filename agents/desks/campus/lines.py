"""Preferences, classes and exams as lines of a reply."""

from collections.abc import Iterable, Sequence
from datetime import date

from guanjia.agents.replies.tasks import joined, length_words, verbatim
from guanjia.core.calendar import WEEKDAYS, day_words
from guanjia.core.operations import Json
from guanjia.core.preferences import Kind, Preference
from guanjia.core.profile import Course, Exam, Lesson
from guanjia.core.words import Words

_PREFERENCES: dict[Kind, Words] = {
    "limit": Words("每{weekday}最多学 {length}", "at most {length} of study every {weekday}"),
    "day_off": Words("每{weekday}不安排学习", "no study every {weekday}"),
    "workdays_only": Words("只在工作日学习，跟着节假日和调休走", "study on working days only, by the public holidays"),
    "commitment": Words("每{weekday} {hours} {name}", "{name} every {weekday} {hours}"),
    "absence": Words("{days} 不安排学习", "no study on {days}"),
    "alias": Words("「{name}」就是「{text}」", "“{name}” means “{text}”"),
    "term": Words("{days} 开学", "term starts on {days}"),
    "period": Words("第 {period} 节是 {hours}", "period {period} is {hours}"),
    "makeup": Words("{days} 上{weekday}的课", "{days} has the classes of {weekday}"),
    "no_class": Words("{days} {name}停课", "no {name} class on {days}"),
    "fact": Words("{text}", "{text}"),
}
_WEEKS_IN_ALL = Words("，共 {weeks} 周", ", {weeks} weeks")
_WEEKS = Words("第 {weeks} 周", "weeks {weeks}")
_PARITY = (Words("（双周）", " (even)"), Words("（单周）", " (odd)"))
_PERIODS = Words("第 {periods} 节", "periods {periods}")


def days_words(first: date, last: date | None, today: date) -> Words:
    return joined((day_words(day, today) for day in dict.fromkeys((first, last or first))), " 到 ", " to ")


def weekdays_words(weekdays: Iterable[int]) -> Words:
    return joined((WEEKDAYS[weekday] for weekday in weekdays), "、", ", ")


def preference_line(preference: Preference, today: date, weekdays: Sequence[int] = ()) -> Words:
    """With `weekdays`, the line stands for as many preferences that differ in nothing else."""
    weekdays = weekdays or ([] if preference.weekday is None else [preference.weekday])
    line = _PREFERENCES[preference.kind].format(
        weekday=weekdays_words(weekdays) if weekdays else Words("天", "day"),
        length=length_words(preference.minutes or 0),
        hours=f"{preference.start_time}–{preference.end_time}",
        days=days_words(preference.start or today, preference.end, today),
        name=preference.name or "",
        text=preference.text,
        period=preference.period,
    )
    line = Words(line.zh, " ".join(line.en.split()))
    return joined([line, _WEEKS_IN_ALL.format(weeks=preference.weeks)], "") if preference.weeks else line


def grouped(preferences: Iterable[Preference]) -> list[list[Preference]]:
    """Those that differ only in their weekday go together."""
    groups: dict[tuple[str, bool], list[Preference]] = {}
    for each in preferences:
        groups.setdefault((each.model_dump_json(exclude={"id", "weekday"}), each.weekday is None), []).append(each)
    return list(groups.values())


def preference_lines(preferences: Iterable[Preference], today: date) -> list[Words]:
    return [
        preference_line(group[0], today, sorted(each.weekday for each in group if each.weekday is not None))
        for group in grouped(preferences)
    ]


def course_line(course: Course, today: date) -> Words:
    when = joined([WEEKDAYS[course.weekday], _hours(course)], " ")
    parts = [verbatim(course.name), when, *_weeks(course, today), *map(verbatim, (course.location, course.teacher))]
    return joined((part for part in parts if part.zh), " · ")


def _hours(course: Course) -> Words:
    if course.start_time:
        return verbatim(f"{course.start_time}–{course.end_time}")
    periods = dict.fromkeys((course.first_period, course.last_period or course.first_period))
    return _PERIODS.format(periods="–".join(map(str, periods)))


def _weeks(course: Course, today: date) -> list[Words]:
    weeks = course.weeks
    if not weeks:
        return []
    if course.week_one:
        return [days_words(course.day_in(weeks[0], course.week_one), course.day_in(weeks[-1], course.week_one), today)]
    if len(weeks) > 2 and weeks == list(range(weeks[0], weeks[-1] + 1, 2)):
        return [joined([_WEEKS.format(weeks=f"{weeks[0]}–{weeks[-1]}"), _PARITY[weeks[0] % 2]], "")]
    runs = zip((w for w in weeks if w - 1 not in weeks), (w for w in weeks if w + 1 not in weeks), strict=True)
    return [_WEEKS.format(weeks=", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs))]


def lesson_line(lesson: Lesson, today: date | None = None) -> Words:
    """With `today`, it starts with its date."""
    what = verbatim(f"{lesson.start_time}–{lesson.end_time} {lesson.name}")
    head = joined([day_words(lesson.date, today), what], " ") if today else what
    return joined([head, *(verbatim(detail) for detail in (lesson.location, lesson.teacher) if detail)], " · ")


def exam_line(exam: Exam, today: date) -> Words:
    name = f"#{exam.task_id} {exam.name}" if exam.task_id else exam.name
    when = joined([day_words(exam.date, today), *[verbatim(exam.time or "")] * bool(exam.time)], " ")
    place = [verbatim(exam.location)] * bool(exam.location)
    return joined([verbatim(name), when, *place, countdown(exam.date, today)], " · ")


def countdown(day: date, today: date) -> Words:
    days = abs((day - today).days)
    unit = "day" if days == 1 else "days"
    if day < today:
        return Words(f"已过去 {days} 天", f"{days} {unit} ago")
    return Words(f"还有 {days} 天", f"{days} {unit} to go") if days else Words("就是今天", "today")


def record_line(kind: str, record: Json, today: date) -> Words:
    if kind == "preference":
        return preference_line(Preference.model_validate(record), today)
    if kind == "class":
        return course_line(Course.model_validate(record), today)
    return exam_line(Exam.model_validate(record), today)
