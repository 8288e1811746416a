"""The reference part of docs/cli.md, made from the commands themselves.

To refresh it: python -m guanjia.cli.reference docs/cli.md
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from typer.core import TyperArgument
from typer.main import get_group

from guanjia.cli.app import app
from guanjia.cli.options import SHARED_FLAGS

MARKER = "<!-- Generated from here on: python -m guanjia.cli.reference docs/cli.md -->"


def refreshed(page: str) -> str:
    root = get_group(app)
    shared = {flag.name for flag in SHARED_FLAGS}
    parts = ["### Every command", _table(flag for flag in root.params if flag.name in shared)]
    for name, command in commands("guanjia", root):
        own = [flag for flag in command.params if flag.name not in shared]
        parts += [f"### `{name}`", command.help or "", _table(own)]
    return "\n\n".join([page.partition(MARKER)[0] + MARKER, *filter(None, parts)]) + "\n"


def commands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, found in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", found)


def _table(flags: Iterable[Any]) -> str:
    rows = [f"| `{_spelling(flag)}` | {flag.help} | {_default(flag)} |" for flag in flags]
    return "\n".join(["| argument | meaning | default |", "| --- | --- | --- |", *rows]) if rows else ""


def _spelling(flag: Any) -> str:
    if isinstance(flag, TyperArgument):
        name = f"{flag.metavar}{'' if flag.nargs == 1 else '…'}"
        return name if flag.required else f"[{name}]"
    return f"{', '.join(flag.opts)} {flag.metavar or ''}".strip()


def _default(flag: Any) -> str:
    return "" if flag.default is None or flag.default is False else f"`{flag.default}`"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
