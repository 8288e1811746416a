"""Whether stored records fit a case's patterns."""

from decimal import Decimal
from typing import Any

from guanjia.evals.cases import Pattern, Record, field_of


def contains(text: object, part: str) -> bool:
    """A substring test that ignores case and spaces."""
    return _squeezed(part) in _squeezed("" if text is None else str(text))


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def holds(record: Record, key: str, expected: Any) -> bool:
    """Whether one entry of a pattern is true of the record."""
    stored = record.get(field_of(key))
    if key.endswith("_has"):
        return all(contains(stored, part) for part in expected)
    if key.endswith("_lacks"):
        return not any(contains(stored, part) for part in expected)
    if key == "amount":
        return Decimal(str(stored)) == Decimal(str(expected))
    return bool(stored == expected) or not (stored or expected)  # null, "" and [] all mean none


def matches(record: Record, pattern: Pattern) -> bool:
    return all(holds(record, key, expected) for key, expected in pattern.items())


def leftovers(records: list[Record], patterns: list[Pattern]) -> tuple[list[Record], list[Pattern]]:
    """The records and patterns without a partner, once as many as possible are paired one to one.

    Taking the first fit would not do: a loose pattern may take the only record that a strict one fits.
    """
    options = [[index for index, record in enumerate(records) if matches(record, pattern)] for pattern in patterns]
    partners: dict[int, int] = {}
    unmet = [pattern for index, pattern in enumerate(patterns) if not _claim(index, options, partners, set())]
    return [record for index, record in enumerate(records) if index not in partners], unmet


def _claim(pattern: int, options: list[list[int]], partners: dict[int, int], tried: set[int]) -> bool:
    """Find this pattern a record, moving earlier patterns to their other options if need be."""
    for record in sorted(options[pattern], key=partners.__contains__):
        if record in tried:
            continue
        tried.add(record)
        if record not in partners or _claim(partners[record], options, partners, tried):
            partners[record] = pattern
            return True
    return False
