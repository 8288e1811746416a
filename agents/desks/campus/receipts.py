"""Telling what was written, from the stored rows."""

from datetime import date
from itertools import groupby

from guanjia.agents.desks.campus.lines import preference_lines, record_line
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.core.operations import Receipt, RecordChange
from guanjia.core.preferences import Preference
from guanjia.core.words import Words

_ADDED = {
    "preference": Words("记住了：", "Remembered: "),
    "class": Words("已加入课表：", "Added to your timetable: "),
    "exam": Words("已记下考试：", "Exam noted: "),
}
_REMOVED = {
    "preference": Words("已忘掉：", "Forgotten: "),
    "class": Words("已从课表删除：", "Removed from your timetable: "),
    "exam": Words("已删除考试：", "Exam deleted: "),
}
_CHANGED = Words("已更新：", "Updated: ")
_KNOWN = Words("已经记着了：", "Already noted: ")
_TIMETABLE = Words("课表新增 {added} 个上课时段。", "Class slots added to your timetable: {added}.")
_SKIPPED = Words("{skipped} 个已经有了，没有重复添加。", " Already there, and skipped: {skipped}.")


def tell(receipts: list[Receipt], today: date) -> list[Words]:
    told = [_timetable(receipt) for receipt in receipts if not receipt.record]
    changes = [receipt.record for receipt in receipts if receipt.record]
    return told + [listed(heading, _lines(list(run), today)) for heading, run in groupby(changes, key=_heading)]


def listed(heading: Words, lines: list[Words]) -> Words:
    if len(lines) == 1:
        return joined([heading, *lines], "")
    return bulleted(Words(heading.zh, heading.en.rstrip()), lines)


def _timetable(receipt: Receipt) -> Words:
    return joined([_TIMETABLE, *[_SKIPPED] * bool(receipt.details["skipped"])], "").format(**receipt.details)


def _heading(change: RecordChange) -> Words:
    if change.before and change.after:
        return _KNOWN if change.before == change.after else _CHANGED
    return (_ADDED if change.after else _REMOVED)[change.kind]


def _lines(changes: list[RecordChange], today: date) -> list[Words]:
    if _heading(changes[0]) != _CHANGED and all(change.kind == "preference" for change in changes):
        return preference_lines((Preference.model_validate(change.latest) for change in changes), today)
    return [_line(change, today) for change in changes]


def _line(change: RecordChange, today: date) -> Words:
    lines = (record_line(change.kind, record, today) for record in (change.before, change.after) if record)
    return joined(dict.fromkeys(lines), " → ")
