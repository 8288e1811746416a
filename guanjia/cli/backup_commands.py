"""`guanjia backup` and `guanjia restore`."""

import os
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from guanjia.cli.errors import reporting_errors
from guanjia.cli.options import Overrides, with_settings
from guanjia.cli.streams import one_line

_COUNTED = {"tasks": "任务", "plans": "计划", "transactions": "账目", "activities": "时间记录", "notes": "笔记"}
_SURE = "所有用户的记录都会换成备份里的，现在的会先另存一份。继续吗？(Replace every user's records?)"


@with_settings
@reporting_errors
def backup(
    overrides: Overrides,
    file: Annotated[str | None, Argument(metavar="FILE", help="默认存到数据文件夹的 backups (where to)")] = None,
) -> None:
    """把所有用户的记录存成一个文件，运行中也可以 (all records as one file, safe while running)"""
    from guanjia.settings import load_settings
    from guanjia.tools_server.store.backups import back_up

    settings = load_settings(**overrides)
    place = Path(file).expanduser().absolute() if file else settings.data_dir / "backups"
    is_a_folder = not file or file.endswith(("/", os.sep)) or place.is_dir()  # `Path` would drop the slash
    target = _new_name(place, "guanjia") if is_a_folder else place
    back_up(settings.data_dir, settings.database, target)
    typer.echo(f"已备份到 (backed up to):\n{one_line(str(target))}")


@with_settings
@reporting_errors
def restore(
    overrides: Overrides,
    file: Annotated[Path, Argument(metavar="FILE", help="guanjia backup 存的文件 (a backup)")],
    yes: Annotated[bool, Option("--yes", "-y", help="不再询问 (don't ask)")] = False,
) -> None:
    """用备份换掉现在的记录，现在的会先另存 (replace all records, after saving them)"""
    from guanjia.settings import load_settings
    from guanjia.tools_server.store import backups

    settings = load_settings(**overrides)
    if not yes and sys.stdin.isatty():
        typer.confirm(_SURE, abort=True)
    displaced = _new_name(settings.data_dir / "backups", "before-restore")
    rows = backups.restore(settings.data_dir, settings.database, file.expanduser().absolute(), displaced)
    typer.echo("已恢复 (restored): " + "，".join(f"{label} {rows[table]}" for table, label in _COUNTED.items()))
    if displaced.exists():
        typer.echo(f"之前的数据存在 (what was there is kept in):\n{one_line(str(displaced))}")


def _new_name(folder: Path, stem: str) -> Path:
    from guanjia.users import machine_clock

    stem = f"{stem}-{machine_clock().astimezone():%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}.db" for number in count(1))
    return next(path for path in names if not path.exists())
