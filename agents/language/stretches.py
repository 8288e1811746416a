"""Stretches of tokens that don't mean what they would on their own."""

from guanjia.agents.language.tokens import CONTENT, PAUSES, Token, Tokens

_IN_QUALIFIER = ("modal", "verb", "due", "light_verb", "finish", "result", "at", "filler", "have", "onwards")
_LONGEST_QUALIFIER = 4
_IN_A_FRAME = ("time", "repeat", "of", "me", "counter", "priority", "several", "filler")
_LONGEST_ERRAND = 16  # in tokens
_LONGEST_FRAME = 6
_ENDS_REPORT = (*PAUSES, "add", "priority", "link", "particle")


def mark_second_thoughts(tokens: Tokens) -> Tokens:
    """周四交，算了还是周五吧 gives up only the day, and 每周四，不对，每周五 only the first repeat."""
    marked = list(tokens)
    for index, token in enumerate(tokens):
        if token.has("repeat") and (rest := Tokens(tokens[index + 1 : index + 6]).without("comma", "filler", "copula")):
            marked[index] = (
                token.recast("former") if rest.head.has("correction") and rest.at(1).has("repeat") else token
            )
        if token.has("retraction") and "算了" in token.text and Tokens(tokens[max(0, index - 4) : index]).has("time"):
            rest = Tokens(tokens[index + 1 : index + 6]).without("comma", "filler", "change_to", "particle")
            marked[index] = token.recast("correction") if len(rest) == 1 and rest.head.has("time") else token
    return Tokens(marked)


def mark_split_frames(tokens: Tokens) -> Tokens:
    """列入明天的待办 and 设置一个明天8点的提醒 have the date inside the command."""
    marked = list(tokens)
    for index, token in enumerate(tokens):
        if not (token.has("puts_into", "add_opening", "change_to") or token.text in ("定", "订")):
            continue
        end = index + 1
        while tokens.at(end).has(*_IN_A_FRAME) and end < index + _LONGEST_FRAME:
            end += 1
        inside = Tokens(tokens[index + 1 : end])
        is_new = token.has("puts_into") or inside.has("counter", "several") or token.text.endswith("个")
        if is_new and (tokens.at(end).has("task_word") or tokens.at(end).text == "提醒"):
            marked[index : end + 1] = [
                t if t.has("time", "repeat", "priority") else t.recast("add") for t in tokens[index : end + 1]
            ]
        elif is_new and (closing := _reminder_closing(tokens, end)):
            for at in (*range(index, end), closing - 1, closing):
                is_kept = tokens[at].has("time", "repeat", "priority")
                marked[at] = tokens[at] if is_kept else tokens[at].recast("add")
    return Tokens(marked)


def _reminder_closing(tokens: Tokens, start: int) -> int | None:
    """Where the 提醒 of 设个明天开会的提醒 stands, if it ends its clause."""
    for at in range(start + 1, min(len(tokens), start + _LONGEST_ERRAND)):
        if tokens[at].has(*PAUSES):
            return None
        after = tokens.at(at + 1)
        if tokens[at].text == "提醒" and tokens[at - 1].has("of") and (not after or after.has(*PAUSES, "particle")):
            return at
    return None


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
    if token.has("verb") and len(token.text) > 1 and not token.has("light_verb", "akin", "finish", "modal"):
        return token  # 周六爬山的事 is not all of Saturday's
    return token.recast("qualifier", "onwards") if token.has("onwards") else token.recast("qualifier")


def _qualifier_end(tokens: Tokens, index: int) -> int | None:
    following = tokens.at(index + 1)
    if following.text == "'" and tokens.at(index + 2).text == "s":
        return index + 3
    if following.has("pronoun", "plural") and not following.is_english and following.text != "它":
        if not tokens[index].touches(following) and tokens.at(index - 1).has("due"):
            return None  # 截止周五 这个很重要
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
