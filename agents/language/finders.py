"""Each finder takes its own requests out of a message, and leaves the rest to those after it. Tasks come last."""

from collections.abc import Callable, Sequence

from guanjia.agents.language.campus import finding as campus
from guanjia.agents.language.corrections import corrected
from guanjia.agents.language.ledger import finding as ledger
from guanjia.agents.language.lookups import finding as lookups
from guanjia.agents.language.notes import finding as notes
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.plans import finding as plans
from guanjia.agents.language.progress import finding as progress
from guanjia.agents.language.questions import finding as questions
from guanjia.agents.language.reminders import finding as reminders
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene

Finder = Callable[[str, Scene], list[Request | str] | None]

_FINDERS: tuple[Finder, ...] = (
    campus.find_personal,
    notes.find,
    campus.find,
    plans.find_unmistakable,
    progress.find,
    reminders.find,
    questions.find,
    lookups.find,
    plans.find,
    ledger.find,
)
# Tasks and records read a correction for themselves. These finders would keep both versions.
_GIVEN_AS_MEANT = (campus.find_personal, campus.find, plans.find_unmistakable, progress.find, plans.find)


def find_all(text: str, scene: Scene) -> list[Request | str]:
    """The requests found, and between them the stretches of text that no finder took."""
    if hidden := plans.with_outline_hidden(text, scene):
        parts = _found(hidden[0], scene, _FINDERS)
        if plan := next((part for part in parts if isinstance(part, MakePlan) and part.outline), None):
            plan.outline = hidden[1]
            return parts
    return _found(text, scene, _FINDERS)


def _found(text: str, scene: Scene, finders: Sequence[Finder]) -> list[Request | str]:
    as_meant = corrected(text, scene.now)
    for index, finder in enumerate(finders):
        if (parts := finder(as_meant if finder in _GIVEN_AS_MEANT else text, scene)) is not None:
            return [found for part in parts for found in _within(part, scene, finders[index + 1 :])]
    return [text]


def _within(part: Request | str, scene: Scene, finders: Sequence[Finder]) -> list[Request | str]:
    if not isinstance(part, str):
        return [part]
    return _found(part, scene, finders) if part.strip() else []
