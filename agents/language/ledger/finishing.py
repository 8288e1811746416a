"""The tasks that a record finishes: 高数作业写完了，花了两小时, or 交了100班费 with 交班费 still open."""

from collections.abc import Sequence
from decimal import Decimal

from guanjia.agents.language.ledger.cues import cue
from guanjia.agents.language.ledger.marking import Stretch, mark
from guanjia.agents.language.ledger.naming import item_in, subject_in
from guanjia.agents.language.ledger.requests import AddTransaction
from guanjia.agents.language.ledger.unmeasured import names_a_task
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import MarkTask, Request
from guanjia.core.records import Task
from guanjia.core.text import search_key

_PAST_OF = {"pay": "paid", "buy": "bought"}


def tasks_finished(record: Request, said: Sequence[Stretch]) -> list[Request | str]:
    """Requests, or text for the task language to read."""
    if any(piece.has("partly") for piece in said):
        return []
    if finished := [part for piece in said if (part := _said_to_be_finished(piece))]:
        return finished
    if not (isinstance(record, AddTransaction) and record.flow == "expense" and record.note and record.amount):
        return []
    paid = [task for task in said[0].scene.tasks if _pays_for(task, record, said)]
    return [MarkTask(kind="complete_task", target=Target(id=paid[0].id))] if len(paid) == 1 else []


def _said_to_be_finished(piece: Stretch) -> Request | str | None:
    if not piece.has("finished", "settled"):
        return None
    if not piece.figures:
        return piece.typed if names_a_task(piece) or piece.has("task_number") else None
    words = subject_in(piece)
    is_named = piece.lengths and piece.scene.fit(words) > Fit.NEAR
    return MarkTask(kind="complete_task", target=Target(words=words)) if is_named else None


def _pays_for(task: Task, record: AddTransaction, said: Sequence[Stretch]) -> bool:
    """Only if the task asks for this very payment and no more: the same verb, the same thing, and no other sum."""
    verb = cue("paying_errand").search(task.title.lower())
    if task.status != "pending" or not verb:
        return False
    if not any(piece.has("deed") and _PAST_OF.get(verb[0], verb[0]) in piece.shown for piece in said):
        return False
    title = mark(task.title, said[0].scene)
    thing = search_key(item_in(title)).replace(verb[0], "", 1)
    is_the_sum = all(each.yuan == Decimal(record.amount or 0) for each in title.sums)
    return len(thing) > 1 and thing in search_key(record.note) and is_the_sum
