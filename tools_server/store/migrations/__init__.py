"""The history of the tables. Alembic is slow to import, so it is loaded only when a migration is due."""

import threading
from pathlib import Path

from sqlalchemy import Connection

# Every revision in `versions/`, oldest first. A database at any other one was written by a newer release.
REVISIONS = ("0001",)

_ONE_AT_A_TIME = threading.Lock()  # Alembic keeps the running migration in module globals


def upgrade(connection: Connection) -> None:
    """Bring the tables up to date, inside the connection's open transaction."""
    with _ONE_AT_A_TIME:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, "head")
