"""Quoted date phrases to days and times. Whoever understood the message, only this code computes a date."""

from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from guanjia.agents.language.references import Selection
from guanjia.agents.language.requests import AddTask, EditTask
from guanjia.agents.language.times import Duration, Mention, Prefer, find_durations, find_times
from guanjia.agents.scheduler.series import series_of
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Dates, Window
from guanjia.core.calendar import day_words
from guanjia.core.profile import Profile, on_campus
from guanjia.core.records import Task
from guanjia.core.text import fold
from guanjia.core.words import Language, Words
from guanjia.core.workdays import add_workdays

WHEN_SLOT = "when"
TERM_SLOT = "term_start"
EXAM_SLOT = "exam_date"

_JUST_PASSED = timedelta(days=30)
_AFTER = ("以后", "之后", "往后", "after")
_FROM = ("起", "开始", "since", "onwards")
_NIGHT_ENDS = time(4)

ASK_TERM = Words(
    "我还不知道这学期哪天开学。告诉我一次就好，比如「9月7号开学」或「现在是第8周」。",
    "I don't know yet when this term began. Tell me once, such as “term started on 7 Sep” or “this is week 8”.",
)
_ASK_EXAM = Words("我还不知道「{name}」是哪天。它在哪一天？", "I don't know the date of “{name}” yet. When is it?")
_NO_LESSON = Words(
    "课表里找不到「{phrase}」对应的课。它是哪一天？",
    "Your timetable has no class for “{phrase}”. Which day is it?",
)
_UNREADABLE = Words(
    "没看懂「{phrase}」是哪一天。请告诉我具体日期，比如「下周五」或「11月6日」。",
    "I can't tell which day “{phrase}” is. Give me a date, such as “next Friday” or “6 Nov”.",
)
_PROBLEMS = {
    "no_such_day": Words(
        "「{phrase}」这个日期不存在，没有写入。", "There is no such date as “{phrase}”, so nothing was written."
    ),
    "no_such_time": Words(
        "「{phrase}」这个时间不存在，没有写入。", "There is no such time as “{phrase}”, so nothing was written."
    ),
}
_WHICH_YEAR = Words(
    "「{phrase}」刚过去不久。你指的是已经过去的 {past}，还是 {future}？回复年份或别的日期。",
    "“{phrase}” has only just passed. Do you mean {past}, or {future}? Give me the year, or another date.",
)
_WRONG_WEEKDAY = Words(
    "「{phrase}」的日期和星期对不上，那天是 {day}。你指的是哪一天？",
    "The date and the weekday in “{phrase}” disagree: that date is {day}. Which day do you mean?",
)
_NO_OCCURRENCE = Words("「{phrase}」排不出任何一天，没有写入。", "“{phrase}” falls on no day, so nothing was written.")
_PAST_MIDNIGHT = Words(
    "现在已过零点，「{phrase}」按 {day} 算；如果指的是前一天，说「提前一天」。",
    "It is past midnight, so I took “{phrase}” as {day}. If you meant the day before, say “move it one day earlier”.",
)
_HOLIDAYS_UNKNOWN = Words(
    "那一年的调休还没有公布，工作日是按周一到周五算的。",
    "That year's holidays are not published yet, so workdays were counted as Monday to Friday.",
)
_NO_DAY_TO_MOVE = Words(
    "#{id} {title} 还没有日期，没法推算。要定在哪一天？",
    "#{id} {title} has no date to count from. Which day should it be?",
)
_NO_TIME_TO_MOVE = Words(
    "#{id} {title} 还没有具体时间，没法推算。要定在几点？",
    "#{id} {title} has no time to count from. What time should it be?",
)
_TOO_FAR = Words("「{phrase}」太远了，算不出日期。", "“{phrase}” is too far to give a date.")


def ask_for_exam(name: str) -> Unsettled:
    return Unsettled("needs_input", _ASK_EXAM.format(name=name), EXAM_SLOT, choices=[{"name": name}])


def check_on_record(mention: Mention, phrase: str) -> None:
    """Asks for the term or the exam that a mention depends on. The answer is kept, and the step runs again."""
    if mention.problem == "term_unknown":
        raise Unsettled("needs_input", ASK_TERM, TERM_SLOT)
    if mention.problem == "exam_unknown":
        raise ask_for_exam(mention.unknown if len(mention.unknown) > 1 else "考试")
    if mention.problem == "class_unknown":
        raise Unsettled("needs_input", _NO_LESSON.format(phrase=phrase), WHEN_SLOT)


def _mentions(phrase: str, now: datetime, prefer: Prefer = "future") -> list[Mention]:
    mentions = find_times(phrase, now, prefer, certain=True)
    if not mentions or "第" in phrase[: mentions[0].span[0]]:  # 实习第3周周五 counts from an unknown day
        raise Unsettled("needs_input", _UNREADABLE.format(phrase=phrase), WHEN_SLOT)
    for mention in mentions:
        check_on_record(mention, phrase)
        if mention.problem:
            raise Unsettled("rejected", _PROBLEMS[mention.problem].format(phrase=phrase), WHEN_SLOT)
        if mention.wrong_weekday:
            question = _WRONG_WEEKDAY.format(phrase=phrase, day=day_words(mention.end, now.date()))
            raise Unsettled("needs_input", question, WHEN_SLOT)
    return mentions


def due_dates(request: AddTask | EditTask, now: datetime, language: Language, profile: Profile | None = None) -> Dates:
    with on_campus(profile):
        dates = _day_and_clock(request.when, now, language, starts=bool(request.repeat)) if request.when else Dates()
        return _with_repeat(dates, request.repeat, now, profile) if request.repeat else dates


