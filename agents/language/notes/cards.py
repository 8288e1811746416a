"""A card from the stored records: 总结一下本周项目进展，并整理成知识卡片."""

from typing import Literal

from guanjia.agents.language.notes.lexicon import Text
from guanjia.agents.language.notes.requests import DraftCard
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times

_ABOUT: tuple[Literal["money", "time", "notes", "study"], ...] = ("money", "time", "notes", "study")
_SHAPES = (
    r"<leads>(?P<subject>.+?)[, ]*<leads>(?:把它们?)?<make_into>(?: an? )?<one>?<card>里?"
    r"(?:保存|存)?(?:起来|下来)?<tails>",
    r"<leads>(?:<make_into>|整理|make|create|generate|draft)(?: me)?(?: an? )?<one>?(?P<subject>.*?) ?<card><tails>",
    r"<leads>(?:<make_into>|make|create|generate|draft)(?: me)?(?: an? )?<one>?<card>[, ]+(?P<subject>.+?)<tails>",
    r"<leads>(?P<subject>[本这上今昨].{1,10}?)(?:知识|总结)卡片<tails>",
)
# What is left of a word that was partly filler, and words with a particle or a pronoun in them.
_PARTICLE = "[了啥这那俺些着很挺吧呗啊呀嘛]"
_TALK = rf"(?<!\S)(?:[一-鿿]|\S*(?:{_PARTICLE}|(?<![幼婴])儿(?!童)|好(?!奇|莱)|个(?!人|体)|纪念)\S*)(?!\S)"
_LONGEST_TOPIC = 30


def read_card(text: Text, scene: Scene) -> DraftCard | None:
    if sigh := text.opens("(?:快|又|终于|都)?到?(?:周末|周[五六日天]|月底)了[, ]+"):
        return read_card(text[sigh.end() :], scene)
    if named := text.has("<break> *(?:<title><becomes>|就?叫)(?P<title>[^,;。]+?)<tails>$"):
        card = read_card(text[: named.start()], scene)
        return card and card.model_copy(update={"title": text.part(named, "title").unquoted})
    found = next(filter(None, map(text.fits, _SHAPES)), None) if text.has("<card>") else None
    subject = text.part(found, "subject") if found else _loosely(text)
    if subject is None or text.has(
        "提醒|待办|别|不[要用想]|如果|要是|[他她]|怎么|如何|已经|[成好]了|:|don't|remind|how"
    ):
        return None
    period, rest = past_period(subject, scene)
    is_summary = text.has("<sum_up>|知识卡|总结卡|(?:knowledge|summary) card")
    is_errand = (subject.opens(".+把") and not text.has("[帮给]我")) or find_times(rest.typed, scene.now)
    if is_errand or not (is_summary or (period and text.has("卡片|card|[帮给]我|把|^整理一?下"))):
        return None
    about = next((kind for kind in _ABOUT if rest.has(f"(?<!机器)(?<!深度)<about_{kind}>")), None)
    topic = rest.without(rf"(?<!机器)(?<!深度)<about_{about}>" if about else "$").without(
        "<lead>(?=.)(?<=[我忙])|最近|<card_filler>"
    )
    is_talk, topic = bool(topic.has(_TALK)), topic.without(_TALK)
    if len(topic) > _LONGEST_TOPIC or topic.has("<fact>"):
        return None
    return DraftCard(
        period=period, topic=topic.typed, about=about or "all", title="" if is_talk and not topic else _title(subject)
    )


def _loosely(text: Text) -> Text | None:
    """All that is said besides asking for the card, in whatever order: 知识卡片来一张，就总结这周的."""
    if not text.has("(?:知识|总结|复盘)卡片|(?:knowledge|summary) card|<sum_up>.*(?:卡片|(?:as|into) a (?:card|note))"):
        return None
    if text.has("是什么|是啥|什么是|<search>|<show>(?!$)|<delete>|<export>|<edit>|[0-9]+ ?(?:块|元|分钟|小时)|what is"):
        return None
    rest = text.without("(?:<make_into>|来|要)?(?: an? )?<one>?<card>里?|并?(?:保存|存起来|存下来)|来<one>")
    return rest.trimmed("<lead>|[ ,]|要", "<tail>|<lead>")


def _title(subject: Text) -> str:
    words = subject.without(
        "(?:<sum_up>|整理)(?:一?下)?|^[把将]|^turn |^out of |[帮给]我| and (?:save|turn|put|make)(?: it)?$"
    )
    return words.trimmed(r"我的?|给|一张|my |关于|about |on |of |for |\W", r"的|\W|并").typed


def past_period(words: Text, scene: Scene) -> tuple[str, Text]:
    """The days that the words look back on, as quoted, and the other words. A deadline is no such period."""
    for mention in find_times(words.typed, scene.now, "past"):
        if mention.form != "none" and (mention.problem or (mention.start <= scene.today and not mention.deadline)):
            return words.typed[slice(*mention.span)], words.cut(*mention.span)
    return "", words
