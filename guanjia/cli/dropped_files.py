"""A file's path typed or dropped at the chat's prompt. Only that prompt looks for one: a message opens nothing."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_COMMAND = re.compile(r"(?:请?(?:帮我)?[导導]入(?:一下)?(?:账单|课表|文件)?|/?import\s)\s*[:：]?\s*", re.IGNORECASE)
_FILE_NAME = re.compile(r".+\.(?:csv|tsv|xlsx?|ics|md|markdown|txt|zip|pdf|json)", re.IGNORECASE)
_ROOTED = re.compile(r"[/\\]|~[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\]")
_QUOTES = "'\"“”‘’"


def dropped_file(text: str) -> Path | None:
    """The line is only the path, or 导入 and the path. 明天交报告.md is a task, unless that file exists."""
    command = _COMMAND.match(text)
    typed = text[command.end() if command else 0 :].strip().removeprefix("& ").strip(_QUOTES)  # PowerShell adds the &
    if not _FILE_NAME.fullmatch(typed):
        return None
    if typed.startswith("file://"):
        return Path(url2pathname(urlsplit(typed).path))
    spellings = (typed, re.sub(r"\\(.)", r"\1", typed))  # terminals escape the spaces in what is dropped
    found = next((each for each in spellings if os.path.isfile(os.path.expanduser(each))), None)  # noqa: PTH111, PTH113
    return Path(found or typed) if found or command or _ROOTED.match(typed) else None
