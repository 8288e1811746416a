"""Times counted from now or from another day: 三天后, 未来一周, 中秋前一天, a week from Friday."""

from dataclasses import replace
from datetime import timedelta

from guanjia.agents.language.times import picks
from guanjia.agents.language.times.festivals import ENGLISH_FESTIVAL
from guanjia.agents.language.times.lengths import CHINESE_LENGTH, ENGLISH_LENGTH, Length, read_length
from guanjia.agents.language.times.periods import Days, Period, Unit, one_day, period_of
from guanjia.agents.language.times.pieces import Piece, Shift, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    BEFORE,
    FRESH,
    HAN,
    MONTH,
    MOVING,
    SMALL,
    WEEK,
    WEEKDAY,
    WITHIN,
    number,
    weekday_index,
)

rules = Rules[Piece]()

_AFTER = "(?:[之以过]后|后(?![端台勤果悔续]|天(?!气)))"
_WORKDAY = "(?:business|work(?:ing)?) ?day"
# 学了两小时后 counts from the studying, and 第三天后 from a first day.
_NOT_FROM_NOW = pattern(r"[了第每这那]\Z")
_NAMED_DAY = pattern(rf" (?:{MONTH}|{ENGLISH_FESTIVAL}|the \d)")
_OWN_WORD = pattern(rf"(?:\A|[^{HAN}]|[我你他她们在是的了下查看把])\Z")


def _elapsed(length: Length, step: int) -> timedelta:
    return step * timedelta(days=length.days + 30 * length.months, seconds=length.seconds)


def _moved(length: Length | None, step: int) -> Piece | None:
    if length is None:
        return None
    if length.seconds:
        return Piece(elapsed=_elapsed(length, step))
    uses_holidays = bool(length.workdays)
    return Piece(
        Days("offset", _grain(length), lambda today: one_day(length.after(today.start, step)), (), uses_holidays)
    )


def _grain(length: Length) -> Unit:
    if length.workdays or length.days % 7:
        return "day"
    return "week" if length.days else "month" if length.months % 12 else "year"


def _stretch(length: Length | None, step: int, first: int = 0, last: int = 0) -> Piece | None:
    """The days from today to `length` away, with the first and the last moved by so many days."""
    if length is None:
        return None
    if length.seconds:
        return Piece(elapsed=_elapsed(length, step), stretch=True)

    def pick(today: Period) -> Period:
        start, end = sorted((today.start, length.after(today.start, step)))
        return Period(start + timedelta(first), end + timedelta(last))

    return Piece(Days("period", "day", pick, (), bool(length.workdays)))


def _within(length: Length | None) -> Piece | None:
    piece = _stretch(length, 1)
    return piece and replace(piece, deadline=True, stretch=False)


def _shift(length: Length, step: int, *, follows: bool) -> Shift:
    def move(period: Period, _: Unit) -> Period:
        return one_day(length.after(period.end if step > 0 else period.start, step))

    return Shift(move, follows, bool(length.workdays))


def _weekday_shift(index: int, step: int, weeks: int = 0, *, follows: bool) -> Shift:
    def move(period: Period, _: Unit) -> Period:
        found = picks.weekday_beside(period.end if step > 0 else period.start, index, step)
        return one_day(found + timedelta(weeks=step * weeks))

    return Shift(move, follows)


def _first_or_last(length: Length, step: int) -> Shift:
    """前三天 is the first three days of a month, but three days before a day."""

    def move(period: Period, grain: Unit) -> Period:
        if grain == "day":
            return _shift(length, step, follows=True).move(period, grain)
        if step < 0:
            return Period(period.start, length.after(period.start - timedelta(1)))
        return Period(length.after(period.end + timedelta(1), -1), period.end)

    return Shift(move, True, bool(length.workdays))


