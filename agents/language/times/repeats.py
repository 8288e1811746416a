"""Finds how often something recurs, as an RFC 5545 rule."""

from collections.abc import Iterable
from functools import lru_cache

from guanjia.agents.language.times.opaque import readable
from guanjia.agents.language.times.periods import Unit
from guanjia.agents.language.times.scanner import TEXTS_KEPT, Match, Rules, pattern, scan
from guanjia.agents.language.times.types import Repeat
from guanjia.agents.language.times.vocabulary import (
    CHINESE_NTH,
    DASH,
    ENGLISH_SMALL,
    FRESH,
    MONTH,
    NTH,
    ORDINAL,
    SMALL,
    TO,
    WEEK,
    WEEKDAY,
    month_number,
    number,
    ordinal,
    unit_of,
    weekday_index,
)
from guanjia.core.calendar import WEEKDAY_CODES

rules = Rules[Repeat]()

_FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "quarter": "MONTHLY", "year": "YEARLY"}
_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

_EVERY = f"(?:每(?P<gap>隔)?(?P<count>{SMALL}|[俩仨])?个?|(?P<alternate>隔)一?个?)"
_DAY = (
    r"(?:[一二三四五六](?![点次遍篇级套张份章道首页]|本书|公里|单元|个(?!人)|小时|天(?![气天])|节课)|日(?![程常语志]|记(?!得))|天(?![气天])"
    r"|[1-7](?![\d:.点次遍篇个天]|小时))"
)
_DAYS = f"{_DAY}(?:(?:[、,/和与及跟]|{TO})?(?:每?个?{WEEK})?{_DAY}){{0,6}}"
_DATES = f"{SMALL}(?:[号日]?[、,和与及]{SMALL}){{0,9}} ?[号日]"
_ENGLISH_EVERY = f"(?:every|each) (?:(?P<other>other|second|2nd)[ ]|(?P<count>{ENGLISH_SMALL}) )?"
_ENGLISH_DAYS = f"{WEEKDAY}s?(?:(?:,? and |, ?| ?[&/] ?| or | to | through | ?{DASH} ?| ){WEEKDAY}s?){{0,6}}"
_ENGLISH_DATES = f"(?:{ORDINAL}|last)(?:(?:,? and |, )(?:the )?(?:{ORDINAL}|last)){{0,9}}(?: day)?"
_MONTHLY = f"(?:{_ENGLISH_EVERY}months?|monthly)"

_NOT_IN_A_WORD = "(?<![简订清名菜账下买表工书])(?<![下这上]个)(?<!下一个)"  # 清单周三, and the one day 下个单周周三
_PARITY = (
    f"{_NOT_IN_A_WORD}(?:(?P<odd>[单奇])|[双偶])数?周(?![报会刊赛])"
    r"|\b(?:(?P<odd_en>odd)|even)(?:[- ]numbered)? weeks?\b"
)
_FROM_NOW_ON = f"(?<![点号天周月课])[以今]后的?(?={WEEK}(?:[^,。;]{{1,16}}都|.[、和]?{WEEK}))"  # 以后周二周四…
_ALTERNATE = f"(?:每?逢|每个?)?{_NOT_IN_A_WORD}[单双奇偶]数?"

_WEEKDAY_TOKEN = pattern(f"(?P<to>{TO}| to | through )|(?P<day>[一二三四五六日天1-7]|{WEEKDAY})")
_NUMBER = pattern(SMALL)
_ORDINAL = pattern(f"{ORDINAL}|last")


def _repeat(match: Match, unit: Unit, *parts: str, interval: int | None = None) -> Repeat | None:
    every = (_interval(match) if interval is None else interval) * (3 if unit == "quarter" else 1)
    rule = [f"FREQ={_FREQUENCIES[unit]}", *([f"INTERVAL={every}"] if every > 1 else []), *parts]
    return Repeat(match.span(), ";".join(rule)) if every else None


def _interval(match: Match) -> int:
    """隔一天 skips a day, but 每隔三天 is commonly every third day."""
    said = match.groupdict()
    count = number(said.get("count") or "1")
    return 2 if said.get("alternate") or said.get("other") or (said.get("gap") and count == 1) else count


def _by_day(indexes: Iterable[int]) -> str:
    return "BYDAY=" + ",".join(WEEKDAY_CODES[index] for index in sorted(set(indexes)))


def _weekdays(text: str) -> str:
    indexes: list[int] = []
    ranged = False
    for token in _WEEKDAY_TOKEN.finditer(text):
        if token["day"]:
            index = weekday_index(token["day"])
            indexes += [(index - back) % 7 for back in range((index - indexes[-1]) % 7)][::-1] if ranged else [index]
        ranged = bool(token["to"])
    return _by_day(indexes)


def _monthly(match: Match, days: list[int]) -> Repeat | None:
    if not all(day == -1 or 1 <= day <= 31 for day in days):
        return None
    return _repeat(match, "month", "BYMONTHDAY=" + ",".join(map(str, dict.fromkeys(days))))


