"""Stage 2: cut folded text into tagged tokens. Patterns claim their spans first, and the lexicon reads the rest."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from guanjia.agents.language.lexicon import Lexicon, request_lexicon
from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, ORDINALS, read_number
from guanjia.agents.language.times import find_durations, find_repeats, find_times
from guanjia.agents.language.tokens import Token, Tokens
from guanjia.agents.language.words import words_in
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_QUOTED = regex(
    r"""《[^《》\n]{1,200}》|“[^“”\n]{1,200}”|「[^「」\n]{1,200}」|『[^『』\n]{1,200}』|"[^"\n]{1,200}"|`[^`\n]{1,200}`"""
    r"""|(?<![a-z])'[^'\n]{1,200}'(?![a-z])"""
    r"|(?:https?://|www\.)[!-+\--~]+|(?<![a-z0-9._])[a-z0-9._]{1,64}@[a-z0-9.-]+\.[a-z]+"
)
_BULLET = regex(
    r"(?:^|(?<=\n)) {0,8}(?:[-*•·▪●◆+](?: \[[ x]\])? |[•·▪●◆]|-(?=[^\x00-\x7f])|[一二三四五六七八九十]、)"
    r"|(?:^|(?<=[\s:;。]))(?:\d{1,2}(?:\.(?!\d)|\.(?=\d{1,2}月)|\)|、(?! |\d{1,3}(?![\d月./:点])))|\(\d{1,2}\)"
    r"|第[一二三四五六七八九][,、])|[①-⑳]"
)
_SPOKEN_BULLET = regex("第[一二三四五六](?=[今明后下这]|周[一二三四五六日末])")
_LATER_BULLET = regex(r"(?<![\d.])\d{1,2}(?:\.(?!\d)|、(?!\d))|\(\d{1,2}\)")

# A number that counts something, or that starts a date, is no id.
_NO_UNIT = (
    r"(?![\d.:/]\d|\d|[十百零天点月日号个章节页篇道套分年共起下些直定般样]|小时|周[后内]"
    r"| ?[ap]m\b| (?:day|week|hour|min))"
)
_ID_WORD = r"(?:任务|待办|事项|编号|序号|\btasks?|\bitems?|\btodo|\bid|\bnumber|(?<![a-z0-9.] )\bno\.) ?#?|#"
_ID_NUMBER = f"(?:{NUMBER}|(?<= ){ENGLISH_NUMBER}\\b)"
_ID_JOINT = r"(?: ?(?:[、,和跟与及&+/]|and|还有|以及|, and) ?| )"
_IDS = regex(
    rf"(?<!添加)(?<!新建)(?<!新增)(?<!创建)(?:{_ID_WORD}){_ID_NUMBER}(?:号|{_NO_UNIT})"
    rf"(?:(?:{_ID_JOINT}| ?[-~到至] ?)(?:(?:{_ID_WORD}){NUMBER}|\d{{1,9}}){_NO_UNIT}){{0,60}}"
    rf"|第?(?<![\d月]){NUMBER}号(?:任务|待办|事项)"
)
_LIST_ITEM = regex(rf"(?P<first>{_ID_NUMBER})(?:[个条项]? ?[-~到至] ?(?:{_ID_WORD}|第)?(?P<last>{NUMBER}))?")
_PLACE = regex(
    rf"(?P<back>倒数)?第(?P<nth>{NUMBER}(?:[个条项]?[、,和跟与 到至~-]第?{NUMBER}){{0,20}})[个条项件行笔]"
    rf"|(?P<edge>前|头|最后|后)面?(?P<count>[两二三四五2-5])[个条项件](?!月|小时|星期|礼拜|工作日)"
    r"|(?P<last>(?:最后|最下面|最底下)(?:一|那|那一|的那)[个条项件](?!月|工作日|周|星期|事儿?[,:])"
    r"|\b(?:last|bottom) (?:one|task|item)\b)"
    r"|(?P<top>(?:头一|最上面那?一?|最前面那?一?)[个条项]|\btop (?:one|task|item)\b)"
    rf"|\b(?P<word>{'|'.join(ORDINALS)}|[1-9](?:st|nd|rd|th)) (?:one|task|item)\b"
)
_ALL_ABOVE = regex(r"(?:^|(?<=[\s,。;]))以上")  # or 以上周五前交 would hold 上周五
_DAY_BESIDE = regex(r"(?<=[,;。 ])(?:前一(?:天|(?=晚))|后一天)(?!的)")  # the time parser would count from today
_ADDRESS = regex(
    r"【[^】\n]{0,12}(?:通知|提醒|公告)】|(?:请?(?:各位|全体|所有)|请\d{2,4}[级届])[\u4e00-\u9fff\d]{0,6}?"
    r"(?:同学|老师|成员|委员|干事|伙伴|实习生|同事|研究生|家长|志愿者|考生|毕业生|队员)们?好?"
)
_STICKER = regex(  # [抱拳], quotation marks left over, and faces: qwq, (╥﹏╥)
    r"\[[\u4e00-\u9fff]{1,4}\](?=\W|$)|[“”「」\"]"
    r"|(?<![a-z0-9])(?:q[avw]q|t[_.]t|o[vw]o|h{5,}|23{4,}|[>x]_[<x]|\^_?\^|awsl)(?![a-z0-9])"
    r"|\((?=[^()]{0,11}[^\x00-\x7f])[^()\u4e00-\u9fff\d,]{3,12}\)"
)
_MONEY = regex(
    rf"[¥$] ?\d[\d,.]{{0,12}}|(?:\d[\d,.]{{0,12}}|{NUMBER})"
    r" ?(?:元|块(?!儿)钱?\d?|毛钱|rmb\b|r\b|yuan\b|dollars?\b|bucks\b)"
)
_QUANTITY = regex(
    rf"(?!一[份篇]|(?<=[上下])一页|(?<=再说)一遍)(?:{NUMBER}|几|半)(?:多?[页道题遍套篇张字份]|个字|公里|km)"
)
_MASK = "\ufffc"
_LONGEST_NAME = 16
_MOST_IDS = 200


