"""The store that the settings name."""

from contextlib import AbstractAsyncContextManager

from guanjia.settings import Settings
from guanjia.tools_server.store import Store

CHECKPOINTS_FILE = "checkpoints.db"


def open_store(settings: Settings) -> AbstractAsyncContextManager[Store]:
    return Store.open(settings.data_dir, settings.database)
