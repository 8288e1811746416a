"""Reads the files with plain SQL, and compares them with the script."""

import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from guanjia.evals.faults.script import Fact, Step

NOTHING, COMMITTED, RECORDED = STAGES = ("nothing written", "committed", "in the transcript")

_FACTS = (
    "SELECT 'task', title, due_date, status FROM tasks WHERE plan_id IS NULL",
    "SELECT 'leaf', t.title, p.title FROM tasks t LEFT JOIN plans p ON p.id = t.plan_id WHERE t.plan_id IS NOT NULL",
    "SELECT 'plan', title FROM plans",
    "SELECT 'money', fen FROM transactions",
    "SELECT 'note', body FROM notes",
    "SELECT 'history entry' FROM journal_groups",
    "SELECT 'proposal', status FROM proposals",
)


class Broken(Exception):
    """A promise was not kept."""


def check_folder(folder: Path, script: list[Step], answered: int, *, in_turn: bool) -> str:
    """The steps that were answered are stored once each, and the one cut short wholly or not at all.

    Returns how far that one had got.
    """
    with _copy_of(folder / "checkpoints.db"), _copy_of(folder / "guanjia.db") as records:
        stored, turns = _facts(records), len(_rows(records, "SELECT 1 FROM turns"))
    before, after = _expected(script[:answered]), _expected(script[: answered + in_turn])
    if stored not in (before, after):
        raise Broken(f"missing {list(after - stored)[:5]}, extra {list(stored - after)[:5]}")
    if in_turn and stored == after and turns == answered + 1:
        return RECORDED
    if turns != answered:
        raise Broken(f"the transcript has {turns} turns after {answered} answers")
    return COMMITTED if stored != before else NOTHING


def check_answer(step: Step, status: str, reply: str) -> None:
    if status != ("needs_approval" if step.proposes else "ok") or step.shows not in reply:
        raise Broken(f"{step.kind} ({step.text[:30]!r}) was answered {status}: {reply!r}")


def _expected(steps: list[Step]) -> Counter[Fact]:
    facts: Counter[Fact] = Counter()
    for step in steps:
        facts.update([*step.adds, *[("history entry",)] * step.writes])
        facts.subtract(step.removes)
    proposed, waiting = sum(step.proposes for step in steps), int(bool(steps) and steps[-1].proposes)
    facts.update({("proposal", "waiting"): waiting, ("proposal", "applied"): proposed - waiting})
    return +facts


def _facts(database: sqlite3.Connection) -> Counter[Fact]:
    return Counter(row for query in _FACTS for row in _rows(database, query))


def _rows(database: sqlite3.Connection, query: str) -> list[Fact]:
    """A process killed during its first start leaves no tables at all."""
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    return database.execute(query).fetchall() if has_tables else []


@contextmanager
def _copy_of(path: Path) -> Iterator[sqlite3.Connection]:
    """Opening the file itself would recover its log, and that is the next process's job."""
    with tempfile.TemporaryDirectory(prefix="guanjia-") as folder:
        for suffix in ("", "-wal", "-journal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copy(part, folder)
        with closing(sqlite3.connect(Path(folder) / path.name)) as database:
            try:
                (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            except sqlite3.DatabaseError as error:
                verdict = str(error)
            if verdict != "ok":
                raise Broken(f"{path.name} is damaged: {verdict}")
            yield database
