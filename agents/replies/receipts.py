"""What was written, told from the rows that the store returned and from nothing else."""

from datetime import date
from itertools import groupby

from guanjia.agents.replies.tasks import bulleted, counted, differences, due_of, joined, line_of, name_of
from guanjia.core.calendar import day_words
from guanjia.core.operations import Change, HistoryPage, Receipt, Undone
from guanjia.core.records import Task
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
_PAST = Words("{line}（这个日期已经过去了）", "{line} (that date is in the past)")
_PLAN = Words(
    "已加入计划「{title}」：{tasks}（#{first}–#{last}），排在 {days}。",
    "Added the plan “{title}”: {tasks} (#{first}–#{last}), on {days}.",
)
_DAY_SPAN = Words("{first} 到 {last} 之间的 {count} 天", "{count} days from {first} to {last}")
_MOST_DAYS_NAMED = 7

_UNDONE = Words("已撤销「{said}」：", "Undid “{said}”:")
_REMOVED = Words("移除 {task}", "removed {task}")
_PLAN_REMOVED = Words("移除计划「{title}」和它的 {tasks}", "removed the plan “{title}” and its {tasks}")
_RESTORED = Words("找回 {task}", "restored {task}")
_ADDED = Words("添加 {task}", "added {task}")
_DELETED = Words("删除 {task}", "deleted {task}")
_HISTORY = Words("最近的改动（共 {total} 次，新的在前）：", "Recent changes ({total} in all, newest first):")
_NO_HISTORY = Words("还没有任何改动。", "Nothing has been changed yet.")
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
    return paragraphs


def _line(receipt: Receipt, task: Task, today: date) -> Words:
    line = line_of(task, today, with_status=False)
    if receipt.tool == "update_task" and receipt.before and receipt.outcome == "written":
        line = _changed(receipt.before, task, today)
    for following in receipt.created:
        line = _NEXT.format(line=line, id=following.id, due=due_of(following, today))
    just_dated = receipt.args.get("due_date") and receipt.outcome == "written"
    return _PAST.format(line=line) if just_dated and task.due_date and task.due_date < today else line


def _changed(before: Task, after: Task, today: date) -> Words:
    name = name_of(after) if before.title == after.title else Words(f"#{after.id}", f"#{after.id}")
    return joined([name, differences(before, after, today)], " · ")


def _plan(receipt: Receipt, today: date) -> Words:
    tasks = receipt.created
    days = [day_words(day, today) for day in sorted({task.due_date for task in tasks if task.due_date})]
    when = joined(days, "、", ", ")
    if len(days) > _MOST_DAYS_NAMED:
        when = _DAY_SPAN.format(first=days[0], last=days[-1], count=len(days))
    title = receipt.plan.title if receipt.plan else ""
    return _PLAN.format(title=title, tasks=counted(len(tasks)), first=tasks[0].id, last=tasks[-1].id, days=when)


def _change(change: Change, today: date, appeared: Words, went: Words) -> Words:
    if change.before and change.after:
        return _changed(change.before, change.after, today)
    task = change.after or change.before
    assert task
    return (appeared if change.after else went).format(task=line_of(task, today, with_status=False))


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
    return bulleted(_UNDONE.format(said=clipped(undone.said)), lines)


def tell_history(page: HistoryPage, today: date) -> Words:
    lines = []
    for entry in page.entries:
        what = (
            _change(entry.changes[0], today, _ADDED, _DELETED)
            if entry.total_changes == 1
            else counted(entry.total_changes)
        )
        when = joined([day_words(entry.at.date(), today), Words(*[f"{entry.at:%H:%M}"] * 2)], " ")
        line = Words("{when}「{said}」{what}", "{when} “{said}” {what}").format(
            when=when, said=clipped(entry.said), what=what
        )
        lines.append(joined([line, *[_WAS_UNDONE] * entry.undone], ""))
    return bulleted(_HISTORY.format(total=page.total), lines) if lines else _NO_HISTORY
