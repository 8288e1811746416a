"""The new title in a change."""

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import GAP
from guanjia.agents.language.names import name_in, says_something, unquoted
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_OTHER_VALUES = ("time", "duration", "repeat", "priority", "level", "undated", "field")
_MANNER = regex(
    r"(?:线[上下]|网上|[开闭]卷|电子版|纸质版?|腾讯会议|手写|当面|小组|个人)(?:提交|上课|完成|[交开考上做的])?|.{0,3}[教楼]\d*"
)
_NAMES_IT = ("to", "as", "into")


def new_title(clause: Clause, verbs: Tokens) -> Tokens:
    """All that follows the verb, up to the next comma."""
    starts = (_title_after(clause.around(verb), verb) for verb in verbs)
    return up_to_a_comma(clause, next((start for start in starts if start), _called(clause)))


def _called(clause: Clause) -> Tokens:
    """名字改一下，叫…"""
    last = clause.segments[-1].tokens
    is_about_the_title = clause.tokens.has("rename") or any(
        token.means("field", "title") for token in clause.tokens.only("field")
    )
    return Tokens(last[1:]) if is_about_the_title and last.head.text == "叫" else Tokens()


def _title_after(around: Tokens, verb: Token) -> Tokens:
    after = around.after(verb)
    is_named = verb.has("rename") or any(token.means("field", "title") for token in around)
    if verb.is_english:
        to = next((token for token in after if token.text in _NAMES_IT), None)
        return after.after(to) if to and is_named else Tokens()
    if not is_named:
        is_plain_words = says_something(after) and not after.has("that_day") and not after.head.has(*_OTHER_VALUES)
        return after if verb.has("becomes") and is_plain_words and not around.has("field", "due") else Tokens()
    second_verb = next((token for token in after if token.has("becomes", "copula") or token.text == "成"), None)
    return after.after(second_verb) if second_verb and after.has("field", "id") else after  # 修改任务2的标题为…


def up_to_a_comma(clause: Clause, start: Tokens) -> Tokens:
    tokens = list(start)
    for segment in clause.segments:
        if tokens and segment.tokens.head.start > tokens[-1].start:
            if segment.joint not in ("space", "run_on", "colon") or segment.tokens.has("field", "change_to", "for_me"):
                break
            tokens += segment.tokens
    while len(tokens) > 1 and tokens[-1].has("particle", "tag_question", "emoji", "le", "question"):
        tokens.pop()
    return Tokens(tokens)


def typed_title(clause: Clause, title: Tokens) -> str:
    return unquoted(clause, title.head) if len(title) == 1 else title.typed(clause.message)


def is_a_manner(title: Tokens) -> bool:
    """改成线上 and 改成开卷考 tell of a change to the thing, and give it no new name."""
    return _MANNER.fullmatch("".join(token.text for token in title)) is not None


def replaced_part(clause: Clause, title: Tokens) -> str:
    """把第三章改成第四章 replaces a part. With 名字 or 那个, or a verb at its head, the new title is the whole."""
    rest = clause.tokens.before(title.head)
    pointer = rest.first("id", "place")
    if pointer:  # 任务5标题里的英语
        rest = rest.after(pointer)
        rest = rest.after(rest.first("of")) if rest.has("of") else Tokens()
    if rest.has("rename", "field", "pronoun", "task_word") or (title.head.has("verb") and not pointer):
        return ""
    return fold(name_in(clause, rest).rpartition(GAP)[2])
