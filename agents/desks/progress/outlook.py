"""来得及吗: the verdict on each deadline, and ways out in words that the user can say back."""

from bisect import bisect_left
from datetime import date
from functools import partial

from guanjia.agents.language.plans.requests import PlanWishes
from guanjia.agents.language.progress.requests import Outlook
from guanjia.agents.replies.tasks import bulleted, counted, joined, verbatim
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.scheduler.repairs.wishing import resolved
from guanjia.core.calendar import day_words
from guanjia.core.slack import Slack, enough_by, finish_of, slacks
from guanjia.core.words import Words
from guanjia.core.workload import Item, StoredPlan, Workload

UNSTORED = 0  # the id of a task that is only supposed
_STEP = 10  # minutes, in which a longer day is suggested
_LONGEST_DAY = 14 * 60
_NAMED = 5
_YES = Words("来得及。", "Yes, you can make it.")
_YES_SO_FAR = Words("有用时估计的这些来得及。", "Yes, you can make it, as far as the estimates go.")
_NO = Words("照现在的安排来不及。", "No, not as things stand.")
_ROW = Words(
    "{name}：{deadline} 截止，{needs} {needed}，可用 {free}，{verdict}",
    "{name}: due {deadline}; {needs} {needed}, {free} free, {verdict}",
)
_NEEDS, _WITH_OTHERS = Words("还需", "needs"), Words("连同先到期的共需", "with all that is due by then, needs")
_SPARE, _SHORT = Words("富余 {amount}", "{amount} to spare"), Words("差 {amount}", "{amount} short")
_WAYS = Words("可以这样办（任选一条）：", "Any one of these would do:")
_LONGER = Words(
    "每天学到 {time}：说「我每天最多学{count}分钟」",
    "Study {time} a day: say “I can study at most {count} minutes a day”",
)
_FASTER = Words(
    "这份计划每天学 {time}：说「{title}计划改成每天{count}分钟」",
    "Give this plan {time} a day: say “change the {title} plan to {count} minutes a day”",
)
_SQUEEZE = Words("把剩下的挤进截止前的日子：说「重新排一下」", "Squeeze the rest in before the deadline: say “replan”")
_LATER_TASK = Words("延期到 {day}：说「把任务{id}推迟到{plain}」", "Move it to {day}: say “move task {id} to {plain}”")
_LATER_PLAN = Words(
    "延期到 {day}：说「{title}计划截止改到{plain}」",
    "Move it to {day}: say “move the {title} plan deadline to {plain}”",
)
_CUT = Words("少做 {amount}的内容", "Cut {amount} of the work")
_OPEN_ENDED = Words(
    "「{title}」没有截止日期，照每天的量 {day} 学完。", "“{title}” has no deadline. At its pace it ends {day}."
)
_PAUSED = Words("「{title}」已暂停，没有算进去。", "“{title}” is paused, and is not counted.")
_BEHIND = Words(
    "落后的 {tasks}已经算在内；说「重新排一下」把它们排回去。", "{tasks} behind, and counted. Say “replan” to catch up."
)
_UNESTIMATED = Words(
    "这 {tasks}没有用时估计，没有算进去：{names}。可以说「任务{id}要2小时」。",
    "{tasks} with no estimate, so not counted: {names}. Say, for example, “task {id} takes 2 hours”.",
)
_ASSUMED = Words(
    "按每天最多学 {time}算；不对的话，告诉我「我每天最多学3小时」。",
    "This assumes up to {time} a day. If that is wrong, say “I can study at most 3 hours a day”.",
)
_NO_DEADLINE = Words("没有带截止日期、又没完成的事，不用赶。", "Nothing open has a deadline, so there is no rush.")
_UNDATED = Words(
    "它没有截止日期，所以没法算；先给它定个日期。", "It has no due date, so there is nothing to measure against."
)


def tell_outlook(request: Outlook, stored: Workload, tasks: list[Item]) -> list[Words]:
    """`tasks` are those that the request names, dated or not."""
    work = _supposed(request, stored, tasks)
    is_general = not (request.plan_ids or request.task_ids or request.every)
    plans = [p for p in work.plans if p.open and (is_general or request.every or p.id in request.plan_ids)]
    asked = [task for task in work.tasks if is_general or task.id in request.task_ids]
    wanted = {("plan", plan.id) for plan in plans} | {("task", task.id) for task in asked}
    rows = [row for row in slacks(work) if (row.kind, row.id) in wanted]
    exams = {exam.task_id for exam in work.profile.exams}
    unknown = [task for task in asked if task.minutes is None and not (is_general and task.id in exams)]
    told = [*_verdict(rows, work, has_gaps=bool(unknown)), *_of_plans(plans, work), *_of_unknown(unknown)]
    if work.profile.daily_minutes is None and any(row.bound_by == "day" for row in rows):
        told.append(_ASSUMED.format(time=time_words(work.assumed_minutes)))
    return told or [_UNDATED if request.task_ids else _NO_DEADLINE]


