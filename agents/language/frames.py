"""The words that ask for a task to be added: 帮我记一下, 提醒我, 待办：, "add … to my list"."""

from guanjia.agents.language.tokens import NOTHING, PADDING, THINGS, Segment, Token, Tokens

_BEFORE_COMMAND = (*PADDING, "want", "modal", "correction", "social", "negator", "question", "how")
_INTO = ("to", "into", "onto", "到")


def frames_in(segment: Segment) -> list[Token]:
    tokens = segment.tokens
    if not tokens.has("add", "remember", "add_opening", "task_word", "onto_list", "lone_add"):
        return []
    frames = [token for token in tokens.only("add", "remember") if _is_said_to_us(tokens, token)]
    frames.append(_opening_frame(segment) or _closing_frame(tokens))
    if tokens.has("add_opening", "add", "verb") and not tokens.has("delete", "off"):
        frames += tokens.only("onto_list")
    return sorted(filter(None, set(frames)), key=lambda token: token.start)


def _is_said_to_us(tokens: Tokens, frame: Token) -> bool:
    """Not so in 刚添加的任务, 实现添加任务功能, 室友提醒我 or 多亏你提醒我."""
    following = tokens.next(frame)
    if following.has("of", "hypothesis", "feature") or tokens.previous(frame).has("recent"):
        return False
    if frame.text.endswith((" that", " this", " it")) and following.has(*THINGS, "service"):  # add this song
        return False
    before = tokens.before(frame)
    if "收到提醒" in (frame.text + following.text, tokens.previous(frame).text + frame.text):
        return False  # 我想在手机上收到提醒
    if frame.text.endswith("ddl") and before.has("pronoun", "id", "place", "preposition"):
        return False  # 那条补个ddl
    someone_does_it = before.opening().has("someone", "authority") and not before.has("told", "time", "for_me")
    asks_if_we_will = "".join(token.text for token in before[:2]).startswith("你会")
    return not (someone_does_it or asks_if_we_will or before.has("credit"))


def _opening_frame(segment: Segment) -> Token:
    tokens = segment.tokens
    opening = next((token for token in tokens if token.has("add_opening") or not token.has(*_BEFORE_COMMAND)), NOTHING)
    if opening.has("add_opening") and _is_command(tokens, opening):
        return opening
    is_heading = opening.has("task_word") and segment.opens_list and opening is tokens.last
    return opening if is_heading else NOTHING


def _closing_frame(tokens: Tokens) -> Token:
    last = tokens.without("particle", "emoji").last
    if last.has("lone_add"):
        return NOTHING if tokens.before(last).without(*PADDING, "both") else last
    return last if last.has("closing_add") and tokens.has("for_me", "object_marker") else NOTHING


def _is_command(tokens: Tokens, opening: Token) -> bool:
    following = tokens.next(opening)
    if tokens.previous(opening).has("credit") or following.has(
        "of", "le", "field", "due", "result", "hypothesis", "id"
    ):
        return False
    if tokens.has("onto_list") or not following:
        return True
    if tokens.has("service") or opening.has("needs_a_list") or _goes_elsewhere(tokens.after(opening)):
        return False
    if opening.has("weak_opening"):
        is_set_off = opening.is_english and not opening.touches(following) and not tokens.has("which", "show", "export")
        return following.has("time", "verb") or is_set_off
    return opening.text != "add" or tokens.has("time", "noun", "verb", "quoted", "priority")


def _goes_elsewhere(added: Tokens) -> bool:
    """添加这首歌 and "add milk to my cart" are about something on another list."""
    if added.has("time", "several"):
        return False
    if added.without("filler").head.has("pronoun") or added.head.text == "当前":
        return True
    return any(
        token.text in _INTO and added.previous(token).has(*THINGS) and not added.next(token).has("verb")
        for token in added
    )
