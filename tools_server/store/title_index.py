"""Which tasks hold each character and each pair of characters in their titles, as sets of ids in bits.

Common characters are in thousands of titles, so an index with a row for each would be as slow as a scan. Here a
lookup reads a few rows for each term, and ranking is arithmetic on whole sets. Being a plain table, the index is the
same in both databases and travels in a backup.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice, pairwise
from operator import and_

from sqlalchemy import bindparam, delete, select, update

from guanjia.core.names import EXAM_SIGNS, is_exam
from guanjia.tools_server.store.scope import Scope, owned
from guanjia.tools_server.store.tables import Row, tasks, title_pieces

# Two further sets, whose names are too long to be pieces of a title.
_PENDING, _EXAMS = "pending", "exams"
_BLOCK_IDS = 2048  # that one row covers
_PIECES_PER_QUERY = 900

_columns = title_pieces.c
_READ = select(_columns.piece, _columns.block, _columns.bits).where(
    owned(title_pieces), _columns.piece.in_(bindparam("pieces", expanding=True))
)
_READ_BLOCK = _READ.where(_columns.block == bindparam("in_block"))
_ONE = owned(title_pieces) & (_columns.piece == bindparam("of_piece")) & (_columns.block == bindparam("in_block"))
_CHANGE = update(title_pieces).where(_ONE)
_REMOVE = delete(title_pieces).where(_ONE)


async def best(scope: Scope, keys: Collection[str], count: int) -> list[int]:
    """The tasks that hold the greatest total length of `keys`; among equals the oldest open ones, then the newest done.

    A key counts as held when all its pairs are, so a task may be ranked too high, but never too low.
    """
    sets = await _read(scope, {_PENDING}.union(*map(_pieces_to_find, keys)))
    digits: defaultdict[int, int] = defaultdict(int)  # for each binary digit, the tasks whose score has it
    holders = 0
    for key in keys:
        held = reduce(and_, (sets[piece] for piece in _pieces_to_find(key)))
        _add_to_scores(digits, held, len(key))
        holders |= held
    ties = _by_score(holders, [digits[place] for place in sorted(digits, reverse=True)])
    in_order = (chain(_rising(ids & sets[_PENDING]), _falling(ids & ~sets[_PENDING])) for ids in ties)
    return list(islice(chain.from_iterable(in_order), count))


async def pending_exams(scope: Scope, count: int) -> list[int]:
    """The newest open tasks that are the sitting of an exam: dated, and in no plan."""
    sets = await _read(scope, [_PENDING, _EXAMS])
    return list(islice(_falling(sets[_PENDING] & sets[_EXAMS]), count))


async def follow(scope: Scope) -> None:
    """Brings the index up to date with what the scope has written, an undo's reverts included."""
    edits: defaultdict[int, dict[str, _Edit]] = defaultdict(lambda: defaultdict(_Edit))
    for change in scope.changes:
        if change.table_name == tasks.name:
            block, place = divmod(change.record_id, _BLOCK_IDS)
            before, after = _pieces_of(change.before), _pieces_of(change.after)
            for piece in before ^ after:
                edits[block][piece].note(1 << place, holds=piece in after)
    for block, pieces in edits.items():
        for some in _batches(pieces):
            await _write(scope, block, {piece: pieces[piece] for piece in some})


@dataclass(slots=True)
class _Edit:
    touched: int = 0
    holding: int = 0

    def note(self, bit: int, *, holds: bool) -> None:
        self.touched |= bit
        self.holding = self.holding | bit if holds else self.holding & ~bit

    def applied_to(self, ids: int) -> int:
        return ids & ~self.touched | self.holding


async def _write(scope: Scope, block: int, edits: dict[str, _Edit]) -> None:
    rows = await scope.rows(_READ_BLOCK, {"pieces": list(edits), "in_block": block})
    known = {row["piece"]: _unpacked(row["bits"]) for row in rows}
    bits = {piece: _packed(edit.applied_to(known.get(piece, 0))) for piece, edit in edits.items()}
    key = {"user": scope.user, "in_block": block}
    if changed := [key | {"of_piece": piece, "bits": bits[piece]} for piece in known if bits[piece]]:
        await scope.connection.execute(_CHANGE, changed)
    if emptied := [key | {"of_piece": piece} for piece in known if not bits[piece]]:
        await scope.connection.execute(_REMOVE, emptied)
    new = [piece for piece in bits if bits[piece] and piece not in known]
    await scope.insert(
        title_pieces, ({"user_id": scope.user, "piece": p, "block": block, "bits": bits[p]} for p in new)
    )


async def _read(scope: Scope, pieces: Iterable[str]) -> dict[str, int]:
    sets: dict[str, int] = defaultdict(int)
    for some in _batches(pieces):
        for row in await scope.rows(_READ, {"pieces": some}):
            sets[row["piece"]] |= _unpacked(row["bits"]) << row["block"] * _BLOCK_IDS
    return sets


def _pieces_of(task: Row | None) -> set[str]:
    if task is None:
        return set()
    key = task["folded_title"]
    marks = {
        _PENDING: task["status"] == "pending",
        _EXAMS: task["due_date"] and not task["plan_id"] and _names_an_exam(task),
    }
    return {*key, *_pairs(key), *(mark for mark, holds in marks.items() if holds)}


def _names_an_exam(task: Row) -> bool:
    return any(sign in task["folded_title"] for sign in EXAM_SIGNS) and is_exam(task["title"])


def _pieces_to_find(key: str) -> list[str]:
    return _pairs(key) or [key]


def _pairs(key: str) -> list[str]:
    return [first + second for first, second in pairwise(key)]


def _add_to_scores(digits: defaultdict[int, int], ids: int, points: int) -> None:
    """Binary addition, for every task at once."""
    for place in range(points.bit_length()):
        carry = ids if points >> place & 1 else 0
        while carry:
            digits[place], carry = digits[place] ^ carry, digits[place] & carry
            place += 1


def _by_score(ids: int, digits: list[int]) -> Iterator[int]:
    """The sets of equal score, highest first."""
    if ids and digits:
        yield from _by_score(ids & digits[0], digits[1:])
        yield from _by_score(ids & ~digits[0], digits[1:])
    elif ids:
        yield ids


def _rising(ids: int) -> Iterator[int]:
    while ids:
        lowest = ids & -ids
        yield lowest.bit_length() - 1
        ids ^= lowest


def _falling(ids: int) -> Iterator[int]:
    while ids:
        yield (highest := ids.bit_length() - 1)
        ids ^= 1 << highest


def _batches(pieces: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(pieces)
    while batch := list(islice(remaining, _PIECES_PER_QUERY)):
        yield batch


def _packed(ids: int) -> bytes:
    return ids.to_bytes(-(-ids.bit_length() // 8), "little")


def _unpacked(bits: bytes) -> int:
    return int.from_bytes(bits, "little")
