"""The title is what remains once the date, the priority and the command are taken out. It stays as typed."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.names import unquoted
from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, Token, Tokens

_LEADING = (
    *("filler", "particle", "link", "me", "for_me", "polite", "boilerplate", "modal", "want", "have", "copula", "of"),
    *("correction", "due", "starting", "pronoun", "several", "remember", "add", "le", "recent", "both", "emoji"),
    *("respectively", "likewise", "that_day"),
)
_TRAILING = (
    *("particle", "emoji", "tag_question", "boilerplate", "add", "remember", "for_me", "link", "and", "several"),
    *("due", "both", "respectively", "likewise", "that_day", "told", "counterfactual"),
)
# These trail only where something was taken out after them: 作业的[截止日期], 报告要在[周五].
_BEFORE_A_GAP = (
    "filler", "me", "modal", "copula", "at", "from", "of", "pronoun", "field", "object_marker", "until", "change_to",
    "later",
)  # fmt: skip
_NEVER_ALONE = (
    *(*PADDING, *_LEADING, *_BEFORE_A_GAP, "and", "to", "status", "light_verb", "finish", "result", "bracket"),
    *("symbol", "task_word", "loose_task_word", "question", "rising", "over", "repeating", "counter"),
)
_NO_OBJECT = ("verb", "object_marker", "preposition", "someone")
_LEADS_IN = ("to", "that", "about", "and", "、", "-")
_TAILS_OFF = ("?", "吗", "呢", "-", "to", "back to")
_OPENERS, _CLOSERS = tuple("([【"), tuple(")]】")


def title_of(clause: Clause, taken: Iterable[Token]) -> str:
    runs = [_trimmed(clause, run) for run in _runs(clause, set(taken))]
    runs = [run for run in runs if _is_meant(run)]
    if not runs:
        return ""
    if len(runs) > 1 and _is_stray_verb(runs[-1]) and not runs[0].head.has(*_NO_OBJECT):
        return clause.typed(runs[-1].head) + _joined(clause, runs[:-1])  # 快递，明天取 reads better as 取快递
    return _joined(clause, runs)


def _runs(clause: Clause, taken: set[Token]) -> Iterator[Tokens]:
    for segment in clause.segments:
        is_label = segment.opens_list and len(segment.tokens) == 1 and segment.tokens.has("label")
        current: list[Token] = []
        kept = set(_without_its_source(segment.tokens.other_than(taken)))
        for token in segment.tokens:
            if token in kept and not is_label:
                current.append(token)
            elif current:
                yield Tokens(current)
                current = []
        if current:
            yield Tokens(current)


def _is_meant(run: Tokens) -> bool:
    if run.head.has("add_opening") and not run.without("add_opening", "question", "le", *PADDING):
        return False  # 加了没
    has_own_verb = any(not verb.has("light_verb", "finish", "filler", "modal", "until") for verb in run.only("verb"))
    return has_own_verb or bool(run.without(*_NEVER_ALONE))


def _is_stray_verb(run: Tokens) -> bool:
    verb = run.head
    is_short = verb.has("verb") and len(verb.text) <= 2 and not verb.is_english and not verb.has("going_verb", "noun")
    return is_short and not run.after(verb).without("result", "filler", "le")


def _trimmed(clause: Clause, run: Tokens) -> Tokens:
    before_a_gap = bool(clause.next(run.last))
    before_a_command = clause.next(run.last).has("add", "add_opening")
    run = _without_its_source(run)
    while run:
        if _leads_idly(clause, run) or (before_a_command and run.head.has("object_marker")):  # 把买菜加到待办里
            run = Tokens(run[1:])
        elif _trails_idly(run, before_a_gap):
            run = Tokens(run[:-1])
        else:
            break
    return run


def _without_its_source(run: Tokens) -> Tokens:
    """老师说… and 上课的时候导师让我… only say where the task came from."""
    told = run.first("told")
    source = run.before(told).without(*PADDING) if told else Tokens()
    if not source.last.has(*PEOPLE) or told.has("involves_me") or source.has("noun", "preposition"):
        return run
    return run if source.previous(source.last).has("verb") else run.after(told)


def _leads_idly(clause: Clause, run: Tokens) -> bool:
    token, following = run.head, run.at(1)
    counts = token.has("counter") and following.has(*CONTENT) and not following.text.startswith("人")  # 个人总结
    if token.text in _LEADS_IN or token.text in _CLOSERS or counts:
        return True
    if token.text in _OPENERS:
        return not any(other.text in _CLOSERS for other in run)
    if token.has("article"):
        return clause.typed(token).islower()
    if token.means("field", "title"):  # 标题：…, 内容是…
        return not token.touches(following) or following.has("copula") or token.text.endswith("叫")
    if token.has(*CONTENT) and not following.has("modal", "add"):
        return False
    # One character before an unknown one may be the start of a word: 得分, 要点.
    may_start_a_word = len(token.text) == 1 and following.has("text") and not following.is_english
    return token.has(*_LEADING) and (not may_start_a_word or token.has("me", "of", "emoji", "have", "copula"))


def _trails_idly(run: Tokens, before_a_gap: bool) -> bool:
    token, previous = run.last, run.at(len(run) - 2)
    if token.has("involves_me") or (token.text.endswith("通知") and previous.has("of", "verb", "show")):
        return False
    if token.has(*_TRAILING) or token.text in _TAILS_OFF or token.text in _OPENERS or token.means("status", "pending"):
        return True
    if token.text in _CLOSERS:
        return not any(other.text in _OPENERS for other in run)
    if token.has("le"):
        return not run.has("object_marker") or not previous.has("verb", "result")  # 把书还了 keeps its 了
    if token.has("task_word", "loose_task_word"):
        return previous.has("of", "pronoun")
    if token.has("of", "pronoun") and not token.is_english:
        return True
    if token.has("field") and token.is_english:
        return False  # NMR time
    return (
        before_a_gap
        and token.has(*_BEFORE_A_GAP)
        and not token.has("noun")
        and (token.has("until") or not token.has("verb"))
    )


def _joined(clause: Clause, runs: list[Tokens]) -> str:
    if len(runs) == 1 and len(runs[0]) == 1:
        return unquoted(clause, runs[0].head)
    title = runs[0].typed(clause.message)
    for left, right in pairwise(runs):
        title += _separator(clause, left.last, right.head) + right.typed(clause.message)
    return " ".join(title.split())


def _separator(clause: Clause, left: Token, right: Token) -> str:
    between = clause.message[left.end : right.start]
    if not clause.tokens.after(left).before(right):
        return between
    if pause := next((character for character in between if character in "，,；;"), None):
        return pause + " " * pause.isascii()
    is_spaced = any(map(str.isspace, between)) or (left.text[-1].isascii() and right.text[0].isascii())
    return " " * is_spaced
