"""Finding the desk for a request, a receipt, a record or a question."""

from functools import cache

from guanjia.agents.desks.desk import Desk
from guanjia.agents.language.requests import Request


@cache
def _desks() -> tuple[Desk, ...]:
    # Imported late, because the desks build on the agents' modules that call them.
    from guanjia.agents.desks import campus, imports, ledger, notes, progress, questions, reminders

    return ledger.DESK, questions.DESK, notes.DESK, imports.DESK, campus.DESK, progress.DESK, reminders.DESK


def open_desks() -> None:
    """Imports them now, so that no turn has to."""
    _desks()


def desk_for(request: Request) -> Desk | None:
    return next((desk for desk in _desks() if isinstance(request, desk.requests)), None)


def desk_of_tool(tool: str) -> Desk | None:
    return next((desk for desk in _desks() if tool in desk.tools), None)


def desk_of_record(kind: str) -> Desk:
    return next(desk for desk in _desks() if kind in desk.records)


def desk_of_slot(slot: str) -> Desk | None:
    return next((desk for desk in _desks() if slot in desk.slots), None)
