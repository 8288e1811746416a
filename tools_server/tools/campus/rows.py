"""What the writers of preferences, classes and exams share."""

from typing import Annotated

from pydantic import BaseModel, Field

from guanjia.core.errors import ToolError
from guanjia.core.operations import Receipt
from guanjia.core.preferences import Preference
from guanjia.core.profile import MAX_PERIODS, MAX_TERM_WEEKS, Course, Exam
from guanjia.core.words import Words
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.store.tables import Row, campus
from guanjia.tools_server.tools.family import View

MOST_ROWS = 1000  # of each kind: all of them are read on every turn

Weekday = Annotated[int, Field(ge=0, le=6, description="0 is Monday")]
Week = Annotated[int, Field(ge=1, le=MAX_TERM_WEEKS)]
Period = Annotated[int, Field(ge=1, le=MAX_PERIODS)]

_LABELS = {"preference": Words("记忆", "preference"), "class": Words("课程", "class"), "exam": Words("考试", "exam")}
_NOT_FOUND = Words("没有编号为 {id} 的{label}。", "There is no {label} {id}.")
_FULL = Words("{label}最多保存 {most} 条，请先删掉一些。", "At most {most} {label} records are kept. Delete some.")
_BACKWARDS = Words("结束（{end}）不能在开始（{start}）之前。", "The end, {end}, cannot come before the start, {start}.")


def as_preference(row: Row) -> Preference:
    return Preference(id=row["id"], kind=row["kind"], **row["content"])


PREFERENCES = View("preference", campus.preferences, lambda _, row: as_preference(row))
CLASSES = View("class", campus.classes, lambda _, row: Course.model_validate(row))
EXAMS = View("exam", campus.exams, lambda _, row: Exam.model_validate(row))


async def row_of(scope: Scope, view: View, record_id: int) -> Row:
    if row := await scope.one(view.table, record_id):
        return row
    raise ToolError("not_found", _NOT_FOUND.format(id=record_id, label=_LABELS[view.kind]))


def check_room(view: View, count: int) -> None:
    if count > MOST_ROWS:
        raise ToolError("bad_arguments", _FULL.format(label=_LABELS[view.kind], most=MOST_ROWS))


def check_order(content: Row, first: str, last: str) -> None:
    start, end = content.get(first), content.get(last)
    if start and end and end < start:
        raise ToolError("bad_arguments", _BACKWARDS.format(start=start, end=end))


def given(args: BaseModel, *, but: str) -> Row:
    """The fields that the caller set, as they are stored. An empty place or teacher is "", not null."""
    content = {name: _stored(value) for name, value in args if name in args.model_fields_set and name != but}
    return content | {name: content[name] or "" for name in ("location", "teacher") if name in content}


def _stored(value: object) -> object:
    return value.isoformat() if hasattr(value, "isoformat") else value


async def remove(scope: Scope, view: View, tool: str, record_id: int) -> Receipt:
    return await view.write(scope, tool, await row_of(scope, view, record_id), None)
