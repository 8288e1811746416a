"""What a file to import turned out to hold, and what importing it would do."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

from guanjia.core.words import Words

FILE_BYTES = 50 * 2**20
UNPACKED_BYTES = 150 * 2**20
FILE_ROWS = 100_000
TASK_ROWS = 5_000
CALENDAR_BYTES = 2 * 2**20
TIMETABLE_SLOTS = 300
OUTLINE_CHARACTERS = 200_000
ROWS_PER_PART = 2_000  # of a file on its way to the store

RowSource = Literal["wechat", "alipay", "transactions", "activities", "tasks"]
LeftOut = Literal["own_accounts", "unpaid"]


class Problem(BaseModel):
    """A row that could not be read."""

    line: int
    cause: Words


class Remainder(BaseModel):
    """What a file holds besides the rows that were read."""

    left_out: dict[LeftOut, int] = {}
    problems: list[Problem] = []  # the first few
    bad_lines: list[int] = []  # of the first few hundred
    unreadable: int = 0
    remarks: list[Words] = []


class Choices(BaseModel):
    """What the user may change about an import."""

    model_config = ConfigDict(extra="forbid")

    merge: bool = True
    apart: list[int] = []  # the typed transactions that stay separate from the rows that match them
    restore_deleted: bool = False  # rows that were imported once, and deleted since


class Merge(BaseModel):
    """A bill's row, and the transaction that the user had typed for it."""

    transaction_id: int
    date: date
    fen: int
    typed: str
    billed: str


class Outcome(BaseModel):
    """Worked out for the preview, and again when it is written."""

    source: RowSource
    added: int = 0
    known: int = 0
    deleted: int = 0
    merged: int = 0
    merges: list[Merge] = []  # the first few
    first_day: date | None = None
    last_day: date | None = None
    totals: dict[str, int] = {}  # of the added rows, by kind: fen, minutes, or tasks by status
    by_category: dict[str, int] = {}  # their expenses less refunds, in fen
    sample: list[dict[str, str | int | None]] = []  # the first few of them
    digest: str = ""  # differs if the import would now do anything else
