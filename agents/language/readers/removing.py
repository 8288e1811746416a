"""Deleting a task, and taking back its completion."""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import says_not_done
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import MarkTask, Request
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import NOTHING, PADDING, Token, Tokens


def read_delete(clause: Clause) -> Reading | None:
    trigger = _deleting_word(clause)
    if not trigger:
        return None
    targets = targets_in(clause, trigger)
    if trigger.has("erase_all") and not targets[0].is_named:
        targets = [Target(every=True)]
    known, tokens = is_known(clause, targets), clause.tokens
    dates = [token for token in _dates_of(clause, trigger) if clause.is_ahead(token)]
    if known and tokens.before(trigger).has("task_word"):  # 每周跑步那个任务删了
        dates = [token for token in dates if not token.has("repeat")]
    is_dated = bool(dates) and not targets[0].among.due and (not known or dates[0].start < trigger.start)
    points_back = trigger.has("erase") or tokens.has("pronoun", "recent")
    cues = {
        "told to delete": trigger.has("erase"),
        "a word for removing": not trigger.has("erase"),
        "names a task": known,
        "about the task just spoken of": points_back and not targets[0].is_named and not known,
        "dated like an errand": is_dated,
    }
    requests: list[Request] = [MarkTask(kind="delete_task", target=target) for target in targets]
    return Reading(
        "delete", requests, trigger, cues, frozenset([*tokens.only("cancel"), *[trigger] * trigger.has("negator")])
    )


def _dates_of(clause: Clause, trigger: Token) -> Tokens:
    """Those in its own segment, and one that stands alone at the start."""
    opening = clause.segments[0].tokens
    alone = opening if not opening.without("time", "repeat", *PADDING) else Tokens()
    return Tokens([*alone, *clause.around(trigger)]).only("time", "repeat")


def _deleting_word(clause: Clause) -> Token:
    tokens = clause.tokens
    commands = Tokens(token for token in tokens.only("delete") if not clause.next(token).has("of"))
    if command := commands.first("erase") or commands.head or tokens.first("cancel"):
        return command
    if tokens.head.text == "不要" and tokens.has("id", "place") and tokens.last.has("le"):  # 不要任务4了
        return tokens.head
    return tokens.first("off") if any(token.text == "take" for token in tokens) else NOTHING


def read_reopen(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    not_done = Tokens(
        t for t in tokens.only("status", "not_yet") if t.has("not_yet") or says_not_done(clause.around(t), t)
    )
    undo = tokens.first("undo")
    told = tokens.first("reopen") or (undo if undo and tokens.after(undo).has("finish") else NOTHING)
    hinted = tokens.first("redo", "put_back") or (tokens.first("correction") if not_done else NOTHING)
    trigger = told or hinted or not_done.head
    if not trigger:
        return None
    targets = targets_in(clause, trigger, [*not_done, *tokens.only("undo", "redo", "put_back", "status")])
    is_done = _is_done(clause, targets[0])
    is_plainly_meant = (
        is_known(clause, targets) or not targets[0].is_named or len(told.text) > 2
    )  # 恢复训练 is an errand
    cues = {
        "told to reopen": bool(told) and is_plainly_meant,
        "a done task was marked by mistake": bool(hinted) and is_done,
        "a done task is said not to be": bool(not_done) and is_done,
    }
    requests: list[Request] = [MarkTask(kind="reopen_task", target=target) for target in targets]
    return Reading("reopen", requests, trigger, cues, frozenset([*not_done, *tokens.only("status")]))


def _is_done(clause: Clause, target: Target) -> bool:
    scene = clause.scene
    if target.words:
        matches = scene.matches(target.words)
        return bool(matches) and all(match.task.status == "done" and match.fit > Fit.NEAR for match in matches)
    ids = scene.focus if target.id is None else [target.id]
    return any(task.id in ids and task.status == "done" for task in scene.tasks)
