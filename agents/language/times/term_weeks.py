"""Times by the weeks of the term: 第12周周三, 下个双周, 开学前."""

from collections.abc import Callable
from datetime import date, datetime

from guanjia.agents.language.numerals import ENGLISH_NUMBER
from guanjia.agents.language.times import picks
from guanjia.agents.language.times.on_record import Reader, event
from guanjia.agents.language.times.periods import Days, Period, nest
from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.types import NotOnRecord
from guanjia.agents.language.times.vocabulary import (
    BEFORE,
    HAN,
    ORDINAL,
    SMALL,
    TO,
    WEEK,
    number,
    ordinal,
    weekday_index,
)
from guanjia.core.profile import MAX_TERM_WEEKS, Profile, Term

rules = Rules[Reader]()

_DAY = r"(?:[一二三四五六]|日(?![程常语志历本记])|天(?![气津文])|[1-7](?![\d号月点:]))"
_OF_ANOTHER_PERIOD = pattern(r"(?:[月年]份?|季度|倒数|假期?|计划|实习|入职)[的里]? ?\Z")
# Without these, 第8周 mostly names a piece of work: 第8周的实验报告.
_AS_A_TIME = pattern(
    rf" ?(?:[交考要有得去每\ufffc\x00]|提交|截止|开始|答辩|进行|完成|结课|结束|为止|[是在]?(?:几|哪|什么时候)"
    rf"|之?内|{BEFORE}|的?(?:任务|安排|待办|课表|ddl|事))"
)
_BOUND = pattern(r"(?:从|(?:[, 直续]|\A)到|截[止至]到?)\Z")


def _weeks(term: Term | None, choose: Callable[[Term, date], tuple[int, int]]) -> Days:
    def pick(today: Period) -> Period:
        if term is None or term.is_long_over(today.start):
            raise NotOnRecord("term_unknown", "")
        first, last = choose(term, today.start)
        if not 1 <= first <= last <= MAX_TERM_WEEKS:
            raise ValueError("no such week")
        return Period(term.day_of(first), term.day_of(last, 6))

    return Days("period", "week", pick)


def _on_day(days: Days, name: str | None, trust: Trust) -> Piece:
    if name is None:
        return Piece(days, trust)
    return Piece(nest(days, picks.weekday(weekday_index(name))), weekday=weekday_index(name))


@rules.chinese(
    rf"(?:[这本]个?学期的?|开学后?的?|教学周)?"
    rf"第 ?(?P<first>{SMALL})(?:周?{TO}第?(?P<last>{SMALL}))? ?个?(?:教学)?{WEEK}"
    rf"(?: ?的?{WEEK}(?P<day>{_DAY})|(?P<end>的?周?末)"
    rf"|(?P<short>[一二三四五六日])(?![{HAN}](?<![交考前之上下晚早要有去])))?"
)
def term_week(match: Match) -> Reader | None:
    if preceded(_OF_ANOTHER_PERIOD, match.string, match.start()) or (match["short"] and "个" in match[0]):
        return None
    weeks = number(match["first"]), number(match["last"] or match["first"])
    is_a_bound = preceded(_BOUND, match.string, match.start()) and not match.string.startswith("的", match.end())
    trust = Trust.SURE if is_a_bound or _AS_A_TIME.match(match.string, match.end()) else Trust.WEAK
    day = match["day"] or match["short"] or (match["end"] and "日")
    return lambda profile, _: _on_day(_weeks(profile.term, lambda *_: weeks), day, trust)


@rules.chinese(
    rf"(?<![\d一二三四五六七八九十每隔第前后过这那下上共到至~、,-])(?<!连续)(?P<week>[3-9三四五六七八九]|[12]\d|十[一二三四五六七八九]?)周"
    rf"(?:的?{WEEK}(?P<day>{_DAY})|(?<=[\d十].周)(?=[要得]?(?:交|考|答辩|截止|结课)(?!一次)|之?前[要得把交写完做提]))"
)
def term_week_in_short(match: Match) -> Reader:
    """14周周一 and 16周交, with no 第."""
    week = number(match["week"])
    return lambda profile, _: _on_day(_weeks(profile.term, lambda *_: (week, week)), match["day"], Trust.SURE)


@rules.chinese(r"\A(?P<week>[12]\d|十[一二三四五六七八九]?)周(?=(?:之?前)?\Z)")
def term_week_as_quoted(match: Match) -> Reader:
    """The same, with the words that showed it to be a week of the term left behind."""
    week = number(match["week"])
    return lambda profile, _: Piece(_weeks(profile.term, lambda *_: (week, week)), Trust.BOUND)


@rules.english(
    rf"(?:teaching )?(?:week|wk) ?(?P<number>\d\d?|{ENGLISH_NUMBER})(?![:./]\d| ?[ap]m| (?:hours?|days?|times))"
    rf"|(?:the )?(?P<nth>{ORDINAL}) week of (?:the |this )?(?:term|semester)"
)
def term_week_in_english(match: Match) -> Reader | None:
    if preceded(pattern(r"\b(?:next|this|last|a|per|every|each) \Z"), match.string, match.start()):
        return None
    week = ordinal(match["nth"]) if match["nth"] else number(match["number"])
    return lambda profile, _: Piece(_weeks(profile.term, lambda *_: (week, week)), Trust.WEAK)


@rules.chinese(f"[这本]?个?学期的?最后一个?(?:教学)?{WEEK}(?:的?{WEEK}(?P<day>{_DAY}))?")
def last_week(match: Match) -> Reader:
    def choose(term: Term, _: date) -> tuple[int, int]:
        return (term.week_of(term.end),) * 2

    return lambda profile, _: _on_day(_weeks(profile.term, choose), match["day"], Trust.SURE)


def _next_of_parity(*, odd: bool, skipped: int = 0) -> Callable[[Term, date], tuple[int, int]]:
    def choose(term: Term, today: date) -> tuple[int, int]:
        week = max(1, term.week_of(today) + 1)
        week += (week % 2 != odd) + 2 * skipped
        return week, week

    return choose


@rules.chinese(rf"(?P<next>下下?)一?个?(?P<parity>[单双])周(?:的?{WEEK}(?P<day>{_DAY}))?")
def week_by_parity(match: Match) -> Reader:
    """With no 下个, 单周周三 is a repeat."""
    choose = _next_of_parity(odd=match["parity"] == "单", skipped=len(match["next"]) - 1)
    return lambda profile, _: _on_day(_weeks(profile.term, choose), match["day"], Trust.SURE)


@rules.english("(?:the )?next (?P<parity>odd|even) week")
def week_by_parity_in_english(match: Match) -> Reader:
    choose = _next_of_parity(odd=match["parity"] == "odd")
    return lambda profile, _: Piece(_weeks(profile.term, choose))


@rules.chinese(rf"开学(?={BEFORE}|[之以]?后的?{SMALL}个?(?:天|{WEEK})|当天|那天)")
def term_start(match: Match) -> Reader:
    def read(profile: Profile, now: datetime) -> Piece | None:
        return Piece(event(profile.term.start)) if profile.term and profile.term.start >= now.date() else None

    return read
