"""The database: its tables and migrations, the journal, and the queries behind the tools."""

from guanjia.tools_server.store.store import Store
from guanjia.tools_server.store.transcript import StoredTurn

__all__ = ["Store", "StoredTurn"]
