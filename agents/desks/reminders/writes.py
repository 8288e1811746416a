"""From a request about a reminder or a series, and its task, to the operation that carries it out."""

from datetime import date, datetime, timedelta

from guanjia.agents.language.reminders.alarms import clock_of, moment_of
from guanjia.agents.language.reminders.requests import EndSeries, MoveOccurrence, SetBrief, SkipOccurrence, Snooze
from guanjia.agents.language.times import Mention, find_times
from guanjia.agents.replies.tasks import name_of
from guanjia.agents.scheduler.dates import check_on_record
from guanjia.agents.unsettled import Unsettled
from guanjia.core.operations import Json, Operation
from guanjia.core.records import Task
from guanjia.core.reminders import MOST_ALARMS, Alarm, alarms_of, moments, tied_to, written
from guanjia.core.repeats import with_parts
from guanjia.core.text import fold
from guanjia.core.words import Language, Words

_SNOOZE_MINUTES = 10
_LONGEST_SNOOZE = 366 * 24 * 60
_BRIEF_TIME = "07:30"

_UNREADABLE = Words("没看懂「{phrase}」是什么时候，没有改动。", "I can't tell when “{phrase}” is, so nothing changed.")
_PASSED = Words("「{phrase}」已经过去了，没有改动。", "“{phrase}” has passed, so nothing changed.")
_NO_SERIES = Words("{task} 不是重复任务，没有改动。", "{task} does not repeat, so nothing changed.")
_IS_DONE = Words("{task} 已经完成，不会再提醒。", "{task} is done, so it won't remind you.")
_TOO_LONG = Words("提醒最多推迟 366 天。", "A reminder can be put off by at most 366 days.")


def _mention(phrase: str, now: datetime) -> Mention:
    mentions = find_times(phrase, now, certain=True)
    for mention in mentions:
        check_on_record(mention, phrase)
    if not mentions or mentions[-1].problem:
        raise Unsettled("rejected", _UNREADABLE.format(phrase=phrase))
    return mentions[-1]


def _on(tool: str, task: Task, args: Json) -> Operation:
    return Operation(tool=tool, args={"task_id": task.id} | args, version=task.version)


def briefing(request: SetBrief, now: datetime, language: Language) -> Operation:
    """A bare hour is in the morning here, unlike a task's."""
    mention = _mention(request.when, now) if request.when else None
    clock = clock_of(mention, fold(request.when)) if mention else None
    if mention and mention.time and clock and not mention.half_day_stated and 16 <= clock.hour <= 18:
        clock = clock.replace(hour=clock.hour - 12)
    time = "" if request.stop else f"{clock:%H:%M}" if clock else _BRIEF_TIME
    return Operation(tool="set_brief", args={"time": time, "language": language})


def snoozing(request: Snooze, task: Task, now: datetime) -> Operation:
    """One more alarm, for this occurrence alone. The task stays where it is."""
    if task.status == "done":
        raise Unsettled("rejected", _IS_DONE.format(task=name_of(task)))
    if (request.minutes or 0) > _LONGEST_SNOOZE:
        raise Unsettled("rejected", _TOO_LONG)
    wall, delay = now.replace(tzinfo=None), timedelta(minutes=request.minutes or _SNOOZE_MINUTES)
    ahead = [moment for moment in moments(task.reminder, task.due_date, task.due_time) if moment > wall]
    if request.postpones and ahead:
        later = written(Alarm(once=moment + delay) for moment in ahead)
        return _on("update_task", task, {"reminder": tied_to(later or "", task.due_date, task.due_time)})
    moment = moment_of(_mention(request.when, now), fold(request.when)) if request.when else wall + delay
    if moment <= wall:
        raise Unsettled("rejected", _PASSED.format(phrase=request.when))
    kept = [alarm for alarm in alarms_of(task.reminder) if not alarm.once][: MOST_ALARMS - 1]
    return _on("update_task", task, {"reminder": written([*kept, Alarm(once=moment)])})


def _days(phrase: str, now: datetime) -> Json:
    if not phrase:
        return {}
    mention = _mention(phrase, now)
    start, end = (now.date(), now.date()) if mention.form == "none" else (mention.start, mention.end)
    return {"start": start.isoformat(), "end": end.isoformat()}


def skipping(request: SkipOccurrence, task: Task, now: datetime) -> Operation:
    return _on("skip_occurrence", task, _days(request.on, now))


def moving(request: MoveOccurrence, task: Task, now: datetime) -> Operation:
    """In 下周的组会改到周五, Friday is that week's."""
    on, to = _mention(request.on, now), _mention(request.to, now)
    in_that_week = on.start + timedelta(days=to.end.weekday() - on.start.weekday())
    day = in_that_week if to.form == "weekday" and in_that_week >= now.date() else to.end
    args: Json = {} if to.form == "none" else {"due_date": day.isoformat()}
    if to.time:
        stays_in_the_evening = not to.half_day_stated and to.time.hour < 12 and (task.due_time or "") >= "17:00"
        args["due_time"] = f"{to.time.hour + 12 * stays_in_the_evening:02}:{to.time:%M}"
    return _on("move_occurrence", task, _days(request.on, now) | args)


def ending(request: EndSeries, task: Task, now: datetime) -> Operation:
    if not task.repeat:
        raise Unsettled("rejected", _NO_SERIES.format(task=name_of(task)))
    last = _last_day(request, now)
    rule = with_parts(task.repeat, COUNT=request.times, UNTIL=last and f"{last:%Y%m%d}")
    return _on("update_task", task, {"repeat": rule, "repeat_calendar": task.repeat_calendar or ""})


def _last_day(request: EndSeries, now: datetime) -> date | None:
    if not request.until:
        return now.date() + timedelta(days=request.days) if request.days else None
    mention = _mention(request.until, now)
    return mention.start - timedelta(days=1) if request.before else mention.end
