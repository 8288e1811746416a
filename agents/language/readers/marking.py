"""Completing, reopening and deleting."""

from typing import Literal

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.mood import says_not_done
from guanjia.agents.language.requests import EditTask, MarkTask, Request, Target
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import CONTENT, PADDING, Token, Tokens

_CARRIED_THROUGH = ("完", "完了", "好了", "完毕", "妥了")  # these make a verb of an unknown word before them


def _requests(kind: Literal["complete_task", "reopen_task", "delete_task"], targets: list[Target]) -> list[Request]:
    return [MarkTask(kind=kind, target=target) for target in targets]


def _is_planned(clause: Clause, trigger: Token) -> bool:
    """明天得把报告交了 is still to do."""
    around, today = clause.around(trigger), clause.scene.today
    later = any(
        t.mention is None
        or (t.mention.start > today and t.mention.form not in ("weekday", "day", "month_day", "none"))
        or t.mention.deadline
        for t in around.only("time")
    )
    told_off = (
        around.has("time")
        and (around.has("object_marker") or not around.has("le", "over", "did", "already"))
        and any(map(clause.is_ahead, around.only("time")))
    )
    obliged = any(
        not token.has("verb") or around.next(token).has("verb", "object_marker")
        for token in around.before(trigger).only("modal", "want")
    )
    is_report = trigger.text in ("done", "finished", "completed") or trigger.has("did") or around.has("already")
    return (
        obliged
        or around.has("remember", "repeat")
        or ((later or (told_off and not _today_only(clause, around))) and not is_report)
    )


def _today_only(clause: Clause, around: Tokens) -> bool:
    """今天把书还了 reports, most often."""
    mentions = [token.mention for token in around.only("time")]
    evening_ahead = any("晚" in token.text for token in around.only("time")) and clause.scene.now.hour < 19
    return (
        around.has("le", "over")
        and not evening_ahead
        and all(m and m.end == clause.scene.today and not m.deadline for m in mentions)
    )


def _report(tokens: Tokens) -> Token | None:
    """The word that says that something was carried through: 写完了, 交过了, 已交, submitted."""
    for index, token in enumerate(tokens):
        before, after = tokens.at(index - 1), tokens.at(index + 1)
        is_verb = (before.has("verb") and not before.has("show", "delete", "cancel")) or before.text in ("看", "取消")
        ends = not Tokens(tokens[index + 1 :]).without(*PADDING, "le", "question", "rising", "finish")
        if (token.has("did") and not token.has("have")) or (token.text == "got" and after.has("article")):
            return token
        if token.has("le", "over") and (
            is_verb or (before.has("result") and (tokens.at(index - 2).has("verb", "text")))
        ):
            return token
        if (
            token.text in _CARRIED_THROUGH
            and before.has(*CONTENT)
            and (ends or tokens.has("le", "already") or token.has("over"))
        ):
            return token
        if token.has("over") and ends and before.text:
            return token
        if (
            token.has("result")
            and is_verb
            and (tokens.last.has("le") or tokens.has("already") or (ends and not token.has("verb")))
        ):
            return token
        if token.has("already") and after.has("verb") and not token.is_english and not token.has("recent"):
            return token
        if token.has("le") and ends and Tokens(tokens[:index]).has("already") and Tokens(tokens[:index]).has("verb"):
            return token
    return _report_with_object(tokens)


def _report_with_object(tokens: Tokens) -> Token | None:
    """书还给图书馆了, 给奶奶打电话了."""
    last = tokens.without(*PADDING).last
    return (
        last
        if last.has("le")
        and any(not t.has("show", "delete", "cancel", "change_to", "later") for t in tokens.only("verb"))
        else None
    )


def _command(tokens: Tokens) -> Token | None:
    if explicit := tokens.first("complete"):
        return explicit
    mark = tokens.first("mark")
    return mark if mark and tokens.after(mark).has("finish", "off", "status") and not tokens.has("reopen") else None


def read_complete(clause: Clause) -> Reading | None:
    for segment in reversed(clause.segments):
        tokens = segment.tokens
        finished = [
            t
            for t in tokens.only("finish", "status")
            if (t.senses.get("status") != "pending" and not tokens.next(t).has("of", "task_word"))
            or (t is tokens.without(*PADDING).head and t.has("finish"))
        ]
        report = _report(tokens)
        if report and tokens.next(report).has("of"):
            report = None
        if trigger := _command(tokens) or next(iter(finished), None) or report:
            return _completion(clause, trigger, finished)
    return None


