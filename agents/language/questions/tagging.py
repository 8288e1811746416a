"""A clause as periods, bounds, words of the lexicon, and whatever is left, which may name a subject."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile

from guanjia.agents.language.ledger.amounts import read_amount
from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.questions import lexicon
from guanjia.agents.language.questions.periods import Stretch, find_stretches
from guanjia.agents.language.questions.slots import subject_span
from guanjia.agents.language.scene import Scene
from guanjia.core.categories import category_names, known_word
from guanjia.core.patterns import regex
from guanjia.core.text import fold

IDLE = ("filler", "again", "past", "asks", "than")  # the senses that say nothing by themselves

_MOST_KNOWN = 4
_SUBJECT, _UNKNOWN = frozenset({"subject"}), frozenset({"unknown"})
_PURSUIT = frozenset({"unknown", "pursuit"})
_NO_NAME = frozenset({"others", "modal", "than", "chatter", "except", "breakdown", "average", "day", "week", "month"})
_SUM = "[0-9零一二两三四五六七八九十百千万][0-9.,零一二两三四五六七八九十百千万]{0,12}(?:块钱?|元| yuan)?"
_FLOOR = regex(f"(?:(?P<strict>超过|大于|高于|over |above |more than )¥?(?P<a>{_SUM})|(?P<b>{_SUM})以上)")
_CEILING = regex(f"(?:(?P<strict>低于|小于|不到|under |below |less than )¥?(?P<a>{_SUM})|(?P<b>{_SUM})以[下内])")
_LIMIT = regex(
    f"(?:(?P<latest>最近的?|最后|最新的?)|前|(?<=的))(?P<a>{NUMBER}|几)(?:(?P<money>笔)|条|次|名|项)"
    f"|\\b(?:(?P<last>last|latest|recent)|(?P<top>top)|(?:my|the)(?= \\w+ (?:biggest|largest|smallest|most|latest))) "
    f"(?P<b>[0-9]{{1,3}}|{ENGLISH_NUMBER})\\b(?! (?:day|week|month|year))"
)
_QUOTED = regex('[《“「"]([^》”」"]{1,40})[》”」"]')
_PIECE = regex(r"[^\W_]+(?:['+#.-][a-z0-9]*)*")
_POSSESSIVE = regex(r"(?:(?<=day)|(?<=week)|(?<=month)|(?<=year)|(?<=ber)|(?<=ary))'s\b")
_ASK_ONLY_AT_THE_END = ("没", "没有")  # 花钱了没 asks, and 没花钱 denies
# A figure that is only checked asks for the total: 学够4小时了吗, 是不是花了200多, have I studied 10 hours.
_CHECKED = regex(
    r"(?:[够满到有超]|超过|(?:是不是|有没有|有没)[^0-9]{0,6}?了?|^(?:have|did) i (?:[a-z]+ ){1,4}?)(?<!不到)(?<!记到)"
    rf"(?P<figure>¥?(?:[0-9][0-9.]*|{NUMBER})多?"
    r"(?:(?P<time>个?半?(?:小时|分钟)| ?(?:hours?|min\w*))|[次回]| times|块钱?|元| yuan)?多?)"
    r"(?=了?(?:吗|没有?|吧?\?)?\W*$| (?:on|this|last|today|yesterday|yet|so far)\b)"
)
_YES_OR_NO = regex(r"(?:吗|没有?|\?)\W*$|是不是|有没|^(?:have|did) i ")
_UNTIL_TODAY = regex("截[止至]到?今天(?:为止)?|(?<![0-9号日一二三四五六初月天])到今天为止")
_YEAR_ON_YEAR = regex("同比|去年同[期月]|year[ -](?:on|over)[ -]year|(?:the )?same (?:time|period|month) last year")
_NOT_THAT = regex("^不是[^, ]{2,6}[, ]*(?:我[问说]的)?是")  # 不是这个月，是上个月
_IDIOM = regex("撑到月底|[这那]一块|月底了|周末了")  # these hold no date and no sum
_GEOMETRY = regex("几何")  # its 几 asks nothing
_SEVERAL = 5


@dataclass(frozen=True)
class Word:
    start: int
    text: str
    senses: frozenset[str]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass
class Tagged:
    text: str
    words: list[Word] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    least_fen: int | None = None
    most_fen: int | None = None
    limit: int | None = None

    def has(self, *senses: str) -> bool:
        return bool(self.having(*senses))

    def having(self, *senses: str) -> list[Word]:
        return [word for word in self.words if not word.senses.isdisjoint(senses)]

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def only(self, *senses: str) -> bool:
        return len(self.having(*senses)) == len(self.words)

    def quote(self, stretch: Stretch) -> str:
        return self.text[slice(*stretch.span)]


def tag(typed: str, scene: Scene) -> Tagged:
    tagged = Tagged(fold(typed))
    rest = _QUOTED.sub(lambda match: _take(tagged, match, "subject", group=1), _POSSESSIVE.sub("  ", tagged.text))
    rest = _take_bounds(tagged, _LIMIT.sub(lambda match: _take_limit(tagged, match), rest))
    rest = _take_checked(tagged, rest)
    rest = _UNTIL_TODAY.sub(lambda match: _take(tagged, match, "filler"), rest)
    rest = _YEAR_ON_YEAR.sub(lambda match: _take(tagged, match, "compare", "year_on_year"), rest)
    rest = _NOT_THAT.sub(lambda match: _take(tagged, match, "again"), rest)
    rest = _GEOMETRY.sub(lambda match: _take(tagged, match, "unknown"), rest)
    rest = _IDIOM.sub(lambda match: _take(tagged, match, *lexicon.senses()[match[0]]), rest)
    tagged.stretches = find_stretches(rest, scene.now, scene.profile.term)
    for start, end in (stretch.span for stretch in tagged.stretches):
        rest = f"{rest[:start]}{'|' * (end - start)}{rest[end:]}"
    tagged.words = _with_names_whole(sorted([*tagged.words, *_words(rest, scene)], key=lambda word: word.start), rest)
    _join_a_subject(tagged, rest)
    return tagged


def _join_a_subject(tagged: Tagged, text: str) -> None:
    start, end = subject_span(text) or (0, 0)
    inside = [word for word in tagged.words if start <= word.start and word.end <= end]
    name = list(dropwhile(_leads_in, inside))
    is_a_name = any(word.senses == _UNKNOWN for word in name) or (len(name) > 1 and all(len(w.text) > 1 for w in name))
    if is_a_name and "foreign" not in name[0].senses and not any(word.senses & _NO_NAME for word in name):
        first = tagged.words.index(name[0])
        tagged.words[first : first + len(name)] = [Word(name[0].start, text[name[0].start : name[-1].end], _PURSUIT)]


def _leads_in(word: Word) -> bool:
    is_a_verb = word.senses & {"study", "reading", "does", "looks"}
    return bool(is_a_verb or (len(word.text) > 1 and word.senses & {"filler", "again", "past", "works_out"}))


def _take(tagged: Tagged, match: re.Match[str], *senses: str, group: int = 0) -> str:
    tagged.words.append(Word(match.start(group), match[group], frozenset(senses)))
    return "|" * len(match[0])


def _take_limit(tagged: Tagged, match: re.Match[str]) -> str:
    tagged.limit = read_number(match["a"] or match["b"]) or _SEVERAL
    senses = ["latest" if match["latest"] or match["last"] else "single", *["money"] * bool(match["money"])]
    senses += ["most"] * bool(match["top"])
    return _take(tagged, match, *senses)


def _take_checked(tagged: Tagged, text: str) -> str:
    if not (_YES_OR_NO.search(text) and (match := _CHECKED.search(text))):
        return text
    start, end = match.span("figure")
    start -= text.endswith(tuple("够满到超"), 0, start)
    tagged.words.append(Word(start, text[start:end], frozenset(("amount", "past", *["time"] * bool(match["time"])))))
    return f"{text[:start]}{'|' * (end - start)}{text[end:]}"


def _take_bounds(tagged: Tagged, text: str) -> str:
    for pattern, name, step in ((_FLOOR, "least_fen", 1), (_CEILING, "most_fen", -1)):
        match = pattern.search(text)
        if (
            match
            and (fen := read_amount(match["a"] or match["b"]))
            and not re.match("个|小时|分钟|天| ?h", text[match.end() :])
        ):
            setattr(tagged, name, fen + step * bool(match["strict"]))
            text = text.replace(match[0], _take(tagged, match, "bound"), 1)
    return text


def _words(text: str, scene: Scene) -> Iterator[Word]:
    """From the left, the longest word of the lexicon or of the known subjects."""
    known, index, gap = _known_subjects(text, scene), 0, 0
    while index < len(text):
        if word := _word_at(text, index, known):
            yield from _unknown(text, gap, index)
            yield word
            gap = word.end
        index = word.end if word else index + 1
    yield from _unknown(text, gap, len(text))


def _word_at(text: str, index: int, known: re.Pattern[str] | None) -> Word | None:
    listed, subject = lexicon.every_word().match(text, index), known and known.match(text, index)
    if subject and (not listed or len(subject[0]) > len(listed[0])):
        return Word(index, subject[0], _SUBJECT)
    if (
        listed
        and listed[0] in _ASK_ONLY_AT_THE_END
        and "是不是" not in text[:index]
        and _PIECE.search(text[listed.end() :].rstrip("啊呀吧"))
    ):
        return Word(index, listed[0], frozenset({"foreign"}))
    return Word(index, listed[0], lexicon.senses()[listed[0]]) if listed else None


def _unknown(text: str, start: int, end: int) -> Iterator[Word]:
    return (Word(piece.start(), piece[0], _UNKNOWN) for piece in _PIECE.finditer(text, start, end))


def _known_subjects(text: str, scene: Scene) -> re.Pattern[str] | None:
    ledger = scene.ledger
    own = [*ledger.learned.values(), *(each.category for each in ledger.transactions)]
    own += [*(budget.category or "" for budget in ledger.budgets), *scene.profile.aliases]
    names = [*category_names("expense"), *category_names("income"), *map(fold, own)]
    found = {name for name in names if name and name in text} | {
        *_built_in(text, "expense"),
        *_built_in(text, "income"),
    }
    return lexicon.any_of({*found, *(f"{word}s" for word in found if word.isascii())}) if found else None


def _built_in(text: str, kind: str) -> Iterator[str]:
    for _ in range(_MOST_KNOWN):
        if not (word := known_word(text, kind)):
            return
        yield word.removeprefix("买")
        text = text.replace(word, "|")


def _with_names_whole(words: list[Word], text: str) -> list[Word]:
    """A name that the lexicon cut up is put together again: 大学语文, art history."""
    whole: list[Word] = []
    for word in words:
        pieces = _pieces_before(whole, word, text)
        first = whole[-pieces] if pieces else word
        whole[len(whole) - pieces :] = [Word(first.start, text[first.start : word.end], _UNKNOWN) if pieces else word]
    return whole


def _pieces_before(whole: list[Word], word: Word, text: str) -> int:
    with suppress(IndexError):
        if (
            word.senses == _UNKNOWN == whole[-1].senses
            and text[whole[-1].end : word.start] == " "
            and word.text.isascii()
        ):
            return 1
        inner, outer = whole[-1], whole[-2]
        is_inside = outer.end == inner.start and inner.end == word.start and len(inner.text) == 1
        if is_inside and word.senses == _UNKNOWN == outer.senses and inner.text not in "和跟与及的了在上花":
            return 2
    return 0
