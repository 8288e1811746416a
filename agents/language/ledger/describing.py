"""Figures that describe a purchase rather than price it: the 24 of 买了24孔口琴花了80, and the 两块 of 两块豆腐."""

from collections.abc import Sequence

from guanjia.agents.language.ledger.amounts import Amount
from guanjia.agents.language.ledger.cues import cue
from guanjia.core.categories import known_word
from guanjia.core.patterns import regex
from guanjia.core.text import is_han

_LOOK_BACK = 14
_LONGEST_NAME = 16
_PIECES = regex("[一两二三四五六]块(?![钱的多半一二三四五六七八九买吃坐打])[\\u3400-\\u9fff]")
_AT_AN_END = regex(r"[钱整啊呀啦哦吧哈]*(?:[ ,;。!\n]|$)")
_NAME = regex(r"[^,;。!?\n §@]*")


def prices_among(sums: Sequence[Amount], masked: str) -> list[Amount]:
    """From the last, so that in 点了2荤1素花了12 each is held against the price itself."""
    prices: list[Amount] = []
    for amount in reversed(sums):
        if not (_counts_pieces(amount, masked) or (prices and _describes(amount, prices[-1], masked))):
            prices.append(amount)
    return prices[::-1]


def _before(amount: Amount, masked: str) -> str:
    return masked[max(0, amount.span[0] - _LOOK_BACK) : amount.span[0]]


def _counts_pieces(amount: Amount, masked: str) -> bool:
    return bool(_PIECES.match(masked, amount.span[0])) and _before(amount, masked).endswith(("买了", "吃了"))


def _describes(amount: Amount, price: Amount, masked: str) -> bool:
    """It opens the name of a thing, and the price that follows has no other thing to belong to."""
    between = masked[amount.span[1] : price.span[0]]
    if len(between) > _LONGEST_NAME or not is_han(between[:1]) or not _AT_AN_END.match(masked, price.span[1]):
        return False
    paying = cue("just_paid", before="[, ]*", after="+ ?$").search(between)
    name = between[: paying.start()] if paying else between.rstrip(" ")
    if not (_NAME.fullmatch(name) and cue("opens_a_name", after="$").search(_before(amount, masked))):
        return False
    last = known_word(name)
    names_two = last and known_word(name.replace(last, " ")) and "和" not in name and amount.marked
    return not (names_two or cue("ends_a_name").search(name))
