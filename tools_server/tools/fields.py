"""The kinds of argument that tools share. Validators raise `ToolError`, which passes through pydantic as it is."""

import re
import unicodedata
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from guanjia.core import limits
from guanjia.core.records import Priority
from guanjia.core.repeats import parse_rule
from guanjia.core.words import Words
from guanjia.tools_server.store.tables import LARGEST_ID
from guanjia.tools_server.tools.refusals import refusal, wrong_kind

_FIRST_YEAR, _LAST_YEAR = 1900, 2999
_LONGEST_EFFORT = 1_000_000
_LINE_BREAKS_AND_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")
_PRIORITIES: dict[str, Priority] = {"高": "高", "中": "中", "低": "低", "high": "高", "medium": "中", "low": "低"}

_LABELS = {"title": Words("标题", "The title"), "keyword": Words("关键词", "The keyword")}
_EMPTY = Words("{label}不能是空的。", "{label} cannot be empty.")
_TOO_LONG = Words(
    "{label}{value}太长了：有 {length} 个字，最多 {most} 个。",
    "{label} {value} is too long: {length} characters, over the limit of {most}.",
)
_NOT_ONE_LINE = Words(
    "{label}{value}只能有一行，不能含换行或控制字符。", "{label} {value} must be one line, with no control characters."
)
_NOT_A_DATE = Words("日期{value}要写成 YYYY-MM-DD。", "The date {value} must be written as YYYY-MM-DD.")
_NO_SUCH_DATE = Words("日期{value}不存在。", "The date {value} does not exist.")
_FAR_DATE = Words(
    "日期{value}不在 {first} 到 {last} 年之间。", "The date {value} is outside the years {first} to {last}."
)
_BAD_TIME = Words(
    "时间{value}无效，要写成 00:00 到 23:59 之间的 HH:MM。", "The time {value} is not HH:MM between 00:00 and 23:59."
)
_BAD_PRIORITY = Words(
    "没有{value}这个优先级，只能是高、中或低。", "There is no priority {value}: it is high, medium or low."
)
_OUT_OF_RANGE = Words(
    "{name} 不能是{value}，它应该在 {least} 到 {most} 之间。",
    "{name} cannot be {value}: it must be from {least} to {most}.",
)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_not_given(cls, given: Any) -> Any:
        """Models often send null for what they mean to leave alone."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None or name not in cls.model_fields}


def _text(value: object, info: ValidationInfo) -> str:
    if not isinstance(value, str):
        raise wrong_kind(info.field_name, value, "string")
    return value.strip()


def _label(info: ValidationInfo) -> Words:
    name = str(info.field_name)
    return _LABELS.get(name, Words(f"{name} ", name))


def _line(value: object, info: ValidationInfo) -> str | None:
    text, most = _text(value, info), limits.TITLE_CHARACTERS
    if len(text) > most:
        raise refusal(_TOO_LONG, info.field_name, text, label=_label(info), length=len(text), most=most)
    if _LINE_BREAKS_AND_CONTROLS.search(text):
        raise refusal(_NOT_ONE_LINE, info.field_name, text, label=_label(info))
    return text or None


def _title(value: object, info: ValidationInfo) -> str:
    text = _line(value, info) or ""
    if all(letter.isspace() or unicodedata.category(letter) == "Cf" for letter in text):
        raise refusal(_EMPTY, info.field_name, label=_label(info))
    return text


def _day(value: object, info: ValidationInfo) -> date | None:
    if not (text := _text(value, info)):
        return None
    if not (match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text)):
        raise refusal(_NOT_A_DATE, info.field_name, text)
    try:
        day = date(*map(int, match.groups()))
    except ValueError:
        raise refusal(_NO_SUCH_DATE, info.field_name, text) from None
    if not _FIRST_YEAR <= day.year <= _LAST_YEAR:
        raise refusal(_FAR_DATE, info.field_name, text, first=_FIRST_YEAR, last=_LAST_YEAR)
    return day


def _clock_time(value: object, info: ValidationInfo) -> str | None:
    if not (text := _text(value, info)):
        return None
    if not (match := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?", text)):
        raise refusal(_BAD_TIME, info.field_name, text)
    return f"{int(match[1]):02}:{match[2]}"


def _priority(value: object, info: ValidationInfo) -> Priority:
    if priority := _PRIORITIES.get(str(value).strip().lower()):
        return priority
    raise refusal(_BAD_PRIORITY, info.field_name, value)


def _rule(value: object, info: ValidationInfo) -> str | None:
    text = _line(value, info)
    return text and parse_rule(text).text


def _integer(value: object, info: ValidationInfo) -> int:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,99}", value.strip()):
        return int(value)
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise wrong_kind(info.field_name, value, "int")


def _between(least: int, most: int, *, clearable: bool = False) -> PlainValidator:
    def check(value: object, info: ValidationInfo) -> int | None:
        if clearable and value == "":
            return None
        if not least <= (number := _integer(value, info)) <= most:
            raise refusal(_OUT_OF_RANGE, info.field_name, value, least=least, most=most)
        return number

    return PlainValidator(check)


def _range(least: int, most: int) -> WithJsonSchema:
    return WithJsonSchema({"type": "integer", "minimum": least, "maximum": most})


_TEXT = WithJsonSchema({"type": "string"})
_SHORT_TEXT = WithJsonSchema({"type": "string", "maxLength": limits.TITLE_CHARACTERS})
_PRIORITY = WithJsonSchema({"type": "string", "enum": list(_PRIORITIES)})

# Where a type allows None, "" stands for it.
Title = Annotated[str, PlainValidator(_title), _SHORT_TEXT]
Line = Annotated[str | None, PlainValidator(_line), _SHORT_TEXT]
Day = Annotated[date | None, PlainValidator(_day), _TEXT]
ClockTime = Annotated[str | None, PlainValidator(_clock_time), _TEXT]
AnyPriority = Annotated[Priority, PlainValidator(_priority), _PRIORITY]
RepeatRule = Annotated[str | None, PlainValidator(_rule), _TEXT]
RepeatCalendar = Annotated[Literal["workdays"] | None, BeforeValidator(lambda value: None if value == "" else value)]
Minutes = Annotated[int | None, _between(0, _LONGEST_EFFORT, clearable=True), _range(0, _LONGEST_EFFORT)]
RecordId = Annotated[int, PlainValidator(_integer), WithJsonSchema({"type": "integer"})]  # a wrong one is `not_found`
Natural = Annotated[int, _between(0, LARGEST_ID), _range(0, LARGEST_ID)]
Limit = Annotated[int, _between(0, limits.ROWS_PER_CALL), _range(0, limits.ROWS_PER_CALL)]
