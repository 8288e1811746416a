"""Words that narrow a waiting change to some of its tasks: 班费留着, 除了7, 只删1和3."""

from collections.abc import Sequence

from guanjia.agents.language.choices import clause_of
from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit, best_matches
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import at_places
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.targets import targets_in
from guanjia.agents.language.tokens import QUESTION_WORDS, Segment
from guanjia.core.records import Task

_SPARES = ("negator", "sparing", "stays")
_ACTIONS = ("delete", "change_to", "complete", "later", "earlier")


def left_out(text: str, proposed: Sequence[Task], scene: Scene) -> set[int] | None:
    """The ids that `text` takes out of the proposal. None unless that is all it says."""
    clause = clause_of(text, scene)
    if clause.tokens.has("time", "duration", "priority", "question", *QUESTION_WORDS):
        return None
    every = {task.id for task in proposed}
    spared: set[int] = set()
    kept: set[int] = set()
    for segment in clause.segments:
        if segment.tokens.has("rest") and not segment.tokens.has("sparing"):
            continue  # 其他删掉
        ids = _ids_in(segment, clause, proposed)
        if not ids or not ids <= every or not segment.tokens.has(*_SPARES, "only", *_ACTIONS):
            return None
        (spared if segment.tokens.has(*_SPARES) else kept).update(ids)
    out = spared | (every - kept if kept else set())
    return out if out and out != every else None


def _ids_in(segment: Segment, whole: Clause, proposed: Sequence[Task]) -> set[int]:
    clause = Clause(whole.message, whole.scene, (segment,))
    grammar = segment.tokens.only(*_SPARES, "only", *_ACTIONS)
    ids = [_id_of(target, proposed) for target in targets_in(clause, grammar.head, grammar)]
    return set(ids) if all(ids) else set()


def _id_of(target: Target, proposed: Sequence[Task]) -> int:
    """0 if it names no one task."""
    if target.id is not None:
        return target.id
    if target.place is not None:
        return next((task.id for task in at_places(proposed, target.place)), 0)
    matches = [match for match in best_matches(target.words, proposed) if match.fit > Fit.NEAR]
    return matches[0].task.id if len(matches) == 1 else 0
