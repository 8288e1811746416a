"""A date or a priority said of a task that exists, with no verb: 任务2周五截止, 错题本不急, 不对，是后天."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import is_bare_verb, says_something
from guanjia.agents.language.readers.changes import Change
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AddTask, EditTask
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import THINGS, Tokens


def read_restatement(clause: Clause) -> Reading | None:
    if clause.frames or not clause.tokens.has("time", "dated", "priority", "field", "repeat"):
        return None
    change = Change(clause, clause.tokens, Tokens())
    if not change.values or not _is_a_new_value(clause, change):
        return None
    targets = targets_in(clause, change.values.head, change.values)
    corrects = clause.tokens.has("correction") or _only_says_the_right_value(clause, change.values)
    if corrects and not is_known(clause, targets) and not clause.tokens.has("noun"):
        targets = [Target()]  # other words around a correction only apologise for it
    if targets[0].every and not (targets[0].recent and _follows_a_write(clause)):
        return None
    requests = change.for_each(change.edit, targets)
    return Reading("restate", requests, change.values.last, _cues(clause, change, targets))


def _cues(clause: Clause, change: Change, targets: list[Target]) -> dict[str, bool]:
    tokens, target, edit = clause.tokens, targets[0], change.edit
    is_named = bool(target.words) and is_known(clause, targets)
    is_named_first = is_named and says_something(tokens.before(change.values.last))
    is_dated = is_named_first and bool(edit.when)
    is_definite = tokens.has("pronoun", "plural", "recent", "correction", "former") or _is_a_field_of_it(clause)
    is_revised = is_definite or tokens.has("revision", "excuse")
    is_about_the_focus = bool(clause.scene.focus) and not target.is_named
    return {
        "names a task by number": target.id is not None or target.place is not None,
        "a priority for a named task": is_named_first and bool(edit.priority) and not edit.when,
        "a new date for a named task": is_dated and is_revised,
        "a date after a task's name": is_dated and not is_revised and clause.scene.fit(target.words) >= Fit.FULL,
        "follows on from the last write": is_about_the_focus and (is_definite or _follows_a_write(clause)),
    }


def _only_says_the_right_value(clause: Clause, values: Tokens) -> bool:
    """糊涂了，是晚上8点, just after a write. Whatever the first words are, they own up to a slip."""
    before = clause.tokens.before(values.head).without("filler", "particle")
    is_last = not clause.tokens.after(values.last).without("particle", "emoji", "filler")
    return is_last and before.last.has("copula") and before.previous(before.last).has("le") and _follows_a_write(clause)


def _follows_a_write(clause: Clause) -> bool:
    return isinstance(clause.scene.last_request, AddTask | EditTask)


def _is_a_new_value(clause: Clause, change: Change) -> bool:
    """Not so in 明天交报告, 今天太累了 or 昨天就做完了."""
    tokens, value = clause.tokens, change.values.last
    around = clause.around(value)
    leads_a_task = change.values.head is tokens.head and value is not tokens.last and says_something(tokens)
    if leads_a_task or _errand_follows(around.after(value)):
        return False
    is_a_complaint = around.has("feeling", "excuse", "negator")
    is_news = around.after(value).has("over", "result", "finish") and tokens.has("le", "over")
    return not (change.edit.when and (is_a_complaint or is_news))


def _errand_follows(tokens: Tokens) -> bool:
    return any(
        not is_bare_verb(token) and not token.has("filler", "change_to", "starting")
        for token in tokens.only("verb", *THINGS)
    )


def _is_a_field_of_it(clause: Clause) -> bool:
    """作业的截止日期是…"""
    return any(clause.previous(field).has("of") for field in clause.tokens.only("field"))
