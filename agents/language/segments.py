"""Stage 4a: cut tokens at every pause. Cutting too often is harmless, since `clauses` joins what belongs together."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from guanjia.agents.language.tokens import CONTENT, NOTHING, PADDING, Joint, Segment, Token, Tokens

_PAUSES: dict[str, Joint] = {
    "bullet": "item",
    "line": "item",
    "stop": "sentence",
    "colon": "colon",
    "comma": "comma",
}
_STRENGTH: tuple[Joint, ...] = ("run_on", "space", "comma", "colon", "link", "sentence", "item")
# These lead into their value, so a pause after one is no boundary: 优先级：高, 改到 周五.
_LEADS_IN = ("field", "due", "rename", "object_marker", "from", "about", "sparing")
_LONGEST = 80  # tokens; longer than any request, and it keeps the work linear


def cut(tokens: Tokens, today: date) -> list[Segment]:
    return [piece for segment in _at_pauses(tokens) for piece in _at_run_ons(segment, today)]


def _at_pauses(tokens: Tokens) -> list[Segment]:
    segments: list[Segment] = []
    current: list[Token] = []
    joint: Joint = "sentence"
    bulleted = False
    for index, token in enumerate(tokens):
        pause = _pause_before(tokens, index, current)
        if pause and current:
            segments.append(Segment(Tokens(current), joint, pause == "colon", bulleted))
            current, joint, bulleted = [], pause, False
        elif pause:
            joint = max(joint, pause, key=_STRENGTH.index)
        bulleted = bulleted or token.has("bullet")
        if not token.has(*_PAUSES):
            current.append(token)
    return [*segments, Segment(Tokens(current), joint, False, bulleted)] if current else segments


def _pause_before(tokens: Tokens, index: int, current: list[Token]) -> Joint | None:
    token, last = tokens[index], current[-1] if current else NOTHING
    waits_for_value = last.has(*_LEADS_IN) and tokens.at(index + (not token.has("time", "level"))).has("time", "level")
    waits_for_value |= last.has("rename") or last.means("field", "title") or last.means("field", "priority")
    for sense, joint in _PAUSES.items():
        if token.has(sense):
            return None if joint == "colon" and waits_for_value else joint
    if last.text == "?":
        return None if token.text == "?" else "sentence"
    if token.has("link") or (
        token.text in ("and", "、") and _starts_request(tokens.at(index + 1), tokens.at(index + 2))
    ):
        return "comma" if token.text == "、" else "link"
    if len(current) >= _LONGEST:
        return "run_on"
    spaced = last.end < token.start and _is_wide(last, token)
    leads_in = waits_for_value or (
        last.has("change_to", "later", "earlier", "object_marker", "and") or token.has("and")
    )
    return "space" if current and spaced and not leads_in else None


def _starts_request(token: Token, following: Token) -> bool:
    """After "and" or 、, a verb or a date starts something new; a noun only lengthens the last."""
    commands = ("delete", "add", "add_opening", "mark", "show", "export", "later", "change_to")
    if token.is_english:
        return token.has(*commands, "me") or (
            token.has("verb") and not token.has("noun") and following.has(*CONTENT, "article")
        )
    return (token.has("verb") and not token.has("noun") and following.has(*CONTENT, "time")) or (
        token.has("time") and following.has("verb")
    )


def _is_wide(left: Token, right: Token) -> bool:
    """Chinese has no spaces, so one is a pause, unless it only sets off a Latin word or a number."""
    if left.has("time", "priority", "repeat") or right.has("time", "priority", "repeat"):
        return not (left.text[-1:].isascii() and right.text[0].isascii())
    return not left.text[-1:].isascii() and not right.text[0].isascii()


def _at_run_ons(segment: Segment, today: date) -> Iterator[Segment]:
    """Dictated text has no pauses: 明天交作文周五交报告, 作业写完了明天还要交报告."""
    tokens, start = segment.tokens, 0
    for index in range(1, len(tokens)):
        left, right = Tokens(tokens[start:index]), Tokens(tokens[index:])
        if (tokens[index].has("time", "and") or tokens[index - 1].has("le", "over", "light_verb", "due")) and _runs_on(
            left, right, today
        ):
            yield replace(segment, tokens=left, opens_list=False)
            segment, start = replace(segment, joint="run_on", bulleted=False), index
    yield replace(segment, tokens=Tokens(tokens[start:]))


def _runs_on(left: Tokens, right: Tokens, today: date) -> bool:
    if not (left.has(*CONTENT, "id") and right.has(*CONTENT, "id")) or (
        left.has("change_to", "later", "earlier") and not left.has("time", "duration")
    ):
        return False
    if left.has("hypothesis", "waiting", "wish", "counterfactual", "someone", "inquire", "which", "unfinished"):
        return False
    if right.head.has("and"):  # the lab report on Friday and the essay on Monday
        return (left.has("time") and right.has("time") and not right.at(1).has("time")) or _dated_first(
            left, Tokens(right[1:]), today
        )
    if left.last.has("le", "over"):
        return (
            not left.has("negator")
            and not right.head.has("particle")
            and right.has("time", "le", "over", "delete", "add", "show")
            and _is_whole(right)
        )
    return _dated_first(left, right, today) or _dated_last(left, right)


def _is_whole(tokens: Tokens) -> bool:
    return tokens.has("noun", "text", "word", "id", "task_word")


def _dated_first(left: Tokens, right: Tokens, today: date) -> bool:
    opening, mention = left.without(*PADDING, "add", "remember").head, right.head.mention
    if not (opening.has("time") and mention and mention.end >= today and not left.last.has("time")):
        return False
    has_object = left.last.has("noun", "text", "word", "quoted") or (len(left.last.text) > 1 and left.last.has("verb"))
    return (
        has_object
        and right.has("verb", "noun")
        and (_is_whole(right) or (len(right.last.text) > 1 and not right.last.has("light_verb", "due")))
    )


def _dated_last(left: Tokens, right: Tokens) -> bool:
    ends_in_date = left.last.has("light_verb", "due") and left.without("modal").at(len(left.without("modal")) - 2).has(
        "time"
    )
    return ends_in_date and not left.head.has("time") and right.has("time") and not right.head.has("time")
