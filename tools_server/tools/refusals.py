"""Bad arguments, each told in one sentence that names the cause and the value."""

import json
from collections.abc import Iterable
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from guanjia.core.decoding import SURROGATE
from guanjia.core.errors import ToolError
from guanjia.core.words import Words

M = TypeVar("M", bound=BaseModel)

_SHOWN_CHARACTERS = 40
_DEEPEST = 64
_HUGE = 10**100

_UNKNOWN_TOOL = Words("没有叫{name}的工具。", "There is no tool named {name}.")
_BROKEN_TEXT = Words("{name} 里有无效的字符：{value}。", "{name} holds a character that is not valid text: {value}.")
_HUGE_NUMBER = Words("{name} 的数字太大了，超过了 100 位。", "{name} is too large a number, with over 100 digits.")
_TOO_DEEP = Words("{name} 嵌套得太深了。", "{name} is nested too deeply.")
_WRONG_KIND = Words("{name} 不能是{value}，它应该是{kind}。", "{name} cannot be {value}: it must be {kind}.")
_BY_TYPE = {
    "extra_forbidden": Words("不认识参数{quoted}。", "There is no argument named {quoted}."),
    "missing": Words("缺少参数 {name}。", "The argument {name} is missing."),
    "too_long": Words(
        "{name} 有 {actual_length} 项，最多 {max_length} 项。",
        "{name} has {actual_length} items, over the limit of {max_length}.",
    ),
    "too_short": Words("{name} 不能是空的。", "{name} cannot be empty."),
    "literal_error": Words(
        "{name} 不能是{value}，只能是 {choices}。", "{name} cannot be {value}: it must be {expected}."
    ),
}
_KINDS = {
    "bool": Words("布尔值（true 或 false）", "true or false"),
    "int": Words("整数", "a whole number"),
    "string": Words("文字", "text"),
    "list": Words("列表", "a list"),
    "dict": Words("对象", "an object"),
    "model": Words("对象", "an object"),
    "datetime": Words("带时区的时间", "a time with its offset"),
}
_VALID = Words("有效的值", "a valid value")


def quoted(value: object) -> Words:
    """The value on one short line that is safe to print."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    short = text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"
    safe = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in short)
    return Words(f"“{safe}”", f'"{safe}"')


def refusal(words: Words, name: str | None, value: object = None, **more: object) -> ToolError:
    return ToolError("bad_arguments", words.format(name=name, value=quoted(value), **more), argument=name)


def wrong_kind(name: str | None, value: object, kind: str) -> ToolError:
    return refusal(_WRONG_KIND, name, value, kind=_KINDS.get(kind, _VALID))


def unknown_tool(name: str) -> ToolError:
    return ToolError("unknown_tool", _UNKNOWN_TOOL.format(name=quoted(name)))


def parse(model: type[M], arguments: object) -> M:
    _screen("arguments", arguments, 0)
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        # A misspelt argument is also a missing one, and the misspelling says more.
        raise _explain(min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")) from None


def _screen(name: str, value: object, depth: int) -> None:
    """Refuse what could be neither stored nor quoted back."""
    if isinstance(value, str) and SURROGATE.search(value):
        raise refusal(_BROKEN_TEXT, name, value)
    if isinstance(value, int) and abs(value) >= _HUGE:
        raise refusal(_HUGE_NUMBER, name)
    if depth > _DEEPEST:
        raise refusal(_TOO_DEEP, name)
    for inner_name, inner in _members(name, value):
        _screen(name, inner_name, depth)
        _screen(inner_name, inner, depth + 1)


def _members(name: str, value: object) -> Iterable[tuple[str, object]]:
    if isinstance(value, dict):
        return value.items()
    return ((name, item) for item in value) if isinstance(value, list) else ()


def _explain(fault: ErrorDetails) -> ToolError:
    name = ".".join(map(str, fault["loc"])) or "arguments"
    if fault["type"] not in _BY_TYPE:
        return wrong_kind(name, fault["input"], fault["type"].partition("_")[0])
    context = fault.get("ctx", {})
    choices = str(context.get("expected")).replace(" or ", " 或 ").replace(", ", "、")
    return refusal(_BY_TYPE[fault["type"]], name, fault["input"], quoted=quoted(name), choices=choices, **context)