def _day_and_clock(phrase: str, now: datetime, language: Language, *, starts: bool) -> Dates:
    """A span is its last day as a deadline, and its first as the start of a series."""
    mentions = _mentions(phrase, now)
    day = next((mention for mention in reversed(mentions) if mention.form != "none"), mentions[0])
    clock = mentions[0] if mentions[0].form == "none" and not day.time else mentions[-1]
    _check_year(phrase, day, now)
    due = day.start if starts or (day.time and day.form == "range") else day.end
    notes = [_HOLIDAYS_UNKNOWN] * day.holidays_unknown
    if day.form == "relative" and now.time() < _NIGHT_ENDS and due >= now.date():
        notes.append(_PAST_MIDNIGHT.format(phrase=phrase[slice(*day.span)], day=day_words(due, now.date())))
    return Dates(
        day=due,
        clock=_clock(clock, day),
        day_stated=day.form != "none",
        half_day_stated=clock.half_day_stated,
        notes=[note[language] for note in notes],
    )


def _clock(clock: Mention, day: Mention) -> str | None:
    """After 明天下午2点, a bare 7点 is in the evening."""
    if clock.time is None:
        return None
    is_later_that_day = day.time is not None and not clock.half_day_stated and clock.time < day.time
    return f"{clock.time.hour + 12 * (is_later_that_day and clock.time.hour < 12):02}:{clock.time:%M}"


def _check_year(phrase: str, mention: Mention, now: datetime) -> None:
    if mention.form != "month_day":
        return
    today = now.date()
    if mention.end > today + relativedelta(years=1):  # 2月29日, with no leap day in the coming year
        raise Unsettled("rejected", _PROBLEMS["no_such_day"].format(phrase=phrase))
    past = next(found.end for found in _mentions(phrase, now, "past") if found.span == mention.span)
    if today - _JUST_PASSED <= past < today:
        question = _WHICH_YEAR.format(phrase=phrase, past=day_words(past, today), future=day_words(mention.end, today))
        raise Unsettled("needs_input", question, WHEN_SLOT, days=[past, mention.end])


def _with_repeat(dates: Dates, phrase: str, now: datetime, profile: Profile | None) -> Dates:
    for bound in find_times(phrase, now, certain=True):
        check_on_record(bound, phrase)
    series, term = series_of(phrase, now), profile.term if profile else None
    if series and series.parity is not None and term is None:
        raise Unsettled("needs_input", ASK_TERM, TERM_SLOT)
    # A clock time that has passed today has already moved the day on.
    first = series and series.first(dates.day if dates.day and (dates.day_stated or dates.clock) else now.date(), term)
    if not (series and first):
        raise Unsettled("rejected", _NO_OCCURRENCE.format(phrase=phrase))
    update = {"day": first, "day_stated": True, "repeat": series.rule_from(first), "workdays": series.workdays}
    return dates.model_copy(update=update)


def window_of(selection: Selection, now: datetime) -> Window | None:
    """The days that a filter admits. "By Friday" has no first day, so it takes in what is overdue."""
    if not selection.due:
        return None
    mentions = _nearest(selection.due, now, "past" if selection.status == "done" else "future")
    if mentions[0].form == "none":  # 晚上 in a question is tonight, even once it has begun
        return now.date(), now.date()
    first, last = min(mention.start for mention in mentions), max(mention.end for mention in mentions)
    phrase = fold(selection.due)
    if mentions[0].form != "offset" and any(word in phrase for word in _AFTER):
        return last + timedelta(days=1), date.max
    if any(word in phrase for word in _FROM):
        return first, date.max
    is_a_deadline = mentions[-1].deadline or "为止" in phrase
    return (None if is_a_deadline and first == last else first), last


def _nearest(phrase: str, now: datetime, prefer: Prefer) -> list[Mention]:
    """As a filter, a month and day that has just passed is this year's."""
    mentions = _mentions(phrase, now, prefer)
    if mentions[0].form != "month_day":
        return mentions
    readings = (_mentions(phrase, now, "future"), _mentions(phrase, now, "past"))
    return min(readings, key=lambda reading: abs(reading[0].end - now.date()))


def shifted(task: Task, phrase: str, earlier: bool) -> tuple[date, str | None]:
    """推迟 and 提前 count from the task's own due date."""
    length = next(iter(find_durations(phrase)), None)
    if length is None:
        raise Unsettled("needs_input", _UNREADABLE.format(phrase=phrase), WHEN_SLOT)
    if task.due_date is None or (length.minutes and not task.due_time):
        question = _NO_TIME_TO_MOVE if task.due_date else _NO_DAY_TO_MOVE
        raise Unsettled("needs_input", question.format(id=task.id, title=task.title), WHEN_SLOT)
    try:
        moved = _moved(
            datetime.combine(task.due_date, time.fromisoformat(task.due_time or "00:00")), length, -1 if earlier else 1
        )
    except (OverflowError, ValueError):
        raise Unsettled("rejected", _TOO_FAR.format(phrase=phrase)) from None
    return moved.date(), f"{moved:%H:%M}" if task.due_time else None


def _moved(due: datetime, length: Duration, sign: int) -> datetime:
    due += relativedelta(months=sign * length.months, days=sign * length.days, minutes=sign * length.minutes)
    return datetime.combine(add_workdays(due.date(), sign * length.workdays), due.time()) if length.workdays else due
