"""Repeating days: RFC 5545 rules, with Chinese workdays and short months on top.

dateutil searches up to the year 9999 for a rule that never matches. It is therefore asked about one month at a
time, and the search gives up after a bounded run of empty months.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import MAXYEAR, date, timedelta
from itertools import islice, takewhile

from dateutil import rrule

from guanjia.core.calendar import WEEKDAY_CODES
from guanjia.core.errors import ToolError
from guanjia.core.words import Words
from guanjia.core.workdays import is_workday

EVERY_WEEKDAY = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"

MONDAY_TO_FRIDAY = frozenset((day, 0) for day in range(5))
_EMPTY_MONTHS = 12 * 30
_ONE_MONTH_ONLY = 12 * MAXYEAR  # an interval that ends dateutil's search after its first month
_LEAP_YEAR = 2000
_RULE_CHARACTERS = 200

_WEEKDAY = "|".join(WEEKDAY_CODES)
_POSITION = r"[+-]?(0?[1-9]|[12]\d|3[01])"
_ONE_VALUE = {
    "FREQ": "DAILY|WEEKLY|MONTHLY|YEARLY",
    "INTERVAL": r"[1-9]\d{0,2}",
    "COUNT": r"[1-9]\d{0,2}",
    "UNTIL": r"\d{8}(T\d{6}Z?)?",
    "WKST": _WEEKDAY,
}
_MANY_VALUES = {
    "BYDAY": rf"([+-]?[1-5])?({_WEEKDAY})",
    "BYMONTHDAY": _POSITION,
    "BYMONTH": r"0?[1-9]|1[0-2]",
    "BYSETPOS": _POSITION,
}
_PARTS = _ONE_VALUE | {name: f"({value})(,({value}))*" for name, value in _MANY_VALUES.items()}

_UNUSABLE = Words("重复规则“{rule}”不能用：{why}。", 'The repeat rule "{rule}" cannot be used: {why}.')
_TOO_LONG = Words(f"超过了 {_RULE_CHARACTERS} 个字符", f"it is over {_RULE_CHARACTERS} characters long")
_NOT_A_RULE = Words("要写成 FREQ=WEEKLY;BYDAY=MO 这样", "write it like FREQ=WEEKLY;BYDAY=MO")
_BAD_FREQUENCY = Words("FREQ 只能是 DAILY、WEEKLY、MONTHLY 或 YEARLY", "FREQ is DAILY, WEEKLY, MONTHLY or YEARLY")
_BAD_PART = Words("不支持 {part}", "{part} is not supported")
_TWICE = Words("{part} 出现了两次", "{part} is given twice")
_TWO_ENDS = Words("COUNT 和 UNTIL 只能有一个", "it has both COUNT and UNTIL")
_NOT_MONTHLY = Words("“第几个”只能在一个月之内数", "positions can only be counted within one month")
_NEVER = Words("从 {day} 起没有一天符合", "no day from {day} on fits it")


def _unusable(text: str, why: Words) -> ToolError:
    shown = text if len(text) <= 80 else text[:80] + "…"
    return ToolError("bad_arguments", _UNUSABLE.format(rule=shown, why=why), argument="repeat")


@dataclass(frozen=True)
class Rule:
    text: str
    frequency: str
    interval: int
    count: int | None
    until: date | None
    week_start: int
    weekdays: frozenset[tuple[int, int]]  # (weekday, which one of the month), where 0 is every one
    month_days: tuple[int, ...]
    months: tuple[int, ...]
    positions: tuple[int, ...]


def parse_rule(text: str) -> Rule:
    """Raises `ToolError` for anything but a well-formed rule of whole days."""
    if len(text) > _RULE_CHARACTERS:
        raise _unusable(text, _TOO_LONG)
    tidy = "".join(text.split()).upper().removeprefix("RRULE:").strip(";")
    parts = _parts(tidy)
    rule = Rule(
        text=tidy,
        frequency=parts["FREQ"],
        interval=int(parts.get("INTERVAL", 1)),
        count=int(parts["COUNT"]) if "COUNT" in parts else None,
        until=_until(tidy, parts["UNTIL"]) if "UNTIL" in parts else None,
        week_start=WEEKDAY_CODES.index(parts.get("WKST", "MO")),
        weekdays=frozenset((WEEKDAY_CODES.index(day[-2:]), int(day[:-2] or 0)) for day in _values(parts, "BYDAY")),
        month_days=tuple(map(int, _values(parts, "BYMONTHDAY"))),
        months=tuple(map(int, _values(parts, "BYMONTH"))),
        positions=tuple(map(int, _values(parts, "BYSETPOS"))),
    )
    _check_combination(rule)
    return rule


def _parts(text: str) -> dict[str, str]:
    if not any(part.startswith("FREQ=") for part in text.split(";")):
        raise _unusable(text, _NOT_A_RULE)
    parts: dict[str, str] = {}
    for part in text.split(";"):
        name, _, value = part.partition("=")
        if name not in _PARTS or not re.fullmatch(_PARTS[name], value, re.ASCII):
            raise _unusable(text, _BAD_FREQUENCY if name == "FREQ" else _BAD_PART.format(part=part))
        if name in parts:
            raise _unusable(text, _TWICE.format(part=name))
        parts[name] = value
    return parts


def _values(parts: dict[str, str], name: str) -> list[str]:
    return parts[name].split(",") if name in parts else []


def _until(text: str, value: str) -> date:
    try:
        return date.fromisoformat(value[:8])
    except ValueError:
        raise _unusable(text, _BAD_PART.format(part=f"UNTIL={value}")) from None


def _check_combination(rule: Rule) -> None:
    if rule.count and rule.until:
        raise _unusable(rule.text, _TWO_ENDS)
    counts = rule.positions or any(nth for _, nth in rule.weekdays)
    if counts and not (rule.frequency == "MONTHLY" or (rule.frequency == "YEARLY" and len(rule.months) == 1)):
        raise _unusable(rule.text, _NOT_MONTHLY)


@dataclass(frozen=True)
class Series:
    """A rule, counted from its anchor. The anchor also supplies what the rule leaves out, as DTSTART does."""

    rule: Rule
    anchor: date
    workdays: bool = False
    skips: frozenset[date] = frozenset()  # they still count towards COUNT, as EXDATE does

    def days(self, on_or_after: date) -> Iterator[date]:
        start = self.anchor if self.rule.count else max(self.anchor, on_or_after)
        days = islice(self._endless(start), self.rule.count)
        days_left = takewhile(lambda day: day <= (self.rule.until or date.max), days)
        return (day for day in days_left if day >= on_or_after and day not in self.skips)

    def first(self, on_or_after: date) -> date | None:
        return next(self.days(on_or_after), None)

    def require_first(self) -> date:
        if first := self.first(self.anchor):
            return first
        raise _unusable(self.rule.text, _NEVER.format(day=self.anchor))

    def following(self, slot: date, due: date, earliest: date) -> date | None:
        """The day after an occurrence that was meant for `slot` and is now due on `due`.

        Thursday's report handed in on Wednesday is still Thursday's, so it does not come up again the next day.
        """
        last = due if due in self._days_in(due.year, due.month) else max(due, slot)
        return self.first(max(last + timedelta(days=1), earliest))

    def explicit_rule(self) -> Rule:
        """The rule with the weekday, day and month that it takes from the anchor spelt out."""
        rule, anchor = self.rule, self.anchor
        if rule.weekdays or rule.month_days or rule.frequency == "DAILY":
            return rule
        if rule.frequency == "WEEKLY":
            return replace(rule, weekdays=frozenset({(anchor.weekday(), 0)}))
        months = rule.months or ((anchor.month,) if rule.frequency == "YEARLY" else ())
        return replace(rule, month_days=(anchor.day,), months=months)

    def _endless(self, start: date) -> Iterator[date]:
        year, month, empty = start.year, start.month, 0
        while empty < _EMPTY_MONTHS and year < MAXYEAR:
            days = [day for day in self._days_in(year, month) if day >= start]
            yield from days
            empty = 0 if days else empty + 1
            year, month = (year + 1, 1) if month == 12 else (year, month + 1)

    def _days_in(self, year: int, month: int) -> list[date]:
        rule = self.explicit_rule()
        if rule.months and month not in rule.months:
            return []
        if self.workdays and rule.weekdays == MONDAY_TO_FRIDAY:
            rule = replace(rule, weekdays=frozenset())  # 调休 can make any day a workday
        days = [day for day in _expand(rule, year, month) if self._periods_to(day) % rule.interval == 0]
        if self.workdays:
            days = [day for day in days if is_workday(day)]
        return _pick(days, rule.positions) if rule.positions else days

    def _periods_to(self, day: date) -> int:
        years, days = day.year - self.anchor.year, (day - self.anchor).days
        weeks = (days + (self.anchor.weekday() - self.rule.week_start) % 7) // 7
        months = 12 * years + day.month - self.anchor.month
        return {"DAILY": days, "WEEKLY": weeks, "MONTHLY": months, "YEARLY": years}[self.rule.frequency]


def _expand(rule: Rule, year: int, month: int) -> list[date]:
    weekdays = [rrule.weekday(day, nth or None) for day, nth in rule.weekdays]
    moments = rrule.rrule(
        rrule.MONTHLY,
        dtstart=date(year, month, 1),
        interval=_ONE_MONTH_ONLY,
        byweekday=weekdays or range(7),
        bymonthday=_month_days(rule, year, month) or None,
    )
    return [moment.date() for moment in moments]


def _month_days(rule: Rule, year: int, month: int) -> tuple[int, ...]:
    """The 31st of a shorter month is its last day. A named month that never has the day (30 February) gets none."""
    if rule.weekdays or rule.positions:
        return rule.month_days
    longest = monthrange(_LEAP_YEAR, month)[1] if len(rule.months) == 1 else 31
    return tuple(min(day, monthrange(year, month)[1]) if day <= longest else day for day in rule.month_days)


def _pick(days: list[date], positions: tuple[int, ...]) -> list[date]:
    return sorted({days[nth - 1 if nth > 0 else nth] for nth in positions if abs(nth) <= len(days)})


def with_parts(rule: str, **parts: object) -> str:
    """The rule with these parts set, or left out where they are None."""
    given = dict(part.split("=") for part in parse_rule(rule).text.split(";"))
    return ";".join(f"{name}={value}" for name, value in {**given, **parts}.items() if value is not None)


def moved_to(rule: str, day: date) -> str:
    """The rule at the same pace, but on days like this one."""
    parsed, weekday = parse_rule(rule), WEEKDAY_CODES[day.weekday()]
    if parsed.frequency == "DAILY":
        return rule
    if parsed.frequency == "WEEKLY":
        return with_parts(rule, BYDAY=weekday)
    month = day.month if parsed.frequency == "YEARLY" else None
    return with_parts(rule, BYDAY=None, BYSETPOS=None, BYMONTH=month, BYMONTHDAY=day.day)


def series_from(rule: str, workdays: bool, on_or_after: date) -> Series:
    """A new series, anchored on the first day that fits, so that "every other Thursday" starts on the next one."""
    parsed = parse_rule(rule)
    first = Series(replace(parsed, interval=1), on_or_after, workdays).first(on_or_after)
    return Series(parsed, first or on_or_after, workdays)


def first_occurrence(rule: str, workdays: bool, on_or_after: date) -> date | None:
    """The day on which a new series starts, or None if no day fits. A malformed rule raises `ToolError`."""
    return series_from(rule, workdays, on_or_after).first(on_or_after)
