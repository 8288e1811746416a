"""A change to a task: with a verb (改到周五, 推迟两天), or by saying it again differently (不对，是后天)."""

from typing import Literal

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import GAP, Fit
from guanjia.agents.language.readers.adding import frames_in
from guanjia.agents.language.readers.slots import priority_in, says_something, with_its_clock
from guanjia.agents.language.requests import AddTask, EditTask, Request, Target
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import CONTENT, PADDING, Token, Tokens
from guanjia.core.text import fold

_VERBS = ("rename", "raise_priority", "lower_priority", "stop_repeating", "later", "earlier", "change_to")
_VALUES = ("time", "duration", "repeat", "priority", "level", "undated")
_BEFORE_VALUE = (
    *PADDING,
    "field",
    "due",
    "to",
    "le",
    "copula",
    "at",
    "of",
    "former",
    "from",
    "object_marker",
    "pronoun",
)
_BECOMES = ("成", "为", "叫", "作")


def read_edit(clause: Clause) -> Reading | None:
    verbs = [token for token in clause.tokens.only(*_VERBS) if _is_edit_verb(clause, token)]
    if clause.tokens.has("finish", "le", "over", "redo") and not clause.tokens.has(*_VALUES, "field"):
        verbs = [verb for verb in verbs if not verb.text.startswith(("标", "改一", "更新"))]  # 做完了，标一下
    cleared, clearing = _cleared(clause)
    if not (verbs or cleared):
        return None
    verb = verbs[0] if verbs else clearing[0]
    title = _new_title(clause, verbs)
    rest = clause.tokens.other_than([*title, *clearing])
    change, values = _change(clause, rest, verbs)
    targets = targets_in(clause, verb, [*verbs, *title, *values, *clearing])
    known = is_known(clause, targets) or (not targets[0].is_named and bool(clause.scene.focus))
    change = change.model_copy(update={"clear": [*change.clear, *cleared]})
    if title:
        change = change.model_copy(update=_renaming(clause, title, targets[0]))
    around = clause.around(verb)
    dated_first = any(
        clause.is_ahead(token) for token in around.before(verb).only("time", "repeat") if token not in values
    )
    guessed_title = bool(title) and not (around.has("rename", "field") or clause.tokens.has("rename"))
    cues = {
        "a change verb": True,
        "a new value": not change.changes_nothing and not (guessed_title and not known),
        "names a task": known,
        "no task is named": not targets[0].is_named,
        "no value, but plainly a command": change.changes_nothing
        and (verb.has("later", "earlier", "rename") or clause.tokens.has("id", "place", "field")),
        "dated like an errand": dated_first
        and not clause.tokens.has("id", "place")
        and not (targets[0].every and not title)
        and (not values or not known),
        "an errand follows the value": bool(values)
        and says_something(clause.around(values[-1]).after(values[-1]))
        and not verb.is_english
        and not known,
    }
    return Reading("edit", _for_each(change, targets), verb, cues, frozenset([*title, *clearing]))


def _for_each(change: EditTask, targets: list[Target]) -> list[Request]:
    return [change.model_copy(update={"target": target}) for target in targets]


def _is_edit_verb(clause: Clause, verb: Token) -> bool:
    around = clause.around(verb)
    after = around.after(verb)
    if around.has("add") or after.head.has("of"):
        return False
    if verb.has("rename", "raise_priority", "lower_priority", "stop_repeating"):
        return not verb.is_english or verb.has("rename", "stop_repeating") or around.has("field")
    if verb.is_english:
        opens = not around.before(verb).has(*CONTENT) or verb.text.endswith("ed") or verb.has("earlier")
        marked = any(
            around.previous(t).has("to", "pronoun", "id", "article") or t.text.startswith(("by ", "until ", "for "))
            for t in after.only(*_VALUES)
        )
        plain = verb.text in ("make", "set", "put", "update", "edit", "change", "flag", "switch")
        return (
            opens
            and (marked or after.has("field", "id", "priority") or not plain)
            and not around.has("onto_list", "reopen", "complete")
        )
    following = next((token for token in after if token.has(*_VALUES) or not token.has(*_BEFORE_VALUE)), None)
    if following is None or following.has(*_VALUES, "id", "place"):
        bare = (
            following is None
            and verb.has("verb")
            and not verb.has("later", "earlier")
            and not around.has("field", "id", "place")
        )
        return not (bare and (around.has("time", "le", "noun", "text") or len(clause.segments) == 1))
    if verb.text.endswith(_BECOMES) and verb.text[0] in "改换修更变设调":
        return True
    return (
        (around.has("field") and not verb.has("verb"))
        or (after.has("field", "due") and after.has(*_VALUES))
        or (verb.has("later", "earlier") and len(verb.text) > 1 and not says_something(after))
    )


