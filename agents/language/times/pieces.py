"""What a rule reads from the text: a part of a time expression, which its neighbours may complete."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from typing import Literal, NamedTuple

from guanjia.agents.language.times.periods import Days, Period, Unit

Part = Literal["small_hours", "morning", "noon", "afternoon", "night"]


class Trust(IntEnum):
    """What a piece needs before it counts as a time. Joining a neighbour makes any of them sure."""

    NEVER = 0  # nothing will do: 第二周, 今日头条
    BOUND = 1  # to be the whole of a text that is known to be a date: 13, 现在
    WEAK = 2  # support from the words around it: 5.3, 一点, may
    LIKELY = 3  # no label before it and no unit after it: 11/6
    SURE = 4


class Reading(NamedTuple):
    """A clock time as it was said, which may be impossible."""

    hour: int
    minute: int = 0  # negative in 差五分八点
    exact: bool = False  # on the 24-hour clock


class Shift(NamedTuple):
    """前一天, or "a week from": days counted from the neighbouring piece."""

    move: Callable[[Period, Unit], Period]
    follows: bool  # it comes after what it counts from
    uses_holidays: bool = False


@dataclass(frozen=True)
class Piece:
    days: Days | None = None
    trust: Trust = Trust.SURE
    part: Part | None = None
    clock: Reading | None = None
    number: int | None = None  # a bare number, which is a day if a neighbour says so
    shift: Shift | None = None
    elapsed: timedelta | None = None  # from now: 半小时后
    stretch: bool = False  # all the time between now and `elapsed`: 过去两小时
    until: "Piece | None" = None  # the far end of a range
    weekday: int | None = None  # the weekday that was named, alone or beside a date
    deadline: bool = False
    clock_first: bool = False  # 5pm tomorrow
    inherits: bool = False  # it took a part of its meaning from another item of a list
    start: int = 0
    end: int = 0


# Words that only look like a time. Taking them keeps other rules off them.
NOT_A_TIME = Piece(trust=Trust.NEVER)
