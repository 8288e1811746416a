"""The single things that a user asks to have remembered, and how they add up to a profile."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from guanjia.core.profile import Absence, Cancellation, Commitment, Profile, Term
from guanjia.core.text import fold

Kind = Literal[
    "limit",
    "day_off",
    "workdays_only",
    "commitment",
    "absence",
    "alias",
    "term",
    "period",
    "makeup",
    "no_class",
    "fact",
]
ROUTINE_KINDS: tuple[Kind, ...] = ("limit", "day_off", "workdays_only", "commitment")  # they shape every week


class Shape(NamedTuple):
    key: tuple[str, ...]  # a preference with the same values here is replaced
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


SHAPES: dict[Kind, Shape] = {
    "limit": Shape(("weekday",), ("minutes",), ("weekday",)),
    "day_off": Shape(("weekday",), ("weekday",)),
    "workdays_only": Shape((), ()),
    "commitment": Shape(("name", "weekday"), ("name", "weekday", "start_time", "end_time")),
    "absence": Shape(("start", "end"), ("start", "end"), ("text",)),
    "alias": Shape(("name",), ("name", "text")),
    "term": Shape(("start",), ("start",), ("weeks",)),
    "period": Shape(("period",), ("period", "start_time", "end_time")),
    "makeup": Shape(("start",), ("start", "weekday")),
    "no_class": Shape(("name", "start", "end"), ("start", "end"), ("name",)),
    "fact": Shape(("text",), ("text",)),
}


def _half_year(day: date) -> str:
    """A term is known by it, so that telling the next term's start leaves this one's alone."""
    return f"{day.year}/{(day.month - 1) // 6 + 1}"


class Preference(BaseModel):
    """`SHAPES` says which fields each kind has."""

    id: int = 0
    kind: Kind
    name: str | None = None
    text: str | None = None
    weekday: int | None = None
    minutes: int | None = None
    start: date | None = None
    end: date | None = None
    start_time: str | None = None
    end_time: str | None = None
    weeks: int | None = None
    period: int | None = None

    @property
    def key(self) -> str:
        if self.kind == "term" and self.start:
            return _half_year(self.start)
        return fold("|".join(str(getattr(self, field)) for field in SHAPES[self.kind].key))

    @property
    def values(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"id", "kind"}, exclude_none=True)


class Remembered(BaseModel):
    preferences: list[Preference]
    profile: Profile  # what they add up to, with the classes and exams


def take_in(profile: Profile, preferences: Iterable[Preference], today: date) -> Profile:
    """Changes `profile` in place."""
    for preference in preferences:
        values = preference.model_dump(exclude_none=True)
        if preference.kind == "term":
            profile.term = _current(profile.term, Term(**values), today)
        _take(profile, preference.kind, values)
    profile.days_off.sort()
    return profile


def _current(known: Term | None, told: Term, today: date) -> Term:
    """The earlier of two terms counts until it ends or the later one begins."""
    if known is None or _half_year(known.start) == _half_year(told.start):
        return told
    earlier, later = sorted((known, told), key=lambda term: term.start)
    return earlier if today <= earlier.end and today < later.start else later


def _take(profile: Profile, kind: Kind, values: dict[str, Any]) -> None:
    match kind:
        case "limit" if "weekday" in values:
            profile.weekday_minutes[values["weekday"]] = values["minutes"]
        case "limit":
            profile.daily_minutes = values["minutes"]
        case "day_off":
            profile.days_off.append(values["weekday"])
        case "workdays_only":
            profile.workdays_only = True
        case "commitment":
            profile.commitments.append(Commitment(**values))
        case "absence":
            profile.absences.append(Absence(**values, reason=values.get("text", "")))
        case "alias":
            profile.aliases[values["name"]] = values["text"]
        case "period":
            profile.periods[values["period"]] = (values["start_time"], values["end_time"])
        case "makeup":
            profile.makeup_days[values["start"]] = values["weekday"]
        case "no_class":
            profile.cancellations.append(Cancellation(**values))
        case "fact":
            profile.notes.append(values["text"])
