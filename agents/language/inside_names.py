"""The rules of `refine` for dates, commands and grammar that are only part of a name."""

from collections.abc import Iterable

from guanjia.agents.language.tokens import MOVES, PADDING, PAUSES, PEOPLE, THINGS, Token
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_BEFORE_A_SERIES = ("modal", "starting", "add", "add_opening", "until", "delete", "cancel")
_PLAIN_ADJECTIVES = ("重要", "紧急", "急", "优先", "important", "critical")
_HANDLING_A_PAPER = ("写", "撰写", "交", "提交", "上交", "打印")
_HANDLE = "|".join(_HANDLING_A_PAPER)
_A_PLAN_TO_HANDLE = regex(f"(?:{_HANDLE})(.*计划)")
_A_HANDLED_PLAN = regex(f"计划(?=我?(?:已经?|都|也)?(?:{_HANDLE})(?:完|好|上去)?[了啦](?![一-鿿]))")
_ALSO_SYLLABLES = frozenset("撒哈耶鸭捏")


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
    is_object = (before.has("verb") or before.text == "一下") and not before.has(*MOVES, "show", "search")
    names_an_event = mention.form == "named" and after.has("noun") and not after.has("verb")
    return token.recast("word") if is_object or names_an_event else None


def plan_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """写计划 and 交下周计划 speak of a paper. 看下周计划 asks for the list."""
    if before.text not in _HANDLING_A_PAPER or not before.touches(token):
        return None
    if token.has("plan_word"):
        return token.recast("noun")
    return token.recast("word") if token.has("time") and token.touches(after) and after.has("plan_word") else None


def plans_handed_in(folded: str, titles: Iterable[str]) -> set[str]:
    """Beside the task 交下周计划, 下周计划交了 is news of that paper and no intention for next week."""
    said = tuple(folded[: found.end()] for found in _A_HANDLED_PLAN.finditer(folded))
    if not said:
        return set()
    papers = (found[1] for title in titles if (found := _A_PLAN_TO_HANDLE.match(fold(title))))
    return {paper for paper in papers if any(words.endswith(paper) for words in said)}


def number_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """The 3号 of 整理3号样品 numbers a thing."""
    is_numbered = token.has("time") and token.text.endswith("号") and token.text[:-1].isdigit()
    is_object = before.has("verb") and not before.has(*MOVES, "at", "show", "search", "add", "add_opening", "modal")
    names_a_thing = token.touches(after) and after.has(*THINGS) and not after.has("verb", "task_word")
    return token.recast("word") if is_numbered and is_object and before.touches(token) and names_a_thing else None


def hour_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """把24点游戏…, 论文的3点意见 and 练两点透视 tell no time."""
    mention = token.mention
    if not (mention and mention.form == "none" and len(token.text) <= 3 and token.text.endswith("点")):
        return None
    is_object = (
        before.has("verb")
        and not before.has(*MOVES, "at")
        and not after.has("going_verb", "light_verb")
        and not (before.has("going_verb", "noun") or len(before.text) > 1)
    )
    if before.text == "到" and before.touches(token) and not after.has("verb", "due"):
        return token.recast("word")  # 画到两点 says until when
    is_inside = token.touches(after) and after.has(*THINGS, "verb")
    is_governed = is_object or before.has("object_marker", "of") or before.text.endswith("用")
    return token.recast("word") if is_inside and is_governed else None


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


def counted_day_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """第二天交报告 counts from the day before it. 看第二天的内容 does not."""
    if not token.has("that_day") or token.means("that_day", "0"):
        return None
    leads = token.opens_after(before) or before.has("change_to", "later", "earlier")
    return None if leads and not after.has("of") else token.recast("word")


def repeat_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """整理每日打卡记录 is done once."""
    is_object = before.has("verb") and not before.has(*MOVES, *_BEFORE_A_SERIES)
    is_inside = before.touches(token) and token.touches(after) and after.has(*THINGS, "verb")
    is_an_adjective = token.has("repeat") and token.text in ("每日", "每周", "每月")
    return token.recast("word") if is_an_adjective and is_object and is_inside else None


def command_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """撤销权 and 信息删除权 are words, with no command in them."""
    is_command = token.has("delete", "undo", "export", "cancel", "search", "reopen", "rename") and len(token.text) == 2
    is_inside = token.touches(after) and (after.has("feature") or (before.has("of") and after.text == "操作"))
    return token.recast("word") if is_command and is_inside else None


def action_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """操作系统 and 操作题 are no earlier action."""
    is_inside = token.text == "操作" and token.touches(after) and after.has(*THINGS) and not after.has("verb")
    return token.recast("word") if is_inside and token.has("last_action") else None


def latin_inside_chinese(before: Token, token: Token, after: Token) -> Token | None:
    """The A of 交A卷 and the IT of IT部门 are no English grammar."""
    is_grammar = (
        token.text.isalpha() and token.is_english and token.has("article", "pronoun", "copula", "to", "at", "me")
    )
    among_chinese = (before.touches(token) and not before.is_english) or (token.touches(after) and not after.is_english)
    return token.recast("text") if is_grammar and among_chinese else None


def particle_inside_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """撒哈拉 opens with characters that would close a sentence."""
    goes_on = token.touches(after) and (after.has("text") or after.text in _ALSO_SYLLABLES)
    return token.recast("text") if token.text in _ALSO_SYLLABLES and token.has("particle") and goes_on else None


def grammar_inside_a_word(before: Token, token: Token, after: Token) -> Token | None:
    """One character between two unknown runs is likelier part of an unknown word than grammar."""
    if len(token.text) > 1 or not (before.touches(token) and token.touches(after)) or token.is_english:
        return None
    matters = token.has("negator", "question", "which", "how", "le", "and", "of", "verb", "passive", *PAUSES, *PEOPLE)
    return token.recast("text") if before.has("text") and after.has("text") and not matters else None
