"""Which of the rules' requests a model could make too. The others stay with code."""

from pydantic import BaseModel

from guanjia.agents.language.notes.requests import AskNotes, DraftCard, DraftNote, FindNotes
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.questions.requests import AskLedger
from guanjia.agents.language.requests import Request
from guanjia.agents.model.catalogue import CATALOGUE

_WITHOUT_A_TOOL_OF_THEIR_OWN = ("remark", "show_task")
# The fields that a call cannot fill, or that code fills more surely.
_BEYOND_A_CALL = {
    "add_task": {"reminder"},
    "edit_task": {"reminder", "applies_to"},
    "add_transaction": {"doubt", "category"},
}
_WISHES = {"days", "calendar_days", "daily_minutes", "start", "deadline", "exam", "away", "weekdays_off"}
_LEDGER_QUESTION = {"book", "measure", "side", "periods", "subjects"}


def has_a_tool(request: Request) -> bool:
    """An outline or a note's body must stay as typed, and a card or a cited answer asks the model for itself."""
    if isinstance(request, MakePlan):
        return not (request.outline or request.quantity or request.effort_minutes)
    if isinstance(request, DraftNote | DraftCard | AskNotes):
        return isinstance(request, DraftNote) and request.refers_back
    return request.kind in (*CATALOGUE, "edit_task", *_WITHOUT_A_TOOL_OF_THEIR_OWN)


def fits_its_tool(request: Request) -> bool:
    if isinstance(request, MakePlan):
        return _given(request.wishes) <= _WISHES
    if isinstance(request, FindNotes):
        return _given(request.choice) <= {"words", "period", "every"}
    if isinstance(request, AskLedger):
        is_plain = request.measure in ("total", "breakdown", "average", "list") and request.side != "refund"
        return is_plain and _given(request) <= _LEDGER_QUESTION
    return not _given(request) & _BEYOND_A_CALL.get(request.kind, set())


def _given(request: BaseModel) -> set[str]:
    return set(request.model_dump(exclude_defaults=True))
