"""Finds how often something recurs, as an RFC 5545 rule."""

from collections.abc import Iterable, Iterator

from guanjia.agents.language.times.opaque import readable
from guanjia.agents.language.times.periods import Unit
from guanjia.agents.language.times.scanner import Match, Rules, pattern, scan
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
    r"(?:[一二三四五六](?![点次遍篇级]|个(?!人)|小时|天(?![气天])|节课)|日(?![程常语志]|记(?!得))|天(?![气天])"
    r"|[1-7](?![\d:.点次遍篇个天]|小时))"
)
_DAYS = f"{_DAY}(?:(?:[、,/和与及跟]|{TO})?(?:每?个?{WEEK})?{_DAY}){{0,6}}"
_DATES = f"{SMALL}(?:[号日]?[、,和与及]{SMALL}){{0,9}} ?[号日]"
_ENGLISH_EVERY = f"(?:every|each) (?:(?P<other>other|second|2nd)[ ]|(?P<count>{ENGLISH_SMALL}) )?"
_ENGLISH_DAYS = f"{WEEKDAY}s?(?:(?:,? and |, ?| ?[&/] ?| or | to | through | ?{DASH} ?| ){WEEKDAY}s?){{0,6}}"
_ENGLISH_DATES = f"(?:{ORDINAL}|last)(?:(?:,? and |, )(?:the )?(?:{ORDINAL}|last)){{0,9}}(?: day)?"
_MONTHLY = f"(?:{_ENGLISH_EVERY}months?|monthly)"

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


def _workdays(match: Match) -> Repeat:
    return Repeat(match.span(), f"FREQ=WEEKLY;{_by_day(range(5))}", workdays=True)


@rules.chinese(f"{_EVERY}(?P<unit>天|日(?!一[题句练词文图])|{WEEK}|月|季度|年(?!级))(?<!(?<!每)隔[日年月])")
def every_unit(match: Match) -> Repeat | None:
    return _repeat(match, unit_of(match["unit"]))


@rules.chinese("(?<![今明昨每周期拜])天天(?![气向])|每一?个?(?P<part>晚上?|早上?|早晨|夜|[上中下]午)")
def every_day(match: Match) -> Repeat | None:
    return _repeat(match, "day")


@rules.chinese("每隔?半个?(?P<unit>[月年])")
def every_half(match: Match) -> Repeat | None:
    return _repeat(match, "day", interval=15) if match["unit"] == "月" else _repeat(match, "month", interval=6)


@rules.chinese(f"(?<!第){FRESH}(?P<count>{SMALL})个?(?P<unit>天|{WEEK}|月|年)[一1]次")
def once_in(match: Match) -> Repeat | None:
    return _repeat(match, unit_of(match["unit"]))


@rules.chinese(f"(?:{_EVERY}|每?逢){WEEK}(?:的? ?{WEEK})?(?P<days>{_DAYS})")
def every_weekday(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.chinese(f"{WEEK}(?P<days>{_DAY}{TO}{WEEK}?{_DAY})的? ?(?:每天|天天)")
def daily_on_weekdays(match: Match) -> Repeat | None:
    return _repeat(match, "week", _weekdays(match["days"]))


@rules.chinese(f"(?:{_EVERY}|每?逢)(?:{WEEK}的?)?(?:周末|双休日)")
def every_weekend(match: Match) -> Repeat | None:
    return _repeat(match, "week", _by_day((5, 6)))


@rules.chinese(
    "(?:每一?个?|每?逢|每周的?)工作[日天]|工作日的?(?:每天|天天)|(?<![个下上])工作日(?=的?(?:早|上午|中午|下午|晚))"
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


def scan_repeats(shown: str) -> Iterator[tuple[Match, Repeat]]:
    return ((match, repeat) for _, match, repeat in scan(rules, shown))


def find_repeats(text: str) -> list[Repeat]:
    return [repeat for _, repeat in scan_repeats(readable(text))]
