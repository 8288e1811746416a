"""Totals of money and time, as the tools return them."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel

from guanjia.core.ledger import BudgetStatus
from guanjia.core.records import Task

MoneyGrouping = Literal["day", "week", "month", "year", "category", "note"]
TimeGrouping = Literal["day", "week", "month", "year", "kind", "subject"]


class MoneyTotals(BaseModel):
    expense: str = "0.00"  # less refunds
    income: str = "0.00"
    refunds: str = "0.00"
    balance: str = "0.00"
    count: int = 0
    expense_count: int = 0
    income_count: int = 0


class MoneyGroup(MoneyTotals):
    key: str  # a day, a week's Monday, YYYY-MM, a year, a category or a note


class MoneySummary(MoneyTotals):
    first: dt.date | None = None  # the earliest day with a record
    last: dt.date | None = None
    groups: list[MoneyGroup] = []


class MonthlySummary(MoneyTotals):
    month: str
    by_category: dict[str, str]  # spending less refunds, largest first
    income_by_category: dict[str, str]
    budgets: list[BudgetStatus]


class TimeGroup(BaseModel):
    key: str
    minutes: int = 0
    count: int = 0


class TimeSummary(BaseModel):
    minutes: int = 0
    count: int = 0
    days: int = 0  # that have a record
    first: dt.date | None = None
    last: dt.date | None = None
    streak: int = 0  # days in a row up to today, or yesterday while today has none; whatever the period
    longest_streak: int = 0  # within the period
    groups: list[TimeGroup] = []


class NoteBrief(BaseModel):
    id: int
    title: str
    date: dt.date


class Review(BaseModel):
    """One period. Each list holds the first few, and its count holds them all."""

    start: dt.date
    end: dt.date
    done: list[Task]
    done_count: int
    slipped: list[Task]  # due in the period, overdue and still pending
    slipped_count: int
    upcoming: list[Task]  # due in what is left of it
    upcoming_count: int
    time: TimeSummary  # grouped by kind
    subjects: list[TimeGroup]
    money: MoneySummary  # grouped by category
    notes: list[NoteBrief]
    note_count: int
