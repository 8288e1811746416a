"""Answers about classes, the week of the term and free time."""

from datetime import date, timedelta
from itertools import groupby

from guanjia.agents.desks.campus.days import days_of
from guanjia.agents.desks.campus.lines import course_line, days_words, lesson_line
from guanjia.agents.desks.campus.timetable import WEEKS_UNKNOWN
from guanjia.agents.language.campus.requests import AskClasses
from guanjia.agents.replies.tasks import bulleted, joined, length_words, line_of, verbatim
from guanjia.agents.scheduler.dates import ASK_TERM, TERM_SLOT
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Work
from guanjia.core.calendar import day_words, days_from
from guanjia.core.profile import Hours, Lesson, Profile, clock_of, minute_of
from guanjia.core.records import Task
from guanjia.core.words import Words
from guanjia.core.workdays import is_holiday, is_makeup_day

_WAKING: Hours = ("08:00", "22:00")
_SHORTEST_GAP = 30
_MOST_DAYS = 31
_MOST_FREE_DAYS = 7

_NO_TIMETABLE = Words(
    "我还没有你的课表。可以直接说，比如「每周二3-4节线代」，或者导入 ICS、CSV 课表文件。",
    "I don't have your timetable yet. Tell me, such as “calculus class every Tuesday 8:00-9:40”, "
    "or import an ICS or CSV file.",
)
_NO_LESSONS = Words("{days}没有{name}课。", "No {name}class on {days}.")
_LESSONS = Words("{days}有 {count} 节课：", "Classes on {days} ({count}):")
_FIRST_DAYS = Words("只列出了前 {count} 天。", "Only the first {count} days are listed.")
_HOLIDAY = Words("{days} 是法定假期，按停课算。", "{days}: a public holiday, so no classes are counted.")
_MAKEUP = Words(
    "{day} 是调休上班日；如果学校补课，告诉我那天上周几的课，比如「{month}月{date}日补周三的课」。",
    "{day} is a make-up workday. If classes run, tell me whose, such as “{iso} follows Wednesday's timetable”.",
)
_NEXT = Words("下一节：{lesson}", "Next: {lesson}")
_NO_NEXT = Words("之后没有课了。", "There are no more classes ahead.")
_SLOTS = Words("课表（{count} 个时段）：", "Your timetable ({count}):")
_WEEK = Words("{day} 是第 {week} 周（{parity}），{first}。", "{day} is in week {week} ({parity}), {first}.")
_PARITY = (Words("双周", "even"), Words("单周", "odd"))
_BEFORE_TERM = Words("{day} 还没开学，{start} 开学。", "{day} is before the term, which starts on {start}.")
_AFTER_TERM = Words("这学期共 {weeks} 周，到那时已经结束。", "The term has {weeks} weeks, so it is over by then.")
_FREE = Words("{days}有空：没有课，也没有固定安排。", "{days}: free, with no class or commitment.")
_NO_FIXED = Words("{days}没有课，也没有固定安排。", "{days}: no class or commitment.")
_BUSY = Words("{days}有安排：", "{days}: you have")
_GAPS = Words("空闲：{gaps}（共 {length}）。", "Free: {gaps} ({length} in all).")
_NO_GAP = Words("没有空闲时间。", "No free time is left.")
_OFF = Words("你说过这天不安排学习。", "You ruled this day out for study.")
_DUE = Words("当天的任务：", "Tasks that day:")


async def answer(tools: Tools, request: AskClasses) -> None:
    work = tools.work
    if request.asks == "week":
        told = _week(request, work)
    elif request.asks == "free":
        told = await _free(tools, request)
    elif not work.recalled.profile.classes:
        told = [_NO_TIMETABLE]
    elif request.asks == "days":
        told = await _days(tools, request)
    else:
        told = [*(_slots(request, work) if request.asks == "slots" else []), _next(request, work)]
    work.tell(joined(told, "\n\n"))


def _slots(request: AskClasses, work: Work) -> list[Words]:
    profile = work.recalled.profile
    courses = sorted(profile.classes_named(request.words), key=lambda each: (each.weekday, profile.hours_of(each)))
    rows = (joined([verbatim("- "), course_line(each, work.today)], "") for each in courses)
    return [joined([_SLOTS.format(count=len(courses)), *rows], "\n")]


def _next(request: AskClasses, work: Work) -> Words:
    lesson = next(work.recalled.profile.lessons_after(work.caller.now, request.words), None)
    return _NEXT.format(lesson=lesson_line(lesson, work.today)) if lesson else _NO_NEXT


def _overlaps(start: str, end: str, hours: Hours | None) -> bool:
    return hours is None or (start < hours[1] and hours[0] < end)


def _stretch(first: date, last: date, hours: Hours | None, today: date) -> Words:
    days = joined([days_words(first, last, today), *[verbatim("–".join(hours or ()))] * bool(hours)], " ")
    return Words(f"{days.zh} ", days.en)


