"""A change to a task, said with a verb: 改到周五, 推迟两天, 改名为…"""

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.names import says_something
from guanjia.agents.language.readers.changes import VERBS, Change, clearing_in
from guanjia.agents.language.readers.renaming import is_a_manner, new_title, replaced_part, typed_title
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import CONTENT, NOTHING, PADDING, Token, Tokens
from guanjia.core.patterns import regex

_VALUES = ("time", "duration", "repeat", "priority", "level", "undated")
_BEFORE_VALUE = (
    *PADDING, "field", "due", "to", "le", "copula", "at", "of", "former", "from", "object_marker", "pronoun",
)  # fmt: skip
_ONLY_POSSIBLE = regex("(?:最多|顶多|至多)只?能?$|(?:想|打算|准备|去)申请")
_A_VERDICT = regex("就?会[被扣挂影耽太很]|(?:太|有点|也太)[晚早迟赶紧]")
_POINTERS = ("id", "place")


def read_edit(clause: Clause) -> Reading | None:
    if not clause.tokens.has(*VERBS, "field", "undated"):
        return None
    verbs = Tokens(token for token in clause.tokens.only(*VERBS) if _is_change_verb(clause, token))
    cleared, clearing = clearing_in(clause)
    if not (verbs or cleared):
        return None
    verb, title = verbs.head or clearing[0], new_title(clause, verbs)
    change = Change(clause, clause.tokens.other_than([*title, *clearing]), verbs)
    edit = change.edit.model_copy(update={"clear": [*change.edit.clear, *cleared]})
    if title:
        edit.title, edit.replaces = typed_title(clause, title), replaced_part(clause, title)
    targets = targets_in(clause, verb, [*verbs, *title, *change.values, *clearing])
    known = is_known(clause, targets) or (not targets[0].is_named and bool(clause.scene.focus))
    title_is_a_guess = bool(title) and not clause.tokens.has("rename", "field")
    is_plainly_meant = verb.has("later", "earlier", "rename") or clause.tokens.has(*_POINTERS, "field")
    dates_a_set = targets[0].every and not title  # 今天所有任务推迟一天
    cues = {
        "a change verb": True,
        "a new value": not edit.changes_nothing and (known or not title_is_a_guess),
        "says how or where, not a name": title_is_a_guess and known and is_a_manner(title),
        "only weighs the change": known and _only_weighs_it(clause, verb, change.values.last),
        "clears a field": bool(cleared),
        "names a task": known,
        "no task is named": not targets[0].is_named,
        "no value, but plainly a command": edit.changes_nothing and is_plainly_meant,
        "dated like an errand": _is_dated_first(clause, verb, change)
        and not (dates_a_set or (known and change.values)),
        "asks for a new one instead": (bool(clause.frames) or (verb.has("at") and targets[0].is_named)) and not known,
        "it is the reminder that comes earlier": verb.has("earlier") and _is_of_a_reminder(clause, verb),
        "gives a reason": clause.around(verb).opening().has("reason") and not known,
        "asks for a service": clause.tokens.has("service") and not known,
        "inside a message to someone": _is_in_a_message(clause.around(verb).before(verb)),
        "an errand follows the value": not known and _errand_follows(clause, change.values.last),
    }
    return Reading("edit", change.for_each(edit, targets), verb, cues, frozenset([*title, *clearing]))


def _is_dated_first(clause: Clause, verb: Token, change: Change) -> bool:
    """明天把格式改成PDF is something to do tomorrow."""
    dates = clause.around(verb).before(verb).only("time", "repeat").other_than(change.values)
    return any(map(clause.is_ahead, dates)) and not clause.tokens.has(*_POINTERS)


def _is_of_a_reminder(clause: Clause, verb: Token) -> bool:
    """提前一小时的提醒 and 提前一天叫我 leave the task where it is."""
    return any(word in clause.around(verb).after(verb).typed(clause.message) for word in ("提醒", "叫我", "喊我"))


def _is_in_a_message(before: Tokens) -> bool:
    """帮我给老师发邮件说报告晚一天交"""
    return before.has("for_me") and before.after(before.first("for_me")).has("told")


def _only_weighs_it(clause: Clause, verb: Token, value: Token) -> bool:
    """推迟两天会扣分, 改到周五太晚了, 最多推迟两天 and 想申请推迟两天 change nothing yet."""
    around = clause.around(verb)
    before, after = ("".join(token.text for token in side) for side in (around.before(verb), around.after(value)))
    return bool(_ONLY_POSSIBLE.search(before) or (value in around and _A_VERDICT.match(after)))


def _errand_follows(clause: Clause, value: Token) -> bool:
    """提前半小时到教室"""
    return bool(value) and not value.is_english and says_something(clause.around(value).after(value))


def _is_change_verb(clause: Clause, verb: Token) -> bool:
    around = clause.around(verb)
    if any(frame.has("add") and frame in around for frame in clause.frames) or around.next(verb).has("of"):
        return False
    if verb.has("update_it") and clause.tokens.has("finish", "status", "le", "over", "redo"):
        return clause.tokens.has(*_VALUES, "field")
    if verb.has("rename", "stop_repeating"):
        return True
    if verb.has("raise_priority", "lower_priority"):
        return not verb.is_english or around.has("field")
    is_among_english = verb.is_english and (around.next(verb).is_english or not around.before(verb).has(*CONTENT))
    return _is_english_verb(around, verb) if is_among_english else _is_chinese_verb(clause, around, verb)


def _is_english_verb(around: Tokens, verb: Token) -> bool:
    """ "Make it Friday" changes a task. "Make slides by Friday" is one."""
    is_the_main_verb = not around.before(verb).has(*CONTENT) or verb.text.endswith("ed") or verb.has("earlier")
    if not is_the_main_verb or around.has("onto_list", "reopen", "complete"):
        return False
    after = around.after(verb)
    leads_to_a_value = any(
        around.previous(value).has("to", "pronoun", "id", "article") for value in after.only(*_VALUES)
    )
    return not verb.has("plain_change") or leads_to_a_value or after.has("field", "id", "priority")


def _is_chinese_verb(clause: Clause, around: Tokens, verb: Token) -> bool:
    """改到周五 changes a task. 改简历 is one."""
    after = around.after(verb)
    following = next((token for token in after if token.has(*_VALUES) or not token.has(*_BEFORE_VALUE)), NOTHING)
    if following.has(*_VALUES, *_POINTERS) or after.has("that_day") or (following and verb.has("becomes")):
        return True
    if not following:
        ends_a_word = len(verb.text) == 1 and around.previous(verb).has("text", "verb")  # 国标
        is_ordinary = (verb.has("verb") or ends_a_word) and not verb.has("later", "earlier")
        is_also_an_errand = is_ordinary and not around.has("field", *_POINTERS)
        stands_in_a_sentence = around.has("time", "le", "noun", "text") or len(clause.segments) == 1
        return not (is_also_an_errand and stands_in_a_sentence)
    if after.has("field", "due") and after.has(*_VALUES):
        return True
    if verb.has("later", "earlier") and len(verb.text) > 1 and not says_something(after):
        return True
    return around.has("field") and not verb.has("verb")
