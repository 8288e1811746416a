"""Questions about money and time."""

from typing import Literal

from pydantic import BaseModel

from guanjia.core.ledger import ActivityKind

Book = Literal["money", "time"]
Side = Literal["expense", "income", "refund", "balance"]  # a balance takes in every kind
Unit = Literal["day", "week", "month", "year"]
Measure = Literal[
    "total",
    "rest",  # 除了房租
    "summary",  # the total with its parts
    "breakdown",
    "average",
    "compare",
    "trend",
    "peak",  # 哪天花得最多
    "list",
    "budget",
    "streak",
]


class Subject(BaseModel):
    """One thing asked about: a category, a kind of activity, or words to look for in the records."""

    category: str = ""
    activity: ActivityKind | None = None
    words: str = ""


class AskLedger(BaseModel):
    kind: Literal["ask_ledger"] = "ask_ledger"
    book: Book = "money"
    measure: Measure = "total"
    side: Side = "expense"
    periods: list[str] = []  # quoted: 上个月
    against: str = ""  # quoted: the 上周 of 比上周多吗
    year_on_year: bool = False  # 同比
    subjects: list[Subject] = []
    per: Unit | None = None
    order: Literal["newest", "largest", "smallest"] = "newest"
    least_fen: int | None = None
    most_fen: int | None = None
    limit: int | None = None  # 最近5笔
    offset: int = 0


class Review(BaseModel):
    kind: Literal["review"] = "review"
    period: str = ""


class ExportLedger(BaseModel):
    kind: Literal["export_ledger"] = "export_ledger"
    books: list[Book]
    side: Side = "balance"
    period: str = ""
    subject: Subject | None = None
    other_format: str = ""  # one that was asked for and is not offered


Requests = AskLedger | Review | ExportLedger
READS: tuple[str, ...] = ("ask_ledger", "review", "export_ledger")
