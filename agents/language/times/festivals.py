"""Festivals, solar terms, public holidays and lunar dates."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from guanjia.agents.language.times import picks
from guanjia.agents.language.times.lunar import lunar_day, lunar_month, solar_term
from guanjia.agents.language.times.periods import Days, Period, nearest, nest, one_day, period_of
from guanjia.agents.language.times.pieces import NOT_A_TIME, Piece, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern
from guanjia.agents.language.times.types import Prefer
from guanjia.agents.language.times.vocabulary import FRESH, NUMERAL, SMALL, YEAR, number
from guanjia.core.workdays import days_off_around

rules = Rules[Piece]()
InYear = Callable[[int], date]


def _solar(month: int, day: int) -> InYear:
    return lambda year: date(year, month, day)


def _lunar(month: int, day: int) -> InYear:
    return lambda year: lunar_day(year, month, day)


def _before_new_year(days: int) -> InYear:
    return lambda year: lunar_day(year, 1, 1) - timedelta(days)


def _last_lunar_month(day: int) -> InYear:
    """2027年腊八 is the one in 2027, which belongs to the lunar year before."""
    return lambda year: lunar_day(year - 1, 12, day)


def _term(name: str) -> InYear:
    return lambda year: solar_term(year, name)


def _nth(month: int, nth: int, weekday: int, later: int = 0) -> InYear:
    pick = picks.nth_weekday(nth, weekday).pick
    return lambda year: pick(period_of("month", date(year, month, 1))).start + timedelta(later)


def _easter(later: int = 0) -> InYear:
    def find(year: int) -> date:
        from dateutil.easter import easter

        return easter(year) + timedelta(later)

    return find


_TERMS = (
    "小寒 大寒 立春 雨水 惊蛰 春分 谷雨 立夏 小满 芒种 夏至 小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至"
)
# Each festival's Chinese and English names. Those that are days off by law come first.
_HOLIDAYS: list[tuple[str, str, InYear]] = [
    ("元旦节?|新年", "new year'?s(?: day)?(?! eve)|new year(?!'?s)", _solar(1, 1)),
    ("春节|农历新年|过年", "(?:chinese|lunar) new year(?:'?s day)?|spring festival", _lunar(1, 1)),
    ("清明节?", "qingming(?: festival)?|tomb[ -]sweeping day", _term("清明")),
    ("(?:五一)?(?:国际)?劳动节|五一节?", "may day|(?:international )?workers'? day", _solar(5, 1)),
    ("端午节?", "dragon boat festival", _lunar(5, 5)),
    ("中秋节?|八月十五(?![日号])", "mid[ -]autumn(?: festival)?|moon festival", _lunar(8, 15)),
    ("(?:十一)?国庆节?|十一", "national day", _solar(10, 1)),
]
_FESTIVALS: list[tuple[str, str, InYear]] = [
    *_HOLIDAYS,
    ("除夕夜?|大?年三十|大年夜", "(?:chinese|lunar) new year'?s eve", _before_new_year(1)),
    ("元宵节?|上元节", "lantern festival", _lunar(1, 15)),
    ("龙抬头", "", _lunar(2, 2)),
    ("七夕(?:情人)?节?", "qixi(?: festival)?", _lunar(7, 7)),
    ("中元节|七月半", "ghost festival", _lunar(7, 15)),
    ("重阳节?", "double ninth festival", _lunar(9, 9)),
    ("腊八节?", "laba festival", _last_lunar_month(8)),
    ("小年夜?", "", _last_lunar_month(23)),
    ("情人节", r"(?:st\.? )?valentine'?s(?: day)?", _solar(2, 14)),
    ("(?:三八)?(?:国际)?妇女节|三八节|女神节", "(?:international )?women'?s day", _solar(3, 8)),
    ("植树节", "", _solar(3, 12)),
    ("愚人节", "april fool'?s'?(?: day)?", _solar(4, 1)),
    ("(?:五四)?青年节", "youth day", _solar(5, 4)),
    ("(?:六一)?(?:国际)?儿童节|六一", "children'?s day", _solar(6, 1)),
    ("(?:七一)?建党节", "", _solar(7, 1)),
    ("(?:八一)?建军节", "", _solar(8, 1)),
    ("教师节", "teacher'?s'? day", _solar(9, 10)),
    ("万圣[节夜]", "hallowe'?en", _solar(10, 31)),
    ("双十一|双11|光棍节", "singles'? day", _solar(11, 11)),
    ("双十二|双12", "", _solar(12, 12)),
    ("平安夜|圣诞夜", "(?:christmas|xmas) eve", _solar(12, 24)),
    ("圣诞节?|耶诞节", "(?:christmas|xmas)(?: day)?(?! eve)", _solar(12, 25)),
    ("跨年夜", "new year'?s eve", _solar(12, 31)),
    ("母亲节", "mother'?s'? day", _nth(5, 2, 6)),
    ("父亲节", "father'?s'? day", _nth(6, 3, 6)),
    ("感恩节", "thanksgiving(?: day)?", _nth(11, 4, 3)),
    ("黑色星期五", "black friday", _nth(11, 4, 3, later=1)),
    ("复活节", "easter(?: sunday| day)?(?! monday)", _easter()),
    ("", "easter monday", _easter(1)),
    ("", "good friday", _easter(-2)),
    ("", "boxing day", _solar(12, 26)),
    ("", r"(?:st\.? |saint )patrick'?s day", _solar(3, 17)),
    ("", "earth day", _solar(4, 22)),
    ("", "independence day", _solar(7, 4)),
    ("", "veteran'?s'? day", _solar(11, 11)),
    ("", "labou?r day", _nth(9, 1, 0)),
    ("", "memorial day", _nth(5, -1, 0)),
    ("", r"(?:mlk|martin luther king(?: jr\.?)?) day", _nth(1, 3, 0)),
    *((name, "", _term(name)) for name in _TERMS.split()),
]
_CHINESE_FESTIVAL = "|".join(chinese for chinese, _, _ in _FESTIVALS if chinese)
ENGLISH_FESTIVAL = "|".join(english for _, english, _ in _FESTIVALS if english)

_ALSO_WORDS = {
    "五一",
    "六一",
    "十一",
    "新年",
    "过年",
    "元宵",
    "小年",
    "雨水",
    "小满",
    "白露",
    "小雪",
    "大雪",
    "new year",
}
# A festival that describes a thing is no date: 圣诞礼物, 元旦晚会.
_DESCRIBES = pattern(
    "的?(?:快乐|安康|礼物|礼盒|晚会|联欢|月饼|贺卡|祝福|主题|活动|海报|节目|习俗|由来|作文|征文|推文|档|树|老人|粥|上河图|[车机]?票)"
    "| (?:gifts?|presents?|cards?|tree|party|eggs?|songs?|movies?|costumes?|shopping|resolutions?)\\b"
)
_LUNAR_MONTHS = {"正": 1, "元": 1, "冬": 11, "腊": 12}


@cache
def _named(name: str) -> Days:
    find = next(find for *names, find in _FESTIVALS if any(pattern(each).fullmatch(name) for each in names))
    return _yearly(find)


def _yearly(find: InYear) -> Days:
    return Days("named", "day", lambda year: one_day(find(year.start.year)), ("year",))


def _days_off(festival: Days) -> Days:
    return Days("period", "day", lambda year: Period(*days_off_around(festival.pick(year).start)), ("year",), True)


def _festival(match: Match) -> Piece:
    if _DESCRIBES.match(match.string, match.end()):
        return NOT_A_TIME
    days = _named(match["name"])
    if match["off"]:
        return Piece(_days_off(days))
    return Piece(days, Trust.WEAK if match["name"] in _ALSO_WORDS else Trust.SURE)


@rules.chinese(
    f"(?!(?<=[{NUMERAL}第周期拜])[五六十]一|十一[{NUMERAL}点月号日])(?P<name>{_CHINESE_FESTIVAL})"
    "(?:(?P<off>的?(?:小?长假|假期|黄金周|期间|假(?![装如设])))|节气)?"
)
def festival(match: Match) -> Piece:
    return _festival(match)


@rules.english(f"(?:(?P<which>this|next|last) |the )?(?P<name>{ENGLISH_FESTIVAL})(?P<off> holidays?)?")
def festival_in_english(match: Match) -> Piece:
    piece = _festival(match)
    if (days := piece.days) is None or match["which"] in (None, "this"):
        return piece
    step = 1 if match["which"] == "next" else -1
    prefer: Prefer = "future" if step > 0 else "past"
    return Piece(replace(days, pick=lambda today: nearest(days, today.start + timedelta(step), prefer), fits=()))


@rules.chinese("(?:节|假期|长假)(?=[之以过]?后的?第|前的?一天)")
def coming_holiday(match: Match) -> Piece:
    """The 节 of 节后第一个工作日: the public holiday that is under way or comes next."""

    def pick(today: Period) -> Period:
        return min(nearest(_days_off(_yearly(find)), today.start, "future") for _, _, find in _HOLIDAYS)

    return Piece(Days("period", "day", pick, (), uses_holidays=True), Trust.BOUND)


@rules.chinese(
    f"(?P<calendar>(?:农历|阴历|旧历)的?)?(?:(?P<year>{YEAR})年(?P<then>农历|阴历)?)?(?P<leap>闰)?"
    f"(?P<month>[正冬腊元]|{FRESH}{SMALL})月(?P<early>初)?(?P<day>{SMALL})(?![{NUMERAL}\\d])(?P<mark>[日号])?"
)
def lunar_date(match: Match) -> Piece | None:
    by_day = (match["early"] and not match["mark"] and not match["day"].isdigit()) or match["day"][0] in "廿卅"
    if not (match["calendar"] or match["then"] or match["leap"] or match["month"] in "正冬腊" or by_day):
        return None
    month = _LUNAR_MONTHS.get(match["month"]) or number(match["month"])
    days = _yearly(_lunar(-month if match["leap"] else month, number(match["day"])))
    return Piece(nest(picks.year(int(match["year"])), days) if match["year"] else days)


@rules.chinese("(?:大年|(?<![今明去前后\\d])年)初(?P<day>[一二三四五六七八九十])(?![定起直共个月])")
def new_year_day(match: Match) -> Piece:
    return Piece(_yearly(_lunar(1, number(match["day"]))))


@rules.chinese(
    f"(?:农历|阴历|旧历)的?(?P<leap>闰)?(?P<month>{SMALL})月份?|(?:农历|阴历)?(?P<name>(?<![真反修纠改])[正腊])月"
)
def whole_lunar_month(match: Match) -> Piece:
    month = (_LUNAR_MONTHS.get(match["name"]) or number(match["month"])) * (-1 if match["leap"] else 1)
    return Piece(Days("period", "day", lambda year: Period(*lunar_month(year.start.year, month)), ("year",)))
