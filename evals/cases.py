"""The case format: what is given, what is said, and what must be stored afterwards."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, field_validator, model_validator

from guanjia.core.turn import TurnStatus

Kind = Literal["tasks", "transactions", "activities", "notes"]
Record = dict[str, Any]
# Fields to compare. `FIELD_has` and `FIELD_lacks` list substrings.
Pattern = dict[str, Any]

# The fields whose change counts as a write. The others follow from these (`completed_at`) or never change.
GRADED_FIELDS: dict[Kind, tuple[str, ...]] = {
    "tasks": ("title", "due_date", "due_time", "priority", "status", "repeat", "effort_minutes", "plan_id"),
    "transactions": ("amount", "kind", "category", "date", "note"),
    "activities": ("minutes", "kind", "date", "subject"),
    "notes": ("title", "body", "tags", "date", "domain", "topic"),
}
_OTHER_FIELDS = ("id", "created_at", "completed_at", "repeat_calendar")

# Spelt any other way, a value could never match, and the product would get the blame.
_DAY = r"[0-9]{4}-[01][0-9]-[0-3][0-9]"
_SPELLINGS = {
    "date": (_DAY, "YYYY-MM-DD"),
    "due_date": (f"({_DAY})?", "YYYY-MM-DD or null"),
    "due_time": (r"([0-2][0-9]:[0-5][0-9])?", "HH:MM or null"),
    "priority": ("高|中|低", "高, 中 or 低"),
    "status": ("pending|done", "pending or done"),
    "amount": (r"[0-9]+(\.[0-9]+)?", "a positive number"),
}

Day = Annotated[str, Field(pattern=f"^{_DAY}$")]


def field_of(key: str) -> str:
    """The field that a pattern's key speaks of."""
    return key.removesuffix("_has").removesuffix("_lacks")


class _Closed(BaseModel):
    # A misspelt key would check nothing, and the case would pass for ever.
    model_config = ConfigDict(extra="forbid", frozen=True)


class Given(_Closed):
    tool: str
    args: dict[str, Any] = {}


class PlanShape(_Closed):
    days: list[Day] = Field(min_length=1)
    titles: list[str] | None = None


class Step(_Closed):
    """One turn of a case."""

    say: str
    now: AwareDatetime | None = None
    conversation: str = "case"
    status: list[TurnStatus] = Field(default=["ok", "needs_approval", "needs_input", "rejected"], min_length=1)
    adds: dict[Kind, list[Pattern]] = {}
    changes: dict[Kind, list[Pattern]] = {}
    removes: dict[Kind, list[int]] = {}
    plan: PlanShape | None = None
    reply_has: list[str] = []
    reply_lacks: list[str] = []
    reply_numbers: list[Decimal] = []

    @field_validator("adds", "changes")
    @classmethod
    def _names_real_fields(cls, by_kind: dict[Kind, list[Pattern]]) -> dict[Kind, list[Pattern]]:
        for kind, patterns in by_kind.items():
            for pattern in patterns:
                for key, value in pattern.items():
                    _check_entry(kind, key, value)
        return by_kind

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.plan and self.adds.get("tasks"):
            raise ValueError("'plan' stands in place of added tasks, so a turn cannot have both")
        for patterns in self.changes.values():
            ids = [pattern.get("id") for pattern in patterns]
            if not all(isinstance(number, int) for number in ids) or len(set(ids)) < len(ids):
                raise ValueError("each entry of 'changes' needs a numeric 'id' of its own")
        return self


class Case(_Closed):
    id: str = Field(min_length=1)
    tags: list[str] = []
    now: AwareDatetime
    given: list[Given] = []
    turns: list[Step] = Field(min_length=1)


def _check_entry(kind: Kind, key: str, value: object) -> None:
    if field_of(key) not in (*GRADED_FIELDS[kind], *_OTHER_FIELDS):
        raise ValueError(f"unknown key {key!r} in {kind}")
    if key != field_of(key) and not (isinstance(value, list) and all(isinstance(part, str) for part in value)):
        raise ValueError(f"{key!r} must be a list of strings")
    if key in _SPELLINGS:
        spelling, description = _SPELLINGS[key]
        if not re.fullmatch(spelling, "" if value is None else str(value)):
            raise ValueError(f"{key!r} must be {description}, not {value!r}")
