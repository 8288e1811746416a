"""Judging one turn by what it stored and what it said."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from guanjia.core.turn import Turn
from guanjia.evals.cases import GRADED_FIELDS, Kind, Pattern, PlanShape, Record, Step, field_of
from guanjia.evals.matching import contains, holds, leftovers, matches

Table = Mapping[int, Record]
Stored = Mapping[Kind, Table]

_ORDINARY_TASK: Pattern = {"status": "pending", "due_time": None, "repeat": None}
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


class Finding(BaseModel):
    """One way in which a turn differed from its case. `wrong` is a write that nobody asked for."""

    severity: Literal["wrong", "miss"]
    expected: str
    got: str


def grade(step: Step, turn: Turn, before: Stored, after: Stored) -> list[Finding]:
    """Everything amiss with a turn. None if it passed."""
    findings: list[Finding] = []
    for kind in GRADED_FIELDS:
        old, new = before.get(kind, {}), after.get(kind, {})
        findings += _additions(step, kind, [record for number, record in new.items() if number not in old])
        findings += _removals(step, kind, old, new)
        findings += _changes(step, kind, old, new)
    return [*findings, *_answer(step, turn)]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def brief(kind: Kind, record: Record) -> str:
    """A record without its bookkeeping and empty fields."""
    return _json({name: record[name] for name in ("id", *GRADED_FIELDS[kind]) if record.get(name)})


def _additions(step: Step, kind: Kind, added: list[Record]) -> Iterator[Finding]:
    if kind == "tasks" and step.plan:
        yield from _plan(step.plan, added)
        return
    patterns = [_with_defaults(kind, pattern) for pattern in step.adds.get(kind, [])]
    strays, unmet = leftovers(added, patterns)
    if strays or unmet:
        yield Finding(
            severity="wrong" if strays else "miss",
            expected=f"new {kind} {', '.join(map(_json, unmet))}" if unmet else f"no further {kind}",
            got=f"new {kind} {', '.join(brief(kind, record) for record in strays)}" if strays else "not added",
        )


def _with_defaults(kind: Kind, pattern: Pattern) -> Pattern:
    named = set(map(field_of, pattern))
    implied = _ORDINARY_TASK if kind == "tasks" else {}
    return pattern | {name: value for name, value in implied.items() if name not in named}


def _plan(shape: PlanShape, added: list[Record]) -> Iterator[Finding]:
    expected = f"a plan {shape.model_dump_json(exclude_none=True)}"
    leaves = [(task["due_date"] or "", task["title"]) for task in sorted(added, key=_by_day)]
    if not leaves:
        yield Finding(severity="miss", expected=expected, got="not added")
    elif not _fills(shape, leaves):
        yield Finding(severity="wrong", expected=expected, got=f"new tasks {_json(leaves)}")


def _by_day(task: Record) -> tuple[str, int]:
    return task["due_date"] or "", task["id"]


def _fills(shape: PlanShape, leaves: list[tuple[str, str]]) -> bool:
    days, titles = zip(*leaves, strict=True)
    written_once = max(Counter(leaves).values()) == 1
    return written_once and set(days) == set(shape.days) and shape.titles in (None, list(titles))


def _removals(step: Step, kind: Kind, old: Table, new: Table) -> Iterator[Finding]:
    expected = step.removes.get(kind, [])
    gone = [number for number in old if number not in new]
    for number in gone:
        if number not in expected:
            yield Finding(severity="wrong", expected=f"{kind} {number} kept", got=f"removed {brief(kind, old[number])}")
    for number in expected:
        if number not in gone:
            yield Finding(severity="miss", expected=f"{kind} {number} removed", got="not removed")


def _changes(step: Step, kind: Kind, old: Table, new: Table) -> Iterator[Finding]:
    patterns = {pattern["id"]: pattern for pattern in step.changes.get(kind, [])}
    kept = old.keys() & new.keys()
    for number in sorted(kept):
        yield from _change(kind, old[number], new[number], patterns.get(number))
    for number in sorted(patterns.keys() - kept):
        yield Finding(severity="miss", expected=f"{kind} changed to {_json(patterns[number])}", got="no such record")


def _change(kind: Kind, old: Record, new: Record, pattern: Pattern | None) -> Iterator[Finding]:
    moved = {name: new.get(name) for name in GRADED_FIELDS[kind] if new.get(name) != old.get(name)}
    expected = f"{kind} changed to {_json(pattern)}" if pattern else f"{kind} {old['id']} unchanged"
    got = f"{kind} changed to {_json({'id': old['id'], **moved})}" if moved else "not changed"
    if not all(_was_asked_for(name, new, pattern or {}) for name in moved):
        yield Finding(severity="wrong", expected=expected, got=got)
    elif pattern and not (moved and matches(new, pattern)):
        yield Finding(severity="miss", expected=expected, got=got)


def _was_asked_for(name: str, record: Record, pattern: Pattern) -> bool:
    verdicts = [holds(record, key, expected) for key, expected in pattern.items() if field_of(key) == name]
    return bool(verdicts) and all(verdicts)


def _answer(step: Step, turn: Turn) -> Iterator[Finding]:
    if turn.status not in step.status:
        status = f"{turn.status} ({turn.error.code})" if turn.error else turn.status
        yield Finding(severity="miss", expected=f"status {' or '.join(step.status)}", got=f"status {status}")
    # A reply says "down 20", so the sign of an expected number is left to its words.
    stated = {Decimal(number.replace(",", "")) for number in _NUMBER.findall(turn.reply)}
    absent = [_json(part) for part in step.reply_has if not contains(turn.reply, part)]
    absent += [f"the number {number}" for number in step.reply_numbers if abs(number) not in stated]
    for part in absent:
        yield Finding(severity="miss", expected=f"a reply with {part}", got="a reply without it")
    for part in step.reply_lacks:
        if contains(turn.reply, part):
            yield Finding(severity="miss", expected=f"a reply without {_json(part)}", got="a reply with it")
