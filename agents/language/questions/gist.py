"""A question that no clause states in known words, read from the known words of the whole message.

It needs a word that asks, a word for the records and a time that is past. Everything else is taken for talk.
"""

from guanjia.agents.language.questions.mood import is_foreign, names_a_task
from guanjia.agents.language.questions.reading import read
from guanjia.agents.language.questions.requests import AskLedger, Requests, Review
from guanjia.agents.language.questions.subjects import KINDS, MONEY
from guanjia.agents.language.questions.tagging import Tagged, tag
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST = 60
# In the south-west 好多 and 好久 ask how much and how long. Elsewhere they exclaim.
_HOW_MUCH = {"好多": "多少", "好久": "多久", "几耐": "多久", "好长时间": "多长时间"}
_ASKING = regex(
    "^\\W*(?:哦\\W*)?那(?![么个])|[?喃呢嘛]|[算查看][算查看一下哈]|晓得|还[能剩有可]|到底|[一总拢]共|了好多钱了"
)
_A_FIGURE = regex(
    "[0-9]|[一二两三四五六七八九十百千万半] ?个?(?:[块元毛百千]|小时|钟头|分钟)|[十百千万][0-9一二三四五六七八九]"
)
_TO_US = regex("[帮给][我俺]|你给|请(?![客假人])|麻烦|能否|我想|\\b(?:can|could) (?:you|u)\\b")
_FOR_A_REVIEW = regex("[帮给]我(?:回顾|复盘|总结|盘点)(?:一?下|回顾|总结)?[吧呗嘛啊哈]?\\W*$")
_NOT_NOW = regex("(?:先?[别莫]|不[用要是])(?:给我|帮我)?记账?[哈啊了呀]?")


def read_gist(typed: str, scene: Scene) -> Requests | None:
    text = _NOT_NOW.sub("", fold(typed))
    if len(text) > _LONGEST:
        return None
    for regional, usual in _HOW_MUCH.items() if _ASKING.search(text) else ():
        text = text.replace(regional, usual)
    clause = tag(text, scene)
    if _has_a_figure(clause):
        return None
    if not _asks_of_the_records(clause, scene):
        return Review(period=clause.quote(clause.stretches[0])) if _asks_for_a_review(clause, scene) else None
    clause.words = [word for word in clause.words if "unknown" not in word.senses]
    return None if is_foreign(clause, scene) else read(clause, scene, scene.last_request)


def _has_a_figure(clause: Tagged) -> bool:
    """Then the message may also record something, which must not be lost."""
    rest = clause.text
    for stretch in clause.stretches:
        rest = rest.replace(clause.quote(stretch), "|")
    return _A_FIGURE.search(rest) is not None


def _asks_of_the_records(clause: Tagged, scene: Scene) -> bool:
    is_put = clause.has("amount") or (clause.has("works_out", "looks", "sum") and bool(_TO_US.search(clause.text)))
    is_put = is_put or clause.says("what's", "whats", "how's", "hows", "不会又")
    is_of_records = clause.has(*MONEY, "length") or (clause.has("amount") and clause.has(*KINDS, "uses", "streak"))
    looks_back = bool(clause.stretches) or clause.has("budget", "streak") or isinstance(scene.last_request, AskLedger)
    is_a_task = len(clause.stretches) > 2 or any(each.could_be_ahead for each in clause.stretches)
    return is_put and is_of_records and looks_back and not (is_a_task or _mentions_a_task(clause, scene))


def _asks_for_a_review(clause: Tagged, scene: Scene) -> bool:
    """感觉这周啥也没干，帮我回顾一下, once the sigh is set aside."""
    is_past = len(clause.stretches) == 1 and clause.stretches[0].start < scene.today
    is_of_one_thing = clause.has(*MONEY, "subject", *KINDS) or _mentions_a_task(clause, scene)
    return is_past and _FOR_A_REVIEW.search(clause.text) is not None and not is_of_one_thing


def _mentions_a_task(clause: Tagged, scene: Scene) -> bool:
    return any(scene.matches(word.text) for word in clause.having("unknown")) or names_a_task(clause, scene)
