"""Ranked search of notes on PostgreSQL's text search."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Subquery, func, literal_column, select

from guanjia.core.searching import is_prefix, is_unspaced, terms
from guanjia.tools_server.store.tables.notes import notes

# The very expression that the index was made on.
_DOCUMENT: ColumnElement[str] = literal_column("notes_document(title_terms, label_terms, body_terms)")
_ALL_TERMS = notes.c.title_terms + " " + notes.c.label_terms + " " + notes.c.body_terms
_BY_LOG_OF_LENGTH = 1


def ranked(user: str, runs: Sequence[str], *, every: bool) -> Subquery:
    """The `id` and `rank` (lowest first) of the user's notes that hold every run, or else any term of one."""
    # Terms hold only letters and digits, and are quoted, so nothing that a user types is syntax.
    wanted = dict.fromkeys(f"'{term}'" + ":*" * is_prefix(term) for run in runs for term in terms(run))
    query = func.to_tsquery(literal_column("'notes_terms'"), (" & " if every else " | ").join(wanted))
    # A long note's positions stop at 16,383, so the order of a run's pairs is checked on the text.
    in_order = [_ALL_TERMS.contains(" ".join(terms(run))) for run in runs if every and is_unspaced(run)]
    found = select(notes.c.id, (-func.ts_rank(_DOCUMENT, query, _BY_LOG_OF_LENGTH)).label("rank"))
    return found.where(notes.c.user_id == user, _DOCUMENT.bool_op("@@")(query), *in_order).subquery("ranked")
