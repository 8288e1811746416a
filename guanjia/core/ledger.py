"""Money and time, as the tools return them. Amounts are integer fen inside, and strings such as "32.00" outside."""

import datetime as dt
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from guanjia.core.categories import OTHER

TransactionKind = Literal["expense", "income", "refund"]
ActivityKind = Literal["学习", "阅读", "运动"]

MOST_FEN = 100_000_000 * 100  # of one transaction or budget
MOST_MINUTES = 24 * 60  # of one activity
CATEGORY_CHARACTERS = 20


def to_amount(fen: int) -> str:
    whole, part = divmod(abs(fen), 100)
    return f"{'-' if fen < 0 else ''}{whole}.{part:02}"


def to_fen(amount: str) -> int:
    return int(Decimal(amount) * 100)


class Transaction(BaseModel):
    id: int
    amount: str
    kind: TransactionKind = "expense"
    category: str = OTHER
    date: dt.date
    time: str | None = None
    note: str = ""
    counterparty: str | None = None
    source: str | None = None  # the kind of bill that it came from; None if it was typed
    version: int = 1

    @property
    def fen(self) -> int:
        return to_fen(self.amount)


class Activity(BaseModel):
    id: int
    minutes: int
    kind: ActivityKind = "学习"
    date: dt.date
    time: str | None = None  # when it began
    subject: str = ""
    version: int = 1


class Budget(BaseModel):
    """A limit on a month's spending."""

    id: int
    amount: str
    category: str | None = None  # None: all spending
    month: str | None = None  # None: every month that has no budget of its own
    version: int = 1


class BudgetStatus(BaseModel):
    category: str | None = None
    month: str
    amount: str
    spent: str  # less refunds
    left: str  # negative once overspent
    days_left: int  # today included
    per_day: str | None = None  # what is left for each of those days


class LearnedCategory(BaseModel):
    id: int
    words: str
    category: str
    version: int = 1


class TransactionPage(BaseModel):
    transactions: list[Transaction]
    total: int


class ActivityPage(BaseModel):
    activities: list[Activity]
    total: int


class LedgerContext(BaseModel):
    """What reading a message needs to know of the ledger."""

    learned: dict[str, str] = {}  # a note's folded words, and the category that the user gave them
    transactions: list[Transaction] = []  # the last few written, newest first
    activities: list[Activity] = []  # likewise
    budgets: list[Budget] = []
