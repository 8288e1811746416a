"""Stage 4a: cut tokens at every pause. Cutting too often is harmless, since `grouping` joins what belongs together."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import takewhile

from guanjia.agents.language.tokens import CONTENT, NOTHING, PADDING, PEOPLE, THINGS, Joint, Segment, Token, Tokens

_PAUSES: dict[str, Joint] = {"bullet": "item", "line": "item", "stop": "sentence", "colon": "colon", "comma": "comma"}
_WEAKEST_FIRST: tuple[Joint, ...] = ("run_on", "space", "comma", "colon", "link", "sentence", "item")
_COMMANDS = ("delete", "add", "add_opening", "mark", "show", "export", "later", "change_to")
_REACHES_PAST_ITS_VERB = (
    "hypothesis", "waiting", "wish", "counterfactual", "someone", "inquire", "which", "unfinished",
)  # fmt: skip
_ACTS = ("later", "earlier", "change_to", "delete", "complete", "finish", "le", "over", "status", "reopen")
_MAY_OPEN = ("time", "and", "polite", "surprise", "add", "add_opening")
_MAY_CLOSE = ("le", "over", "light_verb", "due", "particle", "feeling", "keep", "excuse", *_ACTS, "time", "duration")
_OPENS_A_THOUGHT = (
    "for_me", "me", "place", "id", "add", "remember", "object_marker", "undo", "correction", "pronoun", "later",
    "earlier", "change_to", "delete", "complete", "reopen",
)  # fmt: skip
_LONGEST = 80  # tokens; longer than any request, and it keeps the work linear


def cut(tokens: Tokens, today: date) -> list[Segment]:
    return [piece for segment in _at_pauses(tokens) for piece in _at_run_ons(segment, today)]


def _at_pauses(tokens: Tokens) -> Iterator[Segment]:
    current: list[Token] = []
    joint: Joint = "sentence"
    bulleted = False
    for index, token in enumerate(tokens):
        pause = _pause_before(tokens, index, current[-1] if current else NOTHING)
        pause = pause or ("run_on" if len(current) >= _LONGEST else None)
        if pause and current:
            yield Segment(Tokens(current), joint, opens_list=pause == "colon", bulleted=bulleted)
            current, joint, bulleted = [], pause, False
        elif pause:
            joint = max(joint, pause, key=_WEAKEST_FIRST.index)
        bulleted = bulleted or token.has("bullet")
        if not token.has(*_PAUSES):
            current.append(token)
    if current:
        yield Segment(Tokens(current), joint, bulleted=bulleted)


def _pause_before(tokens: Tokens, index: int, last: Token) -> Joint | None:
    token, following = tokens[index], tokens.at(index + 1)
    if token.has("colon") and _leads_into(last, following):
        return None
    if token.has("comma") and following.text == "还是" and _weighs_two_ways(last, tokens, index + 1):
        return None
    if joint := next((joint for sense, joint in _PAUSES.items() if token.has(sense)), None):
        return joint
    if last.has("emoji") and not token.has("emoji") and last.text >= "\u2600":
        return "comma"
    if last.text == "?":
        return None if token.text == "?" else "sentence"
    if token.has("link") or (token.text == "and" and _starts_english_request(following, tokens.at(index + 2))):
        return "link"
    if token.has("reason") and token.text != "since":
        return "comma"
    if token.text == "、" and _starts_errand(following, tokens.at(index + 2)):
        return "comma"
    return "space" if _is_spaced(last, token) and not _leads_into(last, token) else None


def _weighs_two_ways(last: Token, tokens: Tokens, start: int) -> bool:
    """每天学好，还是隔天学好 is one question."""
    other = list(takewhile(lambda token: not token.has(*_PAUSES), tokens[start : start + _LONGEST]))
    return last.text.endswith("好") and other[-1].text.endswith(("好", "呢", "?"))


def _leads_into(last: Token, value: Token) -> bool:
    """A pause between a field and its value is no boundary: 优先级：高, 截止 周五, 改到 周五."""
    if last.has("field", "due", "from", "label") and value.has("time", "level"):
        return True
    if last.means("status", "done") and value.has(*CONTENT):
        return True  # 已完成：交报告
    is_named_field = last.means("field", "title") or last.means("field", "priority")
    joins = last.has("rename", "change_to", "later", "earlier", "object_marker", "and") or value.has("and")
    return is_named_field or joins


def _starts_english_request(token: Token, following: Token) -> bool:
    if token.has(*_COMMANDS, "me"):
        return True
    return token.has("verb") and not token.has("noun") and following.has(*CONTENT, *PEOPLE, "article")


def _starts_errand(token: Token, following: Token) -> bool:
    """After 、 a verb or a date starts something new; a noun only lengthens the last."""
    if token.has("time"):
        return following.has("verb")
    return token.has("verb") and not token.has("noun") and following.has(*CONTENT, *PEOPLE, "time")


def _is_spaced(left: Token, right: Token) -> bool:
    """Chinese has no spaces, so one is a pause, unless it only sets off a Latin word or a number."""
    if not left or left.end == right.start:
        return False
    latin_edges = left.text[-1].isascii() + right.text[0].isascii()
    beside_a_detail = left.has("le", "over", "particle") or any(
        token.has("time", "priority", "repeat", "label") for token in (left, right)
    )
    return latin_edges == 0 or (latin_edges == 1 and beside_a_detail)


def _at_run_ons(segment: Segment, today: date) -> Iterator[Segment]:
    """Dictated text has no pauses: 明天交作文周五交报告, 作业写完了明天还要交报告."""
    tokens, start = segment.tokens, 0
    for index in range(1, len(tokens)):
        if not (tokens[index].has(*_MAY_OPEN) or tokens[index - 1].has(*_MAY_CLOSE)):
            continue
        left, right = Tokens(tokens[start:index]), Tokens(tokens[index:])
        if _completes_the_verb(left, right):
            continue
        if _is_a_new_breath(left, right) or _is_a_second_command(left, right) or _runs_on(left, right, today):
            yield replace(segment, tokens=Tokens(tokens[start:index]), opens_list=False)
            segment, start = replace(segment, joint="run_on", bulleted=False), index
    yield replace(segment, tokens=Tokens(tokens[start:]))


def _completes_the_verb(left: Tokens, right: Tokens) -> bool:
    """写了两小时 says how much, and 写完了才… sets a condition."""
    says_how_much = right.head.has("duration", "quantity", "unfinished", "number") or right.head.text == "一"
    return left.last.has("le", "over") and (says_how_much or right.head.text == "才")


def _is_a_new_breath(left: Tokens, right: Tokens) -> bool:
    """删了吧我没空看, 整不完了给我挪三天, "…tomorrow can you add that": a thought has ended, and another opens."""
    last, opening = left.last, right.without("filler").head
    if not left.without(*PADDING) or not right.without(*PADDING, "le", "question", "rising"):
        return False
    if right.head.has("le"):
        return False
    if last.is_english:
        return right.head.has("polite") and left.has("time")
    if last.has("particle") and not last.has("le"):
        is_inside_a_name = left.without("particle").last.has("text") and right.without("particle").head.has("text")
        goes_on = not right.head.has("text", "noun", "of") or right.has("time", "verb", "me")
        return goes_on and not is_inside_a_name and not right.head.has("particle")
    ends_a_thought = last.has("le", "over", "keep", "excuse") or (last.has("feeling") and last.text.endswith("了"))
    return (
        ends_a_thought
        and (opening.has(*_OPENS_A_THOUGHT) or right.head.has("for_me", "me"))
        and not _is_an_object(last, opening, right)
    )


def _is_a_second_command(left: Tokens, right: Tokens) -> bool:
    """任务1完成任务2改到周五, 作文推迟两天再加个…, 本来要推迟没想到交了."""
    if not left.has(*THINGS, "id", "place") or left.has("hypothesis", "wish", "someone", "inquire", "question"):
        return False
    if right.head.has("surprise"):
        return left.has("counterfactual")
    has_its_value = left.last.has("time", "duration") and left.has("later", "earlier", "change_to")
    if not (has_its_value or left.last.has("le", "over", "complete", "finish", "keep", "status")):
        return False
    opening = right.without("filler").head
    starts_an_addition = (
        opening.has("add", "add_opening") and right.has("time", "verb", "noun") and not opening.has("closing_add")
    )
    names_another = opening.has(*THINGS, "id", "place") and right.after(opening).has(*_ACTS)
    return (starts_an_addition and len(right) > 2) or names_another


def _is_an_object(last: Token, opening: Token, right: Tokens) -> bool:
    """完成了任务2 and 交了那个报告 go on to what was done."""
    could_be_one = last.has("le", "over") and opening.has("id", "place", "pronoun", "me")
    return could_be_one and not right.has(
        "le", "over", "delete", "change_to", "later", "earlier", "complete", "modal", "time"
    )


def _runs_on(left: Tokens, right: Tokens, today: date) -> bool:
    if not (left.has(*CONTENT, "id") and right.has(*CONTENT, "id")) or left.has(*_REACHES_PAST_ITS_VERB):
        return False
    if left.only("change_to", "later", "earlier").without("verb") and not left.has("time", "duration"):
        return False  # its value is still to come
    if right.head.has("and"):
        return _both_dated(left, Tokens(right[1:]), today)
    if left.last.has("le", "over"):
        return _new_after_news(left, right)
    return _dated_first(left, right, today) or _dated_last(left, right)


def _both_dated(left: Tokens, right: Tokens, today: date) -> bool:
    """The lab report on Friday and the essay on Monday."""
    dates_follow = left.has("time") and right.has("time") and not right.head.has("time")
    return dates_follow or _dated_first(left, right, today)


def _new_after_news(left: Tokens, right: Tokens) -> bool:
    if left.has("negator") or right.head.has("particle"):
        return False
    has_a_subject = right.has(*THINGS, "id", "task_word") or _has_object(right)
    return has_a_subject and right.has("time", "le", "over", "delete", "add", "show")


def _has_object(tokens: Tokens) -> bool:
    """It ends in a thing, or in a verb that needs none: 开会."""
    last = tokens.last
    return last.has(*THINGS) or (last.has("verb") and len(last.text) > 1 and not last.has("light_verb"))


def _dated_first(left: Tokens, right: Tokens, today: date) -> bool:
    mention = right.head.mention
    if not (left.opening("add", "remember").has("time") and mention and mention.end >= today):
        return False
    return (
        left.has("verb", "noun")
        and _has_object(left)
        and right.has("verb", "noun")
        and (right.has(*THINGS) or _has_object(right))
    )


def _dated_last(left: Tokens, right: Tokens) -> bool:
    """高数作业周三交英语作文周五交"""
    plain = left.without("modal")
    ends_with_its_date = plain.last.has("light_verb", "due") and plain.previous(plain.last).has("time")
    return ends_with_its_date and not left.head.has("time") and right.has("time") and not right.head.has("time")
