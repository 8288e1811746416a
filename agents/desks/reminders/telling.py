"""The replies about reminders, the brief and single occurrences."""

from datetime import date

from guanjia.agents.replies.delivery import delivery_warnings
from guanjia.agents.replies.paging import Page
from guanjia.agents.replies.tasks import bulleted, days_of, due_of, joined, line_of, moment_of, name_of
from guanjia.core.operations import Receipt
from guanjia.core.reminders import Delivery, Reminders
from guanjia.core.words import Words

BRIEF = Words("每天 {time} 的简报", "the daily brief at {time}")

_NONE = Words("没有待发的提醒。", "No reminders are waiting.")
_LIST = Words("待发的提醒（共 {total} 个）：", "Reminders to come ({total}):")
_BRIEF_IS_ON = Words("每天 {time} 发送当天的简报。", "The day's brief is sent at {time} every day.")
_BRIEF_STOPPED = Words("已关闭每日简报。", "The daily brief is off.")
_NO_BRIEF = Words("本来就没有开启每日简报。", "The daily brief was not on.")
_SKIPPED = Words("已跳过 {task} 在 {days} 的安排；下一次是 {due}。", "Skipped {task} on {days}. The next one is {due}.")
_MOVED = Words("已把 {days} 的那一次单独改为：{line}。其余照旧。", "Moved the one on {days} to {line}. The rest stay.")


def listed(page: Reminders, shown: Page, today: date) -> list[Words]:
    lines = [joined([moment_of(each.at, today), name_of(each.task)], " · ") for each in page.reminders]
    told = [bulleted(_LIST.format(total=page.total), lines) if lines else _NONE]
    told += shown.footer
    told += [_BRIEF_IS_ON.format(time=page.brief_time)] * bool(page.brief_time)
    return told + (delivery_warnings(page.delivery) if lines or page.brief_time else [])


def done(receipt: Receipt, today: date) -> list[Words]:
    if receipt.task is None:
        return _brief(receipt)
    days = days_of([date.fromisoformat(day) for day in receipt.details["skipped"]], today)
    if receipt.created:
        return [_MOVED.format(days=days, line=line_of(receipt.created[0], today))]
    return [_SKIPPED.format(task=name_of(receipt.task), days=days, due=due_of(receipt.task, today))]


def _brief(receipt: Receipt) -> list[Words]:
    if not (receipt.record and receipt.record.after):
        return [_BRIEF_STOPPED if receipt.outcome == "written" else _NO_BRIEF]
    warnings = delivery_warnings(Delivery.model_validate(receipt.details["delivery"]))
    return [_BRIEF_IS_ON.format(time=receipt.record.after["time"]), *warnings]
