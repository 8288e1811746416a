"""Preferences and the term: keeping, listing and forgetting them."""

from datetime import timedelta

from guanjia.agents.desks.campus import lines
from guanjia.agents.desks.campus.days import days_of, mention_of
from guanjia.agents.desks.campus.receipts import listed
from guanjia.agents.desks.desk import Writes
from guanjia.agents.language.campus.lexicon import core_of
from guanjia.agents.language.campus.requests import Forget, Remember, SetTerm, ShowMemory
from guanjia.agents.replies.tasks import joined, length_words
from guanjia.agents.scheduler.dates import ASK_TERM, TERM_SLOT
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Step, Work
from guanjia.core.calendar import MINUTES_A_DAY
from guanjia.core.operations import Operation, RecordRef
from guanjia.core.preferences import ROUTINE_KINDS, Kind, Preference, Remembered, take_in
from guanjia.core.profile import MAX_TERM_WEEKS, Profile, monday_of
from guanjia.core.text import fold
from guanjia.core.words import Words

_WILL_KEEP = Words("将记住：", "To remember: ")
_WILL_FORGET = Words("将忘掉：", "To forget: ")
_TOO_LONG = Words("一天只有 24 小时，学不了 {length}。", "A day has only 24 hours, so {length} cannot be a limit.")
_NO_SUCH_WEEK = Words("学期的周数要在 1 到 {most} 之间。", "A term's weeks run from 1 to {most}.")
_NO_DAY_LEFT = Words(
    "这样一周七天都不学习了，所以没有记。想暂停的话，可以说「暂停计划」。",
    "That would leave no day of the week for study, so it was not kept. To take a break, say “pause the plan”.",
)
_THIS_WEEK = Words("本周是第 {week} 周。", "This is week {week}.")
_PLANS_STAND = Words(
    "之后的计划都会照此安排；已有的计划没有改动，想重排就说「调整计划」。",
    "Later plans will follow this. Existing plans are unchanged; say “replan” to lay them out again.",
)
_NOT_KEPT = Words(
    "我没有记着这一条，所以没有改动。说「你记得什么」可以看全部。",
    "I have nothing like that on record, so nothing changed. Ask “what do you remember” to see it all.",
)
_NOTHING = Words(
    "这方面我还什么都没记。可以告诉我，比如「我每天最多学3小时」「周三晚上有社团」「9月7号开学」。",
    "I have nothing on record there yet. Tell me things such as “I study at most 3 hours a day” "
    "or “term started on 7 Sep”.",
)
_KEPT = Words("我记着这些：", "Here is what I remember:")
_ALSO = Words(
    "另有 {classes} 门课（说「课表」查看）和 {exams} 场考试（说「有哪些考试」查看）。",
    "Classes: {classes} (say “timetable”). Exams: {exams} (say “list exams”).",
)
_HOW_TO_FORGET = Words("要去掉哪条，说「忘掉第1条」。", "To drop one, say “forget number 1”.")


def settle(request: Remember | SetTerm, work: Work) -> list[Preference]:
    """Later requests of the same message already go by what this one says."""
    preferences = [_term(request, work)] if isinstance(request, SetTerm) else _dated(request, work)
    for each in preferences:
        if each.minutes and each.minutes > MINUTES_A_DAY:
            raise Unsettled("rejected", _TOO_LONG.format(length=length_words(each.minutes)))
    profile = take_in(work.recalled.profile, (each for each in preferences if each.kind != "commitment"), work.today)
    if preferences[0].kind == "day_off" and len(set(profile.days_off)) == 7:
        raise Unsettled("rejected", _NO_DAY_LEFT)
    return preferences


def _dated(request: Remember, work: Work) -> list[Preference]:
    if not request.when:
        return request.preferences
    start, end = days_of(request.when, work.caller.now)
    days = {"start": start} if request.preferences[0].kind == "makeup" else {"start": start, "end": end}
    return [each.model_copy(update=days) for each in request.preferences]


def _term(request: SetTerm, work: Work) -> Preference:
    if any(count is not None and not 1 <= count <= MAX_TERM_WEEKS for count in (request.week, request.weeks)):
        raise Unsettled("rejected", _NO_SUCH_WEEK.format(most=MAX_TERM_WEEKS))
    known = work.recalled.profile.term
    day = mention_of(request.when, work.caller.now, either_way=True).start if request.when else work.today
    if request.week:
        day = monday_of(day) - timedelta(weeks=request.week - 1)
    elif not request.when:
        if known is None:
            raise Unsettled("needs_input", ASK_TERM, TERM_SLOT)
        day = known.start
    return Preference(kind="term", start=day, weeks=request.weeks)


