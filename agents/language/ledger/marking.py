"""Marks the sums, lengths of time and days in a message."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Protocol, TypeVar

from guanjia.agents.language.ledger.amounts import Amount, find_amounts, joined
from guanjia.agents.language.ledger.cues import LENGTH, SUM, TIME, TITLE, cue
from guanjia.agents.language.ledger.describing import prices_among
from guanjia.agents.language.ledger.timing import is_told, lengths_in
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import Duration, Mention, Span, find_times
from guanjia.agents.language.times.opaque import readable
from guanjia.core.categories import known_word
from guanjia.core.patterns import regex
from guanjia.core.text import is_han

_DECIMAL = regex(r"\d+\.\d+|(?:for|from|to) \d+|\d{4}")
_NOT_A_NUMERAL = regex(
    "千万(?=[别不要记])|万一|十分(?!钟)|三明治|(?:(?<=[看读])|(?<=[看读]了)|(?<=[看读]完))三毛|三毛(?=的?(?:散文|书|作品|文[集章]|全集|流浪|撒哈拉|◊))|五花|一点点|一块(?=[儿去吃玩学看跑打]|蛋糕|面包)|四六级|十一(?=假|期间)|双1[12](?![0-9])|618(?=[买抢囤活大期])|12306"
    "|[一二三]元(?=线性|非线性|[一二三高]次|函数|回归|方程|微[积分]|积分学|[一二]?不等式|多项式|运算|关系|论|[弱强]?[酸碱醇]|相图|组)"
)
# 记一下午饭 holds no 下午, 半年终于 no 年终, and 八点五十一直 no 五十一.
_FALSE_TIMES = regex(
    "[记記补录]一下(?=午[饭飯餐]|周|星期|礼拜)|[终終][于於]|(?<=[十一二三四五六七八九半])一(?=[直起共路口])"
)
_LAST_WORD = regex(r".*?([a-z]*)$", re.DOTALL)
_DOTTED_DATE = regex(r"(?:1[0-2]|[1-9])\.([12]?\d|3[01])")
_PLURAL = regex(r" (?!for |on )(?:\w+ )?[a-z]{3,}s\b")
_NEXT_PHRASE = regex(r" (?!公[里斤]|千米|毫升|教室|宿舍|小时|分钟|单词|大卡)[\u3400-\u9fff]{2}")  # 吃饭200 室友…
_SLANG_UNIT = regex(r"(?<=[\d十百一二三四五六七八九])(?:快(?=[钱\d\s,。]|$)|[蚊米](?=[\s,。]|$))")
_IN_MANDARIN = {"使咗": "花了", "唔系": "不是", "咗": "了", "畀": "给"}  # each keeps its length
_CANTONESE = regex("|".join(_IN_MANDARIN))
_FACE_VALUE = regex(r"花了?[\d.]+[块元]?钱?充了?$")  # 花95充了100话费
_LOOK_BACK = 14


class _Spanned(Protocol):
    @property
    def span(self) -> Span: ...


S = TypeVar("S", bound=_Spanned)


@dataclass(frozen=True)
class Stretch:
    """Part of a marked message. Every span indexes the whole of it."""

    text: str
    masked: str  # folded, with the marks of `cues` in place of what was found
    scene: Scene
    start: int
    end: int
    sums: Sequence[Amount]
    lengths: Sequence[Duration]
    times: Sequence[Mention]

    def part(self, start: int, end: int) -> "Stretch":
        def inside(found: Sequence[S]) -> list[S]:
            return [each for each in found if start <= each.span[0] < end]

        return replace(
            self, start=start, end=end, sums=inside(self.sums), lengths=inside(self.lengths), times=inside(self.times)
        )

    @cached_property
    def shown(self) -> str:
        return self.masked[self.start : self.end]

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    @property
    def figures(self) -> list[Span]:
        return sorted([*(each.span for each in self.sums), *(each.span for each in self.lengths)])

    @property
    def days(self) -> list[Mention]:
        return [mention for mention in self.times if mention.form != "none"]

    @property
    def has_a_clock_range(self) -> bool:
        """Such a length stands where its closing time does."""
        return any(length.span == mention.span for length in self.lengths for mention in self.times)

    def has(self, *cues: str) -> bool:
        return any(cue(name).search(self.shown) for name in cues)

    def is_an_attribute(self, day: Mention) -> bool:
        """The 明天 of 买了明天的票 and the 10月 of 交了10月电费 only say which one."""
        before, after = self.part(self.start, day.span[0]), self.masked[day.span[1] : self.end]
        is_the_object = before.has("pays") and before.has("past") and not before.sums and is_han(after[:1])
        is_the_object = is_the_object and not re.search("[买订交付]的", before.shown)  # 昨天买的耳机今天退了
        is_the_object = is_the_object and not before.shown.rstrip().endswith((":", "支出", "消费"))  # 支出：昨天午饭
        is_ahead = (
            day.start > self.scene.today and "的" in after[:5] and (before if after[:1] != "的" else self).has("past")
        )
        is_a_term = cue("periodic").match(after) or (before.shown.endswith("了") and after[:1] == "的")
        is_compared = before.shown.endswith(("比", "不像")) or after.startswith(("一样", "差不多"))
        return is_the_object or is_ahead or is_compared or (day.form == "period" and bool(is_a_term))

    def quote(self, found: _Spanned) -> str:
        return self.text[slice(*found.span)]


def mark(text: str, scene: Scene) -> Stretch:
    shown = readable(text).replace("\x00", TITLE)
    shown = re.sub(f"[{SUM}{LENGTH}{TIME}]", " ", shown)
    shown = _CANTONESE.sub(lambda match: _IN_MANDARIN[match[0]], shown)
    plain = _NOT_A_NUMERAL.sub(lambda match: "_" * len(match[0]), shown)
    plain = _SLANG_UNIT.sub(lambda match: "块" if _follows_an_item(plain, match.start()) else match[0], plain)
    amounts = find_amounts(plain)
    times = [
        each
        for each in find_times(_without_false_times(text), scene.now, "past")
        if not _is_no_time(each, shown, amounts)
    ]
    slips = [(one.span[0], other.span[0]) for one, other in pairwise(times) if _is_a_slip(one, other, shown)]
    shown, plain = _masked(shown, slips, TIME), _masked(plain, slips, "_")
    times = [each for each in times if all(each.span[0] != start for start, _ in slips)]
    lengths = lengths_in(text, shown, times)
    taken = [each.span for each in times] + [each.span for each in lengths]
    free = joined(find_amounts(_masked(plain, taken, "_")), plain)
    masked = _masked(_masked(shown, (each.span for each in times), TIME), (each.span for each in lengths), LENGTH)
    sums = prices_among([amount for amount in free if amount.marked or _could_be_money(amount, masked)], masked)
    masked = _masked(masked, (each.span for each in sums), SUM)
    return Stretch(text, masked, scene, 0, len(text), sums, lengths, times)


def _is_a_slip(first: Mention, second: Mention, shown: str) -> bool:
    """昨天，不对，前天打车30, where no record comes before for it to correct."""
    opens = not shown[: first.span[0]].strip()
    return opens and bool(cue("slip").fullmatch(shown, first.span[1], second.span[0]))


def _without_false_times(text: str) -> str:
    return _FALSE_TIMES.sub(lambda match: "又" * len(match[0]), text)


def _follows_an_item(shown: str, at: int) -> bool:
    """午饭20米 and 晚饭15快 are yuan, and 离食堂500米 is not."""
    before = shown[max(0, at - _LOOK_BACK) : at].rstrip("0123456789.十百一二两三四五六七八九 ")
    is_named = (word := known_word(before)) is not None and before.endswith(word)
    is_a_distance = shown[at] == "米" and re.search("[离到距跑游走]", before)
    return before.endswith(("花了", "付了")) or (is_named and not is_a_distance)


def _masked(text: str, spans: Iterable[Span], sign: str) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = sign * (end - start)
    return "".join(characters)


def _is_no_time(mention: Mention, shown: str, amounts: Sequence[Amount]) -> bool:
    """午饭 12.5 is no day in December, but a number that opens its clause is: 12.5 交报告."""
    start, end = mention.span
    if any(each.marked and each.span[0] < end <= each.span[1] for each in amounts) or shown[start:end] == "一点点":
        return True
    took_so_long = shown.startswith("in ", start) and mention.form == "offset" and is_told(shown, start)
    if took_so_long or shown.startswith(" each", end):  # ran 5k in 30 minutes
        return True
    before = shown[max(0, start - _LOOK_BACK) : start].rstrip(" ")
    opens = not before or before[-1] in ",;。\n" or (is_han(shown[end : end + 1]) and not known_word(before))
    return bool(_DECIMAL.fullmatch(shown[start:end])) and (
        not opens or bool(cue("pays_figure", after="$").search(before))
    )


def _could_be_money(amount: Amount, masked: str) -> bool:
    """A bare number, unless it counts or names something: 3本, 第3章, 302教室, G102."""
    start, end = amount.span
    before, said, after = masked[max(0, start - _LOOK_BACK) : start], masked[start:end], masked[end : end + _LOOK_BACK]
    ends_a_phrase = is_han(before[-1:]) and _NEXT_PHRASE.match(after) and not before.endswith(("了", "第"))
    if _counts(amount, said, "" if ends_a_phrase else after) or _FACE_VALUE.search(before):
        return False
    if cue("pays_figure", after=" *$").search(before):
        return True
    is_in_a_phrase = said.isascii() and said[0].isalpha() and bool(after[:2].strip(" ,.!"))  # one more thing
    item = known_word(_LAST_WORD.sub(r"\1", before))  # lunch15 is a price, and iphone15 a model
    is_a_name = cue("numbered", after="$").search(before) and (not item or cue("unpriced").fullmatch(item))
    return not (is_in_a_phrase or is_a_name or _labels(before, said, after))


def _counts(amount: Amount, said: str, after: str) -> bool:
    is_small = amount.yuan < 10 and not amount.rough
    if re.match(r"[a-wyz]| for ¥?\d", after) or (is_small and (not said[0].isdigit() or _PLURAL.match(after))):
        return True
    return bool(cue("measure", before=" ?").match(after)) and not cue("no_measure", before=" ?").match(after)


def _labels(before: str, said: str, after: str) -> bool:
    """The 1 of a list's first line, and a date in dots: 10.15 交报告, 交电费 10.28."""
    opens = before.rstrip(" ")[-1:] in "\n:;,。"
    if not (dotted := _DOTTED_DATE.fullmatch(said)):
        is_numbering = after[:1] == "." and is_han(after[1:2]) and before[-1:] in " :"  # 1.供给 2.需求
        return is_numbering or (opens and after[:1] in tuple("、.)") and bool(after[1:].strip()))
    is_an_errand = len(dotted[1]) == 2 and cue("errand").search(before) and not cue("past").search(before)
    return bool(is_an_errand) or (
        (opens or before.endswith(" ")) and is_han(after.lstrip()[:1]) and not known_word(before)
    )
