"""A repeat rule in plain words."""

from datetime import date

from guanjia.core.calendar import MONTHS, WEEKDAYS, day_words
from guanjia.core.repeats import MONDAY_TO_FRIDAY, Rule, parse_rule
from guanjia.core.words import Words

_PERIODS = {
    "DAILY": Words("天", "day"),
    "WEEKLY": Words("周", "week"),
    "MONTHLY": Words("个月", "month"),
    "YEARLY": Words("年", "year"),
}
_WORKDAY = Words("工作日", "workday")
_DAY = Words("天", "day")
_ON = Words("{every}{days}", "{every} on {days}")
_OF = Words("{every}的{days}", "{every} on {days}")
_UNTIL = Words("{rule}，到 {day} 为止", "{rule} until {day}")
_TIMES = Words("{rule}，共 {count} 次", "{rule}, {count} times in all")
_ON_WORKDAYS = Words("{rule}（节假日除外）", "{rule} (workdays only)")


def rule_words(text: str, workdays: bool, today: date) -> Words:
    rule = parse_rule(text)
    words = _pattern(rule, workdays)
    if rule.until:
        return _UNTIL.format(rule=words, day=day_words(rule.until, today))
    return _TIMES.format(rule=words, count=rule.count) if rule.count else words


def _pattern(rule: Rule, workdays: bool) -> Words:
    any_workday = workdays and (rule.weekdays == MONDAY_TO_FRIDAY or rule.frequency == "DAILY")
    if any_workday and rule.interval == 1 and rule.frequency in ("DAILY", "WEEKLY"):
        return Words("每个工作日", "every workday")
    if rule.frequency == "WEEKLY" and rule.weekdays and rule.interval == 1 and not rule.months:
        words = Words("每{days}", "every {days}").format(days=_weekdays(rule))
    elif days := _days(rule, any_workday):
        words = (_OF if rule.interval > 1 else _ON).format(every=_every(rule), days=days)
    else:
        words = _every(rule)
    return _ON_WORKDAYS.format(rule=words) if workdays and not any_workday else words


def _every(rule: Rule) -> Words:
    period = _PERIODS[rule.frequency]
    if rule.interval > 1:
        return Words(f"每 {rule.interval} {period.zh}", f"every {rule.interval} {period.en}s")
    return Words(f"每{period.zh.removeprefix('个')}", f"every {period.en}")


def _days(rule: Rule, any_workday: bool) -> Words | None:
    days = None
    if rule.positions:
        kind = _WORKDAY if any_workday else _weekdays(rule) if rule.weekdays else _DAY
        days = _listed([_nth(position, kind) for position in rule.positions])
    elif rule.month_days:
        days = _listed([_month_day(day) for day in rule.month_days])
    elif rule.weekdays:
        days = _weekdays(rule)
    if not rule.months:
        return days
    months = _listed([Words(f"{month}月", MONTHS[month - 1]) for month in rule.months])
    return Words("{months}{days}", "{days} of {months}").format(months=months, days=days) if days else months


def _weekdays(rule: Rule) -> Words:
    if rule.weekdays == MONDAY_TO_FRIDAY:
        return Words("周一到周五", "weekday")
    return _listed([_nth(nth, WEEKDAYS[day]) if nth else WEEKDAYS[day] for day, nth in sorted(rule.weekdays)])


def _month_day(day: int) -> Words:
    return Words(f"{day}号", f"the {_ordinal(day)}") if day > 0 else _nth(day, _DAY)


def _nth(nth: int, what: Words) -> Words:
    counted = what.zh if what is _DAY else f"个{what.zh}"
    if nth == -1:
        return Words(f"最后一{counted}", f"the last {what.en}")
    if nth < 0:
        return Words(f"倒数第{-nth}{counted}", f"the {_ordinal(-nth)} last {what.en}")
    return Words(f"第{nth}{counted}", f"the {_ordinal(nth)} {what.en}")


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _listed(parts: list[Words]) -> Words:
    return Words("、".join(part.zh for part in parts), ", ".join(part.en for part in parts))