async def remembered(tools: Tools) -> Remembered:
    return Remembered.model_validate(await tools.quietly("get_profile"))


async def keep(tools: Tools, step: Step) -> Writes:
    work, request = tools.work, step.request
    preferences = [Preference.model_validate(each) for each in step.settled["preferences"]]
    stale = await _outdated(tools, preferences, moves=isinstance(request, Remember) and request.moves)
    operations = [*map(_deleting, stale), *(_setting(each) for each in preferences)]
    preview = listed(_WILL_KEEP, lines.preference_lines(preferences, work.today))
    return Writes(operations, preview, remarks=_remarks(preferences[0], work))


async def _outdated(tools: Tools, preferences: list[Preference], *, moves: bool) -> list[Preference]:
    """What the new preferences contradict. A commitment that moves takes its name and hours from the old one."""
    first, weekdays = preferences[0], {each.weekday for each in preferences}
    if first.kind == "limit" and first.weekday is not None:
        stored = (await remembered(tools)).preferences
        return [each for each in stored if each.kind == "day_off" and each.weekday in weekdays and len(weekdays) < 5]
    old = _matching(Forget(kinds=["commitment"], words=first.name or ""), await remembered(tools)) if moves else []
    for each in preferences if old else ():
        each.name = old[0].name
        each.start_time, each.end_time = each.start_time or old[0].start_time, each.end_time or old[0].end_time
    return [each for each in old if each.weekday not in weekdays]


def _remarks(preference: Preference, work: Work) -> list[Words]:
    term = work.recalled.profile.term
    if preference.kind == "term" and term and term.start == preference.start and term.week_of(work.today) > 0:
        return [_THIS_WEEK.format(week=term.week_of(work.today))]
    return [_PLANS_STAND] if work.recalled.plans and preference.kind in ROUTINE_KINDS else []


def _setting(preference: Preference) -> Operation:
    return Operation(tool="set_preference", args={"kind": preference.kind, **preference.values})


def _deleting(preference: Preference) -> Operation:
    return Operation(tool="delete_preference", args={"preference_id": preference.id})


async def forget(tools: Tools, request: Forget) -> Writes:
    found = _matching(request, await remembered(tools))
    if not found:
        raise Unsettled("rejected", _NOT_KEPT)
    preview = listed(_WILL_FORGET, lines.preference_lines(found, tools.work.today))
    return Writes([*map(_deleting, found)], preview, "delete", needs_consent=not request.is_news)


def _is_among(preference: Preference, kinds: list[Kind]) -> bool:
    """Studying on working days only is a way to have days off."""
    return not kinds or preference.kind in kinds or (preference.kind == "workdays_only" and "day_off" in kinds)


def _matching(request: Forget, kept: Remembered) -> list[Preference]:
    if request.ids:
        groups = lines.grouped(kept.preferences)
        return [each for group in groups if any(each.id in request.ids for each in group) for each in group]
    return [
        each
        for each in kept.preferences
        if _is_among(each, request.kinds)
        and (not request.weekdays or each.weekday in request.weekdays)
        and core_of(fold(request.words)) in core_of(fold(f"{each.name or ''} {each.text or ''}"))
    ]


async def show(tools: Tools, request: ShowMemory) -> None:
    work, kept = tools.work, Remembered.model_validate(await tools.call("get_profile"))
    current = [each for each in kept.preferences if not each.end or each.end >= work.today]
    chosen = [each for each in current if _is_among(each, request.kinds)]
    told = lines.preference_lines(chosen, work.today)
    numbered = [Words("{n}. {line}", "{n}. {line}").format(n=n, line=line) for n, line in enumerate(told, 1)]
    also = [] if request.kinds else _also(kept.profile)
    parts = [joined([_KEPT, *numbered], "\n"), *also, _HOW_TO_FORGET] if told else also or [_NOTHING]
    work.tell(joined(parts, "\n\n"))
    work.speak_of([RecordRef(kind="preference", id=group[0].id) for group in lines.grouped(chosen)])


def _also(profile: Profile) -> list[Words]:
    classes, exams = len({course.name for course in profile.classes}), len(profile.exams)
    return [_ALSO.format(classes=classes, exams=exams)] if classes or exams else []
