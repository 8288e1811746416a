"""The history of the tables. Alembic is slow to import, so it is loaded only when a migration is due."""

import threading
from pathlib import Path

from sqlalchemy import Connection

from guanjia.core.errors import SetupError
from guanjia.core.words import Words

# Every revision in `versions/`, oldest first. A database at any other one was written by a newer release.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007")

_ONE_AT_A_TIME = threading.Lock()  # Alembic keeps the running migration in module globals
_NEWER = Words(
    "{path} 来自更新版本的管家（格式 {revision}），请先升级管家。",
    "{path} was written by a newer guanjia (format {revision}), so upgrade guanjia first.",
)


def is_current(revision: str | None, place: object) -> bool:
    if revision is not None and revision not in REVISIONS:
        raise SetupError("data_too_new", _NEWER.format(path=place, revision=revision))
    return revision == REVISIONS[-1]


def backup_path(data_dir: Path, revision: str) -> Path:
    """Where the tables are saved as they stood before a migration."""
    return data_dir / "backups" / f"before-upgrade-from-{revision}.db"


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Bring the tables up to date, inside the connection's open transaction."""
    with _ONE_AT_A_TIME:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, revision)
