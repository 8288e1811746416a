"""Where exports go. An export never overwrites a file."""

import hashlib
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from guanjia.core.errors import ToolError
from guanjia.core.words import Words

_LOCAL_USER = "local"
_UNWRITABLE = Words("无法写入导出目录 {path}（{why}）。", "The export folder {path} cannot be written to ({why}).")


def export_folder(data_dir: Path, user: str) -> Path:
    """The digest keeps apart names that differ only in case or in characters that a path cannot hold."""
    if user == _LOCAL_USER:
        return data_dir / "exports"
    readable = re.sub(r"\W", "_", user)[:32]
    return data_dir / "exports" / f"{readable}-{hashlib.sha256(user.encode()).hexdigest()[:16]}"


def save_new(folder: Path, stem: str, extension: str, content: bytes) -> Path:
    """Blocks while it writes."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _write_new(folder.absolute(), stem, extension, content)
    except OSError as error:
        raise ToolError("tool_unavailable", _UNWRITABLE.format(path=folder, why=error.strerror)) from error


def _write_new(folder: Path, stem: str, extension: str, content: bytes) -> Path:
    path = _claim(folder, stem, extension)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink()
        raise
    return path


def _claim(folder: Path, stem: str, extension: str) -> Path:
    numbers = count(2)
    path = folder / f"{stem}.{extension}"
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        path = folder / f"{stem}-{next(numbers)}.{extension}"