def _yearly(match: Match, month: int, day: int) -> Repeat | None:
    exists = 1 <= month <= 12 and 1 <= day <= _LONGEST_MONTHS[month - 1]
    return _repeat(match, "year", f"BYMONTH={month}", f"BYMONTHDAY={day}") if exists else None


def _nth_weekday(match: Match) -> Repeat | None:
    nth = ordinal(match["nth"])
    return (
        _repeat(match, "month", f"BYDAY={nth}{WEEKDAY_CODES[weekday_index(match['day'])]}")
        if 0 < abs(nth) <= 5
        else None
    )


def _nth_workday(match: Match) -> Repeat | None:
    nth = ordinal(match["nth"])
    repeat = _repeat(match, "month", _by_day(range(5)), f"BYSETPOS={nth}")
    return Repeat(repeat.span, repeat.rule, workdays=True) if repeat and 0 < abs(nth) <= 15 else None


def _workdays(match: Match) -> Repeat:
    return Repeat(match.span(), f"FREQ=WEEKLY;{_by_day(range(5))}", workdays=True)


@rules.chinese(
    f"{_EVERY}(?P<unit>天|日(?!一[题句练词文图]|经济新闻|邮报|电讯|英语听力|坚果|优鲜)|{WEEK}|月|季度|年(?!级))(?<!(?<!每)隔[日年月])"
)
def every_unit(match: Match) -> Repeat | None:
    return _repeat(match, unit_of(match["unit"]))


@rules.chinese("(?<![今明昨每周期拜])天天(?![气向])|每一?个?(?P<part>晚上?|早上?|早晨|夜|[上中下]午)")
def every_day(match: Match) -> Repeat | None:
    return _repeat(match, "day")


@rules.chinese("每隔?半个?(?P<unit>[月年])")
def every_half(match: Match) -> Repeat | None:
    return _repeat(match, "day", interval=15) if match["unit"] == "月" else _repeat(match, "month", interval=6)


@rules.chinese(f"(?<!第){FRESH}(?P<count>{SMALL})个?(?P<unit>天|{WEEK}|月|年)[一1][次回]")
def once_in(match: Match) -> Repeat | None:
    return _repeat(match, unit_of(match["unit"]))


@rules.chinese(f"(?:{_EVERY}|每?逢|{_FROM_NOW_ON}){WEEK}(?:的? ?{WEEK})?(?P<days>{_DAYS})")
def every_weekday(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.chinese(f"{_ALTERNATE}周(?:的? ?每?{WEEK})?(?P<days>{_DAYS})")
def odd_or_even_weeks(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]), interval=2)


@rules.chinese(f"{_ALTERNATE}周(?=都?要?[^一二三四五六日天的报会刊赛,。 ]{{0,6}}一[次回]|[交开做上]?吧?$)")
def odd_or_even_weeks_on_any_day(match: Match) -> Repeat | None:
    return _repeat(match, "week", interval=2)


