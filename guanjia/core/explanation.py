"""How a message was understood, stage by stage."""

from typing import Any

from pydantic import BaseModel


class Tagged(BaseModel):
    start: int
    end: int
    text: str
    kind: str
    value: str = ""


class Scored(BaseModel):
    request: str
    score: float
    reasons: list[str]


class ClauseReport(BaseModel):
    text: str
    mood: str
    candidates: list[Scored]
    verdict: str


class Explanation(BaseModel):
    spans: list[Tagged]
    clauses: list[ClauseReport]
    requests: list[dict[str, Any]]
