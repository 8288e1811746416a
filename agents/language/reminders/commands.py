"""Clauses about reminders themselves: listing, cancelling, moving and snoozing them, and the daily brief."""

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.reminders.alarms import alarm_at, clock_of, lead_in
from guanjia.agents.language.reminders.pieces import Piece
from guanjia.agents.language.reminders.requests import ListReminders, SetBrief, Snooze
from guanjia.agents.language.requests import EditTask, Request
from guanjia.agents.language.times import Mention, find_repeats
from guanjia.core.records import Task
from guanjia.core.reminders import AT_ITS_TIME, Alarm, moments, written


def edits(named: Piece, **values: object) -> list[Request] | None:
    if not (named.is_plain and named.points_at_a_task):
        return None
    return [EditTask(target=target).model_copy(update=values) for target in named.targets]


def listing(piece: Piece) -> list[Request] | None:
    if piece.find("list_reminders") and piece.less("list_reminders").is_empty:
        return [ListReminders()]
    is_asked = piece.find("which_reminders") and not piece.less("which_reminders").find(
        "switch_off", "change", "how_to"
    )
    return [ListReminders()] if is_asked else None


def brief(piece: Piece) -> list[Request] | None:
    """Nothing else may be said: 每天给导师发简报 is a task."""
    if not piece.find("brief") or "?" in piece.page:
        return None
    stop, repeats = bool(piece.find("switch_off", "refusal")), find_repeats(piece.page)
    clocks = [mention for mention in piece.less("brief").times if mention.form == "none"]
    is_daily = all(repeat.rule == "FREQ=DAILY" for repeat in repeats)
    is_asked = (
        stop
        or piece.find("change")
        or (repeats and clocks)
        or (piece.find("send_me") and (repeats or clocks or _is_named(piece)))
    )
    rest = piece.less("brief").without(*(each.span for each in clocks), *(each.span for each in repeats))
    if not (is_daily and is_asked and rest.less("send_me", "switch_off", "change", "brief_filler").is_empty):
        return None
    return [SetBrief(stop=stop, when=piece.typed(max(clocks, key=lambda each: bool(each.time)).span) if clocks else "")]


def _is_named(piece: Piece) -> bool:
    """给我发简报 may want one now. 开启简报 and "a morning brief" mean every day."""
    return any(word in piece.page for word in ("开", "订阅", "每日", "设置", "morning", "daily", "turn on", "enable"))


def cancelling(piece: Piece) -> list[Request] | None:
    if piece.find("no_reminding"):
        named = piece.less("no_reminding").less("from_now_on")
    elif piece.find("reminder") and piece.find("switch_off") and not piece.find("change") and not _asks_for_one(piece):
        named = piece.less("reminder").less("switch_off")
    else:
        return None
    has_one = any(task.reminder for task in named.tasks)
    means_the_task = not has_one and (piece.find("erase") or not named.targets[0].is_named)
    if named.targets[0].every and named.is_plain and not piece.find("erase"):
        return [EditTask(target=named.targets[0], reminder="")]
    return None if means_the_task else edits(named, reminder="")


def _asks_for_one(piece: Piece) -> bool:
    found = piece.find("remind")
    return found is not None and found[0] not in ("提醒", "reminder")


def snoozing(piece: Piece) -> list[Request] | None:
    postpones = bool(piece.find("reminder") and piece.find("postpone") and piece.lengths)
    if not (postpones or piece.find("snooze")) or (not postpones and lead_in(piece)):
        return None
    rest = piece.less("reminder", "postpone") if postpones else piece.less("snooze")
    length = next((each for each in rest.lengths if each.minutes or each.days), None)
    when = None if length else next(iter(rest.times), None)
    named = rest.without(*(each.span for each in (length, when) if each)).less("snooze_filler", "about")
    if not named.is_plain or (named.targets[0].is_named and not named.points_at_a_task):
        return None
    if (words := named.targets[0].words) and piece.scene.fit(words) < Fit.FULL:
        return None  # 明天再提醒我写… may well be a new task
    minutes = length.minutes + 1440 * length.days if length else None
    quoted = piece.typed(when.span) if when else ""
    return [Snooze(target=target, when=quoted, minutes=minutes, postpones=postpones) for target in named.targets]