async def _days(tools: Tools, request: AskClasses) -> list[Words]:
    work, profile = tools.work, tools.work.recalled.profile
    first, asked_last = days_of(request.when, work.caller.now)
    last = min(asked_last, first + timedelta(days=_MOST_DAYS - 1))
    page = await tools.call("list_classes", start=first.isoformat(), end=last.isoformat())
    ids = {course.id for course in profile.classes_named(request.words)}
    lessons = [Lesson.model_validate(each) for each in page["classes"] if each["class_id"] in ids]
    lessons = [each for each in lessons if _overlaps(each.start_time, each.end_time, request.hours)]
    days = _stretch(first, last, request.hours, work.today)
    rows = [joined([verbatim("- "), lesson_line(each, work.today if first < last else None)], "") for each in lessons]
    none = _NO_LESSONS.format(days=days, name=Words(request.words, f"{request.words} ".lstrip()))
    told = joined([_LESSONS.format(days=days, count=len(lessons)), *rows], "\n") if lessons else none
    return [told, *_calendar_notes(first, last, work), *[_FIRST_DAYS.format(count=_MOST_DAYS)] * (last < asked_last)]


def _calendar_notes(first: date, last: date, work: Work) -> list[Words]:
    profile = work.recalled.profile
    days = list(days_from(first, last))
    days = [day for day in days if day not in profile.makeup_days]
    breaks = [list(run) for is_off, run in groupby(days, key=is_holiday) if is_off]
    notes = [_HOLIDAY.format(days=days_words(run[0], run[-1], work.today)) for run in breaks]
    notes += [
        _MAKEUP.format(day=day_words(day, work.today), month=day.month, date=day.day, iso=day)
        for day in filter(is_makeup_day, days)
    ]
    return notes + [WEEKS_UNKNOWN] * (not profile.term and any(c.weeks and not c.week_one for c in profile.classes))


def _week(request: AskClasses, work: Work) -> list[Words]:
    term, today = work.recalled.profile.term, work.today
    if term is None or term.is_long_over(today):
        raise Unsettled("needs_input", ASK_TERM, TERM_SLOT)
    first, last = days_of(request.when, work.caller.now)
    day = today if first <= today <= last else first
    if (week := term.week_of(day)) < 1:
        return [_BEFORE_TERM.format(day=day_words(day, today), start=day_words(term.start, today))]
    span = days_words(term.day_of(week), term.day_of(week, 6), today)
    told = _WEEK.format(day=day_words(day, today), week=week, parity=_PARITY[week % 2], first=span)
    return [told, *[_AFTER_TERM.format(weeks=term.weeks)] * bool(term.weeks and week > term.weeks)]


async def _free(tools: Tools, request: AskClasses) -> list[Words]:
    work = tools.work
    first, last = days_of(request.when, work.caller.now)
    first = work.today if first < work.today <= last else first
    days = [first + timedelta(days=offset) for offset in range(min((last - first).days + 1, _MOST_FREE_DAYS))]
    tasks = await tools.every_task({"due_after": first.isoformat(), "due_before": days[-1].isoformat()})
    told = [_free_on(day, request.hours, [task for task in tasks if task.due_date == day], work) for day in days]
    return told + [_FIRST_DAYS.format(count=_MOST_FREE_DAYS)] * (days[-1] < last)


def _free_on(day: date, hours: Hours | None, tasks: list[Task], work: Work) -> Words:
    profile, days = work.recalled.profile, _stretch(day, day, hours, work.today)
    taken = [(each.start_time, each.end_time, each.name) for each in profile.classes_on(day)]
    taken += [(each.start_time, each.end_time, each.name) for each in profile.commitments_on(day)]
    rows = [verbatim(f"{start}–{end} {name}") for start, end, name in sorted(taken) if _overlaps(start, end, hours)]
    parts = [bulleted(_BUSY.format(days=days), rows), _gaps(profile, day, hours or _WAKING)] if rows else []
    if tasks:
        none = [] if rows else [_NO_FIXED.format(days=days)]
        parts += [*none, bulleted(_DUE, (line_of(task, work.today) for task in tasks))]
    return joined([*(parts or [_FREE.format(days=days)]), *[_OFF] * profile.is_off(day)], "\n")


def _gaps(profile: Profile, day: date, hours: Hours) -> Words:
    opens, closes = map(minute_of, hours)
    busy = profile.busy_on(day)
    starts, ends = [opens, *(end for _, end in busy)], [*(start for start, _ in busy), closes]
    gaps = [(max(start, opens), min(end, closes)) for start, end in zip(starts, ends, strict=True)]
    gaps = [(start, end) for start, end in gaps if end - start >= _SHORTEST_GAP]
    shown = joined((verbatim(f"{clock_of(start)}–{clock_of(end)}") for start, end in gaps), "、", ", ")
    return _GAPS.format(gaps=shown, length=length_words(sum(end - start for start, end in gaps))) if gaps else _NO_GAP
