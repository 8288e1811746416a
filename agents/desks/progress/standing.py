"""Where things stand: each plan's progress, how full some days are, and what to study."""

from datetime import date, datetime

from guanjia.agents.desks.progress.outlook import margin_of
from guanjia.agents.language.times import find_times
from guanjia.agents.replies.tasks import bulleted, counted, joined, verbatim
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.task_ops.stored_plans import PROGRESS, PROGRESS_HEADING
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import DAY, day_words
from guanjia.core.limits import PLAN_DAYS
from guanjia.core.slack import PlanState, Slack, plan_states, slacks
from guanjia.core.words import Words
from guanjia.core.workload import DayLoad, DayLoads, Item, StoredPlan, Workload

_BUSY, _LIGHT = 0.75, 0.35  # shares of the free time
_CATCH_UP = Words("说「重新排一下」，我把落后的排回去。", "Say “replan” and I'll fit in what is behind.")
_PULL_FORWARD = Words("想早点学完，可以说「把后面的提前」。", "To finish sooner, say “bring the rest forward”.")
_NO_PLAN = Words("现在没有学习计划。", "There is no study plan yet.")
_BAD_DAYS = Words("「{when}」不是今天起 {most} 天内的日子。", "“{when}” is not within {most} days from today.")
_LOAD = Words(
    "{days}{verdict}：{tasks}，约 {load}，可用 {free}。", "{days} {verdict}: {tasks}, about {load} of {free} free."
)
_VERDICTS = (
    Words("排不下", "is overfull"),
    Words("比较忙", "is busy"),
    Words("还好", "is manageable"),
    Words("不忙", "looks light"),
)
_UNESTIMATED = Words(
    "其中 {count} 项没有用时估计，没有算进时间里。", "{count} of them have no estimate, and add no time."
)
_TO_STUDY = Words("{days}要学的，共 {tasks}{time}：", "To study on {days}: {tasks}{time}")
_NOTHING_PLANNED = Words("{days}没有安排学习。", "No study is planned for {days}.")
_NEXT = Words("下一次是 {day}：{title}。", "Next is {day}: {title}.")
_ALSO_BEHIND = Words("另有 {tasks}落后：", "Also behind: {tasks}")
_ALSO_DUE = Words("同时到期的还有 {tasks}：", "Also due: {tasks}")


def tell_status(plans: list[StoredPlan], work: Workload) -> list[Words]:
    wanted = {plan.id: plan for plan in plans}
    states = [state for state in plan_states(work) if state.id in wanted]
    if not states:
        return [_NO_PLAN]
    margins = {slack.id: slack for slack in slacks(work) if slack.kind == "plan"}
    lines = [_status(state, wanted[state.id], margins.get(state.id), work.today) for state in states]
    is_behind, is_ahead = (
        any(each.behind for each in states),
        any(each.ahead and each.done < each.total for each in states),
    )
    return [bulleted(PROGRESS_HEADING, lines), *([_CATCH_UP] if is_behind else [_PULL_FORWARD] * is_ahead)]


def _status(state: PlanState, plan: StoredPlan, slack: Slack | None, today: date) -> Words:
    parts = [PROGRESS.format(title=state.title, done=state.done, total=state.total, left=len(plan.open))]
    if not plan.open:
        return parts[0]
    parts.append(_standing(state))
    if plan.last_day:
        parts.append(Words("排到 {day}", "runs to {day}").format(day=day_words(plan.last_day, today)))
    if slack:
        due = Words("{day} 截止，{margin}", "due {day}, {margin}")
        parts.append(due.format(day=day_words(slack.deadline, today), margin=margin_of(slack)))
    return joined([*parts, Words("下一项：{title}", "next: {title}").format(title=plan.open[0].title)], " · ")


def _standing(state: PlanState) -> Words:
    if state.paused:
        return Words("已暂停", "paused")
    if state.behind:
        return Words("落后 {count} 项{time}", "{count} behind{time}").format(
            count=state.behind, time=_about(state.behind_minutes)
        )
    return (
        Words("超前 {count} 项", "{count} ahead").format(count=state.ahead)
        if state.ahead
        else Words("进度正常", "on track")
    )