def _completion(clause: Clause, trigger: Token, finished: list[Token]) -> Reading:
    around = clause.around(trigger)
    targets = targets_in(clause, trigger, finished)
    matches = [match for target in targets for match in clause.scene.matches(target.words)]
    is_command = trigger.has("complete", "mark")
    exact = any(match.fit == Fit.EXACT for match in matches)
    partly = around.has("unfinished", "starting") or (
        around.after(trigger).without("particle").has("quantity", "duration", "money", "number")
        and not trigger.has("finish")
        and not exact
    )
    plain_verb = not (
        is_command or trigger.has("finish", "status", "result", "over", "did") or around.has("result", "already")
    )
    cues = {
        "told to mark it done": is_command,
        "says it is done": not is_command,
        "names a task": is_known(clause, targets),
        "about the task just spoken of": not targets[0].is_named and bool(clause.scene.focus) and not targets[0].every,
        "nearly names a task": not is_known(clause, targets) and bool(matches),
        "still to do": not is_command and _is_planned(clause, trigger),
        "only partly done": not is_command and partly,
        "another verb than the task's": not is_command and bool(matches) and all(match.other_verb for match in matches),
        "a loose name and a bare 了": plain_verb
        and bool(matches)
        and all(m.fit < Fit.FULL and not m.same_verb for m in matches),
        "a bare imperative": trigger.text == "finish" and bool(targets[0].words),
    }
    return Reading("complete", _requests("complete_task", targets), trigger, cues)


def read_reopen(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    not_done = [
        t
        for s in clause.segments
        for t in s.tokens
        if says_not_done(s.tokens, t) or t.text in ("没", "没有", "还没", "not", "haven't", "didn't")
    ]
    told = tokens.first("reopen") or next((t for t in tokens.only("undo") if tokens.after(t).has("finish")), None)
    hinted = tokens.first("redo", "put_back") or (tokens.first("correction") if not_done else None)
    trigger = told or hinted or next(iter(not_done), None)
    if trigger is None:
        return None
    targets = targets_in(clause, trigger, [*not_done, *tokens.only("undo", "redo", "put_back", "status")])
    is_done = _names_a_done_task(clause, targets)
    cues = {
        "told to reopen": bool(told)
        and (is_known(clause, targets) or not targets[0].is_named or (told is not None and len(told.text) > 2)),
        "a done task was marked by mistake": bool(hinted) and is_done,
        "a done task is said not to be": bool(not_done) and is_done,
    }
    return Reading(
        "reopen", _requests("reopen_task", targets), trigger, cues, frozenset([*not_done, *tokens.only("status")])
    )


def _names_a_done_task(clause: Clause, targets: list[Target]) -> bool:
    scene, target = clause.scene, targets[0]
    if target.words:
        matches = scene.matches(target.words)
        return bool(matches) and all(match.task.status == "done" and match.fit > Fit.NEAR for match in matches)
    ids = [target.id] if target.id is not None else scene.focus
    return any(task.id in ids and task.status == "done" for task in scene.tasks)


def read_delete(clause: Clause) -> Reading | None:
    tokens = clause.tokens
    trigger = next((t for t in tokens.only("delete") if not tokens.next(t).has("of")), None) or tokens.first("cancel")
    trigger = trigger or next((t for t in tokens.only("off") if any(o.text == "take" for o in tokens)), None)
    if trigger is None:
        return None
    around = clause.around(trigger)
    targets = targets_in(clause, trigger)
    if trigger.text in ("清空", "wipe") and not targets[0].is_named:
        targets = [Target(every=True)]
    known, plain = is_known(clause, targets), trigger.text.startswith(("删", "移除", "delete", "remove"))
    dated = any(map(clause.is_ahead, around.only("time", "repeat"))) and not targets[0].among.due
    cues = {
        "told to delete": plain,
        "a word for removing": not plain,
        "names a task": known,
        "about the task just spoken of": not targets[0].is_named
        and not known
        and (plain or tokens.has("pronoun", "recent")),
        "dated like an errand": dated and not (known and not around.before(trigger).has("time")),
    }
    return Reading("delete", _requests("delete_task", targets), trigger, cues, frozenset(tokens.only("cancel")))


def read_likewise(clause: Clause) -> Reading | None:
    """英语作业也是, after a change to another task."""
    last, trigger = clause.scene.last_request, clause.tokens.first("likewise")
    if not trigger or not isinstance(last, MarkTask | EditTask) or clause.tokens.has("time", "duration", "priority"):
        return None
    targets = targets_in(clause, trigger)
    requests: list[Request] = [last.model_copy(update={"target": target}) for target in targets]
    return Reading("likewise", requests, trigger, {"the same again for a named task": is_known(clause, targets)})