@rules.chinese(
    f"(?:再?过个?)?(?P<length>{CHINESE_LENGTH}|{FRESH}{SMALL}(?:日(?!之?以?前)|分)|{ENGLISH_LENGTH}) ?"
    f"(?:(?P<after>{_AFTER})|(?P<within>{WITHIN})|(?!前天){BEFORE})(?:的今天)?"
)
def length_away(match: Match) -> Piece | None:
    if preceded(_NOT_FROM_NOW, match.string, match.start()):
        return None
    if match["length"].endswith("日") and match.string.endswith("月", 0, match.start()):  # 3月5日后
        return None
    length = read_length(match["length"])
    return _within(length) if match["within"] else _moved(length, 1 if match["after"] else -1)


@rules.chinese(f"(?:再过|(?<![{HAN}])过|(?<=[我们等那就得要])过)个?(?P<length>{CHINESE_LENGTH})")
def after_passing(match: Match) -> Piece | None:
    return _moved(read_length(match["length"]), 1)


@rules.chinese(f"(?:未来|接下来|今后|随后)的?这?(?P<length>{CHINESE_LENGTH})(?:{WITHIN}|里)?")
def coming_stretch(match: Match) -> Piece | None:
    return _stretch(read_length(match["length"]), 1)


@rules.chinese(f"(?:过去|(?P<recent>最近|(?<![将接附靠])近))的?这?(?P<length>{CHINESE_LENGTH})(?:{WITHIN}|里|以?来)?")
def past_stretch(match: Match) -> Piece | None:
    length = read_length(match["length"])
    return _stretch(length, -1, first=1) if match["recent"] else _stretch(length, -1, last=-1)


@rules.chinese(f"(?P<way>最后|[之以]?[前后]|头)的?(?P<length>{CHINESE_LENGTH})")
def length_beside(match: Match) -> Piece | None:
    """Counts from the day before it, or from today if it stands alone. 提前三天 and 考前三天 do neither."""
    length, step = read_length(match["length"]), 1 if "后" in match["way"] else -1
    if length is None or match[0] in ("最后一天", "最后一周", "最后一个月", "最后一个工作日"):
        return None
    alone = match["way"] in "前后" and preceded(_OWN_WORD, match.string, match.start())
    if length.seconds:
        return _stretch(length, step) if alone else None
    stretch = _stretch(length, step, first=step > 0, last=-(step < 0))
    shift = _shift(length, step, follows=True) if match["way"][0] in "之以" else _first_or_last(length, step)
    return stretch and replace(stretch, shift=shift, trust=Trust.SURE if alone else Trust.NEVER)


@rules.chinese(
    f"[之以过]?后的?第(?P<count>{SMALL})(?:(?P<workday>个工作日)|天|个{WEEK}(?P<day>[一二三四五六日天]))"
    "|(?P<eve>前夕|前夜|之?[前头]的?[一那](?=晚))|(?P<next>次日|翌日)"
)
def nth_day_after(match: Match) -> Piece:
    count = number(match["count"] or "1")
    if match["day"]:
        return Piece(shift=_weekday_shift(weekday_index(match["day"]), 1, count - 1, follows=True), trust=Trust.NEVER)
    length = Length(workdays=count) if match["workday"] else Length(days=count)
    return Piece(shift=_shift(length, -1 if match["eve"] else 1, follows=True), trust=Trust.NEVER)


@rules.chinese(
    f"[那当所]在?的?那?一?个?(?:{WEEK}(?!末)(?:的?{WEEK}(?P<day>[一二三四五六日天]))?|(?P<weekend>周末))"
    "(?![一二三四五六日天])"
)
def its_week(match: Match) -> Piece:
    if match["day"]:
        day = picks.weekday(weekday_index(match["day"]))
        shift = Shift(lambda period, _: day.pick(period_of("week", period.start)), follows=True)
        return Piece(shift=shift, trust=Trust.NEVER)
    return Piece(shift=_week_of(bool(match["weekend"]), follows=True), trust=Trust.NEVER)


def _week_of(weekend: bool, *, follows: bool) -> Shift:
    days = picks.part_of_week(5 if weekend else 0, 6)
    return Shift(lambda period, _: days.pick(period_of("week", period.start)), follows)