def _about(minutes: int) -> Words:
    return Words("（约 {time}）", " (about {time})").format(time=time_words(minutes)) if minutes else verbatim("")


def days_of(when: str, now: datetime, otherwise: int) -> tuple[date, date]:
    """The days from today on that `when` names, or else so many from today."""
    today, mentions = now.date(), find_times(when, now, certain=True) if when else []
    if not mentions:
        return today, today + DAY * (otherwise - 1)
    first, last = max(today, min(each.start for each in mentions)), max(each.end for each in mentions)
    if any(each.problem for each in mentions) or not 0 <= (last - today).days < PLAN_DAYS:
        raise Unsettled("rejected", _BAD_DAYS.format(when=when, most=PLAN_DAYS))
    return first, last


def _days(first: date, last: date, today: date) -> Words:
    return joined((day_words(day, today) for day in dict.fromkeys((first, last))), " 到 ", " to ")


def tell_busy(loads: DayLoads, today: date) -> list[Words]:
    days = loads.days
    load, free = sum(day.plan_minutes + day.task_minutes for day in days), sum(day.capacity for day in days)
    classes = sum(day.busy_minutes for day in days)
    share = (load + classes) / max(1, free + classes)
    verdict = _VERDICTS[0 if load > free else 1 if share > _BUSY else 2 if share > _LIGHT else 3]
    figures = {"tasks": counted(sum(day.tasks for day in days)), "load": time_words(load), "free": time_words(free)}
    heading = _LOAD.format(days=_days(days[0].day, days[-1].day, today), verdict=verdict, **figures)
    lines = [_day_load(day, today) for day in days if day.tasks or day.task_minutes or day.busy_minutes]
    unknown = sum(day.unestimated for day in days)
    return [bulleted(heading, lines), *[_UNESTIMATED.format(count=unknown)] * bool(unknown)]


def _day_load(day: DayLoad, today: date) -> Words:
    parts = [day_words(day.day, today), joined([counted(day.tasks), _about(day.plan_minutes + day.task_minutes)], "")]
    if day.busy_minutes:
        parts.append(
            Words("课和固定安排 {time}", "classes and commitments {time}").format(time=time_words(day.busy_minutes))
        )
    room = Words("空余 {time}", "{time} free") if day.free >= 0 else Words("超出 {time}", "{time} over")
    return joined([*parts, room.format(time=time_words(abs(day.free)))], " · ")


def tell_study(
    plans: list[StoredPlan], tasks: list[Item], first: date, last: date, today: date
) -> tuple[list[Words], list[Item]]:
    """The reply, and the tasks that it lists."""
    leaves = sorted((leaf for plan in plans for leaf in plan.open if leaf.day), key=lambda leaf: (leaf.day, leaf.id))
    planned, due = ([each for each in items if each.day and first <= each.day <= last] for items in (leaves, tasks))
    behind = [leaf for plan in plans for leaf in plan.behind(today)] if first == today else []
    days, time = _days(first, last, today), _about(sum(leaf.minutes or 0 for leaf in planned))
    told = [_listed(_TO_STUDY.format(days=days, tasks=counted(len(planned)), time=time), planned, today)]
    if not planned:
        coming = [(leaf.day, leaf.title) for leaf in leaves if leaf.day and leaf.day > last][:1]
        hints = (_NEXT.format(day=day_words(day, today), title=title) for day, title in coming)
        told = [joined([_NOTHING_PLANNED.format(days=days), *hints], "", " ")]
    for heading, items in ((_ALSO_BEHIND, behind), (_ALSO_DUE, due)):
        told += [_listed(heading.format(tasks=counted(len(items))), items, today)] * bool(items)
    return told + [_CATCH_UP] * bool(behind), [*planned, *behind, *due]


def _listed(heading: Words, items: list[Item], today: date) -> Words:
    def line(item: Item) -> Words:
        time = [time_words(item.minutes)] if item.minutes else []
        return joined([verbatim(f"#{item.id} {item.title}"), day_words(item.day or today, today), *time], " · ")

    return bulleted(heading, map(line, items))
