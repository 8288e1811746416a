"""The kinds of argument that the ledger's tools share."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema, model_validator

from guanjia.core.ledger import CATEGORY_CHARACTERS, MOST_FEN, MOST_MINUTES, ActivityKind, TransactionKind
from guanjia.core.words import Words
from guanjia.tools_server.store.ledger import Filter
from guanjia.tools_server.store.tables.ledger import activities, transactions
from guanjia.tools_server.tools import fields
from guanjia.tools_server.tools.refusals import refusal

_MOST_KEYWORDS = 20
_ACTIVITY_KINDS: dict[str, ActivityKind] = {
    **{"学习": "学习", "阅读": "阅读", "运动": "运动"},
    **{"study": "学习", "reading": "阅读", "exercise": "运动"},
}

_NOT_AN_AMOUNT = Words(
    "金额{value}无效，要写成 32 或 32.50 这样的数。", "The amount {value} is not a number like 32.50."
)
_TOO_FINE = Words("金额{value}最多只能有两位小数。", "The amount {value} has more than two decimal places.")
_NOT_POSITIVE = Words("金额必须大于 0，不能是{value}。", "The amount must be more than 0, not {value}.")
_TOO_MUCH = Words("金额{value}太大了，最多 {most} 元。", "The amount {value} is over the limit of {most} yuan.")
_BAD_LENGTH = Words(
    "时长不能是{value}分钟，它应该在 1 到 {most} 分钟（24 小时）之间。",
    "An activity cannot last {value} minutes: it must be from 1 to {most} (24 hours).",
)
_BAD_KIND = Words(
    "没有{value}这种活动，只能是学习、阅读或运动。", "There is no kind {value}: it is study, reading or exercise."
)
_LONG_CATEGORY = Words("分类{value}太长了，最多 {most} 个字。", "The category {value} is over {most} characters long.")
_BAD_MONTH = Words("月份{value}无效，要写成 YYYY-MM。", "The month {value} must be written as YYYY-MM.")
_BACKWARDS = Words("开始日期 {start} 晚于结束日期 {end}。", "The start, {start}, is after the end, {end}.")


def _fen_or_zero(value: object, info: ValidationInfo) -> int:
    text = str(value).strip()
    if not re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]{1,30})?", text):
        raise refusal(_NOT_AN_AMOUNT, info.field_name, value)
    fen = Decimal(text) * 100
    if fen < 0:
        raise refusal(_NOT_POSITIVE, info.field_name, value)
    if fen > MOST_FEN:
        raise refusal(_TOO_MUCH, info.field_name, value, most=MOST_FEN // 100)
    if fen != int(fen):
        raise refusal(_TOO_FINE, info.field_name, value)
    return int(fen)


def _fen(value: object, info: ValidationInfo) -> int:
    if not (fen := _fen_or_zero(value, info)):
        raise refusal(_NOT_POSITIVE, info.field_name, value)
    return fen


def _length(minutes: int, info: ValidationInfo) -> int:
    if not 1 <= minutes <= MOST_MINUTES:
        raise refusal(_BAD_LENGTH, info.field_name, minutes, most=MOST_MINUTES)
    return minutes


def _activity_kind(value: object, info: ValidationInfo) -> ActivityKind:
    if kind := _ACTIVITY_KINDS.get(str(value).strip().lower()):
        return kind
    raise refusal(_BAD_KIND, info.field_name, value)


def _category(text: str | None, info: ValidationInfo) -> str | None:
    if text and len(text) > CATEGORY_CHARACTERS:
        raise refusal(_LONG_CATEGORY, info.field_name, text, most=CATEGORY_CHARACTERS)
    return text


def _month(value: object, info: ValidationInfo) -> date | None:
    if value == "":
        return None
    if not (match := re.fullmatch(r"(19[0-9]{2}|2[0-9]{3})-(0?[1-9]|1[0-2])", str(value).strip())):
        raise refusal(_BAD_MONTH, info.field_name, value)
    return date(int(match[1]), int(match[2]), 1)


_YUAN = WithJsonSchema({"type": ["string", "number"], "description": "Yuan, such as 32.50"})

Fen = Annotated[int, PlainValidator(_fen), _YUAN]
FenOrZero = Annotated[int, PlainValidator(_fen_or_zero), _YUAN]
Length = Annotated[fields.RecordId, AfterValidator(_length)]
AnyActivityKind = Annotated[
    ActivityKind, PlainValidator(_activity_kind), WithJsonSchema({"type": "string", "enum": list(_ACTIVITY_KINDS)})
]
Category = Annotated[fields.Line, AfterValidator(_category)]
Month = Annotated[date | None, PlainValidator(_month), WithJsonSchema({"type": "string", "description": "YYYY-MM"})]


class Period(fields.Arguments):
    start: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")
    end: fields.Day = Field(None, description="YYYY-MM-DD, inclusive")

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.start and self.end and self.start > self.end:
            raise refusal(_BACKWARDS, "start", start=self.start, end=self.end)
        return self


class _Search(Period):
    keyword: fields.Line = Field(None, description="Part of its text; a|b finds either")

    @property
    def keywords(self) -> list[str]:
        return [word for word in (self.keyword or "").split("|") if word.strip()][:_MOST_KEYWORDS]


class WhichTransactions(_Search):
    kind: TransactionKind | None = None
    category: Category = None
    min_amount: FenOrZero | None = None
    max_amount: FenOrZero | None = None

    @property
    def wanted(self) -> Filter:
        kinds, sizes = [self.kind] if self.kind else [], (self.min_amount, self.max_amount)
        return Filter(transactions, self.start, self.end, kinds, self.category, self.keywords, *sizes)


class WhichActivities(_Search):
    kind: AnyActivityKind | None = None

    @property
    def wanted(self) -> Filter:
        return Filter(activities, self.start, self.end, [self.kind] if self.kind else [], keywords=self.keywords)
