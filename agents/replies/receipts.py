"""What was written, told from the rows that the store returned and from nothing else."""

from datetime import date
from itertools import groupby

from guanjia.agents.desks.registry import desk_of_record
from guanjia.agents.replies.delivery import delivery_warnings
from guanjia.agents.replies.tasks import (
    bulleted,
    counted,
    differences,
    due_of,
    joined,
    line_of,
    moment_of,
    name_of,
    verbatim,
)
from guanjia.core.calendar import day_words
from guanjia.core.operations import Change, HistoryEntry, HistoryPage, Receipt, RecordChange, Undone
from guanjia.core.records import Task
from guanjia.core.reminders import AT_ITS_TIME, USUAL_TIME, Delivery, moments
from guanjia.core.words import Words

_HEADINGS = {
    ("add_task", "written"): Words("已添加", "Added"),
    ("add_task", "duplicate"): Words("已经有这条待办了，没有重复添加", "Already on your list, so not added again"),
    ("update_task", "written"): Words("已修改", "Changed"),
    ("update_task", "unchanged"): Words("本来就是这样，没有改动", "Already so, and left as it was"),
    ("complete_task", "written"): Words("已完成", "Done"),
    ("complete_task", "unchanged"): Words("之前就完成了，没有改动", "Already done, and left as it was"),
    ("reopen_task", "written"): Words("已恢复为待办", "Reopened"),
    ("reopen_task", "unchanged"): Words("本来就还没完成，没有改动", "Still open, and left as it was"),
    ("delete_task", "written"): Words("已删除", "Deleted"),
}
_ONE = Words("{heading}：{line}", "{heading}: {line}")
_SEVERAL = Words("{heading} {tasks}：", "{heading} {tasks}:")
_NEXT = Words("{line}（下一次：#{id}，{due}）", "{line} (next: #{id}, {due})")
_LAST_ONE = Words(
    "{line}（{due} 这一次还留着，不需要可以说「删掉它」）",
    "{line} (the one on {due} stays; say “delete it” to drop that too)",
)
_PAST = Words("{line}（这个日期已经过去了）", "{line} (that date is in the past)")
_PLAN = Words(
    "已加入计划「{title}」：{tasks}（{ids}），排在 {days}。",
    "Added the plan “{title}”: {tasks} ({ids}), on {days}.",
)
_DAY_SPAN = Words("{first} 到 {last} 之间的 {count} 天", "{count} days from {first} to {last}")
_MOST_DAYS_NAMED = 7
_TOO_LATE = Words("时间已经过了，所以没有设提醒。", "That time has passed, so no reminder was set.")
_WHEN_TO_REMIND = Words(
    "还没有时间，所以暂时不会提醒；可以说「明天8点提醒我」。",
    "It has no time yet, so it won't remind you. You can say “remind me tomorrow at 8”.",
)
_USUAL_TIME = Words(
    f"没有说几点，就在当天 {USUAL_TIME} 提醒；可以说「提醒改到晚上8点」。",
    f"With no time given, it reminds at {USUAL_TIME} that day. You can say “move the reminder to 8pm”.",
)

_UNDONE = Words("已撤销「{said}」：", "Undid “{said}”:")
_REMOVED = Words("移除 {task}", "removed {task}")
_PLAN_REMOVED = Words("移除计划「{title}」和它的 {tasks}", "removed the plan “{title}” and its {tasks}")
_RESTORED = Words("找回 {task}", "restored {task}")
_ADDED = Words("添加 {task}", "added {task}")
_DELETED = Words("删除 {task}", "deleted {task}")
_HISTORY = Words("最近的改动（共 {total} 次，新的在前）：", "Recent changes ({total} in all, newest first):")
_NO_HISTORY = Words("还没有任何改动。", "Nothing has been changed yet.")
_ENTRY = Words("{when}「{said}」{what}", "{when} “{said}” {what}")
_UNDO_ENTRY = Words("{when} 撤销「{said}」{what}", "{when} undo of “{said}” {what}")
_WAS_UNDONE = Words("（已撤销）", " (undone)")
_LONGEST_QUOTE = 40


