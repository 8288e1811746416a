"""Writing exams."""

from guanjia.core.errors import ToolError
from guanjia.core.operations import Receipt
from guanjia.core.text import fold
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.campus import rows

_NO_DATE = Words("考试的日期不能是空的。", "An exam's date cannot be empty.")


class AddExam(fields.Arguments):
    name: fields.Title
    date: fields.Day
    time: fields.ClockTime = None
    location: fields.Line = None


class OneExam(fields.Arguments):
    exam_id: fields.RecordId


class UpdateExam(OneExam):
    name: fields.Title = ""
    date: fields.Day = None
    time: fields.ClockTime = None
    location: fields.Line = None


async def add_exam(scope: Scope, args: AddExam) -> Receipt:
    """Keep an exam's date, for its countdown. An exam still ahead with the same name is moved instead."""
    stored = await scope.every(rows.EXAMS.table)
    ahead = [row for row in stored if row["date"] >= scope.today.isoformat() or row["date"] == str(args.date)]
    twin = next((row for row in ahead if fold(row["name"]) == fold(args.name)), None)
    rows.check_room(rows.EXAMS, len(stored) + (twin is None))
    content = ({} if twin else {"location": ""}) | _dated(rows.given(args, but=""))
    return await rows.EXAMS.write(scope, "add_exam", twin, content)


async def update_exam(scope: Scope, args: UpdateExam) -> Receipt:
    """Change only the given fields of an exam."""
    row = await rows.row_of(scope, rows.EXAMS, args.exam_id)
    return await rows.EXAMS.write(scope, "update_exam", row, _dated(rows.given(args, but="exam_id")))


async def delete_exam(scope: Scope, args: OneExam) -> Receipt:
    """Delete an exam."""
    return await rows.remove(scope, rows.EXAMS, "delete_exam", args.exam_id)


def _dated(content: Row) -> Row:
    if not content.get("date", True):
        raise ToolError("bad_arguments", _NO_DATE)
    return content
