"""Reading case files. A bad case is refused with its file and line."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from guanjia.core.decoding import decode
from guanjia.core.errors import SetupError
from guanjia.core.words import Words
from guanjia.evals.cases import Case

SHIPPED = Path(__file__).parent / "data"

# Not `splitlines`: JSON lets a string hold U+2028 and the like.
_LINE_END = re.compile(r"\r\n|\r|\n")

_UNREADABLE = Words("读不了 {path}：{why}。", "Cannot read {path}: {why}.")
_NOT_TEXT = Words("它不是 UTF-8、UTF-16 或 GBK 文本", "it is not UTF-8, UTF-16 or GBK text")
_BAD_CASE = Words("{place} 的用例有误：{why}。", "Bad case at {place}: {why}.")
_NOT_JSON = Words(
    "第 {column} 列起不是合法的 JSON，每行应是一个完整的对象",
    "not JSON from column {column}; each line must be one whole object",
)
_TOO_DEEP = Words("嵌套太深或数字太长", "it is nested too deeply, or a number is too long")
_UNKNOWN_KEY = Words("不认识的键 {key}", "unknown key {key}")
_MISSING_KEY = Words("缺少 {key}", "{key} is missing")
_KEY_TWICE = Words("键 {key} 写了两次", "the key {key} appears twice")
_ID_TWICE = Words("id {id!r} 与 {first} 重复", "the id {id!r} is already used at {first}")
_NO_CASES = Words("{paths} 里没有用例。", "There are no cases in {paths}.")
_NO_SUCH_TAG = Words("没有带标签 {tag} 的用例，现有的标签是 {tags}。", "No case has the tag {tag}; there are {tags}.")


class _BadLine(Exception):
    def __init__(self, why: Words) -> None:
        self.why = why


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise SetupError("unreadable_file", _UNREADABLE.format(path=path, why=error.strerror)) from error
    except UnicodeDecodeError as error:
        raise SetupError("unreadable_file", _UNREADABLE.format(path=path, why=_NOT_TEXT)) from error


def read_cases(paths: Sequence[Path] = (), tag: str | None = None) -> list[Case]:
    """The cases in these files and folders, or the shipped ones."""
    paths = paths or [SHIPPED]
    cases = list(_distinct_cases(_files(paths)))
    if not cases:
        raise SetupError("no_cases", _NO_CASES.format(paths=", ".join(map(str, paths))))
    chosen = [case for case in cases if tag is None or tag in case.tags]
    if not chosen:
        tags = ", ".join(sorted({name for case in cases for name in case.tags}))
        raise SetupError("no_cases", _NO_SUCH_TAG.format(tag=tag, tags=tags or "-"))
    return chosen


def _files(paths: Sequence[Path]) -> list[Path]:
    found = (file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path]))
    return list(dict.fromkeys(found))


def _lines(files: list[Path]) -> Iterator[tuple[str, str]]:
    for file in files:
        for number, line in enumerate(_LINE_END.split(read_text(file)), 1):
            # Files joined with `cat` keep a BOM at each seam, and DOS `copy` ends them with Ctrl-Z.
            if content := line.strip("\ufeff\x1a").strip():
                yield f"{file}:{number}", content


def _distinct_cases(files: list[Path]) -> Iterator[Case]:
    places: dict[str, str] = {}
    for place, line in _lines(files):
        try:
            case = _parse(line)
            if case.id in places:
                raise _BadLine(_ID_TWICE.format(id=case.id, first=places[case.id]))
        except _BadLine as bad:
            raise SetupError("bad_case", _BAD_CASE.format(place=place, why=bad.why)) from None
        places[case.id] = place
        yield case


def _parse(line: str) -> Case:
    try:
        return Case.model_validate(json.loads(line, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        raise _BadLine(_NOT_JSON.format(column=error.colno)) from None
    except ValidationError as error:
        raise _BadLine(_first_fault(error)) from None
    except (RecursionError, ValueError):
        raise _BadLine(_TOO_DEEP) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise _BadLine(_KEY_TWICE.format(key=key))
        found[key] = value
    return found


def _first_fault(error: ValidationError) -> Words:
    # A misspelt key is also a missing one, and the spelling is the cause.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    key = ".".join(str(part) for part in fault["loc"] if part != "[key]")
    if fault["type"] == "extra_forbidden" or "[key]" in fault["loc"]:
        return _UNKNOWN_KEY.format(key=key)
    if fault["type"] == "missing":
        return _MISSING_KEY.format(key=key)
    why = ": ".join(filter(None, [key, fault["msg"].removeprefix("Value error, ")]))
    return Words(why, why)
