"""Settles by their neighbours the tokens that could be read two ways. Each rule returns a new token, or None."""

from collections.abc import Callable

from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, Token, Tokens

Rule = Callable[[Token, Token, Token], Token | None]

_BREAKS = ("comma", "stop", "line", "colon", "bracket", "bullet")
_THING = ("text", "word", "noun", "quoted")
_IN_QUALIFIER = ("modal", "verb", "due", "light_verb", "finish", "result", "at", "filler", "have")
_LONGEST_QUALIFIER = 4


def _touches(left: Token, right: Token) -> bool:
    return left.end == right.start and bool(left.text and right.text)


def _opens(before: Token, token: Token) -> bool:
    return not _touches(before, token) or before.has(*_BREAKS, *PADDING)


def priority_as_adjective(before: Token, token: Token, after: Token) -> Token | None:
    """整理重要公式 and 补完高优先级调度实验 name a thing. 紧急交报告 sets a priority."""
    if not (token.has("priority") and after.has(*_THING, "verb") and (_touches(token, after) or token.is_english)):
        return None
    is_object = (
        _touches(before, token) and before.has("verb", "result", *_THING) and not before.has(*PADDING, "change_to")
    )
    is_plain = token.text in ("重要", "紧急", "急", "优先", "important", "critical") and not after.has("verb")
    if (is_object and not token.means("priority", "低")) or (is_object and "优先级" in token.text):
        return token.recast("word") if before.has("verb", "result") or is_plain else None
    return token.recast("word") if is_plain and before.text and not before.has(*_BREAKS, "add") else None


def place_before_a_thing(before: Token, token: Token, after: Token) -> Token | None:
    """第二个实验 is part of a title. 第二个 alone is a place in the list."""
    is_part = token.has("place") and _touches(token, after) and after.has("noun", "word")
    return token.recast("word") if is_part else None


def result_not_link(before: Token, token: Token, after: Token) -> Token | None:
    """写完了 ends in a result. 完了还得… starts the next clause."""
    if token.has("result", "over") and token.has("link", "filler") and _touches(before, token):
        return None if before.has(*_BREAKS) else token.recast(*token.senses.keys() - {"link", "filler"})
    return None


def link_needs_a_pause(before: Token, token: Token, after: Token) -> Token | None:
    """考完之后 and 最后一章 join nothing."""
    if token.has("link") and token.text in ("之后", "最后", "同时", "首先", "接着", "但", "完了", "不过"):
        return None if _opens(before, token) and not after.has("text", "quantity", "of") else token.recast("word")
    return None


def have_not_link(before: Token, token: Token, after: Token) -> Token | None:
    """我还有啥 and 明天还有课 say "have"."""
    owns = before.has("me", "time", "filler") or after.has("which", "when", "task_word", "negator", "loose_task_word")
    return token.recast("have") if token.text == "还有" and owns and not after.has("time") else None


def recollection(before: Token, token: Token, after: Token) -> Token | None:
    """我记得明天有课 recalls. 记得明天带伞 asks."""
    recalls = token.text == "记得" and before.text in ("我", "你", "还", "不") and _touches(before, token)
    return token.recast("hedge") if recalls else None


def name_with_a_date(before: Token, token: Token, after: Token) -> Token | None:
    """In 写元旦晚会策划 and 交十月份总结, the date is part of the name."""
    if not token.mention or token.mention.deadline:
        return None
    if token.mention.form not in ("named", "period"):
        is_bare_clock = (token.mention.form == "none" and not token.mention.half_day_stated) or token.text == "24点"
        is_inside = (
            before.has("object_marker") and is_bare_clock and _touches(token, after) and after.has(*_THING, "verb")
        )
        return token.recast("word") if is_inside else None
    is_object = (before.has("verb") or before.text == "一下") and not before.has(
        "change_to", "later", "earlier", "show", "search", "to"
    )
    is_modifier = _touches(token, after) and after.has(*_THING) and not after.has("task_word", "loose_task_word")
    names_event = token.mention.form == "named" and after.has("noun") and not after.has("verb")
    return token.recast("word") if is_modifier and (is_object or names_event) else None