def moving(piece: Piece) -> list[Request] | None:
    """提醒改到晚上8点 keeps the reminder's own day."""
    if not ((piece.find("reminder") or _follows_a_reminder(piece)) and piece.find("change")) or _asks_for_one(piece):
        return None
    rest = piece.less("reminder")
    if lead := lead_in(rest):
        return edits(rest.without(lead.span).less("change"), reminder=written(lead.alarms))
    if not rest.times or rest.times[-1].problem:
        return None
    when = rest.times[-1]
    named = rest.without(when.span).less("change")
    task, clock = next(iter(named.tasks), None), clock_of(when, piece.page)
    if task and _is_the_reminder(task, when, is_its_own="的提醒" in piece.page):
        return edits(named, when=piece.typed(when.span), reminder=AT_ITS_TIME)
    if task and clock and when.form == "none" and (old := moments(task.reminder, task.due_date, task.due_time)):
        day = max(old[0].date(), when.start)
        return edits(named, reminder=str(Alarm(once=old[0].combine(day, clock))))
    return _set_at(named, piece, when)


def _is_the_reminder(task: Task, when: Mention, *, is_its_own: bool) -> bool:
    """那个提醒 is the task itself if that has no reminder, or if its reminder would come after it."""
    if not task.due_date or task.reminder not in (None, "", AT_ITS_TIME):
        return False
    day = task.due_date if when.form == "none" else when.start
    if is_its_own and day < task.due_date:
        return False  # 报告的提醒改到今晚 leaves tomorrow's report where it is
    is_later = bool(when.time and task.due_time and f"{when.time:%H:%M}" > task.due_time)
    return not task.reminder or day > task.due_date or (day == task.due_date and is_later)


def _follows_a_reminder(piece: Piece) -> bool:
    """改成提前一小时, just after one was set."""
    return bool(getattr(piece.scene.last_request, "reminder", None) and piece.find("change_of_lead"))


def setting(piece: Piece) -> list[Request] | None:
    """A reminder for a task that exists: 任务2提前一天提醒我, 给报告设个提醒, remind me about the essay at 8."""
    found = piece.find("remind")
    if not found or find_repeats(piece.page):
        return None
    if piece.without((found.start(), len(piece.page))).find("thanks"):
        return None
    rest = piece.without(found.span())
    lead = lead_in(rest)
    rest = rest.without(lead.span) if lead else rest
    when = next((each for each in reversed(rest.times) if not rest.page[each.span[1] :].startswith(("的", "'s"))), None)
    named = (rest.without(when.span) if when else rest).less("about", "padding", "from_now_on", "reminder")
    if (when and (when.problem or lead)) or not _is_an_old_task(named, rest, found.end(), when, bool(lead)):
        return None
    if lead or not when:
        return edits(named, reminder=written(lead.alarms) if lead else AT_ITS_TIME)
    return _set_at(named, piece, when)


def _is_an_old_task(named: Piece, rest: Piece, cue_end: int, when: Mention | None, has_lead: bool) -> bool:
    """提醒我明天取快递 is a new task, even if an older one is called that, unless that one is due later."""
    target = named.targets[0]
    if target.place is not None and _has_its_own_errand(named.without((0, cue_end))):
        return False
    if not target.words:
        is_pointed_at = target.is_named or named.tokens.has("pronoun", "recent")
        return (is_pointed_at or (named.stands_alone and bool(when or has_lead or named.tasks))) and not target.every
    fit, after = named.scene.fit(target.words), rest.without((0, cue_end))
    if _names_another_deed(named):
        return False
    if after.find("about") or has_lead or named.without((0, cue_end)).is_empty:
        return fit >= Fit.FULL or (fit > Fit.NEAR and (not when or named.tokens.has("pronoun")))
    is_due_later = any(task.due_date and (not when or task.due_date > when.end) for task in named.tasks)
    return fit == Fit.EXACT and is_due_later


def _has_its_own_errand(after: Piece) -> bool:
    """In 最后一件事，提醒我周五联系房东, the place only counts the things being said."""
    return after.tokens.has("verb") and not after.tokens.last.has("verb", "result", "le", "pronoun")


def _names_another_deed(named: Piece) -> bool:
    """Names are matched without their verbs, but mom's visit is not "call mom"."""
    last = named.tokens.last
    is_a_deed = last.is_english and last.has("verb") and not last.means("akin", "any")
    return is_a_deed and not any(last.text in task.title.lower() for task in named.tasks)


def _set_at(named: Piece, piece: Piece, when: Mention) -> list[Request] | None:
    """A task with no date takes the reminder's, as a new one does."""
    task = next(iter(named.tasks), None)
    if task and not task.due_date:
        clock = None if when.time else clock_of(when, piece.page)
        return edits(named, when=piece.typed(when.span), reminder=str(Alarm(clock=clock)))
    is_timed = task is not None and task.due_time is not None
    day, clock_time = (task.due_date, task.due_time) if task and is_timed else (None, None)
    return edits(named, reminder=str(alarm_at(when, piece.page, day, clock_time)))