def _supposed(request: Outlook, work: Workload, tasks: list[Item]) -> Workload:
    """如果每天学3小时，周五前来得及吗 is answered on a copy."""
    by = resolved(PlanWishes(deadline=request.by, daily_minutes=request.daily_minutes), work.now).deadline
    is_general = not (request.plan_ids or request.task_ids)
    for plan in work.plans:
        if is_general or plan.id in request.plan_ids:
            plan.deadline = (min(by, plan.deadline or by) if is_general else by) if by else plan.deadline
            if request.daily_minutes:
                plan.daily_minutes = plan.spec.daily_minutes = request.daily_minutes
                plan.spec.pace = None
    effort = request.effort_minutes
    named = [task.model_copy(update={"day": by or task.day, "minutes": effort or task.minutes}) for task in tasks]
    work.tasks = [task for task in work.tasks if task.id not in request.task_ids] + [t for t in named if t.day]
    if request.daily_minutes:
        work.profile = work.profile.model_copy(update={"daily_minutes": request.daily_minutes, "weekday_minutes": {}})
    return work


def amount_of(slack: Slack, count: int) -> Words:
    return time_words(count) if slack.unit == "minutes" else counted(count)


def margin_of(slack: Slack) -> Words:
    return (_SPARE if slack.spare >= 0 else _SHORT).format(amount=amount_of(slack, abs(slack.spare)))


def _verdict(rows: list[Slack], work: Workload, *, has_gaps: bool) -> list[Words]:
    if not rows:
        return []
    short = [row for row in rows if row.spare < 0]
    heading = _NO if short else _YES_SO_FAR if has_gaps else _YES
    lines = [_row(row, work.today) for row in sorted(rows, key=lambda row: row.spare >= 0)]
    ways = [bulleted(joined([_name(row), _WAYS], "", ": "), _ways_out(row, work)) for row in short[:2]]
    return [bulleted(heading, lines), *ways]


def _name(row: Slack) -> Words:
    has_no_id = row.kind == "plan" or row.id == UNSTORED
    return Words("「{t}」", "“{t}”").format(t=row.title if has_no_id else f"#{row.id} {row.title}")


def _row(row: Slack, today: date) -> Words:
    return _ROW.format(
        name=_name(row),
        deadline=day_words(row.deadline, today),
        needs=_NEEDS if row.needed == row.own else _WITH_OTHERS,
        needed=amount_of(row, row.needed),
        free=amount_of(row, row.free),
        verdict=margin_of(row),
    )


def _ways_out(row: Slack, work: Workload) -> list[Words]:
    ways = [_SQUEEZE] if row.unit == "tasks" and row.days else _more_time(row, work)
    is_exam = any(plan.id == row.id and plan.spec.exam for plan in work.plans if row.kind == "plan")
    if not is_exam and row.id != UNSTORED and (day := enough_by(work, row)):
        plain = Words(f"{day.year}年" * (day.year != work.today.year) + f"{day.month}月{day.day}日", day.isoformat())
        later = _LATER_PLAN if row.kind == "plan" else _LATER_TASK
        ways.append(later.format(day=day_words(day, work.today), plain=plain, title=row.title, id=row.id))
    return [*ways, _CUT.format(amount=amount_of(row, -row.spare))]


def _more_time(row: Slack, work: Workload) -> list[Words]:
    """The shortest day that would do, found by trying it: classes and the time of day blunt a longer limit."""
    steps = range(_STEP, _LONGEST_DAY + 1, _STEP)
    for of_plan, of_user in ((True, False), (False, True), (True, True))[row.kind == "task" :]:
        if _does(row, work, steps[-1], of_plan, of_user):
            count = steps[bisect_left(steps, True, key=partial(_does, row, work, of_plan=of_plan, of_user=of_user))]
            ways = [_LONGER] * of_user + [_FASTER] * of_plan
            said = (way.format(time=time_words(count), count=count, title=row.title) for way in ways)
            return [joined(said, "；并且", "; and: ")]
    return []


def _does(row: Slack, work: Workload, minutes: int, of_plan: bool, of_user: bool) -> bool:
    def faster(plan: StoredPlan) -> StoredPlan:
        daily = {"daily_minutes": minutes}
        return plan.model_copy(update=daily | {"spec": plan.spec.model_copy(update=daily)})

    plans = [faster(plan) if of_plan and (row.kind, row.id) == ("plan", plan.id) else plan for plan in work.plans]
    profile = work.profile.model_copy(update={"daily_minutes": minutes} if of_user else {})
    tried = slacks(work.model_copy(update={"plans": plans, "profile": profile}))
    return all(each.spare >= 0 for each in tried if (each.kind, each.id) == (row.kind, row.id))


def _of_plans(plans: list[StoredPlan], work: Workload) -> list[Words]:
    told = [_PAUSED.format(title=plan.title) for plan in plans if plan.spec.paused]
    for plan in plans:
        if not plan.deadline and (day := finish_of(work, plan)):
            told.append(_OPEN_ENDED.format(title=plan.title, day=day_words(day, work.today)))
    behind = sum(len(plan.behind(work.today)) for plan in plans)
    return told + [_BEHIND.format(tasks=counted(behind))] * bool(behind)


def _of_unknown(tasks: list[Item]) -> list[Words]:
    if not tasks:
        return []
    soonest = sorted(tasks, key=lambda task: (task.day, task.id))
    names = [verbatim(f"#{task.id} {task.title}") for task in soonest[:_NAMED]] + [verbatim("…")] * (
        len(tasks) > _NAMED
    )
    return [_UNESTIMATED.format(tasks=counted(len(tasks)), names=joined(names, "、", ", "), id=soonest[0].id)]