@rules.chinese(
    "(?:(?P<year>[明后去前])年|(?P<way>[上下])个?(?P<unit>月|周|星期|礼拜))的?(?:今[天日]|这个?时候|这一?天|同一天)"
)
def same_day(match: Match) -> Piece | None:
    if match["year"]:
        return _moved(Length(months=24 if match["year"] in "前后" else 12), 1 if match["year"] in "明后" else -1)
    return _moved(Length(months=1) if match["unit"] == "月" else Length(days=7), 1 if match["way"] == "下" else -1)


@rules.chinese(f"(?<![{HAN}])(?P<way>[上下])(?![一1]个?[周月年星礼季工]|半)(?P<length>{CHINESE_LENGTH})")
def next_length(match: Match) -> Piece | None:
    """下两周. After another word, 上 and 下 are mostly its end: 加上两天."""
    length = read_length(match["length"])
    return _stretch(length, 1) if match["way"] == "下" else _stretch(length, -1, last=-1)


@rules.english("(?:this (?:time|day)|today) (?P<which>next|last) (?P<unit>week|month|year)")
def same_day_in_english(match: Match) -> Piece | None:
    return _moved(read_length(f"a {match['unit']}"), 1 if match["which"] == "next" else -1)


@rules.chinese("(?P<way>[上下])一?个?工作日")
def next_workday(match: Match) -> Piece | None:
    return _moved(Length(workdays=1), 1 if match["way"] == "下" else -1)


@rules.english(f"(?:the )?(?:(?P<next>next|following)|previous) (?:(?P<workday>{_WORKDAY})|day)")
def next_day_in_english(match: Match) -> Piece | None:
    return _moved(Length(workdays=1) if match["workday"] else Length(days=1), 1 if match["next"] else -1)


@rules.english(f"(?:in|after) (?:about |around |another )?(?P<length>{ENGLISH_LENGTH})(?:'?s?'? time| from now)?")
def in_a_length(match: Match) -> Piece | None:
    return None if match["length"] in ("a second", "2d", "3d") else _moved(read_length(match["length"]), 1)


@rules.english(f"(?P<length>{ENGLISH_LENGTH}) (?:(?P<ago>ago|earlier|back(?= *$))|later|from now|hence)")
def length_ago(match: Match) -> Piece | None:
    if preceded(MOVING, match.string, match.start(), reach=80):  # move it two days later
        return None
    return _moved(read_length(match["length"]), -1 if match["ago"] else 1)


@rules.english(f"within (?:the next )?(?P<length>{ENGLISH_LENGTH})")
def within_a_length(match: Match) -> Piece | None:
    return _within(read_length(match["length"]))


@rules.english(
    "(?:(?:in|over|during|within) )?(?:the )?(?:(?P<next>next|coming|upcoming|following)|last|past|previous)"
    f" (?P<length>{ENGLISH_LENGTH}|hour|fortnight)"
)
def stretch_in_english(match: Match) -> Piece | None:
    length = read_length(f"a {match['length']}" if match["length"] in ("hour", "fortnight") else match["length"])
    return _stretch(length, 1) if match["next"] else _stretch(length, -1, last=-1)


@rules.english(
    f"(?:in )?(?:(?P<length>{ENGLISH_LENGTH})|(?:the )?(?:day|(?P<day>{WEEKDAY}))(?! from)) (?P<way>from|after|before)"
)
def counted_from(match: Match) -> Piece | None:
    length, step = read_length(match["length"] or "a day"), -1 if match["way"] == "before" else 1
    if length is None or length.seconds:
        return None
    if match["day"]:
        if not _NAMED_DAY.match(match.string, match.end()):  # Friday after class, Friday before 5pm
            return None
        return Piece(shift=_weekday_shift(weekday_index(match["day"]), step, follows=False), trust=Trust.NEVER)
    return Piece(shift=_shift(length, step, follows=False), trust=Trust.NEVER)


@rules.english("(?:the )?week(?P<weekend>end)? (?:of|commencing|starting|beginning)")
def week_of(match: Match) -> Piece:
    return Piece(shift=_week_of(bool(match["weekend"]), follows=False), trust=Trust.NEVER)
