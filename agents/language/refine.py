"""Settles by their neighbours the tokens that could be read two ways. Each rule gives a new token, or None."""

from collections.abc import Callable

from guanjia.agents.language.stretches import mark_qualifiers, mark_reported, mark_split_frames
from guanjia.agents.language.tokens import CONTENT, PADDING, PAUSES, PEOPLE, THINGS, Token, Tokens

Rule = Callable[[Token, Token, Token], Token | None]

_MOVES = ("change_to", "later", "earlier", "to")
_PLAIN_ADJECTIVES = ("重要", "紧急", "急", "优先", "important", "critical")
# Not 高, 马, 周, 毛 or 林: too many subjects start with those.
_SURNAMES = "张王李刘陈赵黄吴杨徐孙朱胡郭何罗郑梁谢宋韩冯邓曹彭肖董袁潘蒋蔡阿"


def _opens(before: Token, token: Token) -> bool:
    return not before.touches(token) or before.has(*PAUSES, *PADDING, "bracket", "rising", "le")


def priority_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """整理重要公式 and 补完高优先级调度实验 name a thing. 紧急交报告 sets a priority."""
    if not (
        token.has("priority") and after.has(*THINGS, *PEOPLE, "verb") and (token.touches(after) or token.is_english)
    ):
        return None
    follows_a_verb = before.touches(token) and before.has("verb", "result") and not before.has(*PADDING, "change_to")
    opens_an_object = before.has("object_marker") and not after.has("verb", "coursework")
    if before.has("of") and token.text.startswith(_PLAIN_ADJECTIVES):
        return token.recast("word")
    if (follows_a_verb or opens_an_object) and (token.means("priority", "高") or "优先级" in token.text):
        return token.recast("word")
    is_adjective = token.text in _PLAIN_ADJECTIVES and not after.has("verb")
    return token.recast("word") if is_adjective and before and not before.has(*PAUSES, "bracket", "add") else None


def field_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """重要性水平 is a term. Only 优先级 itself may be followed by an unknown level."""
    is_loose_field = token.means("field", "priority") and not token.text.startswith(("优先", "prio"))
    return token.recast("word") if is_loose_field and token.touches(after) and after.has(*THINGS) else None


def agreed_or_booked(before: Token, token: Token, after: Token) -> Token | None:
    """约好了周五见 lies ahead. 场地约好了 is done."""
    is_booked = token.has("modal") and token.text in ("约好了", "定了") and not after.has("time", *CONTENT, *PEOPLE)
    return token.recast("over") if is_booked and before.has(*CONTENT) else None


def place_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """第二个实验 is part of a title. 第二个 alone is a place in the list."""
    return token.recast("word") if token.has("place") and token.touches(after) and after.has("noun", "word") else None


def period_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """In 写元旦晚会策划 and 交十月份总结, the date is part of the name."""
    mention = token.mention
    if not mention or mention.deadline or mention.form not in ("named", "period"):
        return None
    if not (token.touches(after) and after.has(*THINGS)) or after.has("task_word", "loose_task_word"):
        return None
    is_object = (before.has("verb") or before.text == "一下") and not before.has(*_MOVES, "show", "search")
    names_an_event = mention.form == "named" and after.has("noun") and not after.has("verb")
    return token.recast("word") if is_object or names_an_event else None


def hour_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """把24点游戏…, 论文的3点意见 and 练两点透视 tell no time."""
    mention = token.mention
    if not (mention and mention.form == "none" and len(token.text) <= 3 and token.text.endswith("点")):
        return None
    is_object = (
        before.has("verb")
        and not before.has(*_MOVES, "at")
        and not after.has("going_verb", "light_verb")
        and not (before.has("going_verb", "noun") or len(before.text) > 1)
    )
    if before.text == "到" and before.touches(token) and not after.has("verb", "due"):
        return token.recast("word")  # 画到两点 says until when
    is_inside = token.touches(after) and after.has(*THINGS, "verb")
    return token.recast("word") if is_inside and (is_object or before.has("object_marker", "of")) else None


