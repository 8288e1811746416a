"""A repair as the user sees it and as the store takes it: the same changes."""

from datetime import date
from itertools import chain, groupby

from guanjia.agents.replies.tasks import NO_DATE, bulleted, counted, joined, verbatim
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.scheduler.repairs.types import Repair
from guanjia.core.calendar import WEEKDAYS, day_words
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Json, Operation, Receipt, Seen
from guanjia.core.pace import Pace
from guanjia.core.words import Words
from guanjia.core.workload import Item, StoredPlan, Workload

_DAYS_NAMED = 6
_ADJUST = Words("「{title}」将这样调整，还没有写入：", "“{title}” would change like this. Nothing is written yet:")
_GIVES_WAY = Words("「{title}」不那么急，让出时间：", "“{title}” is due later, so it gives way:")
_PAUSE = Words(
    "将暂停「{title}」：{tasks}先不排日期，也不算落后。说「恢复计划」时再接着排。",
    "This would pause “{title}”: its {tasks} would have no day and not fall behind, until you say “resume the plan”.",
)
_DROP = Words("将删除「{title}」里未完成的 {tasks}{kept}：", "This would delete the open {tasks} of “{title}”{kept}:")
_KEPT = Words("，已完成的 {count} 项保留", ", and keep the {count} done")
_TO_DONE = Words("标记完成", "mark as done")
_ARROW = Words("{what}：{old} → {new}", "{what}: {old} → {new}")
_OFF = Words("不学：{days}", "Off: {days}")
_ON = Words("恢复学习：{days}", "Back on: {days}")
_ALL_DAYS = Words("{first} 到 {last}之间的 {count} 天", "{count} days from {first} to {last}")
_MOVES = Words("移动 {moved} 项，其余 {kept} 项不动", "{moved} move, and {kept} stay")
_NONE = Words("无", "none")
_OVERFULL = Words(
    "注意：有 {count} 天会超出每天的量，最多的是 {day}，要学 {load}（原定 {limit}）。",
    "Note: {count} days would be over the daily load. The fullest is {day}, with {load} against {limit}.",
)
_WHY_FULL = Words(
    "这是为了赶在 {deadline} 前学完；不想这么紧，可以说「截止改到…」。",
    " That is to finish by {deadline}. For lighter days, say “move the deadline to …”.",
)
_UNCHECKED = Words(
    "后面有 {count} 项之前已标记完成，保持不变。", "{count} later tasks already marked done will stay so."
)
_UNESTIMATED = Words(
    "这份计划的任务没有用时估计，所以每天的项数不变。", "Its tasks have no estimates, so each day keeps as many tasks."
)
_REPAIRED = Words("已调整「{title}」：{what}。", "Updated “{title}”: {what}.")
_DROPPED = Words("已删除「{title}」里未完成的 {tasks}{kept}。", "Deleted the open {tasks} of “{title}”{kept}.")
_WAS_KEPT = Words("，已完成的 {count} 项保留", ", and kept the {count} done")
_PAUSED = Words("已暂停「{title}」。说「恢复计划」就接着排。", "Paused “{title}”. Say “resume the plan” to go on.")


def operation_of(repair: Repair) -> Operation:
    """It is refused if any open leaf has changed since, because the layout rests on them all."""
    before, after = repair.before, repair.after
    changes = [_change(old, new) for old, new in repair.pairs]
    changes += [{"task_id": leaf.id, "remove": True} for leaf in repair.removed]
    args: Json = {"plan_id": after.id, "changes": changes, "spec": after.spec.model_dump(mode="json")}
    args |= {"deadline": _iso(after.deadline) or "", "daily_minutes": after.daily_minutes}
    seen = [Seen(kind="task", id=leaf.id, version=leaf.version) for leaf in before.open]
    return Operation(
        tool="repair_plan", args=args, seen=[Seen(kind="plan", id=before.id, version=before.version), *seen]
    )


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _change(old: Item, new: Item) -> Json:
    fields = {
        "due_date": (_iso(old.day), _iso(new.day) or ""),
        "title": (old.title, new.title),
        "effort_minutes": (old.minutes, new.minutes),
        "done": (old.done, new.done),
    }
    return {"task_id": new.id} | {name: now for name, (was, now) in fields.items() if (was or None) != (now or None)}