def _new_title(clause: Clause, verbs: list[Token]) -> Tokens:
    """All that follows the verb, up to the next comma."""
    for verb in verbs:
        around = clause.around(verb)
        after = around.after(verb)
        named = verb.has("rename") or any(token.means("field", "title") for token in around)
        if verb.is_english:
            to = next((token for token in after if token.text in ("to", "as", "into")), None)
            after = after.after(to) if to and named else Tokens()
        elif not named and not (
            verb.text.endswith(_BECOMES)
            and says_something(after)
            and not after.head.has(*_VALUES, "field")
            and not around.has("field", "due")
        ):
            continue
        elif after.has("field", "id", "rename") and (
            later := next((t for t in after if t.text.endswith(_BECOMES) or t.has("copula")), None)
        ):
            after = after.after(later)
        if after:
            return _up_to_a_comma(clause, after)
    return Tokens()


def _up_to_a_comma(clause: Clause, start: Tokens) -> Tokens:
    tokens = list(start)
    for segment in clause.segments:
        if segment.tokens.head.start > tokens[-1].start:
            if segment.joint not in ("space", "run_on", "colon") or segment.tokens.has("field", "change_to", "for_me"):
                break
            tokens += segment.tokens
    while len(tokens) > 1 and (
        tokens[-1].has("particle", "tag_question", "emoji", "le") or tokens[-1].text in ("吗", "?", "please", "pls")
    ):
        tokens.pop()
    return Tokens(tokens)


def _renaming(clause: Clause, title: Tokens, target: Target) -> dict[str, str]:
    """把第三章改成第四章 replaces a part. With 名字, 那个 or a verb in front, it is the whole title."""
    text = title.typed(clause.message)
    if len(title) == 1 and title.head.has("quoted") and not text.startswith(("《", "h", "w")):
        text = text[1:-1]
    rest = clause.tokens.other_than(title)
    whole = rest.has("rename", "field", "pronoun", "task_word") or title.head.has("verb")
    part = fold(target.words.rpartition(GAP)[2])
    return {"title": text, "replaces": "" if whole else part}


def _cleared(clause: Clause) -> tuple[list[Literal["due_date", "due_time", "repeat"]], list[Token]]:
    """去掉截止日期, 不设时间了, 改成没有截止日期."""
    for segment in clause.segments:
        tokens = segment.tokens
        fields = [t for t in tokens.only("field") if t.senses["field"] in ("date", "time")]
        removal = [
            t
            for t in tokens.only("delete", "cancel", "negator")
            if t.has("delete", "cancel") or t.text in ("不要", "不用", "不需要", "不", "别")
        ]
        if fields and removal and not tokens.has("time") and not _clears_nothing(tokens, removal[0], fields[0]):
            return ["due_time" if fields[0].text in ("具体时间", "时间", "钟点", "time") else "due_date"], [
                removal[0],
                *fields,
                *tokens.only("change_to"),
            ]
        undated = tokens.first("undated")
        if undated and (tokens.before(undated).has("change_to") or tokens.next(undated).has("le")):
            return ["due_date"], [undated]
    return [], []


def _clears_nothing(tokens: Tokens, removal: Token, field: Token) -> bool:
    """不要改日期 forbids a change, and 删掉过期的ddl deletes tasks."""
    if removal.has("negator"):
        return any(not token.text.startswith(("设", "定")) for token in tokens.only(*_VERBS, "delete"))
    return tokens.has("overdue", "status", "dated") or (
        field.has("loose_task_word") and tokens.previous(field).has("pronoun", "every")
    )


