"""The title is what remains once the date, the priority and the command are taken out. It stays as typed."""

from collections.abc import Iterable

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, Token, Tokens

_LEADING = (
    *("filler", "particle", "link", "me", "for_me", "polite", "boilerplate", "modal", "want", "have", "copula", "of"),
    *("correction", "due", "starting", "pronoun", "several", "remember", "add", "le", "recent", "both", "emoji"),
)
_TRAILING = ("particle", "emoji", "tag_question", "boilerplate", "add", "remember", "for_me", "link", "and", "several")
# These trail only where something was taken out after them: 作业的[截止日期], 报告要在[周五].
_BEFORE_A_GAP = (
    "filler",
    "me",
    "modal",
    "due",
    "copula",
    "at",
    "from",
    "of",
    "pronoun",
    "to",
    "field",
    "object_marker",
)
_NEVER_ALONE = (
    "and",
    "status",
    *PADDING,
    *_LEADING,
    *_BEFORE_A_GAP,
    "light_verb",
    "finish",
    "result",
    "bracket",
    "symbol",
    "task_word",
    "question",
    "rising",
    "over",
)
_OPENERS, _CLOSERS = "([【", ")]】"


def title_of(clause: Clause, taken: Iterable[Token]) -> str:
    runs = [trimmed for run in _runs(clause, set(taken)) if (trimmed := _trim(clause, *run))]
    meant = [
        run
        for run in runs
        if run.without(*_NEVER_ALONE) or (run.has("verb") and not run.has("light_verb", "finish", "filler", "modal"))
    ]
    if not meant:
        return ""
    if len(meant) > 1 and _is_bare_verb(meant[-1]) and not meant[0].head.has("verb", "object_marker"):
        verb = Tokens(meant.pop()[:1])  # 快递，明天取 reads better as 取快递
        return verb.typed(clause.message) + _joined(clause, meant)
    return _joined(clause, meant)


def _runs(clause: Clause, taken: set[Token]) -> list[tuple[Tokens, bool]]:
    """Unbroken stretches, each with whether something was taken out right after it."""
    runs = []
    for segment in clause.segments:
        current: list[Token] = []
        for token in segment.tokens:
            if token not in taken:
                current.append(token)
            elif current:
                runs.append((Tokens(current), True))
                current = []
        runs.append((Tokens(current), segment is not clause.segments[-1] and segment.tokens.last.has("due", "field")))
    return runs


def _trim(clause: Clause, run: Tokens, before_gap: bool) -> Tokens:
    while (shorter := _trim_end(_trim_start(clause, run), before_gap)) != run:
        run = shorter
    return run


def _trim_start(clause: Clause, run: Tokens) -> Tokens:
    token, following = run.head, run.at(1)
    before_command = bool(run) and clause.around(run.last).next(run.last).has("add", "add_opening")
    told = run.first("told")
    if (
        told
        and run.before(told).last.has(*PEOPLE)
        and len(run.before(told)) <= 3
        and told.text not in ("约我", "找我", "请我", "喊我")
    ):
        return run.after(told)  # 老师说…
    if token.has("object_marker") and before_command:
        return Tokens(run[1:])  # 把买菜加到待办里
    if token.text in ("一篇", "一份", "一个", "个") and following.has(*CONTENT):
        return Tokens(run[1:])
    if token.text in ("to", "that", "about", "and", "、") or (token.has("article") and clause.typed(token).islower()):
        return Tokens(run[1:])
    if token.text and (token.text in _CLOSERS or (token.text in _OPENERS and not any(t.text in _CLOSERS for t in run))):
        return Tokens(run[1:])
    # One character before an unknown one may be the start of a word: 得分, 要点.
    may_start_word = (
        len(token.text) == 1
        and following.has("text")
        and not following.is_english
        and not token.has("me", "of", "emoji", "have")
    )
    is_idle = (
        token.has(*_LEADING) and not (token.has(*CONTENT) and not following.has("modal", "add")) and not may_start_word
    )
    return Tokens(run[1:]) if is_idle else run


def _trim_end(run: Tokens, before_gap: bool) -> Tokens:
    token, previous = run.last, run.at(len(run) - 2)
    unpaired = token.text in _OPENERS or (token.text in _CLOSERS and not any(t.text in _OPENERS for t in run))
    is_idle = (
        token.has(*_TRAILING)
        or token.text in ("?", "吗", "呢", "please", "pls", "thanks", "谢谢", "-")
        or token.means("status", "pending")
    )
    is_idle |= (token.has("le") and not previous.has("verb", "result")) or (
        token.text == "了" and not run.has("object_marker")
    )
    is_idle |= (
        before_gap
        and token.has(*_BEFORE_A_GAP)
        and not token.has("verb", "noun")
        and token.text not in ("up", "back", "成", "为")
    )
    is_idle |= (
        token.has("due")
        or (token.has("task_word", "loose_task_word") and previous.has("of", "pronoun"))
        or (token.has("of", "pronoun") and not token.is_english and previous.has(*CONTENT))
    )
    return Tokens(run[:-1]) if run and (unpaired or is_idle) else run


def _is_bare_verb(run: Tokens) -> bool:
    return (
        run.head.has("verb")
        and not run.head.is_english
        and not run.head.has("going_verb")
        and len(run.without("result", "filler", "le")) <= 1
        and len(run.head.text) <= 2
        and not run.head.has("noun")
    )


def _joined(clause: Clause, runs: list[Tokens]) -> str:
    title = runs[0].typed(clause.message)
    for left, right in zip(runs, runs[1:], strict=False):
        title += _separator(clause, left.last, right.head) + right.typed(clause.message)
    if len(runs) == 1 and len(runs[0]) == 1 and runs[0].head.has("quoted") and title[0] in "“\"「『'`":
        title = title[1:-1]
    return " ".join(title.split())


def _separator(clause: Clause, left: Token, right: Token) -> str:
    between = clause.message[left.end : right.start]
    if not clause.tokens.after(left).before(right) and "\n" not in between:
        return between
    if pause := next((character for character in between if character in "，,；;"), None):
        return pause + " " * pause.isascii()
    return " " if any(map(str.isspace, between)) or (left.text[-1].isascii() and right.text[0].isascii()) else ""
