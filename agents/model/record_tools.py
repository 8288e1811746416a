"""A model's tools for money, time and notes. It quotes sums, lengths and days, and code reads them."""

from collections.abc import Callable
from datetime import datetime
from typing import ClassVar, Literal

from pydantic import Field

from guanjia.agents.language.ledger.requests import AddActivity, AddTransaction, Flow, Pursuit
from guanjia.agents.language.notes.requests import AskNotes, DraftCard, DraftNote, FindNotes, NoteChanges, NoteChoice
from guanjia.agents.language.questions.requests import AskLedger, Subject
from guanjia.agents.language.requests import Request
from guanjia.agents.language.times import Prefer
from guanjia.agents.model.figures import lengths_in, sums_in
from guanjia.agents.model.tool import Heard, Line, ModelTool
from guanjia.core.categories import category_named
from guanjia.core.ledger import ActivityKind, to_amount
from guanjia.core.limits import MESSAGE_CHARACTERS
from guanjia.core.notes import MOST_TAGS

_AS_SAID = "In the user's own words"
_PURSUITS: dict[str, ActivityKind] = {"学习": "学习", "阅读": "阅读", "运动": "运动"}


class _OfThePast(ModelTool):
    prefer: ClassVar[Prefer] = "past"

    when: Line = Field("", description=_AS_SAID)

    def quotes(self) -> list[str]:
        return [self.when]


def _quoted(phrase: str, heard: Heard, read: Callable[[str, datetime], list[int]], what: str) -> int:
    values = read(phrase, heard.now)
    if len(values) != 1 or not any(values[0] in read(text, heard.now) for text in (heard.message, *heard.earlier)):
        raise ValueError(f"The user did not say {phrase!r}. Copy their own words for one exact {what}, or ask them.")
    return values[0]


class _AddTransaction(_OfThePast):
    """Record money already spent or received."""

    amount: Line = Field(min_length=1, description="In the user's own words, such as 15块5")
    note: Line = Field("", description="What for")
    kind: Flow = "expense"

    def request(self, heard: Heard) -> Request:
        amount = to_amount(_quoted(self.amount, heard, sums_in, "sum in yuan"))
        return AddTransaction(amount=amount, flow=self.kind, note=self.note, when=self.when)


class _AddActivity(_OfThePast):
    """Record time already spent."""

    duration: Line = Field(min_length=1, description="In the user's own words, such as 半小时 or 2点到4点")
    subject: Line = ""
    kind: Pursuit = "学习"

    def request(self, heard: Heard) -> Request:
        said = f"{self.duration}分钟" if self.duration.isdecimal() else self.duration
        minutes = _quoted(said, heard, lengths_in, "length of time")
        return AddActivity(minutes=minutes, pursuit=self.kind, subject=self.subject, when=self.when)


class _AskLedger(_OfThePast):
    """Totals of the user's recorded money or time over a period. Never work one out yourself."""

    of: Literal["expense", "income", "balance", "time"] = "expense"
    measure: Literal["total", "breakdown", "average", "list"] = "total"
    keyword: Line = Field("", description="A category or subject")

    def request(self, heard: Heard) -> Request:
        periods, subjects = [self.when] if self.when else [], [self._subject()] if self.keyword else []
        if self.of == "time":
            return AskLedger(book="time", measure=self.measure, periods=periods, subjects=subjects)
        return AskLedger(side=self.of, measure=self.measure, periods=periods, subjects=subjects)

    def _subject(self) -> Subject:
        if self.of == "time" and self.keyword in _PURSUITS:
            return Subject(activity=_PURSUITS[self.keyword])
        category = None if self.of == "time" else category_named(self.keyword)
        return Subject(category=category) if category else Subject(words=self.keyword)


class _DraftNote(ModelTool):
    """Draft a note for the user to approve."""

    body: str = Field(min_length=1, max_length=MESSAGE_CHARACTERS, description="Keep the user's wording")
    title: Line | None = None
    tags: list[Line] = Field([], max_length=MOST_TAGS)

    def request(self, heard: Heard) -> Request:
        return DraftNote(body=self.body, given=NoteChanges(title=self.title, add_tags=self.tags))


class _DraftCard(_OfThePast):
    """Draft a summary note of the user's stored records. The app writes it."""

    topic: Line = ""

    def request(self, heard: Heard) -> Request:
        return DraftCard(period=self.when, topic=self.topic, title=f"{self.when} {self.topic}".strip())


class _SearchNotes(_OfThePast):
    """List or search the user's notes."""

    query: Line = ""

    def request(self, heard: Heard) -> Request:
        return FindNotes(choice=NoteChoice(words=self.query, period=self.when))


class _AskNotes(ModelTool):
    """Have the user's question answered from their own notes."""

    query: Line = Field(min_length=1, description="Keywords")

    def request(self, heard: Heard) -> Request:
        return AskNotes(question=heard.message, words=self.query)


RECORD_TOOLS: dict[str, type[ModelTool]] = {
    "add_transaction": _AddTransaction,
    "add_activity": _AddActivity,
    "ask_ledger": _AskLedger,
    "draft_note": _DraftNote,
    "draft_card": _DraftCard,
    "search_notes": _SearchNotes,
    "ask_notes": _AskNotes,
}