def former_date(before: Token, token: Token, after: Token) -> Token | None:
    """不是周三 and 从周三改到… name the date that no longer holds."""
    if token.has("time") and (
        before.text in ("不是", "not") or (before.has("from") and after.has("change_to", "later", "earlier", "to"))
    ):
        return token.recast("former")
    return token.recast("correction") if token.text in ("不是", "not") and after.has("time") else None


def lone_except(before: Token, token: Token, after: Token) -> Token | None:
    """除 spares something only at the start: 除高数外."""
    return (
        token.recast("text")
        if token.text == "除" and not _opens(before, token) and not before.has("object_marker")
        else None
    )


def bare_no(before: Token, token: Token, after: Token) -> Token | None:
    """不，是后天 corrects."""
    alone = (
        token.text in ("不", "不是", "no")
        and _opens(before, token)
        and not _touches(token, after)
        and not token.is_english
    )
    paused = token.text in ("不", "不是", "no") and _opens(before, token) and after.has("comma")
    return token.recast("correction") if after.text and (alone or paused) else None


def mistake_in_the_work(before: Token, token: Token, after: Token) -> Token | None:
    """报告写错了 is about the report. 写错了，是周四 is about the last message."""
    about_work = token.has("correction") and _touches(before, token) and before.has(*_THING)
    return token.recast("negator") if about_work and "错" in token.text else None


def word_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """One character between two unknown runs is likelier part of an unknown word than grammar."""
    inside = _touches(before, token) and _touches(token, after) and before.has("text") and after.has("text")
    harmless = not token.has("negator", "question", "which", "how", "le", "and", "of", "verb", *_BREAKS, *PEOPLE)
    return token.recast("text") if inside and harmless and len(token.text) == 1 and not token.is_english else None


RULES: tuple[Rule, ...] = (
    priority_as_adjective,
    place_before_a_thing,
    result_not_link,
    link_needs_a_pause,
    have_not_link,
    recollection,
    name_with_a_date,
    former_date,
    lone_except,
    bare_no,
    mistake_in_the_work,
    word_inside_a_name,
)


def refine(tokens: Tokens) -> Tokens:
    refined = []
    for index, token in enumerate(tokens):
        before, after = tokens.at(index - 1), tokens.at(index + 1)
        refined.append(next((new for rule in RULES if (new := rule(before, token, after))), token))
    return _mark_qualifiers(Tokens(refined))


def _mark_qualifiers(tokens: Tokens) -> Tokens:
    """周四要交的 and 明天那个 pick a task out by its date; they don't say when to do something."""
    marked = list(tokens)
    for index, token in enumerate(tokens):
        end = _qualifier_end(tokens, index) if token.has("time") else None
        if end is not None:
            marked[index] = token.recast("dated")
            marked[index + 1 : end] = [inner.recast("qualifier") for inner in tokens[index + 1 : end]]
    return Tokens(marked)


def _qualifier_end(tokens: Tokens, index: int) -> int | None:
    if tokens.at(index - 1).has("change_to", "later", "earlier", "copula") and not tokens.at(index + 2).has(*CONTENT):
        return None  # 改成周五的
    for end in range(index + 1, index + 2 + _LONGEST_QUALIFIER):
        token = tokens.at(end)
        if token.is_english and token.text not in ("ddl", "deadline", "due"):
            return None
        if token.has("of") and (end == index + 1 or (tokens.at(end + 1).text and not tokens.at(end + 1).has(*_BREAKS))):
            return end
        if token.has("pronoun", "plural") and end == index + 1 and token.text != "它":
            return end
        if not token.has(*_IN_QUALIFIER) or token.has("noun"):
            return None
    return None