def card_of(repairs: list[Repair], action: str) -> Json:
    return {"type": "repair", "action": action, "plans": [_card(repair) for repair in repairs]}


def _card(repair: Repair) -> Json:
    def ends(plan: StoredPlan) -> Json:
        return {"last_day": _iso(plan.last_day), "deadline": _iso(plan.deadline), "daily_minutes": plan.daily_minutes}

    moves = [
        {"task_id": old.id, "title": old.title, "new_title": new.title, "done": new.done}
        | {"from": _iso(old.day), "to": _iso(new.day)}
        for old, new in repair.pairs
    ]
    return {
        "id": repair.before.id,
        "title": repair.before.title,
        "before": ends(repair.before),
        "after": ends(repair.after),
        "moves": moves,
        "removed": [{"task_id": leaf.id, "title": leaf.title} for leaf in repair.removed],
        "overfull": [{"day": _iso(day), "load": load, "limit": most} for day, (load, most) in repair.overfull.items()],
    }


def preview_of(repair: Repair, work: Workload) -> Words:
    title, today = repair.before.title, work.today
    if repair.removed:
        done = len(repair.after.leaves)
        heading = _DROP.format(title=title, tasks=counted(len(repair.removed)), kept=_kept(_KEPT, done))
        return bulleted(heading, (joined([_name(leaf), _day(leaf.day, today)], " · ") for leaf in repair.removed))
    if repair.after.spec.paused and not repair.before.spec.paused:
        return _PAUSE.format(title=title, tasks=counted(len(repair.after.open)))
    heading = (_GIVES_WAY if repair.gives_way else _ADJUST).format(title=title)
    is_long = len(repair.pairs) > ROWS_PER_REPLY
    lines = _by_chapter(repair.pairs, today) if is_long else [_line(old, new, today) for old, new in repair.pairs]
    summary = joined([*_settings(repair.before, repair.after, today), _tally(repair)], "；", "; ")
    return joined([bulleted(heading, lines), joined([summary, Words("。", ".")], ""), *notes_of(repair, work)], "\n\n")


def _kept(words: Words, count: int) -> Words:
    return words.format(count=count) if count else verbatim("")


def _name(leaf: Item) -> Words:
    return verbatim(f"#{leaf.id} {leaf.title}")


def _day(day: date | None, today: date) -> Words:
    return day_words(day, today) if day else NO_DATE


def _line(old: Item, new: Item, today: date) -> Words:
    if new.done:
        return joined([_name(old), _TO_DONE], " · ")
    name = joined([_name(old), *[verbatim(new.title)] * (new.title != old.title)], " → ")
    return joined([name, joined((_day(day, today) for day in dict.fromkeys((old.day, new.day))), " → ")], " · ")


