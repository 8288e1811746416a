"""What the time stages find."""

from dataclasses import dataclass
from datetime import date
from datetime import time as Clock
from typing import Literal

Span = tuple[int, int]
Prefer = Literal["future", "past"]
Problem = Literal["no_such_day", "no_such_time", "term_unknown", "class_unknown", "exam_unknown"]

# How the day was given. The rest was implied, and callers may want to imply it differently.
DayForm = Literal[
    "none",  # only a clock time or a part of the day: 三点, 晚上
    "relative",  # 今天, 今晚, 后天, tomorrow
    "offset",  # 三天后, 半小时后, in two weeks
    "weekday",  # 周五, Friday
    "week_and_weekday",  # 下周五, 这周五
    "day",  # 13号
    "month_day",  # 3月5日, 10.28
    "full",  # with its year or month fixed: 2026-03-05, 下个月5号, 月底
    "named",  # 中秋, 冬至, 农历八月十五
    "period",  # 下周, 周末, 12月, 未来三天, 国庆假期
    "range",  # 13号到15号
]


class NotOnRecord(ValueError):
    """The day depends on something that the user has not told yet."""

    def __init__(self, problem: Problem, name: str) -> None:
        super().__init__(problem)
        self.problem: Problem = problem
        self.name = name


@dataclass(frozen=True)
class TimeMatch:
    """One time expression. `start` and `end` are inclusive, and `span` indexes the text as it was given."""

    start: date
    end: date
    time: Clock | None
    span: Span
    text: str
    end_time: Clock | None = None


@dataclass(frozen=True)
class Mention:
    """A time expression with all that the agents need to know of it."""

    span: Span  # takes in 前, 之前, 以内, by and before, and English at, on and in
    start: date
    end: date
    form: DayForm
    time: Clock | None = None  # only when a clock time was said: 下午 alone gives none
    end_time: Clock | None = None
    half_day_stated: bool = False  # the hour is not a guess: 下午3点, 15:00 or 3pm, but not 3点
    deadline: bool = False  # X前, X之前, X内, by X
    problem: Problem | None = None  # then `start` and `end` mean nothing
    unknown: str = ""  # the class or exam that is not on record
    holidays_unknown: bool = False  # it counted workdays in a year whose 调休 is not published
    inherits: bool = False  # the 周五 of 下周三和周五: to read it again, quote the whole list
    wrong_weekday: bool = False  # 11月6日（周四） when the 6th is a Friday; the date is what was taken


@dataclass(frozen=True)
class Duration:
    """A length of time: 三天, 俩礼拜, 一个半小时, 2 workdays. Weeks count as days, hours as minutes."""

    span: Span
    months: int = 0
    days: int = 0
    workdays: int = 0
    minutes: int = 0


@dataclass(frozen=True)
class Repeat:
    span: Span
    rule: str  # RFC 5545, without "RRULE:" or DTSTART
    workdays: bool = False  # 每个工作日: follows public holidays and 调休, which no rule can say
