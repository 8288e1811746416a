"""Stage 6b: what each cue is worth. A reading acts at SURE, and is offered as a question from LIKELY."""

from dataclasses import dataclass

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.readers import readings_of

SURE = 4
LIKELY = 1

WEIGHTS: dict[str, dict[str, float]] = {
    "add": {
        "asked to add": 5,
        "the command comes first": 6,
        "something is named": 1,
        "one of a list": 3,
        "dated": 2,
        "an errand or an obligation": 1,
        "a due word and a date": 0.5,
        "a priority": 2,
        "already happened": -4,
        "a record of money or time": -4,
        "a feeling": -2,
        "the grammar of chatter": -2,
        "gives a reason": -4,
        "only a wish": -1,
        "only a year": -1,
        "about a task that exists": -1,
        "asks for a service": -2,
        "says what a day is": -2,
        "points at a task": -4,
        "tells how things are": -4,
        "names someone else": -4,
        "may be someone else's": -1.5,
        "may only describe a routine": -1.5,
        "remarks on a series": -1.5,
        "a time is left unread": 0,
        "a change of mind is left unread": 0,
        "only comments": -2,
    },
    "edit": {
        "a change verb": 1,
        "a new value": 4,
        "names a task": 2,
        "no task is named": 0.5,
        "says how or where, not a name": -4,
        "only weighs the change": -4,
        "clears a field": 3,
        "no value, but plainly a command": 3,
        "dated like an errand": -4,
        "an errand follows the value": -3,
        "inside a message to someone": -6,
        "asks for a service": -4,
        "gives a reason": -4,
        "asks for a new one instead": -4,
        "it is the reminder that comes earlier": -8,
    },
    "restate": {
        "names a task by number": 5,
        "a priority for a named task": 5,
        "a new date for a named task": 5.5,
        "follows on from the last write": 5,
        "a date after a task's name": 3,
    },
    "complete": {
        "told to mark it done": 6,
        "says it is done": 0.5,
        "names a task": 4,
        "about the task just spoken of": 4,
        "nearly names a task": 3.5,
        "still to do": -6,
        "only partly done": -6,
        "an unknown doer": -6,
        "an unknown owner": -2,
        "only hearsay": -2,
        "only what befell it": -6,
        "may be only setting out": -2,
        "names a part that the title lacks": -2,
        "another verb than the task's": -2,
        "a loose name and a bare 了": -1,
        "a bare imperative": -2,
    },
    "reopen": {"told to reopen": 8, "a done task was marked by mistake": 6, "a done task is said not to be": 2},
    "delete": {
        "told to delete": 4.5,
        "a word for removing": 0.5,
        "names a task": 4,
        "about the task just spoken of": 3.5,
        "dated like an errand": -5,
    },
    "correct": {"another task was meant": 5, "another title was meant": 3, "names the part that was wrong": 2},
    "likewise": {"the same again for a named task": 5},
    "list": {
        "asks or says to show": 0.5,
        "speaks of tasks": 4.5,
        "only a filter": 4,
        "only the list's name": 4.5,
        "a search": 5,
        "a keyword that some task has": 4,
        "asks if there is any": 3.5,
        "follows on from a list": 5,
        "dated like an errand": -6,
        "asks how, not what": -6,
        "leaves something out": -12,
    },
    "show": {
        "asks about a named task": 5.5,
        "asks about the task just spoken of": 5.5,
        "asks when something is due": 4,
        "asks for several": -2,
    },
    "undo": {
        "told to undo": 9,
        "about something else": -7,
        "dated like an errand": -6,
        "only says to put it back": -3.5,
    },
    "export": {"told to export": 8, "asks for a file": 7, "about something else": -6, "dated like an errand": -6},
    "history": {"asks for the history": 7},
    "next_page": {"asks for more": 7},
}
# However plain the command, these get a question.
_DOUBTS = {"a time is left unread", "a change of mind is left unread"}
READING_ACTIONS = ("list", "show", "history", "next_page")


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    score: float
    reasons: list[str]

    @property
    def action(self) -> str:
        return self.reading.action

    @property
    def writes(self) -> bool:
        return self.action not in READING_ACTIONS


def candidates_of(clause: Clause) -> list[Candidate]:
    """Best first."""
    candidates = []
    for reading in readings_of(clause):
        found = [cue for cue, holds in reading.cues.items() if holds]
        score = sum(WEIGHTS[reading.action][cue] for cue in found)
        candidates.append(Candidate(reading, score if _DOUBTS.isdisjoint(found) else min(score, SURE - 1), found))
    return sorted(candidates, key=lambda candidate: -candidate.score)