def tag(text: str, now: datetime, titles: Iterable[str] = ()) -> Tokens:
    """`titles` are folded, and are kept whole wherever they appear, as quotes are."""
    page = _Page(fold(text))
    page.claim(token for token in _matches(_QUOTED, page.rest, "quoted") if not _is_a_pasted_message(token, now))
    for title in titles:
        page.claim(_matches(re.compile(re.escape(title)), page.rest, "title"))
    page.claim([*_bullets(page.rest), *_spoken_bullets(page.rest)])
    page.claim(_matches(_ALL_ABOVE, page.rest, "several"))
    page.claim(token.recast("address", "boilerplate") for token in _matches(_ADDRESS, page.rest, "address"))
    page.claim(_ids(page.rest))
    page.claim(_matches(_STICKER, page.rest, "emoji"))
    page.claim(_days_beside(page.rest))
    rest = page.rest
    page.claim(Token(*r.span, rest[slice(*r.span)], {"repeat": ""}, r) for r in find_repeats(rest))
    page.claim(Token(*m.span, rest[slice(*m.span)], {"time": ""}, m) for m in find_times(rest, now))
    page.claim(_places(page.rest))
    page.claim(Token(*d.span, rest[slice(*d.span)], {"duration": ""}, d) for d in find_durations(rest))
    page.claim(_matches(_MONEY, page.rest, "money"))
    page.claim(_matches(_QUANTITY, page.rest, "quantity"))
    return Tokens(page.read(request_lexicon()))


class _Page:
    """Folded text, and the spans already claimed in it."""

    def __init__(self, folded: str) -> None:
        self.folded = folded
        self.rest = folded  # with claimed spans masked
        self._claimed: list[Token] = []

    def claim(self, tokens: Iterable[Token]) -> None:
        """Take those that touch nothing claimed before. A span that does gives up the part already claimed."""
        characters = None
        for token in tokens:
            characters = characters or list(self.rest)
            start, end = token.start, token.end
            while start < end and characters[start] == _MASK:
                start += 1
            if start < end and _MASK not in characters[start:end]:
                characters[start:end] = _MASK * (end - start)
                self._claimed.append(Token(start, end, self.folded[start:end], token.senses, token.value))
        self.rest = "".join(characters) if characters else self.rest

    def read(self, lexicon: Lexicon) -> Iterator[Token]:
        position = 0
        for token in sorted(self._claimed, key=lambda token: token.start):
            yield from words_in(self.rest, position, token.start, lexicon)
            yield token
            position = token.end
        yield from words_in(self.rest, position, len(self.rest), lexicon)


def _matches(pattern: re.Pattern[str], text: str, sense: str) -> list[Token]:
    return [Token(*found.span(), found[0], {sense: ""}) for found in pattern.finditer(text)]


def _is_a_pasted_message(quote: Token, now: datetime) -> bool:
    """Quotation marks keep a name whole. Around a dated sentence, they only show where a notice starts."""
    is_a_sentence = quote.text[0] in '“"「' and len(quote.text) > _LONGEST_NAME and re.search("[,。!:]", quote.text)
    return bool(is_a_sentence and find_times(quote.text[1:-1], now))


def _bullets(text: str) -> list[Token]:
    """Once a list has begun, its later numbers need no space before them."""
    bullets = _matches(_BULLET, text, "bullet")
    if bullets and "1" in bullets[0].text:
        for token in _matches(_LATER_BULLET, text, "bullet"):
            if token.start > bullets[0].start and token.text[-1] == bullets[0].text[-1]:
                bullets.append(token)
    lone_and_inline = (
        len({token.end for token in bullets}) == 1 and text[: bullets[0].start].rpartition("\n")[2].strip()
    )
    return [] if lone_and_inline else bullets


def _spoken_bullets(text: str) -> list[Token]:
    """第一…第二…, dictated with no punctuation."""
    found = _matches(_SPOKEN_BULLET, text, "bullet")
    return found if [token.text for token in found[:2]] == ["第一", "第二"] else []


def _days_beside(text: str) -> Iterator[Token]:
    for found in _DAY_BESIDE.finditer(text):
        yield Token(*found.span(), found[0], {"that_day": "-1" if found[0][0] == "前" else "1"})


def _spread(text: str) -> list[int]:
    """The numbers of a list, with 2到4 as 2, 3 and 4."""
    numbers: list[int] = []
    for item in _LIST_ITEM.finditer(text):
        first, last = read_number(item["first"]), read_number(item["last"] or item["first"])
        if first is not None and last is not None:
            numbers += range(first, max(first, last) + 1)[:_MOST_IDS]
    return list(dict.fromkeys(numbers))


def _ids(text: str) -> Iterator[Token]:
    for found in _IDS.finditer(text):
        if ids := _spread(found[0]):
            yield Token(*found.span(), found[0], {"id": ""}, tuple(ids))


def _places(text: str) -> Iterator[Token]:
    for found in _PLACE.finditer(text):
        if found["nth"]:
            places = [-number if found["back"] else number for number in _spread(found["nth"])]
        elif found["edge"]:
            count = _spread(found["count"])[0]
            places = list(range(-count, 0) if "后" in found["edge"] else range(1, count + 1))
        elif word := found["word"]:
            places = [int(word[0]) if word[0].isdigit() else ORDINALS.index(word) + 1]
        else:
            places = [-1 if found["last"] else 1]
        yield Token(*found.span(), found[0], {"place": ""}, tuple(places))
