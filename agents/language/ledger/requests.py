"""Recording, correcting and deleting money and time. Sums are yuan as decimal strings, and days are quoted."""

from typing import Literal

from pydantic import BaseModel, Field

Flow = Literal["expense", "income", "refund"]
Pursuit = Literal["学习", "阅读", "运动"]
RecordKind = Literal["transaction", "activity"]
# Why a sum cannot be written as it was said.
Doubt = Literal["foreign", "rough", "loan", "transfer", "share"]


class AddTransaction(BaseModel):
    kind: Literal["add_transaction"] = "add_transaction"
    amount: str | None = None
    flow: Flow = "expense"
    note: str = ""
    category: str | None = None  # otherwise the note decides
    likely: str | None = None  # the category that the rest of the sentence points to, should the note tell none
    when: str = ""
    doubt: Doubt | None = None


class AddActivity(BaseModel):
    kind: Literal["add_activity"] = "add_activity"
    minutes: int | None = None
    pursuit: Pursuit = "学习"
    subject: str = ""
    when: str = ""


class RecordTarget(BaseModel):
    """Which record is meant. With nothing set, it is the one just spoken of."""

    of: RecordKind | None = None
    id: int | None = None  # 账目3
    place: int | None = None  # 第二笔 is 2, and 最后一笔 is -1
    words: str = ""  # 午饭那笔
    when: str = ""  # 昨天那笔
    amount: str | None = None  # 35块那笔
    minutes: int | None = None
    flow: Flow | None = None
    recent: bool = False  # 刚才那笔
    every: bool = False
    count: int | None = None  # 这两笔

    @property
    def is_described(self) -> bool:
        return bool(self.words or self.when or self.amount or self.minutes or self.flow)


class EditRecord(BaseModel):
    kind: Literal["edit_record"] = "edit_record"
    target: RecordTarget = Field(default_factory=RecordTarget)
    number: str | None = None  # said with no unit: yuan or minutes, as the record has
    amount: str | None = None
    minutes: int | None = None
    step: Literal[-1, 0, 1] = 0  # 1 if the figure is to be added to the record's, -1 if taken off it
    when: str = ""
    category: str | None = None  # or the kind of an activity
    flow: Flow | None = None
    note: str | None = None  # or the subject of an activity

    @property
    def changes(self) -> dict[str, object]:
        return self.model_dump(exclude_defaults=True, exclude={"target"})


class DeleteRecord(BaseModel):
    kind: Literal["delete_record"] = "delete_record"
    target: RecordTarget = Field(default_factory=RecordTarget)


class SetBudget(BaseModel):
    kind: Literal["set_budget"] = "set_budget"
    category: str | None = None  # None for all spending
    amount: str | None = None
    step: Literal[-1, 0, 1] = 0  # 1 if the amount is to be added to the budget, -1 if taken off it
    remove: bool = False
    monthly: bool = True
    when: str = ""  # the one month that it is for
    standing: bool = False  # 每月: said to be for every month


class TeachCategory(BaseModel):
    kind: Literal["teach_category"] = "teach_category"
    words: str
    category: str


Requests = AddTransaction | AddActivity | EditRecord | DeleteRecord | SetBudget | TeachCategory
READS: tuple[str, ...] = ()