def _by_chapter(pairs: list[tuple[Item, Item]], today: date) -> list[Words]:
    """Many moves, as no more than a page of runs. The card has each one."""
    runs = [list(run) for _, run in groupby(pairs, lambda pair: (pair[1].done, pair[0].chapter or pair[0].day))]
    lines = []
    for _, alike in groupby(runs, lambda run: run[0][1].done):
        group = list(alike)
        size = -(-len(runs) // (ROWS_PER_REPLY - 2))
        lines += [_run_line([*chain(*group[at : at + size])], today) for at in range(0, len(group), size)]
    return lines


def _run_line(run: list[tuple[Item, Item]], today: date) -> Words:
    def span(days: list[date | None]) -> Words:
        return joined((_day(day, today) for day in dict.fromkeys((days[0], days[-1]))), "–")

    names = dict.fromkeys(old.chapter or old.title for old, _ in (run[0], run[-1]))
    days = joined([span([old.day for old, _ in run]), span([new.day for _, new in run])], " → ")
    return joined([verbatim(" … ".join(names)), counted(len(run)), _TO_DONE if run[0][1].done else days], " · ")


def _tally(repair: Repair) -> Words:
    moved = sum(old.day != new.day and not new.done for old, new in repair.pairs)
    return _MOVES.format(moved=moved, kept=len(repair.after.open) - moved)


def _settings(before: StoredPlan, after: StoredPlan, today: date) -> list[Words]:
    def figures(plan: StoredPlan) -> list[Words]:
        days = (plan.spec.exam, plan.deadline, plan.last_day)
        daily = time_words(plan.daily_minutes) if plan.daily_minutes else _NONE
        return [daily, *(day_words(day, today) if day else _NONE for day in days)]

    names = (Words("每天", "Daily"), Words("考试", "Exam"), Words("截止", "Deadline"), Words("学完", "Ends"))
    changed = zip(names, figures(before), figures(after), strict=True)
    arrows = [_ARROW.format(what=what, old=old, new=new) for what, old, new in changed if old != new]
    return [*_days_off(before, after, today, _OFF), *_days_off(after, before, today, _ON), *arrows]


def _days_off(had: StoredPlan, has: StoredPlan, today: date, words: Words) -> list[Words]:
    days = sorted({*has.spec.away} - {*had.spec.away})
    named = [day_words(day, today) for day in days]
    if len(days) > _DAYS_NAMED:
        named = [_ALL_DAYS.format(first=named[0], last=named[-1], count=len(days))]
    weekly = sorted({*has.spec.weekdays_off} - {*had.spec.weekdays_off})
    named += [Words("每{day}", "every {day}").format(day=WEEKDAYS[weekday]) for weekday in weekly]
    named += [Words("非工作日", "non-workdays")] * (has.spec.workdays_only > had.spec.workdays_only)
    named += [Words("隔天", "every other day")] * (has.spec.every_other_day > had.spec.every_other_day)
    return [words.format(days=joined(named, "、", ", "))] if named else []


def notes_of(repair: Repair, work: Workload) -> list[Words]:
    in_minutes = Pace(repair.after, work).in_minutes
    notes = [_UNCHECKED.format(count=len(repair.unchecked))] if repair.unchecked else []
    notes += [_UNESTIMATED] * (not in_minutes and repair.before.daily_minutes != repair.after.daily_minutes)
    if repair.overfull:
        day, (load, limit) = max(repair.overfull.items(), key=lambda item: item[1][0] - item[1][1])
        amount = time_words if in_minutes else counted
        figures = {"count": len(repair.overfull), "load": amount(load), "limit": amount(limit)}
        deadline = repair.after.deadline
        why = [_WHY_FULL.format(deadline=day_words(deadline, work.today))] if deadline else []
        notes.append(joined([_OVERFULL.format(day=day_words(day, work.today), **figures), *why], ""))
    return notes


def receipt_of(receipt: Receipt, today: date) -> Words:
    assert receipt.plan
    plan, facts = receipt.plan, receipt.details
    if facts["removed"]:
        return _DROPPED.format(
            title=plan.title, tasks=counted(facts["removed"]), kept=_kept(_WAS_KEPT, facts["kept_done"])
        )
    if facts["paused"] and facts["moved"]:
        return _PAUSED.format(title=plan.title)
    parts = [Words("完成 {count} 项", "{count} marked done").format(count=facts["done"])] * bool(facts["done"])
    parts.append(Words("移动 {count} 项", "{count} moved").format(count=facts["moved"]))
    if facts["last_day"]:
        first, last = (day_words(date.fromisoformat(facts[edge]), today) for edge in ("first_day", "last_day"))
        parts.append(
            Words("{first} 继续，{last} 学完", "next on {first}, ending {last}").format(first=first, last=last)
        )
    if plan.deadline:
        parts.append(Words("截止 {day}", "due {day}").format(day=day_words(plan.deadline, today)))
    return _REPAIRED.format(title=plan.title, what=joined(parts, "，", ", "))
