"""What a record is called: the words that are left once its figure, its day and the grammar are taken out."""

import re

from guanjia.agents.language.ledger.cues import blanked, cue
from guanjia.agents.language.ledger.marking import Stretch
from guanjia.core.categories import without_known_words
from guanjia.core.patterns import regex
from guanjia.core.text import fold, is_han

_LONGEST_NAME = 60
COUNTERS = "个件本张杯份瓶斤碗包盒袋双支串次节页把根条只套罐箱卷片副枚"

_MARKS = regex(r"[¤§]+(?:多|整)?(?:的|钱的?)?|一?@+的?|[x×*] ?[\d¤]+")
_PEOPLE = regex(r"(?:[\d两三四五六七八九十]+个?人|[俩仨]人?)|\w+ (?:people|ways|of us)|between|among")
_UNIT = regex(rf"[每/][{COUNTERS}]|(?<=¤)一[{COUNTERS}]|单价|\b(?:each|apiece)\b")
_ONLY_A_COUNT = regex(rf"[\d一两二三四五六七八九十]*[{COUNTERS}笔桶]?|[的了是在共钱点些]+|it|that|they")
_EDGE_WORDS = "on|for|at|of|from|in|to|a|an|the|some|my|me|was|were|is|it|with|as|got|had|took|did|went|back|ate"
_EDGES = regex(
    rf"^(?:[\s:,.、()+=\-—*•：，。（）]|[的了是]|(?:{_EDGE_WORDS})\b|一?[个件杯份瓶碗双张顿趟套些本条](?![子费人数十11]))+"
    rf"|(?:[\s:,.、()+=?\-—：，。（）？吗]|(?<!打)的|[了是共那]|\b(?:{_EDGE_WORDS}))+$",
    re.IGNORECASE,
)
_GENERIC_STUDY = regex(
    r"^(?:在?(?:图书馆|自习室|宿舍|教室))?(?:学习|复习|预习|自学|学|看|阅读|读|啃|做|搞|弄|肝|studied|studying|study|reviewed|revised|read|reading"
    r"|practi[cs]ed|worked on|played|listened to)(?:\s+|(?<![a-z]))(?=\S{2})(?!习|理解)",
    re.IGNORECASE,
)
_ECHO = regex(r"([\u3400-\u9fff]{1,2}).{1,30}?(\1)(?=了? *§|到)")  # 做瑜伽做了…
_SPENDING_TIME = regex(
    r"[花用]了|[花用](?=§)|用时|耗时|[写做看背读刷]?完|搞定|[了把]|从(?= *[@§])|(?:一直)?到(?=了?§)|开始"
    r"|\b(?:spent|took me|took|finished)\b"
)
_LAST_VERB = regex("(?<=.[^阅朗早晨精跟默听速改训教])[写做看背读刷练]$")
_IN_FULL = {"跑": "跑步", "游": "游泳", "学": "学习", "走": "走路", "骑": "骑行", "读": "阅读", "背": "背书"}


def words_left(piece: Stretch, shown: str) -> str:
    """The typed characters that `shown`, a blanked copy of the piece's text, still has."""
    kept = "".join(
        typed if left != " " or was == " " else "\0"
        for typed, was, left in zip(piece.typed, piece.shown, shown, strict=True)
    )
    joined = re.sub(r"(?<=[a-zA-Z])\0+(?=[a-zA-Z])", " ", kept).replace("\0", "")
    words = re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", " ".join(joined[: 4 * _LONGEST_NAME].split()))
    return _EDGES.sub("", words)[:_LONGEST_NAME]


def without(shown: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns:
        shown = pattern.sub(lambda match: " " * len(match[0]), shown)
    return shown


def item_in(piece: Stretch) -> str:
    """What the money was for."""
    shown = blanked(
        piece.shown,
        *["polite"] * piece.has("command"),
        "command",
        "ground",
        "coupon",
        "term",
        "discount",
        "own_share",
        "list_price",
        "total",
        "split",
    )
    shown = blanked(_without_paying(shown, blanked(shown, "filler")), "receiving")
    words = words_left(piece, without(_keeping_attributes(piece, shown), _UNIT, _MARKS, _PEOPLE))
    return "" if _ONLY_A_COUNT.fullmatch(fold(words)) else words


def _without_paying(shown: str, left: str) -> str:
    """A verb of paying goes from `left`, unless the words on both sides need it: 给妈妈买了条围巾."""
    unknown = without_known_words(shown)
    for verb in cue("pays").finditer(shown):
        start, end = verb.span()
        if unknown[start] == " " and not verb[0].startswith("买"):  # 公交, 鲜花
            continue
        if not (left[:start].strip(" @¤") and is_han(left[end : end + 1])):
            left = left[:start] + " " * (end - start) + left[end:]
    return left


def _keeping_attributes(piece: Stretch, shown: str) -> str:
    """The 10月 of 交了10月电费 is part of the name."""
    for mention in piece.days:
        start, end = (at - piece.start for at in mention.span)
        if piece.is_an_attribute(mention):
            shown = shown[:start] + "_" * (end - start) + shown[end:]
    return shown


def names_something(piece: Stretch) -> bool:
    return any(character.isalpha() for character in item_in(piece))


def subject_in(piece: Stretch) -> str:
    """What the time was spent on: 背了二十分钟单词 is 背单词, and 复习了2小时线代 is 线代."""
    shown = re.sub("^和(?=§)", " ", blanked(piece.shown, "command", "ground", "says_what", "filler"))
    if echo := _ECHO.search(shown):
        shown = shown[: echo.start(2)] + " " * len(echo[2]) + shown[echo.end(2) :]
    words = words_left(piece, without(shown, _SPENDING_TIME, _MARKS))
    words = _EDGES.sub("", _LAST_VERB.sub("", _GENERIC_STUDY.sub("", words)))
    return _IN_FULL.get(words, words)
