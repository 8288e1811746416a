"""Stretches of tokens that don't mean what they would on their own."""

from guanjia.agents.language.tokens import CONTENT, PAUSES, Token, Tokens

_IN_QUALIFIER = ("modal", "verb", "due", "light_verb", "finish", "result", "at", "filler", "have", "onwards")
_LONGEST_QUALIFIER = 4
_IN_A_FRAME = ("time", "of", "me", "counter", "priority", "several", "filler")
_LONGEST_FRAME = 6
_ENDS_REPORT = (*PAUSES, "add", "priority", "link", "particle")


def mark_split_frames(tokens: Tokens) -> Tokens:
    """列入明天的待办 and 设置一个明天8点的提醒 have the date inside the command."""
    marked = list(tokens)
    for index, token in enumerate(tokens):
        if not token.has("puts_into", "add_opening", "change_to"):
            continue
        end = index + 1
        while tokens.at(end).has(*_IN_A_FRAME) and end < index + _LONGEST_FRAME:
            end += 1
        inside = Tokens(tokens[index + 1 : end])
        is_new = token.has("puts_into") or inside.has("counter", "several")
        if is_new and (tokens.at(end).has("task_word") or tokens.at(end).text == "提醒"):
            marked[index : end + 1] = [
                t if t.has("time", "priority") else t.recast("add") for t in tokens[index : end + 1]
            ]
    return Tokens(marked)


def mark_reported(tokens: Tokens) -> Tokens:
    """In 明天问老师考试是不是改期了, all that follows 问 is what to ask, and belongs to the title."""
    marked: list[Token] = []
    is_errand = reporting = False
    for token in tokens:
        if token.has(*_ENDS_REPORT):
            reporting = False
            is_errand = is_errand and not token.has(*PAUSES)
        opens_report = is_errand and not reporting and token.has("inquire") and not token.has("show")
        marked.append(token.recast("word") if reporting else token.recast("inquire", "verb") if opens_report else token)
        is_errand = is_errand or (token.has("time", "add", "remember") and not token.is_english)
        reporting = reporting or opens_report
    return Tokens(marked)


def mark_qualifiers(tokens: Tokens) -> Tokens:
    """周四要交的, 明天那个 and "tomorrow's" pick a task out by its date; they don't say when to do something."""
    marked = list(tokens)
    for index in reversed(range(len(tokens))):
        if not tokens[index].has("time"):
            continue
        if tokens.at(index + 1).has("and") and index + 2 < len(tokens) and marked[index + 2].has("dated"):
            marked[index] = tokens[index].recast("dated")  # 周四和周五的
        elif end := _qualifier_end(tokens, index):
            marked[index] = tokens[index].recast("dated")
            marked[index + 1 : end] = [_as_qualifier(token) for token in tokens[index + 1 : end]]
    return Tokens(marked)


def _as_qualifier(token: Token) -> Token:
    return token.recast("qualifier", "onwards") if token.has("onwards") else token.recast("qualifier")


def _qualifier_end(tokens: Tokens, index: int) -> int | None:
    following = tokens.at(index + 1)
    if following.text == "'" and tokens.at(index + 2).text == "s":
        return index + 3
    if following.has("pronoun", "plural") and not following.is_english and following.text != "它":
        return index + 1
    if following.has("of"):
        is_a_value = tokens.at(index - 1).has("change_to", "later", "earlier", "copula")  # 改成周五的
        return None if is_a_value and not tokens.at(index + 2).has(*CONTENT) else index + 1
    for end in range(index + 1, index + 2 + _LONGEST_QUALIFIER):
        token, after = tokens.at(end), tokens.at(end + 1)
        if token.has("of") and after and not after.has(*PAUSES):
            return end
        if not token.has(*_IN_QUALIFIER) or token.has("noun") or (token.is_english and not token.has("due")):
            break
    return None