@rules.chinese(
    f"(?<![第\\d这本下上个])(?<![这本下上个]周){WEEK}?(?P<days>一三五|二四六)(?=[的都 ]?[早上中下晚去要都跑练]|$)"
)
def alternate_weekdays(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.english(f"(?:on )?(?P<days>{_ENGLISH_DAYS}),? (?:{_ENGLISH_EVERY}week|weekly)")
def weekdays_every_week(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.chinese(f"{_EVERY}月的?(?P<nth>{CHINESE_NTH})个?工作[日天]")
def monthly_on_workday(match: Match) -> Repeat | None:
    return _nth_workday(match)


@rules.chinese(
    f"(?<![这本下上个]){WEEK}(?P<days>{_DAY}{TO}{WEEK}?{_DAY})"
    f"(?:的? ?(?:每天|天天)|(?=[早上中下晚]{{1,2}}{SMALL}[点:]))"
)
def daily_on_weekdays(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.chinese(f"(?:{_EVERY}|每?逢)(?:{WEEK}的?)?(?:周末|双休日)")
def every_weekend(match: Match) -> Repeat | None:
    return _repeat(match, "week", _by_day((5, 6)))


@rules.chinese(
    "(?:每一?个?|每?逢|每周的?)(?:工作[日天]|上班日)|工作日的?(?:每天|天天|每(?=[早晚]))"
    "|(?<![个下上])(?:工作|上班)日(?=都|提醒|叫我|的?(?:早|上午|中午|下午|晚))"
)
def every_workday(match: Match) -> Repeat:
    return _workdays(match)


@rules.chinese(f"{_EVERY}月的? ?(?P<days>{_DATES})")
def monthly_on_days(match: Match) -> Repeat | None:
    return _monthly(match, [number(day) for day in _NUMBER.findall(match["days"])])


@rules.chinese(f"{_EVERY}月的?(?:月?(?:(?P<first>初)|(?P<middle>中(?![午旬]))|[底末])|(?P<nth>{CHINESE_NTH})天)")
def monthly_at_edge(match: Match) -> Repeat | None:
    return _monthly(
        match, [ordinal(match["nth"]) if match["nth"] else 1 if match["first"] else 15 if match["middle"] else -1]
    )


@rules.chinese(f"{_EVERY}月的?(?P<nth>{CHINESE_NTH})个?{WEEK}(?P<day>[一二三四五六日天1-7])")
def monthly_on_weekday(match: Match) -> Repeat | None:
    return _nth_weekday(match)


@rules.chinese(f"{_EVERY}年的? ?(?P<month>{SMALL})[月./](?P<day>{SMALL})[号日]?")
def yearly_on_day(match: Match) -> Repeat | None:
    return _yearly(match, number(match["month"]), number(match["day"]))


@rules.english(
    f"{_ENGLISH_EVERY}(?:single )?(?:(?P<unit>day|week|month|quarter|year)s?|(?P<part>morning|afternoon|evening|night))"
    "|once (?:a|per|every) (?P<per>day|week|month|year)|everyday"
)
def every_unit_in_english(match: Match) -> Repeat | None:
    return _repeat(match, unit_of(match["unit"] or match["per"] or "day"))


@rules.english(
    r"(?<!\bthe )(?<!\bmy )(?<!\ba )(?<!\bour )(?:daily|nightly|(?P<other>bi-?weekly|fortnightly)|weekly|monthly"
    r"|quarterly|yearly|annually)(?! (?:report|summary|review|plan|budget|spending|expenses?|total|quiz|news|life)s?\b)"
)
def how_often(match: Match) -> Repeat | None:
    units: dict[str, Unit] = {"nightly": "day", "annually": "year"}
    return _repeat(match, units.get(match[0]) or unit_of(match[0]))


@rules.english(
    f"(?:{_ENGLISH_EVERY}(?:weeks? on )?|(?:weekly|(?P<alternate>bi-?weekly|fortnightly)) on "
    f"|(?:on )?(?=[a-z]{{3,6}}days))(?P<days>{_ENGLISH_DAYS})"
)
def every_weekday_in_english(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.english(f"(?:on )?(?P<days>{WEEKDAY}(?:/{WEEKDAY}){{2,5}})")
def slashed_weekdays(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.english(f"{_ENGLISH_EVERY}week(?:day|end)|(?:(?:daily|every day) )?on week(?:days|ends)")
def weekdays_or_weekends(match: Match) -> Repeat | None:
    return _repeat(match, "week", _by_day((5, 6) if "weekend" in match[0] else range(5)))


@rules.english("(?:every|each) (?:work(?:ing)?|business) ?day|on (?:work(?:ing)?|business) ?days")
def every_workday_in_english(match: Match) -> Repeat:
    return _workdays(match)


@rules.english(
    f"{_MONTHLY},? on the (?P<days>{_ENGLISH_DATES})(?! {WEEKDAY})"
    f"|(?:(?:on |at )?the |every )?(?P<leading>{_ENGLISH_DATES}|end) of (?:every|each) month"
    f"|every (?P<bare>{_ENGLISH_DATES}) of the month"
)
def monthly_on_days_in_english(match: Match) -> Repeat | None:
    said = match["days"] or match["leading"] or match["bare"]
    return _monthly(match, [ordinal(day) for day in _ORDINAL.findall(said)] or [-1])


@rules.english(
    f"(?:(?P<before>{_MONTHLY},? on the )|(?P<every>every )|(?:on )?the )?(?P<nth>{NTH}) (?P<day>{WEEKDAY})"
    "(?(before)|(?(every) of (?:the|every|each) month| of (?:every|each) month))"
)
def monthly_on_weekday_in_english(match: Match) -> Repeat | None:
    return _nth_weekday(match)


@rules.english(rf"(?:every (?:year on )?|(?:yearly|annually) on )(?P<month>{MONTH}) (?P<day>\d\d?)(?:st|nd|rd|th)?")
def yearly_on_day_in_english(match: Match) -> Repeat | None:
    return _yearly(match, month_number(match["month"]), int(match["day"]))


@rules.english(
    f"(?:every |on )?(?P<days>{_ENGLISH_DAYS}) (?:in|of|on) (?:odd|even)(?:[- ]numbered)? weeks"
    f"|(?:on )?alternat(?:e|ing) (?P<alternating>{_ENGLISH_DAYS})"
)
def alternate_weeks_in_english(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"] or match["alternating"]), interval=2)


@rules.english(f"(?:(?:on )?the |every )?(?P<nth>{NTH}) (?:work(?:ing)?|business) ?day of (?:every|each) month")
def monthly_on_workday_in_english(match: Match) -> Repeat | None:
    return _nth_workday(match)


def week_parity(phrase: str) -> int | None:
    """1 for the odd weeks of the term, and 0 for the even ones."""
    found = pattern(_PARITY).search(readable(phrase))
    return int(bool(found["odd"] or found["odd_en"])) if found else None


@lru_cache(maxsize=TEXTS_KEPT)
def scan_repeats(shown: str) -> tuple[tuple[Match, Repeat], ...]:
    return tuple((match, repeat) for _, match, repeat in scan(rules, shown))


def find_repeats(text: str) -> list[Repeat]:
    return [repeat for _, repeat in scan_repeats(readable(text))]
