"""The words of a clause that could be part of a task's title."""

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import GAP
from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, THINGS, Token, Tokens

# No part of a name, and no break in one either: 论文的摘要.
_SKIPPED = ("of", "qualifier", "recent", "bracket", "symbol", "article", "counter", "result")
_SLOTS = ("time", "dated", "former", "duration", "repeat", "id", "place", "field", "due", "priority", "status", "step")
_FILTERS = (
    "overdue", "undated", "both", "every", "rest", "about", "including", "soonest", "narrowing", "onwards", "that_day",
    "stays", "only",
)  # fmt: skip
_MOODS = (
    *("le", "already", "over", "modal", "want", "negator", "correction", "question", "rising", "which", "when", "how"),
    *("hedge", "counterfactual", "surprise", "feeling", "excuse", "told", "unfinished", "asking_opener", "social"),
)
_GRAMMAR = ("object_marker", "passive", "copula", "have", "to", "from", "at", "likewise", "reason", "respectively")
_COMMANDS = (
    *("delete", "cancel", "complete", "mark", "off", "finish", "reopen", "redo", "put_back", "change_to", "later"),
    *("earlier", "rename", "show", "search", "loose_task_word", "sorted_by", "several", "onto_list", "add"),
    *("add_opening", "last_action", "raise_priority", "lower_priority", "stop_repeating"),
)
_POINTERS = ("pronoun", "plural", "task_word")
_NO_NAME = frozenset((*PADDING, *_SKIPPED, *_POINTERS, *_SLOTS, *_FILTERS, *_MOODS, *_GRAMMAR, *_COMMANDS))
_ALWAYS_COMMANDS = ("delete", "cancel", "show", "search", "add_opening", "mark", "finish", "asking_opener", "result")
_QUOTE_MARKS = "“\"「『'`"


def name_in(clause: Clause, tokens: Tokens) -> str:
    """As typed, with a GAP wherever other words or a pause stood between."""
    pieces: list[str] = []
    wanted = set(tokens)
    for segment in clause.segments:
        pieces.append("")
        for index, token in enumerate(segment.tokens):
            before = segment.tokens.at(index - 1)
            if token.has("authority") and before.has(*THINGS, "verb") and not before.has("preposition"):
                pieces.append("")  # 作业老师说…
            if token in wanted and _is_name(token, segment.tokens.at(index - 1), segment.tokens.at(index + 1)):
                pieces[-1] += " " * (not segment.tokens.at(index - 1).touches(token)) + unquoted(clause, token)
            elif not token.has(*_SKIPPED):
                pieces.append("")
    return GAP.join(piece.strip() for piece in pieces if piece.strip())


def unquoted(clause: Clause, token: Token) -> str:
    """Quotation marks go, and 《》 stay."""
    text = clause.message[token.start : token.end]
    return text[1:-1] if token.has("quoted") and text[0] in _QUOTE_MARKS else text


def _is_name(token: Token, before: Token, after: Token) -> bool:
    if len(before.text) > 1 and before.text.endswith("给"):
        return False  # 交给某人: who got it is no part of the name
    if token.has(*PEOPLE):
        return not after.has(
            "told", "object_marker", "le", "for_me", "later", "earlier", "change_to"
        ) and not before.has("passive")
    if token.has("preposition") and not token.has("verb"):
        return token.has("and") or after.has(*PEOPLE, "me")
    if _NO_NAME.isdisjoint(token.senses):
        return True
    # 还 and 改 are verbs in 还书 and 改简历, and grammar elsewhere.
    return token.has("verb", "noun") and not token.has(*_ALWAYS_COMMANDS) and after.has(*THINGS, "le", "result", "over")


def is_bare_verb(token: Token) -> bool:
    """做, 交 and 提交 say nothing of what is done."""
    return token.has("light_verb") or (token.has("verb") and len(token.text) == 1)


def names_something(clause: Clause, tokens: Tokens) -> bool:
    return any(
        token.has(*CONTENT, *PEOPLE)
        and not is_bare_verb(token)
        and _is_name(token, clause.previous(token), clause.next(token))
        for token in tokens
    )


def says_something(tokens: Tokens) -> bool:
    """More than a date, a priority and a bare verb."""
    idle = ("filler", "modal", "result", "show", "add_opening", "effort", "asking_opener")
    return any(token.has(*CONTENT, *PEOPLE) and not token.has(*idle) and not is_bare_verb(token) for token in tokens)
