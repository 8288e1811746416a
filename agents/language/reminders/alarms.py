"""When a reminder is asked for, as `core.reminders` writes it: 提前半小时, 前一天晚上8点, 周四下午."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from guanjia.agents.language.reminders.lexicon import cue
from guanjia.agents.language.reminders.pieces import Piece
from guanjia.agents.language.times import Duration, Mention
from guanjia.agents.language.times.types import Span
from guanjia.core.patterns import regex
from guanjia.core.reminders import USUAL_TIME, Alarm

_PARTS_OF_DAY = {
    "早|晨|morning": time(8),
    "中午|noon|lunch": time(12),
    "下午|afternoon": time(15),
    "傍晚": time(18),
    "晚|夜|evening|night|tonite": time(20),
}
_JOINT = regex(r" ?(?:[和与跟及、&]|and|还有)? ?(?:提前)?")


@dataclass(frozen=True)
class Lead:
    span: Span
    alarms: list[Alarm]


def part_of_day(folded: str) -> time | None:
    """The hour that stands for 早上 or 晚上. 最晚 is neither."""
    words = re.sub("最[早晚]|不晚于|afternoon", lambda found: "下午" if found[0].isascii() else "", folded)
    return next((clock for part, clock in _PARTS_OF_DAY.items() if re.search(part, words)), None)


def clock_of(mention: Mention, folded: str) -> time | None:
    return mention.time or part_of_day(folded[slice(*mention.span)])


def moment_of(mention: Mention, folded: str) -> datetime:
    return datetime.combine(mention.start, clock_of(mention, folded) or time.fromisoformat(USUAL_TIME))


def alarm_at(mention: Mention, folded: str, day: date | None, due_time: str | None) -> Alarm:
    """A clock time alone is on the task's own day, unless that would be too late."""
    moment = moment_of(mention, folded)
    if mention.form == "none" and day and day >= moment.date() and f"{moment:%H:%M}" <= (due_time or "24:00"):
        return Alarm(clock=moment.time())
    return Alarm(once=moment)


def lead_in(piece: Piece) -> Lead | None:
    return _by_length(piece) or _by_day(piece)


def _by_day(piece: Piece) -> Lead | None:
    before = piece.find("day_before")
    if not (found := before or piece.find("same_day")):
        return None
    end, clock = _clock_after(piece, found.end())
    if clock and clock.hour < 12 and re.search("night|evening", found[0]):
        clock = clock.replace(hour=clock.hour + 12)
    clock = clock or part_of_day(found[0]) or (None if before else time.fromisoformat(USUAL_TIME))
    return Lead((found.start(), end), [Alarm(timedelta(days=bool(before)), clock)])


def _by_length(piece: Piece) -> Lead | None:
    lengths = _listed(piece)
    if not lengths or any(length.workdays for length in lengths):
        return None
    start, end = lengths[0].span[0], lengths[-1].span[1]
    openings = (found for found in cue("lead_opening").finditer(piece.page) if start - 1 <= found.end() <= start)
    opening, closing = next(openings, None), cue("lead_closing").match(piece.page, end + (piece.page[end:][:1] == " "))
    if not (opening or closing):
        return None
    end, clock = _clock_after(piece, closing.end() if closing else end)
    alarms = [_alarm(length, clock) for length in lengths]
    return Lead((opening.start() if opening else start, end), alarms)


def _listed(piece: Piece) -> list[Duration]:
    """The last run of lengths: 一天和一小时."""
    run: list[Duration] = []
    for length in piece.lengths:
        joins = run and _JOINT.fullmatch(piece.page[run[-1].span[1] : length.span[0]])
        run = [*run, length] if joins else [length]
    return run


def _alarm(length: Duration, clock: time | None) -> Alarm:
    days = min(length.days + 30 * length.months, 9999)
    return Alarm(timedelta(days=days, minutes=min(length.minutes, 10**7)), None if length.minutes else clock)


def _clock_after(piece: Piece, position: int) -> tuple[int, time | None]:
    rest = piece.without((0, position))
    clocks = (mention for mention in rest.times if mention.form == "none" and not mention.problem)
    mention = next((each for each in clocks if rest.page[: each.span[0]].strip() in ("", "的")), None)
    return (mention.span[1], clock_of(mention, rest.page)) if mention else (position, None)
