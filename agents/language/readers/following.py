"""Words that only make sense after the last request: 英语作业也是, 说错了，是任务2, 不是电影，是话剧."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.names import name_in, names_something, says_something
from guanjia.agents.language.readers.renaming import typed_title, up_to_a_comma
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import AddTask, EditTask, MarkTask, Request
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import NOTHING, Token, Tokens
from guanjia.core.text import fold


def read_likewise(clause: Clause) -> Reading | None:
    last, tokens = clause.scene.last_request, clause.tokens
    adds_one_more = tokens.head.text == "还有" and not tokens.has("verb", "modal")
    trigger = tokens.first("likewise") or (tokens.head if adds_one_more else NOTHING)
    if (
        not trigger
        or not isinstance(last, MarkTask | EditTask)
        or tokens.has("time", "duration", "priority", "that_day")
    ):
        return None
    targets = targets_in(clause, trigger)
    requests: list[Request] = [last.model_copy(update={"target": target}) for target in targets]
    return Reading("likewise", requests, trigger, {"the same again for a named task": is_known(clause, targets)})


def _correcting_copula(clause: Clause) -> Token:
    """The 是 of 不对，是… and of 不是A，是B."""
    copula = clause.tokens.only("copula").last
    return copula if copula and clause.tokens.before(copula).has("correction", "is_not") else NOTHING


def read_other_task(clause: Clause) -> Reading | None:
    """说错了，是任务2, straight after completing another."""
    last, focus, copula = clause.scene.last_request, clause.scene.focus, _correcting_copula(clause)
    if not (copula and focus and isinstance(last, MarkTask) and last.kind == "complete_task"):
        return None
    targets = targets_in(clause, copula, clause.tokens.before(copula))
    requests: list[Request] = [MarkTask(kind="reopen_task", target=Target(id=task_id)) for task_id in focus]
    requests += [last.model_copy(update={"target": target}) for target in targets]
    cues = {"another task was meant": is_known(clause, targets) and not targets[0].every}
    return Reading("correct", requests, copula, cues, frozenset(clause.tokens.before(copula)))


def read_other_title(clause: Clause) -> Reading | None:
    """不是医院，是校医室 replaces a part of the task just added. 不对，是英语作业 may replace all of it."""
    last, copula = clause.scene.last_request, _correcting_copula(clause)
    if not (copula and isinstance(last, AddTask)):
        return None
    title = up_to_a_comma(clause, clause.around(copula).after(copula))
    if not says_something(title) or title.has("time", "priority"):
        return None
    before = clause.tokens.before(copula)
    wrong = before.after(before.first("is_not")) if before.has("is_not") else Tokens()
    part = fold(name_in(clause, wrong)) if names_something(clause, wrong) else ""
    edit = EditTask(target=Target(), title=typed_title(clause, title), replaces=part)
    cues = {"another title was meant": True, "names the part that was wrong": bool(part) and part in fold(last.title)}
    return Reading("correct", [edit], copula, cues, frozenset(before))
