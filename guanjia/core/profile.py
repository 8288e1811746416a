"""What is known of the user across conversations: study limits, the term, classes and exams.

It is recalled on every turn, so it holds rules, and occurrences are worked out on demand.
Weekdays count from 0 for Monday, and clock times are `HH:MM`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, timedelta

from pydantic import BaseModel

from guanjia.core.calendar import days_from
from guanjia.core.names import best_named
from guanjia.core.text import fold
from guanjia.core.workdays import is_holiday, is_workday

DEFAULT_DAILY_MINUTES = 240  # assumed until the user states a limit
WORKING_DAY_MINUTES = 480  # what classes, commitments and study fill together
DEFAULT_TERM_WEEKS = 20
MAX_TERM_WEEKS = 60
MAX_PERIODS = 16
Hours = tuple[str, str]
DEFAULT_PERIODS: tuple[Hours, ...] = (
    *(("08:00", "08:45"), ("08:55", "09:40"), ("10:00", "10:45"), ("10:55", "11:40")),
    *(("14:00", "14:45"), ("14:55", "15:40"), ("16:00", "16:45"), ("16:55", "17:40")),
    *(("19:00", "19:45"), ("19:55", "20:40"), ("20:50", "21:35"), ("21:45", "22:30")),
)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def minute_of(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:5])


def clock_of(minute: int) -> str:
    return "{:02}:{:02}".format(*divmod(min(minute, 24 * 60 - 1), 60))


class Term(BaseModel):
    start: date
    weeks: int | None = None

    @property
    def monday(self) -> date:
        """Of week 1. A term that opens on a weekend starts teaching on the Monday after."""
        return monday_of(self.start + timedelta(days=2))

    @property
    def end(self) -> date:
        return self.day_of(self.weeks or DEFAULT_TERM_WEEKS, 6)

    def is_long_over(self, today: date) -> bool:
        """Four weeks after its end, 第3周 means a week of the next term."""
        return today > self.end + timedelta(weeks=4)

    def week_of(self, day: date) -> int:
        """0 or less before the term."""
        return (day - self.monday).days // 7 + 1

    def day_of(self, week: int, weekday: int = 0) -> date:
        return self.monday + timedelta(weeks=week - 1, days=weekday)


class Course(BaseModel):
    """One weekly slot of a class. It has clock times, or periods, whose times follow the user's bell schedule."""

    id: int = 0
    name: str
    weekday: int
    start_time: str | None = None
    end_time: str | None = None
    first_period: int | None = None
    last_period: int | None = None
    weeks: list[int] = []  # empty for every week of the term
    week_one: date | None = None  # a day of the week that `weeks` counts as 1, if not the term's first
    location: str = ""
    teacher: str = ""

    @property
    def is_single(self) -> bool:
        """A lesson that was moved, or added for one day."""
        return self.week_one is not None and len(self.weeks) == 1

    def day_in(self, week: int, week_one: date) -> date:
        return monday_of(week_one) + timedelta(weeks=week - 1, days=self.weekday)


class Lesson(BaseModel):
    """One class on one day."""

    class_id: int
    name: str
    date: date
    start_time: str
    end_time: str
    location: str = ""
    teacher: str = ""
    week: int | None = None


class Commitment(BaseModel):
    name: str
    weekday: int
    start_time: str
    end_time: str


class Absence(BaseModel):
    start: date
    end: date
    reason: str = ""


class Cancellation(BaseModel):
    start: date
    end: date
    name: str = ""  # empty for every class

    def covers(self, course: Course, day: date) -> bool:
        """The single lesson that replaces a cancelled one may fall on the same day."""
        is_named = self.name == course.name and not course.is_single
        return self.start <= day <= self.end and (is_named or not self.name)


class Exam(BaseModel):
    id: int = 0
    name: str
    date: date
    time: str | None = None
    location: str = ""
    task_id: int | None = None  # set, with an id of 0, when a pending task such as 考高数 stands for the exam


