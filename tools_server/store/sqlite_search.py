"""Ranked search of notes on SQLite's FTS5."""

from collections.abc import Sequence

from sqlalchemy import Float, Integer, Subquery, text

from guanjia.core.searching import is_prefix, terms

# bm25 is lower for a better match. Its weights are those of the owner, id, title, labels and body.
_RANKED = text(
    "SELECT CAST(note_id AS INTEGER) AS id, bm25(notes_index, 0, 0, 8, 4, 1) AS rank"
    " FROM notes_index WHERE notes_index MATCH :expression"
)


def ranked(user: str, runs: Sequence[str], *, every: bool) -> Subquery:
    """The `id` and `rank` (lowest first) of the user's notes that hold every run, or else any term of one."""
    parts = [terms(run) for run in runs] if every else [[term] for run in runs for term in terms(run)]
    wanted = (" AND " if every else " OR ").join(dict.fromkeys(map(_phrase, parts)))
    expression = f"owner:u{user.encode().hex()}0 AND {{title labels body}}:({wanted})"
    return _RANKED.bindparams(expression=expression).columns(id=Integer, rank=Float).subquery("ranked")


def _phrase(parts: list[str]) -> str:
    """Terms hold only letters and digits, and are quoted, so nothing that a user types is syntax."""
    return f'"{" ".join(parts)}"' + "*" * is_prefix(parts[-1])
