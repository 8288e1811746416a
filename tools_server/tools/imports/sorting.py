"""Which rows are new, which are known, and which the user had typed. One record answers for one row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from operator import itemgetter

from guanjia.core.categories import OTHER
from guanjia.core.imports import Choices
from guanjia.tools_server.store.staging import Entry, Staged
from guanjia.tools_server.store.tables import Row
from guanjia.tools_server.tools.imports.entries import BILLS, identity

Mark = tuple[str, str, int]  # an entry's key and order, and the record that it became


@dataclass(frozen=True)
class Stored:
    marks: list[Mark]  # of earlier files from the same source
    ids: set[int]  # of every record in the table
    rivals: list[Row]  # the records that a row may repeat although no such file wrote them


@dataclass
class Sorted:
    new: list[Entry]
    known: int = 0
    deleted: int = 0
    merges: list[tuple[Entry, Row]] = field(default_factory=list)


def sort_entries(staged: Staged, stored: Stored, choices: Choices) -> Sorted:
    alive = [mark for mark in stored.marks if mark[2] in stored.ids]
    dead = [] if choices.restore_deleted else [mark for mark in stored.marks if mark[2] not in stored.ids]
    unknown, taken = _unmarked(staged.entries, alive)
    if staged.source not in BILLS:
        rivals = ((identity(staged.source, row), row["id"]) for row in stored.rivals if row["id"] not in taken)
        unknown = _unclaimed(unknown, rivals, lambda entry: identity(staged.source, entry.content), {})
    result = Sorted(_unmarked(unknown, dead)[0], known=len(staged.entries) - len(unknown))
    result.deleted = len(unknown) - len(result.new)
    if staged.source in BILLS:
        _follow_purchases(staged.entries)
        _merge(result, stored.rivals if choices.merge else [], set(choices.apart))
    return result


def _unmarked(entries: list[Entry], marks: list[Mark]) -> tuple[list[Entry], set[int]]:
    """Order ids decide where both sides have them. A copy saved by Excel has lost its own."""
    taken: dict[int, Entry] = {}
    exact = (((key, order), id_) for key, order, id_ in marks)
    entries = _unclaimed(entries, exact, lambda entry: (entry.key, entry.order), taken)
    orderless = ((key, id_) for key, order, id_ in marks if not order and id_ not in taken)
    entries = _unclaimed(entries, orderless, lambda entry: entry.key, taken)
    rest = (((key, ""), id_) for key, _, id_ in marks if id_ not in taken)
    return _unclaimed(entries, rest, lambda entry: (entry.key, entry.order), taken), set(taken)


def _unclaimed(
    entries: list[Entry],
    records: Iterable[tuple[Hashable, int]],
    key_of: Callable[[Entry], Hashable],
    taken: dict[int, Entry],
) -> list[Entry]:
    """The entries that find no record with their key. Those that do are noted in `taken`, by its id."""
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for key, id_ in reversed(list(records)):
        waiting[key].append(id_)
    left = []
    for entry in entries:
        if waiting and (ids := waiting.get(key_of(entry))):
            taken[ids.pop()] = entry
        else:
            left.append(entry)
    return left


def _merge(result: Sorted, typed: list[Row], apart: set[int]) -> None:
    """The same day, kind and amount make a match. Among several, the same category is paired first."""
    taken: dict[int, Entry] = {}
    left = result.new
    for columns in (("date", "kind", "fen", "category"), ("date", "kind", "fen")):
        sum_of = itemgetter(*columns)
        free = ((sum_of(row), row["id"]) for row in typed if row["id"] not in taken)
        left = _unclaimed(left, free, lambda entry: sum_of(entry.content), taken)  # noqa: B023
    result.merges = [(taken[row["id"]], row) for row in typed if row["id"] in taken and row["id"] not in apart]
    merged = {id(entry) for entry, _ in result.merges}
    result.new = [entry for entry in result.new if id(entry) not in merged]


def _follow_purchases(entries: list[Entry]) -> None:
    """A refund's row says little, so it takes the category of what was bought from the same party."""
    bought: dict[Hashable, str] = {}
    for content in (entry.content for entry in entries):
        if content["kind"] == "expense" and (party := content["counterparty"]):
            bought[party, content["fen"]] = content["category"]
            bought |= {party: content["category"]} if content["category"] != OTHER else {}
    for content in (entry.content for entry in entries if entry.content["kind"] == "refund"):
        party = content["counterparty"]
        guess = bought.get(party, OTHER) if content["category"] == OTHER else content["category"]
        content["category"] = bought.get((party, content["fen"]), guess)