def part_of_day_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """晚间护理 and ADC两点校准 are terms."""
    is_bookish = token.has("time") and token.text in ("晚间", "晨间", "夜间", "日间", "午间")
    is_a_count = (
        token.has("time")
        and token.text in ("两点", "三点", "四点", "五点")
        and (before.is_english or before.has("result"))
    )
    is_inside = before.touches(token) and token.touches(after) and after.has(*THINGS, "verb")
    return token.recast("word") if is_inside and (is_bookish or is_a_count) else None


def english_past_tense(before: Token, token: Token, after: Token) -> Token | None:
    """ "I already ordered…" reports, whatever the verb."""
    is_past = token.has("text") and token.is_english and token.text.endswith("ed") and before.has("me", "already")
    return token.recast("did") if is_past else None


def result_not_link(before: Token, token: Token, after: Token) -> Token | None:
    """写完了 ends in a result. 完了还得… starts the next clause."""
    is_both = token.has("result", "over") and token.has("link", "filler")
    if token.has("link") and after.has("time") and not before.has("verb"):
        return token.recast("link")
    follows_a_word = before.touches(token) and not before.has(*PAUSES)
    return token.recast(*token.senses.keys() - {"link", "filler"}) if is_both and follows_a_word else None


def link_needs_a_pause(before: Token, token: Token, after: Token) -> Token | None:
    """考完之后 and 最后一章 join nothing."""
    if not token.has("loose_link") or (_opens(before, token) and not after.has("text", "quantity", "of")):
        return None
    return token.recast("onwards") if before.has("time") and token.has("onwards") else token.recast("word")


def have_not_link(before: Token, token: Token, after: Token) -> Token | None:
    """我还有啥 and 明天还有课 say "have"."""
    if not token.text.startswith("还有") or not token.has("link") or after.has("time"):
        return None
    has_an_owner = before.touches(token) and before.has("me", "time", "filler", "onwards")
    asks = after.has("which", "when", "task_word", "negator", "loose_task_word") or after.text == "些"
    return token.recast("have") if has_an_owner or asks else None


def recollection(before: Token, token: Token, after: Token) -> Token | None:
    """我记得明天有课 recalls. 记得明天带伞 asks."""
    recalls = token.text == "记得" and before.text in ("我", "你", "还", "不") and before.touches(token)
    return token.recast("hedge") if recalls else None


def former_date(before: Token, token: Token, after: Token) -> Token | None:
    """不是周三 and 从周三改到… name the date that no longer holds."""
    if token.has("time") and (
        before.has("is_not") or before.text == "原定" or (before.has("from") and after.has(*_MOVES))
    ):
        return token.recast("former")
    return token.recast("correction") if token.has("is_not") and after.has("time") else None


def shift_by_a_length(before: Token, token: Token, after: Token) -> Token | None:
    """晚两天 and 早半小时 move a date."""
    if not (after.has("duration") and token.has("later_by", "earlier_by")):
        return None
    return token.recast("later" if token.has("later_by") else "earlier")


def recalling_aloud(before: Token, token: Token, after: Token) -> Token | None:
    """来着 asks only at the end of a sentence."""
    return token.recast("filler") if token.text == "来着" and after.has("modal", "verb", "for_me") else None


def command_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """撤销权 and 信息删除权 are words, with no command in them."""
    is_command = token.has("delete", "undo", "export", "cancel", "search", "reopen", "rename") and len(token.text) == 2
    is_inside = token.touches(after) and (after.has("feature") or (before.has("of") and after.text == "操作"))
    return token.recast("word") if is_command and is_inside else None


def notice_as_a_thing(before: Token, token: Token, after: Token) -> Token | None:
    """发通知 is an errand. 通知： is a heading."""
    is_an_object = (
        token.has("boilerplate") and token.has("noun") and before.touches(token) and before.has("verb", "of", *THINGS)
    )
    return token.recast("noun") if is_an_object else None


