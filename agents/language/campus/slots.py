"""Taking the weekdays, weeks, periods, hours, dates and lengths out of a clause, to see what is left."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from guanjia.agents.language.campus.lexicon import core_of, has, patterns, words
from guanjia.agents.language.times import Mention, find_durations, find_times
from guanjia.agents.language.times.vocabulary import SMALL, TO, WEEK, number, weekday_index
from guanjia.core.patterns import regex
from guanjia.core.profile import DEFAULT_TERM_WEEKS, Hours, clock_of, minute_of
from guanjia.core.text import fold

_RUN = rf"{SMALL}(?:周?{TO}第?{SMALL})?"
_WEEKS = regex(
    rf"(?<![\d:点周期拜])第?(?P<runs>(?=\d\d?周?{TO}|\d\d?、|[^\d]{{1,3}}{TO})(?:{_RUN}[、,])*{_RUN})[单双]?周(?![一二三四五六日天末])"
    rf"|前(?P<first>{SMALL})周|\bweeks (?P<english>\d\d?(?:(?:-| to |, ?)\d\d?)*)"
)
_PARITY = regex(r"每?逢?\(?([单双])(?:周(?![一二三四五六日天])|(?=周)|\))\)?|\b(odd|even) weeks?(?: only)?")
_PERIODS = regex(
    rf"第?(?<![周期拜\d:])(?<!\d\.)(?:(?P<first>{SMALL})节?(?:{TO}|[、,和]|(?<=周.\d)\.)第?(?P<last>{SMALL})"
    r"|(?P<run>一二三?四?|二三|三四五?|四五|五六七?八?|六七八?|七八九?|八九|九十|12|34|56|78)"
    rf"|(?:(?<=第)|(?=\d))(?P<only>{SMALL}))(?P<double>大)?小?节(?![日目])"
    r"|\bperiods? (?P<from>\d\d?)(?:(?:-| to | and )(?P<to>\d\d?)(?![:\d]))?"
)
_DAY = "[一二三四五六日天]"
_ENGLISH_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)(?![a-z])"
_WEEKDAYS = regex(
    rf"(?P<every>每个?(?:{WEEK}的?(?={WEEK}))?|每?逢)?(?:{WEEK}(?:{_DAY}|[1-7](?![\d:点]))"
    rf"(?:(?:[、和跟与及/ ]|{TO})?(?:每?{WEEK}{_DAY}|[一二三四五六日](?![点十:语天个小般直律定起整]|下(?!午))))*"
    r"|周末|双休日?|工作日|平时|平日|周中|周内)"
    r"|(?<![a-z])(?P<each>every |each )?"
    rf"(?:{_ENGLISH_DAY}(?:(?:,? and |, ?|/| ?& ?| to |-| through | or | ){_ENGLISH_DAY})*"
    r"|week(?:end|day)s?(?![a-z]))"
)
_ONE_WEEK = regex(rf"(?:(?<![晚早加])[这本下上]个?|\b(?:this|next|last|coming) |第{SMALL}周的?|[下这本]{WEEK}的?)\Z")
_DAILY = regex(r"每一?[天日晚]|天天|(?<![第这那哪前后])一天|单日|\b(?:(?:a|per|each|every) day|daily)\b|/day")
_PARTS: dict[str, Hours] = {
    "全天|整天|一整天|满课|all day": ("08:00", "22:00"),
    "白天": ("08:00", "18:00"),
    "上午|早上|早晨|mornings?": ("08:00", "12:00"),
    "中午|noon|lunchtime": ("12:00", "14:00"),
    "下午|afternoons?": ("14:00", "18:00"),
    "晚上|晚间|傍晚|夜里|(?<![a-z])(?:evenings?|nights?)|晚(?!自习|课)": ("18:30", "21:30"),
}
_PART = regex("|".join(f"(?<![a-z])({part})" for part in _PARTS))
_BARE_HOURS = regex(r"(?<!weeks )(?:\bfrom |(?<= ))(1[0-2]|[1-9])(?: to |-)(1[0-2]|[1-9])(?= *$| in | at )(?! in the)")
EVENING = ("18:30", "21:30")
_ROUGH_HOURS = regex("[一两二三四五六七](?=[两三四五六七八]个?(?:小时|钟头))")


@dataclass
class Slots:
    said: str
    left: str  # folded, with what was taken blanked
    weekdays: list[int] = field(default_factory=list)
    every: bool = False  # 每周三, on Wednesdays, 以后
    daily: bool = False
    weeks: list[int] = field(default_factory=list)
    parity: int | None = None
    periods: tuple[int, int] | None = None
    start_time: str | None = None
    end_time: str | None = None
    part: Hours | None = None
    minutes: int = 0
    when: str = ""  # quoted: any day that is more than a weekday
    location: str = ""
    teacher: str = ""

    @property
    def core(self) -> str:
        return core_of(self.left)

    @property
    def rest(self) -> str:
        """What is left, as it was typed."""
        kept = "".join(" " if folded == " " else typed for typed, folded in zip(self.said, self.left, strict=True))
        return " ".join(kept.split())

    @property
    def is_asked(self) -> bool:
        return has(fold(self.said).strip(" 。.!~"), "question")

    def hours(self, assumed_minutes: int) -> Hours | None:
        if self.start_time:
            return self.start_time, self.end_time or clock_of(minute_of(self.start_time) + assumed_minutes)
        return self.part

    def blank(self, start: int, end: int) -> None:
        self.left = self.left[:start] + " " * (end - start) + self.left[end:]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.search(self.left):
            self.blank(*match.span())
        return match

    def take_all(self, pattern: re.Pattern[str]) -> bool:
        found = list(pattern.finditer(self.left))
        for match in found:
            self.blank(*match.span())
        return bool(found)

    def take_named(self, kind: str) -> str:
        """A place or a teacher, as typed."""
        for pattern in patterns(kind):
            if (match := self.take(pattern)) and match.lastgroup:
                return self.said[slice(*match.span(match.lastgroup))]
        return ""


def in_weeks(weeks: list[int], parity: int | None) -> list[int]:
    return weeks if parity is None else [w for w in weeks or range(1, DEFAULT_TERM_WEEKS + 1) if w % 2 == parity]


def read_slots(text: str, now: datetime) -> Slots:
    """For a standing statement: a bare weekday is that day of any week."""
    slots = Slots(text, fold(text))
    _take_periods(slots)
    _take_weeks(slots)
    _take_weekdays(slots)
    if slots.weekdays:
        slots.take(words("that_day"))
    slots.every |= slots.take_all(words("standing"))
    slots.daily = slots.take_all(_DAILY)
    _take_bare_hours(slots)
    if slots.daily:  # 每天4小时以内 is a length, not a deadline
        slots.left = re.sub("(?<=超)过", " ", slots.left)  # and 过两个小时 is no time
        slots.left = re.sub(r"\bat(?= \d+ ?h)", "  ", slots.left)
        slots.left = re.sub("(?<=[时钟头])[以之]内", "封顶", slots.left)
    _take_times(slots, now)
    slots.take(_ROUGH_HOURS)
    for length in find_durations(slots.left)[:1]:
        if length.minutes:
            slots.minutes = length.minutes
            slots.blank(*length.span)
    return slots


def read_dated(text: str, now: datetime) -> Slots:
    """For a question or a dated statement: a bare weekday is the coming one."""
    slots = Slots(text, fold(text))
    _take_periods(slots)
    _take_times(slots, now)
    return slots


def _take_weeks(slots: Slots) -> None:
    if match := slots.take(_WEEKS):
        runs = match["runs"] or match["english"] or f"1-{number(match['first'])}"
        for run in re.split("[、,]", runs):
            ends = [number(end) for end in re.findall(SMALL, run)]
            slots.weeks += range(min(ends), max(ends) + 1)
        slots.parity = 1 if "单" in match[0] else 0 if "双" in match[0] else None
    if match := slots.take(_PARITY):
        slots.parity, slots.every = int(match[1] == "单" or match[2] == "odd"), True


def _take_periods(slots: Slots) -> None:
    if not (match := slots.take(_PERIODS)):
        return
    run = match["run"] or ""
    first = number(match["first"] or match["only"] or match["from"] or run[0])
    last = number(match["last"] or match["to"] or run[-1:]) or first
    slots.periods = (2 * first - 1, 2 * last) if match["double"] else (first, last)


def _take_weekdays(slots: Slots) -> None:
    for match in list(_WEEKDAYS.finditer(slots.left)):
        if not _ONE_WEEK.search(slots.left, 0, match.start()):
            slots.weekdays = sorted({*slots.weekdays, *_weekdays(match[0])})
            slots.every |= bool(match["every"] or match["each"] or re.search(r"(?:day|end)s\b|工作日|平", match[0]))
            slots.blank(*match.span())


def _weekdays(said: str) -> list[int]:
    if re.search("周末|双休|weekend", said):
        return [5, 6]
    if re.search("工作日|平[时日]|周[中内]|weekday", said):
        return [0, 1, 2, 3, 4]
    days: list[int] = []
    for joint, name in re.findall(rf"({TO}| to | through )?{WEEK}?({_DAY}|[1-7]|{_ENGLISH_DAY})", said):
        day = weekday_index(name)
        days += [each % 7 for each in range(days[-1], day + 1 + 7 * (day < days[-1]))] if joint and days else [day]
    return days


def _take_bare_hours(slots: Slots) -> None:
    """From 9 to 5."""
    if match := slots.take(_BARE_HOURS):
        start, end = (int(hour) + 12 * (int(hour) <= 6) for hour in match.groups())
        slots.start_time, slots.end_time = clock_of(60 * start), clock_of(60 * (end + 12 * (end < start)))


def _take_times(slots: Slots, now: datetime) -> None:
    if part := _PART.search(slots.left):
        slots.part = list(_PARTS.values())[(part.lastindex or 1) - 1]
        slots.every |= part[0].endswith("s")  # Tuesday afternoons
    elif re.search("[今明]晚|tonight|晚自习", slots.left):
        slots.part = EVENING
    mentions = [mention for mention in find_times(slots.left, now) if not _is_a_name(slots.left, mention)]
    if dated := [mention for mention in mentions if mention.form != "none" or mention.problem]:
        slots.when = slots.said[dated[0].span[0] : dated[-1].span[1]]
    for mention in mentions:
        slots.blank(*mention.span)
        if mention.time and not slots.start_time:
            slots.start_time = f"{mention.time:%H:%M}"
            slots.end_time = f"{mention.end_time:%H:%M}" if mention.end_time else None
    for each in _PART.finditer(slots.left) if part else ():
        if each[0] != "满课":  # which also names what takes the day
            slots.blank(*each.span())


def _is_a_name(text: str, mention: Mention) -> bool:
    """The 早八 of 有早八吗, and a lesson that is asked about."""
    return bool(re.search("有早八$|课|class|lecture", text[max(0, mention.span[0] - 1) : mention.span[1]]))
