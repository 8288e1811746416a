"""The tables as they stand after the newest migration.

Days, times and instants (UTC) are ISO 8601 text. It sorts rightly in any database, and it makes every row plain
JSON, which lets the journal keep and restore the rows of any table.
"""

from guanjia.tools_server.store.tables import accounts, campus, imports, ledger, notes, reminders
from guanjia.tools_server.store.tables.base import LARGEST_ID, Row, counters, instant, metadata, users
from guanjia.tools_server.store.tables.conversations import journal_changes, journal_groups, proposals, results, turns
from guanjia.tools_server.store.tables.todo import plans, tasks, title_pieces

__all__ = [
    "LARGEST_ID",
    "Row",
    "accounts",
    "campus",
    "counters",
    "imports",
    "instant",
    "journal_changes",
    "journal_groups",
    "ledger",
    "metadata",
    "notes",
    "plans",
    "proposals",
    "reminders",
    "results",
    "tasks",
    "title_pieces",
    "turns",
    "users",
]