def latin_inside_chinese(before: Token, token: Token, after: Token) -> Token | None:
    """The A of 交A卷 and the IT of IT部门 are no English grammar."""
    is_grammar = (
        token.text.isalpha() and token.is_english and token.has("article", "pronoun", "copula", "to", "at", "me")
    )
    among_chinese = (before.touches(token) and not before.is_english) or (token.touches(after) and not after.is_english)
    return token.recast("text") if is_grammar and among_chinese else None


def verbs_as_one_word(before: Token, token: Token, after: Token) -> Token | None:
    """Two one-character verbs side by side are likelier an unknown word: 拼贴画."""
    pair = (before, token)
    is_pair = before.touches(token) and all(
        t.has("verb") and len(t.text) == 1 and len(t.senses.keys() - {"akin"}) == 1 for t in pair
    )
    return token.recast("word") if is_pair else None


def told_by_no_one(before: Token, token: Token, after: Token) -> Token | None:
    """老师发了… passes on a task. 邮件发了 says that one is done."""
    is_news = (
        token.has("told")
        and token.text in ("发了", "给了", "留了")
        and not before.has(*PEOPLE, "already", "time", "filler")
    )
    return token.recast("over") if is_news else None


def lone_except(before: Token, token: Token, after: Token) -> Token | None:
    """除 spares something only at the start: 除高数外."""
    is_inside = token.text == "除" and not _opens(before, token) and not before.has("object_marker")
    return token.recast("text") if is_inside else None


def bare_no(before: Token, token: Token, after: Token) -> Token | None:
    """不，是后天 corrects."""
    if token.text not in ("不", "不是", "no") or not _opens(before, token) or not after:
        return None
    stands_alone = after.has("comma") or not (token.touches(after) or token.is_english)
    return token.recast("correction") if stands_alone else None


def mistake_in_the_work(before: Token, token: Token, after: Token) -> Token | None:
    """报告写错了 is about the report. 写错了，是周四 is about the last message."""
    is_mistake = token.has("correction") and "错" in token.text
    return token.recast("negator") if is_mistake and before.touches(token) and before.has(*THINGS) else None


def person_by_name(before: Token, token: Token, after: Token) -> Token | None:
    """张伟把…, 王浩明天… and "Tom submitted…" are about someone else."""
    if not token.has("text") or (before and not before.has(*PAUSES, "filler", "time", "hedge")):
        return None
    if token.is_english:
        return token.recast("someone") if not before and after.text in ("has", "already") else None
    is_name = token.text[0] in _SURNAMES and len(token.text) in (2, 3)
    is_subject = after.has("time", "object_marker", "already", "of", "modal", "told")
    return token.recast("someone") if is_name and is_subject else None


def grammar_inside_a_word(before: Token, token: Token, after: Token) -> Token | None:
    """One character between two unknown runs is likelier part of an unknown word than grammar."""
    if len(token.text) > 1 or not (before.touches(token) and token.touches(after)) or token.is_english:
        return None
    matters = token.has("negator", "question", "which", "how", "le", "and", "of", "verb", "passive", *PAUSES, *PEOPLE)
    return token.recast("text") if before.has("text") and after.has("text") and not matters else None


RULES: tuple[Rule, ...] = (
    priority_inside_a_name,
    field_inside_a_name,
    agreed_or_booked,
    place_inside_a_name,
    period_inside_a_name,
    hour_inside_a_name,
    part_of_day_inside_a_name,
    english_past_tense,
    result_not_link,
    link_needs_a_pause,
    have_not_link,
    recollection,
    former_date,
    shift_by_a_length,
    recalling_aloud,
    command_inside_a_name,
    notice_as_a_thing,
    latin_inside_chinese,
    verbs_as_one_word,
    told_by_no_one,
    lone_except,
    bare_no,
    mistake_in_the_work,
    person_by_name,
    grammar_inside_a_word,
)


def refine(tokens: Tokens) -> Tokens:
    refined = []
    for index, token in enumerate(tokens):
        before, after = tokens.at(index - 1), tokens.at(index + 1)
        refined.append(next((new for rule in RULES if (new := rule(before, token, after))), token))
    return mark_qualifiers(mark_reported(mark_split_frames(Tokens(refined))))