def _change(clause: Clause, tokens: Tokens, verbs: list[Token]) -> tuple[EditTask, list[Token]]:
    """The new values, and the tokens that gave them. Those after the verb count first."""
    after = tokens.after(verbs[0]) if verbs else tokens
    apart = Tokens(t for s in clause.segments if not any(v in s.tokens for v in verbs) for t in s.tokens if t in tokens)
    times = after.only("time") or apart.only("time")
    when = with_its_clock(times.last, times.other_than([times.last])) if times else []
    moves = [verb for verb in verbs if verb.has("later", "earlier") or verb.is_english]
    shift = [] if when or not moves else list(tokens.only("duration")[-1:])
    priority, priority_tokens = _new_priority(clause, tokens, after, verbs)
    repeats = after.only("repeat")[:1]
    change = EditTask(
        target=Target(),
        when=clause.typed(*when),
        shift=clause.typed(*shift),
        earlier=bool(shift) and (tokens.has("earlier") or any(token.text in ("up", "forward") for token in tokens)),
        repeat=clause.typed(*repeats),
        priority=priority,
        priority_step=0 if priority else tokens.has("raise_priority") - tokens.has("lower_priority"),
        clear=["repeat"] if tokens.has("stop_repeating") else [],
    )
    return change, sorted([*when, *shift, *repeats, *priority_tokens], key=lambda token: token.start)


def _new_priority(clause: Clause, tokens: Tokens, after: Tokens, verbs: list[Token]) -> tuple[str | None, list[Token]]:
    if verbs and (
        level := next((t for t in reversed(after.only("level")) if not clause.around(t).next(t).has(*CONTENT)), None)
    ):
        return level.senses["level"], [level]
    if step := next(
        (verb for verb in verbs if verb.text in ("调高", "调低", "改高", "改低", "设高", "设低", "放低")), None
    ):
        return step.text[1], []
    filters = [t for t in tokens.only("priority") if tokens.next(t).has("of", "task_word") and t not in after]
    return priority_in(clause, tokens.other_than(filters))


def read_restatement(clause: Clause) -> Reading | None:
    """A date or a priority said of a task that exists, with no verb: 任务2周五截止, 错题本不急, 不对，是后天."""
    tokens, scene = clause.tokens, clause.scene
    if not tokens.has("time", "priority", "field", "repeat", "correction") or any(map(frames_in, clause.segments)):
        return None
    change, values = _change(clause, tokens, [])
    if not values:
        return _corrected_title(clause)
    targets = targets_in(clause, values[0], values)
    target, just_written = targets[0], isinstance(scene.last_request, AddTask | EditTask)
    pointed = target.id is not None or target.place is not None
    if target.every or (target.among and not target.words):
        return None
    defined = tokens.has("pronoun", "recent", "correction", "former") or any(
        tokens.previous(t).has("of") for t in tokens.only("field")
    )
    revised = any(token.text in ("才", "其实", "其实是", "应该是", "now") for token in tokens)
    has_errand = any(
        not t.has("light_verb", "filler", "change_to") for t in tokens.after(values[-1]).only("verb", "noun", "text")
    )
    cues = {
        "names a task by number": pointed,
        "a priority for a named task": bool(target.words and change.priority and not change.when)
        and is_known(clause, targets)
        and not has_errand
        and says_something(tokens.before(values[0])),
        "a date for a task already known": bool(target.words and change.when)
        and (defined or revised)
        and is_known(clause, targets)
        and not has_errand,
        "a date after a task's name": bool(target.words and change.when)
        and not (defined or revised or has_errand)
        and clause.scene.fit(target.words) >= Fit.FULL
        and says_something(tokens.before(values[0])),
        "follows on from the last write": not target.is_named
        and not has_errand
        and bool(scene.focus)
        and (just_written or defined),
    }
    return Reading("restate", _for_each(change, targets), values[0], cues)


def _corrected_title(clause: Clause) -> Reading | None:
    """不对，是英语作业, straight after adding a task."""
    copula = clause.tokens.first("copula")
    if not (
        copula and clause.tokens.before(copula).has("correction") and isinstance(clause.scene.last_request, AddTask)
    ):
        return None
    title = _up_to_a_comma(clause, clause.around(copula).after(copula) or Tokens([copula]))
    if not says_something(title):
        return None
    change = EditTask(target=Target(), title=title.typed(clause.message))
    return Reading("restate", [change], copula, {"a corrected title": True})
