"""Stored plans as `list_plans` returns them."""

from datetime import date

from pydantic import BaseModel


class PlanProgress(BaseModel):
    id: int
    title: str
    first_day: date | None
    last_day: date | None
    done: int
    total: int


class PlanList(BaseModel):
    plans: list[PlanProgress]
