"""A date or a priority said of a task that exists, with no verb: 任务2周五截止, 错题本不急, 不对，是后天."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import is_bare_verb, says_something
from guanjia.agents.language.readers.changes import Change
from guanjia.agents.language.requests import AddTask, EditTask, Target
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import THINGS, Tokens


def read_restatement(clause: Clause) -> Reading | None:
    tokens, scene = clause.tokens, clause.scene
    if clause.frames or not tokens.has("time", "dated", "priority", "field", "repeat"):
        return None
    change = Change(clause, tokens, Tokens())
    if (
        not change.values
        or _is_a_complaint(clause, change)
        or _errand_follows(clause.around(change.values.last).after(change.values.last))
    ):
        return None
    if change.values.last is not tokens.last and not tokens.before(change.values.head) and says_something(tokens):
        return None  # 明天，交报告
    if (
        change.edit.when
        and clause.around(change.values.last).after(change.values.last).has("over", "result", "finish")
        and tokens.has("le", "over")
    ):
        return None  # 昨天就做完了
    targets = targets_in(clause, change.values.head, change.values)
    if tokens.has("correction") and not is_known(clause, targets) and not tokens.has("noun"):
        targets = [Target()]  # other words around a correction only apologise for it
    target, edit = targets[0], change.edit
    if target.every and not (target.recent and isinstance(scene.last_request, AddTask | EditTask)):
        return None
    is_named_first = (
        bool(target.words) and is_known(clause, targets) and says_something(tokens.before(change.values.last))
    )
    is_definite = tokens.has("pronoun", "plural", "recent", "correction", "former") or _is_a_field_of_it(clause)
    is_revised = is_definite or tokens.has("revision", "excuse")
    follows_a_write = isinstance(scene.last_request, AddTask | EditTask)
    cues = {
        "names a task by number": target.id is not None or target.place is not None,
        "a priority for a named task": is_named_first and bool(edit.priority) and not edit.when,
        "a new date for a named task": is_named_first and bool(edit.when) and is_revised,
        "a date after a task's name": is_named_first
        and bool(edit.when)
        and not is_revised
        and scene.fit(target.words) >= Fit.FULL,
        "follows on from the last write": not target.is_named
        and bool(scene.focus)
        and (follows_a_write or is_definite),
    }
    return Reading("restate", change.for_each(edit, targets), change.values.last, cues)


def _is_a_complaint(clause: Clause, change: Change) -> bool:
    """今天太累了 gives no new date."""
    return bool(change.edit.when) and clause.around(change.values.last).has("feeling", "excuse", "negator")


def _errand_follows(tokens: Tokens) -> bool:
    return any(
        not is_bare_verb(token) and not token.has("filler", "change_to", "starting")
        for token in tokens.only("verb", *THINGS)
    )


def _is_a_field_of_it(clause: Clause) -> bool:
    """作业的截止日期是…"""
    return any(clause.previous(field).has("of") for field in clause.tokens.only("field"))