def clipped(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


def tell_receipts(receipts: list[Receipt], today: date) -> list[Words]:
    paragraphs = []
    for (tool, outcome), run in groupby(receipts, key=lambda receipt: (receipt.tool, receipt.outcome)):
        if tool == "add_plan":
            paragraphs += [_plan(receipt, today) for receipt in run]
            continue
        heading, lines = (
            _HEADINGS[tool, outcome],
            [_line(receipt, receipt.task, today) for receipt in run if receipt.task],
        )
        if len(lines) == 1:
            paragraphs.append(_ONE.format(heading=heading, line=lines[0]))
        else:
            paragraphs.append(bulleted(_SEVERAL.format(heading=heading, tasks=counted(len(lines))), lines))
    return paragraphs + _about_reminders(receipts)


def _about_reminders(receipts: list[Receipt]) -> list[Words]:
    asked = [(receipt, receipt.task) for receipt in receipts if receipt.args.get("reminder") and receipt.task]
    notes = []
    for receipt, task in asked:
        if not moments(task.reminder, task.due_date, task.due_time):
            notes.append(_TOO_LATE if task.due_date else _WHEN_TO_REMIND)
        elif "delivery" in receipt.details:
            notes += [_USUAL_TIME] * (task.reminder == AT_ITS_TIME and not task.due_time)
            notes += delivery_warnings(Delivery.model_validate(receipt.details["delivery"]))
    return list(dict.fromkeys(notes))


def _line(receipt: Receipt, task: Task, today: date) -> Words:
    line = line_of(task, today, with_status=False)
    if receipt.tool == "update_task" and receipt.before and receipt.outcome == "written":
        line = _changed(receipt.before, task, today)
        if receipt.before.repeat and not task.repeat and task.due_date:
            line = _LAST_ONE.format(line=line, due=due_of(task, today))
    for following in receipt.created:
        line = _NEXT.format(line=line, id=following.id, due=due_of(following, today))
    just_dated = receipt.args.get("due_date") and receipt.outcome == "written"
    return _PAST.format(line=line) if just_dated and task.due_date and task.due_date < today else line


def _changed(before: Task, after: Task, today: date) -> Words:
    name = name_of(after) if before.title == after.title else verbatim(f"#{after.id}")
    return joined([name, differences(before, after, today)], " · ")


def _plan(receipt: Receipt, today: date) -> Words:
    tasks = receipt.created
    days = [day_words(day, today) for day in sorted({task.due_date for task in tasks if task.due_date})]
    when = joined(days, "、", ", ")
    if len(days) > _MOST_DAYS_NAMED:
        when = _DAY_SPAN.format(first=days[0], last=days[-1], count=len(days))
    title = receipt.plan.title if receipt.plan else ""
    ids = "–".join(dict.fromkeys(f"#{task.id}" for task in (tasks[0], tasks[-1])))
    return _PLAN.format(title=title, tasks=counted(len(tasks)), ids=ids, days=when)


def _change(change: Change, today: date, appeared: Words, went: Words) -> Words:
    if change.before and change.after:
        return _changed(change.before, change.after, today)
    task = change.after or change.before
    assert task
    return (appeared if change.after else went).format(task=line_of(task, today, with_status=False))


def record_change(change: RecordChange, today: date, appeared: Words = _ADDED, went: Words = _DELETED) -> Words:
    desk = desk_of_record(change.kind)
    lines = [desk.describe(change.kind, record, today) for record in (change.before, change.after) if record]
    return joined(lines, " → ") if len(lines) == 2 else (appeared if change.after else went).format(task=lines[0])


def _records(count: int) -> Words:
    return Words("{count} 条记录", "{count} records").format(count=count)


def _what_changed(entry: HistoryEntry, today: date) -> Words:
    if entry.total_changes != 1:
        return _records(entry.total_changes) if entry.records else counted(entry.total_changes)
    return (
        record_change(entry.records[0], today) if entry.records else _change(entry.changes[0], today, _ADDED, _DELETED)
    )


def _plan_id(change: Change) -> int | None:
    return change.before.plan_id if change.before else None


def tell_undone(undone: Undone, today: date) -> Words:
    in_plans = {plan.id for plan in undone.plans}
    lines = [
        _PLAN_REMOVED.format(title=plan.title, tasks=counted(sum(_plan_id(c) == plan.id for c in undone.tasks)))
        for plan in undone.plans
    ]
    lines += [
        _change(change, today, _RESTORED, _REMOVED) for change in undone.tasks if _plan_id(change) not in in_plans
    ]
    lines += [record_change(change, today, _RESTORED, _REMOVED) for change in undone.records]
    if sum(undone.counts.values()) > len(undone.records):
        lines = [_records(sum(undone.counts.values()) + len(undone.tasks))]
    return bulleted(_UNDONE.format(said=clipped(undone.said)), lines)


def tell_history(page: HistoryPage, today: date) -> Words:
    lines = []
    for entry in page.entries:
        what = _what_changed(entry, today)
        when = moment_of(entry.at, today)
        line = (_UNDO_ENTRY if entry.is_undo else _ENTRY).format(when=when, said=clipped(entry.said), what=what)
        lines.append(joined([line, *[_WAS_UNDONE] * entry.undone], ""))
    return bulleted(_HISTORY.format(total=page.total), lines) if lines else _NO_HISTORY
