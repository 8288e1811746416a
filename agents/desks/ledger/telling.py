"""Receipts, drawn from the stored rows."""

from datetime import date
from decimal import Decimal
from itertools import groupby

from guanjia.agents.desks.ledger.lines import budget_name, differences, length, line_of, yuan
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.core.categories import category_words
from guanjia.core.ledger import BudgetStatus
from guanjia.core.operations import Receipt
from guanjia.core.words import Words

_HEADINGS = {
    "add": Words("已记录", "Recorded"),
    "update": Words("已修改", "Changed"),
    "delete": Words("已删除", "Deleted"),
    "set": Words("已设置", "Set"),
    "remove": Words("已取消", "Removed"),
    "learn": Words("记住了", "From now on"),
    "unchanged": Words("本来就是这样，没有改动", "Already so, and left as it is"),
}
_ONE = Words("{heading}：{line}", "{heading}: {line}")
_SEVERAL = Words("{heading} {count} 条：", "{heading} {count}:")
_WITH_CHANGES = Words("{line}（{changes}）", "{line} ({changes})")
_LEARNED = Words("以后「{words}」都算{category}。", "From now on, “{words}” goes under {category}.")
_LEFT = Words("{name} {amount}，已花 {spent}，还剩 {left}。", "{name}: {spent} of {amount} spent, {left} left.")
_OVER = Words("{name} {amount}，已花 {spent}，超支 {left}。", "{name}: {spent} of {amount} spent, {left} over.")
_THAT_DAY = Words("当天{kind}共 {length}。", "{kind} that day: {length} in all.")
_STREAK = Words("已连续{kind} {days} 天。", "{kind} streak: {days} days.")


def told(receipts: list[Receipt], today: date) -> list[Words]:
    paragraphs = []
    for action, run in groupby(receipts, key=_action):
        lines, heading = [_line(receipt, today) for receipt in run], _HEADINGS[action]
        several = bulleted(_SEVERAL.format(heading=heading, count=len(lines)), lines)
        paragraphs.append(several if len(lines) > 1 else _ONE.format(heading=heading, line=lines[0]))
    after = [*_lessons(receipts), *_budgets(receipts), *_totals(receipts)]
    return [*paragraphs, *([joined(after, "\n")] if after else [])]


def _action(receipt: Receipt) -> str:
    if receipt.outcome != "written":
        return "unchanged"
    is_removal = receipt.tool == "set_budget" and receipt.record and not receipt.record.after
    return "remove" if is_removal else receipt.tool.partition("_")[0]


def _line(receipt: Receipt, today: date) -> Words:
    record = receipt.record
    assert record is not None
    line = line_of(record.kind, record.latest, today)
    if receipt.tool.startswith("update") and record.before and record.after:
        changes = differences(record.kind, record.before, record.after, today)
        return _WITH_CHANGES.format(line=line, changes=changes) if changes.zh else line
    return line


def _lessons(receipts: list[Receipt]) -> list[Words]:
    learned = (receipt.details["learned"] for receipt in receipts if "learned" in receipt.details)
    return list(
        dict.fromkeys(
            _LEARNED.format(words=each["words"], category=category_words(each["category"])) for each in learned
        )
    )


def _budgets(receipts: list[Receipt]) -> list[Words]:
    """Each budget once, as the last write left it."""
    statuses = (
        BudgetStatus.model_validate(each) for receipt in receipts for each in receipt.details.get("budgets", [])
    )
    return [_balance(status) for status in {(status.month, status.category): status for status in statuses}.values()]


def _balance(status: BudgetStatus) -> Words:
    return (_OVER if Decimal(status.left) < 0 else _LEFT).format(
        name=budget_name(status.category, status.month),
        amount=yuan(status.amount),
        spent=yuan(status.spent),
        left=yuan(status.left.removeprefix("-")),
    )


def _totals(receipts: list[Receipt]) -> list[Words]:
    added = {
        r.record.latest["kind"]: (r.record.latest, r.details) for r in receipts if r.tool == "add_activity" and r.record
    }
    lines = []
    for kind, (record, details) in added.items():
        if details.get("day_minutes", 0) > record["minutes"]:
            lines.append(_THAT_DAY.format(kind=category_words(kind), length=length(details["day_minutes"])))
        if details.get("streak", 0) > 1:
            lines.append(_STREAK.format(kind=category_words(kind), days=details["streak"]))
    return lines
