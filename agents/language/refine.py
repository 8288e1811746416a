"""Settles by their neighbours the tokens that could be read two ways. Each rule gives a new token, or None."""

from collections.abc import Callable

from guanjia.agents.language import inside_names
from guanjia.agents.language.stretches import mark_qualifiers, mark_reported, mark_second_thoughts, mark_split_frames
from guanjia.agents.language.tokens import CONTENT, MOVES, PAUSES, PEOPLE, THINGS, Token, Tokens

Rule = Callable[[Token, Token, Token], Token | None]

# Not 高, 马, 周, 毛 or 林: too many subjects start with those.
_SURNAMES = "张王李刘陈赵黄吴杨徐孙朱胡郭何罗郑梁谢宋韩冯邓曹彭肖董袁潘蒋蔡阿"


def free_time_not_priority(before: Token, token: Token, after: Token) -> Token | None:
    """有空去取 can wait. 正好有空 and 趁着有空 say why it need not."""
    is_free_now = (
        token.means("priority", "低")
        and token.text.startswith("有")
        and before.touches(token)
        and before.text.endswith(("好", "趁", "趁着", "难得"))
    )
    return token.recast("word") if is_free_now else None


def agreed_or_booked(before: Token, token: Token, after: Token) -> Token | None:
    """约好了周五见 lies ahead. 场地约好了 is done."""
    is_booked = token.has("modal") and token.text in ("约好了", "定了") and not after.has("time", *CONTENT, *PEOPLE)
    return token.recast("over") if is_booked and before.has(*CONTENT) else None


def favour_for_someone(before: Token, token: Token, after: Token) -> Token | None:
    """The 帮 of 帮室友取快递 and the 请 of 请学姐吃饭 are not said to us."""
    is_a_favour = token.text in ("帮", "请") and token.touches(after) and after.has("someone", "authority")
    return (
        token.recast("verb", "preposition") if is_a_favour and before.has("time", "add", "remember", "modal") else None
    )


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
    if not token.has("loose_link") or (token.opens_after(before) and not after.has("text", "quantity", "of")):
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
    """我记得明天有课 recalls, and 记得很乱 judges. 记得明天带伞 asks."""
    recalls = token.text == "记得" and before.text in ("我", "你", "还", "不") and before.touches(token)
    recalls = recalls or (token.text == "记得" and token.touches(after) and after.text.startswith(("很", "太", "挺")))
    return token.recast("hedge") if recalls else None


def former_date(before: Token, token: Token, after: Token) -> Token | None:
    """不是周三 and 从周三改到… name the date that no longer holds."""
    if token.has("time") and (before.has("is_not", "formerly") or (before.has("from") and after.has(*MOVES))):
        return token.recast("former")
    return token.recast("correction") if token.has("is_not") and after.has("time") else None


def starting_day(before: Token, token: Token, after: Token) -> Token | None:
    """The 打 of 打明儿起 is 从."""
    return token.recast("from") if token.text == "打" and after.has("time") and token.opens_after(before) else None


def shift_by_a_length(before: Token, token: Token, after: Token) -> Token | None:
    """晚两天 and 早半小时 move a date."""
    if not (after.has("duration") and token.has("later_by", "earlier_by")):
        return None
    return token.recast("later" if token.has("later_by") else "earlier")


def recalling_aloud(before: Token, token: Token, after: Token) -> Token | None:
    """来着 asks only at the end of a sentence."""
    return token.recast("filler") if token.text == "来着" and after.has("modal", "verb", "for_me") else None


def notice_as_a_thing(before: Token, token: Token, after: Token) -> Token | None:
    """发通知 is an errand. 通知： is a heading."""
    is_an_object = (
        token.has("boilerplate") and token.has("noun") and before.touches(token) and before.has("verb", "of", *THINGS)
    )
    return token.recast("noun") if is_an_object else None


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
    is_inside = token.text == "除" and not token.opens_after(before) and not before.has("object_marker")
    return token.recast("text") if is_inside else None


def tag_question_ends_a_clause(before: Token, token: Token, after: Token) -> Token | None:
    """The 好不 of 没改好不敢发 asks nothing."""
    goes_on = token.touches(after) and after.has("text", "verb", "want", "modal")
    return token.recast("negator") if token.has("tag_question") and token.text.endswith("不") and goes_on else None


def bare_no(before: Token, token: Token, after: Token) -> Token | None:
    """不，是后天 corrects."""
    if token.text not in ("不", "不是", "no") or not token.opens_after(before) or not after:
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


RULES: tuple[Rule, ...] = (
    inside_names.priority_inside_a_name,
    free_time_not_priority,
    inside_names.field_inside_a_name,
    agreed_or_booked,
    inside_names.place_inside_a_name,
    inside_names.period_inside_a_name,
    inside_names.plan_inside_a_name,
    inside_names.number_inside_a_name,
    inside_names.hour_inside_a_name,
    inside_names.part_of_day_inside_a_name,
    inside_names.counted_day_inside_a_name,
    inside_names.repeat_inside_a_name,
    favour_for_someone,
    english_past_tense,
    result_not_link,
    link_needs_a_pause,
    have_not_link,
    recollection,
    former_date,
    starting_day,
    shift_by_a_length,
    recalling_aloud,
    inside_names.command_inside_a_name,
    inside_names.action_inside_a_name,
    notice_as_a_thing,
    inside_names.latin_inside_chinese,
    verbs_as_one_word,
    told_by_no_one,
    lone_except,
    tag_question_ends_a_clause,
    bare_no,
    mistake_in_the_work,
    person_by_name,
    inside_names.particle_inside_a_name,
    inside_names.grammar_inside_a_word,
)


def refine(tokens: Tokens) -> Tokens:
    refined = []
    for index, token in enumerate(tokens):
        before, after = tokens.at(index - 1), tokens.at(index + 1)
        refined.append(next((new for rule in RULES if (new := rule(before, token, after))), token))
    return mark_qualifiers(mark_reported(mark_split_frames(mark_second_thoughts(Tokens(refined)))))