class Profile(BaseModel):
    daily_minutes: int | None = None
    weekday_minutes: dict[int, int] = {}  # limits that differ from `daily_minutes`
    days_off: list[int] = []  # weekdays with no study
    workdays_only: bool = False  # by the public holidays and 调休
    commitments: list[Commitment] = []
    absences: list[Absence] = []
    aliases: dict[str, str] = {}  # 高数 to 高等数学
    term: Term | None = None
    periods: dict[int, Hours] = {}  # those that differ from `DEFAULT_PERIODS`
    makeup_days: dict[date, int] = {}  # a 调休 day, and the weekday whose classes it has
    classes: list[Course] = []
    cancellations: list[Cancellation] = []
    exams: list[Exam] = []  # by date
    notes: list[str] = []  # free-form facts

    def limit_on(self, day: date) -> int | None:
        """The most minutes of study that the user stated for such a day."""
        return self.weekday_minutes.get(day.weekday(), self.daily_minutes)

    def is_off(self, day: date) -> bool:
        """Whether the user ruled the day out, as a standing day off or by an absence."""
        is_usual = day.weekday() in self.days_off or (self.workdays_only and not is_workday(day))
        return is_usual or any(away.start <= day <= away.end for away in self.absences)

    def free_minutes(self, day: date, default: int = DEFAULT_DAILY_MINUTES) -> int:
        """Minutes for study: the limit (or `default`), or less if classes and commitments leave less of a working day.

        A working day is eight hours, or the limit if that is longer. With a limit of three hours, a day with two
        hours of classes still has three, and a day with six has two.
        """
        if self.is_off(day):
            return 0
        limit = default if (stated := self.limit_on(day)) is None else stated
        return max(0, min(limit, max(limit, WORKING_DAY_MINUTES) - self.busy_minutes(day)))

    def busy_minutes(self, day: date) -> int:
        return sum(end - start for start, end in self.busy_on(day))

    def busy_on(self, day: date) -> list[tuple[int, int]]:
        """The stretches that classes and commitments take, in minutes from midnight, with overlaps merged."""
        taken: list[Lesson | Commitment] = [*self.classes_on(day), *self.commitments_on(day)]
        merged: list[tuple[int, int]] = []
        for start, end in sorted((minute_of(each.start_time), minute_of(each.end_time)) for each in taken):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged

    def commitments_on(self, day: date) -> list[Commitment]:
        return [each for each in self.commitments if each.weekday == day.weekday()]

    def classes_on(self, day: date, *, skip_holidays: bool = True) -> list[Lesson]:
        """In order of time. With `skip_holidays`, a holiday has none and a make-up day has those it was given."""
        if not self.classes:
            return []
        weekday = self.makeup_days.get(day, day.weekday()) if skip_holidays else day.weekday()
        held = [course for course in self.classes if course.weekday == weekday and self._runs(course, day)]
        if held and skip_holidays and day not in self.makeup_days and is_holiday(day):
            return []
        return sorted((self._lesson(course, day) for course in held), key=lambda lesson: lesson.start_time)

    def lessons(self, first: date, last: date, *, skip_holidays: bool = True) -> Iterator[Lesson]:
        for day in days_from(first, last):
            yield from self.classes_on(day, skip_holidays=skip_holidays)

    def lessons_after(self, now: datetime, words: str = "") -> Iterator[Lesson]:
        """Those yet to begin within a year, of the class that `words` name or of any."""
        ids = {course.id for course in (self.classes_named(words) if words else self.classes)}
        today, clock = now.date(), f"{now:%H:%M}"
        coming = self.lessons(today, today + timedelta(days=366)) if ids else ()
        return (each for each in coming if each.class_id in ids and (each.date, each.start_time) > (today, clock))

    def hours_of(self, course: Course) -> Hours:
        if course.start_time and course.end_time:
            return course.start_time, course.end_time
        first = course.first_period or 1
        return self.period(first)[0], self.period(course.last_period or first)[1]

    def period(self, number: int) -> Hours:
        return self.periods.get(number) or DEFAULT_PERIODS[min(number, len(DEFAULT_PERIODS)) - 1]

    def _runs(self, course: Course, day: date) -> bool:
        """While the term's start is unknown, so are its weeks, and a class is taken to run in all of them."""
        if any(each.covers(course, day) for each in self.cancellations):
            return False
        if course.week_one:
            week = (day - monday_of(course.week_one)).days // 7 + 1
            return week in course.weeks if course.weeks else week >= 1
        if self.term is None:
            return True
        return self.term.week_of(day) in course.weeks if course.weeks else self.term.monday <= day <= self.term.end

    def _lesson(self, course: Course, day: date) -> Lesson:
        start, end = self.hours_of(course)
        about = course.model_dump(include={"name", "location", "teacher"})
        week = self.term.week_of(day) if self.term else None
        return Lesson(class_id=course.id, date=day, start_time=start, end_time=end, week=week, **about)

    def variants(self, words: str) -> list[str]:
        """`words` folded, and then as each alias would have them, in either direction."""
        said = fold(words)
        found = [said]
        for pair in self.aliases.items():
            short, full = sorted(map(fold, pair), key=len)
            found.append(said.replace(full, short) if full in said else said.replace(short, full))
        return list(dict.fromkeys(found))

    def alias_terms(self, terms: Sequence[str]) -> list[str]:
        """The other name of each alias that a message's search terms touch."""
        pairs = [(fold(one), fold(other)) for pair in self.aliases.items() for one, other in (pair, pair[::-1])]
        return [other for one, other in pairs if any(term in one for term in terms if len(term) > 1 or term == one)]

    def classes_named(self, words: str) -> list[Course]:
        names = best_named(self.variants(words), {course.name for course in self.classes})
        return [course for course in self.classes if course.name in names]

    def exams_named(self, words: str) -> list[Exam]:
        """With no name in `words` (考试, the exam), all of them."""
        names = best_named(self.variants(words), {exam.name for exam in self.exams})
        return [exam for exam in self.exams if exam.name in names]

    def exam_named(self, words: str, today: date = date.min) -> Exam | None:
        """The first from `today` on that `words` name."""
        ahead = self.model_copy(update={"exams": [exam for exam in self.exams if exam.date >= today]})
        return min(ahead.exams_named(words), key=lambda exam: exam.date, default=None)


_current: ContextVar[Profile | None] = ContextVar("profile", default=None)


@contextmanager
def on_campus(profile: Profile | None) -> Iterator[None]:
    """Within it, the time parser knows this user's term, classes and exams, and task matching their aliases."""
    token = _current.set(profile or _current.get())
    try:
        yield
    finally:
        _current.reset(token)


def current_profile() -> Profile | None:
    return _current.get()
