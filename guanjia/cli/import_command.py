"""The `import` command's flags. What it does is in `import_talk`, which is slow to load."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from guanjia.cli.errors import reporting_errors
from guanjia.cli.options import Overrides, with_settings


@with_settings
@reporting_errors
def import_file(
    overrides: Overrides,
    file: Annotated[str, Argument(metavar="FILE", help="CSV、xlsx、ICS、Markdown 或文本 (the file)")],
    yes: Annotated[bool, Option("--yes", "-y", help="不再询问，直接导入 (import without asking)")] = False,
    as_json: Annotated[bool, Option("--json", help="只输出 JSON，不询问 (JSON only; asks nothing)")] = False,
    conversation: Annotated[str, Option(metavar="ID", help="哪段对话 (which conversation)")] = "default",
) -> None:
    """导入账单、任务清单、课表或大纲 (import a bill, task list, timetable or outline)"""
    from guanjia.cli.import_talk import run

    raise typer.Exit(0 if asyncio.run(run(overrides, Path(file), conversation, yes=yes, as_json=as_json)) else 1)
