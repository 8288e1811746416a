"""How long things take, where nobody said."""

from bisect import bisect_left

from guanjia.agents.scheduler.plans.spreading import days_needed
from guanjia.agents.scheduler.plans.types import Content, Leaf
from guanjia.core.calendar import MINUTES_A_DAY

TOPIC_MINUTES = 45
_PAGE_MINUTES = 3
_LONGEST_GUESS = 240
# Rough minutes for one unit, by its noun or else its measure word.
_UNIT_MINUTES = {
    word: minutes
    for minutes, words in (
        (0.6, "单词 生词 词汇 词组 短语 词 words flashcards cards"),
        (_PAGE_MINUTES, "页 pages"),
        (5, "道 题 题目 习题 条 名词解释 problems exercises questions"),
        (20, "首 阅读 听力 个"),
        (120, "章 单元 套 张 份 卷子 试卷 真题 论文 文献 实验 chapters units modules papers"),
        (480, "本 册 书 books"),
    )
    for word in words.split()
}


def guess(leaf: Leaf, content: Content) -> int:
    """From its range if it has one, in steps of five minutes."""
    if leaf.first is None or leaf.last is None:
        return TOPIC_MINUTES
    counted = content.quantity or content.counted
    each = _unit_minutes(counted.unit, counted.noun) if counted else _PAGE_MINUTES
    return min(max(round((leaf.last - leaf.first + 1) * each / 5) * 5, 10), _LONGEST_GUESS)


def _unit_minutes(unit: str, noun: str) -> float:
    by_noun = next((_UNIT_MINUTES[noun[at:]] for at in range(len(noun)) if noun[at:] in _UNIT_MINUTES), None)
    by_unit = _UNIT_MINUTES.get(unit)
    return (by_noun or by_unit if unit in ("个", "篇") else by_unit or by_noun) or TOPIC_MINUTES


def timed(content: Content, minutes: int | None) -> Content:
    """Each leaf that has no effort of its own takes these minutes, if any were stated."""
    if not minutes:
        return content
    leaves = [
        leaf.model_copy(update={"minutes": leaf.minutes or min(minutes, MINUTES_A_DAY)}) for leaf in content.leaves
    ]
    return content.model_copy(update={"leaves": leaves})


def with_efforts(content: Content, rooms: list[int], *, fill: bool) -> list[Leaf]:
    """With `fill`, leaves with no effort share the days' time evenly. Else they get a guess, cut down to fit."""
    if all(leaf.minutes for leaf in content.leaves):
        return content.leaves
    guesses = [min(rooms) if fill else guess(leaf, content) for leaf in content.leaves]

    def efforts(most: int) -> list[int]:
        return [leaf.minutes or min(own, most) for leaf, own in zip(content.leaves, guesses, strict=True)]

    shares = range(1, min(rooms) + 1)
    most = bisect_left(shares, True, key=lambda share: not days_needed(efforts(share), rooms))
    pairs = zip(content.leaves, efforts(most or min(TOPIC_MINUTES, *rooms)), strict=True)
    return [leaf.model_copy(update={"minutes": minutes}) for leaf, minutes in pairs]
