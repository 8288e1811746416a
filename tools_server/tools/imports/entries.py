"""A file's rows, checked as any tool's arguments are, and turned into the contents of records."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from sqlalchemy import Table

from guanjia.core.categories import OTHER, category_of, known_word
from guanjia.core.imports import RowSource
from guanjia.core.ledger import CATEGORY_CHARACTERS, MOST_FEN, MOST_MINUTES, ActivityKind, TransactionKind
from guanjia.core.limits import TITLE_CHARACTERS
from guanjia.core.records import Status
from guanjia.core.text import fold, search_key
from guanjia.tools_server.store import ledger, tables, tasks
from guanjia.tools_server.store.staging import Entry
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.store.tables.ledger import activities, transactions
from guanjia.tools_server.tools import timing
from guanjia.tools_server.tools.task_writes import AddTask

BILLS = ("wechat", "alipay")
_TABLES = {"tasks": tables.tasks, "activities": activities}
# What makes a list's row the same as a stored record.
_IDENTITY = {
    tables.tasks: ("folded_title", "due_date", "due_time"),
    activities: ("date", "kind", "minutes", "subject"),
    transactions: ("date", "kind", "fen", "note"),
}
_SERIAL_NUMBER = re.compile(r"\d{6,}")


def table_of(source: RowSource) -> Table:
    return _TABLES.get(source, transactions)


def identity_columns(source: RowSource) -> tuple[str, ...]:
    return _IDENTITY[table_of(source)]


def identity(source: RowSource, content: Row) -> str:
    return "\n".join(str(content[column]) for column in identity_columns(source))


# Checked by pydantic's own patterns: the usual fields' validators would take as long as reading the file does.
_Line = Annotated[str, StringConstraints(max_length=TITLE_CHARACTERS, pattern=r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*$")]
_Clock = Annotated[str, StringConstraints(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]


class _Dated(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    date: dt.date = Field(ge=dt.date(1900, 1, 1), lt=dt.date(3000, 1, 1))
    time: _Clock | None = None


class MoneyRow(_Dated):
    kind: TransactionKind
    fen: int = Field(gt=0, le=MOST_FEN)
    note: _Line = ""
    party: _Line = ""
    category: _Line = Field("", max_length=CATEGORY_CHARACTERS)
    hint: _Line = ""  # the bill's own word for its type
    key: _Line = ""
    order: _Line = ""


class TimeRow(_Dated):
    kind: ActivityKind
    minutes: int = Field(gt=0, le=MOST_MINUTES)
    subject: _Line = ""


class TaskRow(AddTask):
    status: Status = "pending"


@dataclass(frozen=True)
class Categories:
    learned: Mapping[str, str]

    def of(self, row: MoneyRow) -> str:
        return row.category or self._taught(row) or _guessed(row) or OTHER

    def _taught(self, row: MoneyRow) -> str | None:
        folded = fold(row.note) if self.learned else ""
        taught = {words: category for words, category in self.learned.items() if words in folded}
        return category_of(folded, row.kind, taught) if taught else None


def _guessed(row: MoneyRow) -> str | None:
    """What was bought says most, then who sold it, then the bill's own type. Each of them repeats, so it is cached."""
    item = _SERIAL_NUMBER.sub("0", row.note.removeprefix(row.party))
    guesses = [_guess(text, row.kind) for text in (item, row.party, row.hint)]
    sure = next((category for category, is_sure in guesses if is_sure), None)
    return sure or next((category for category, _ in guesses if category), None)


@lru_cache(maxsize=20_000)
def _guess(text: str, kind: str) -> tuple[str | None, bool]:
    """Sure, if a word names the thing and does not merely hint at it."""
    category = category_of(text, kind)
    return category, category is not None and known_word(text, kind) is not None


def money_entry(source: RowSource, row: MoneyRow, categories: Categories) -> Entry:
    content = ledger.described(row.note, row.party or None) | {
        "fen": row.fen,
        "kind": row.kind,
        "category": categories.of(row),
        "date": str(row.date),
        "time": row.time,
        "source": source if source in BILLS else None,
    }
    return Entry(row.key or identity(source, content), row.order, content)


def time_entry(row: TimeRow) -> Entry:
    content = {
        "kind": row.kind,
        "minutes": row.minutes,
        "date": str(row.date),
        "time": row.time,
        "subject": row.subject,
    }
    return Entry(identity("activities", content), "", content | {"folded": search_key(row.subject)})


def task_entry(row: TaskRow, now: datetime) -> Entry:
    given = {name: str(value) for name in timing.ARGUMENTS if (value := getattr(row, name))}
    content = tasks.titled(row.title) | timing.retimed(timing.UNTIMED, given, now)
    content |= {
        "priority": tasks.PRIORITIES.index(row.priority),
        "status": row.status,
        "completed_at": tables.instant(_finished(row, now)) if row.status == "done" else None,
        "effort_minutes": row.effort_minutes,
    }
    return Entry(identity("tasks", content | {"due_date": row.due_date}), "", content)


def _finished(row: TaskRow, now: datetime) -> datetime:
    """Lists don't say when. The due day keeps last year's tasks out of this week's review."""
    return min(now, datetime.combine(row.due_date, dt.time(12), now.tzinfo)) if row.due_date else now
