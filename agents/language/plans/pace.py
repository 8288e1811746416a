"""Wishes about pace: how many days, how much a day, which rhythm, and shifts."""

import re

from guanjia.agents.language.numerals import NUMBER, read_number
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.plans.lexicon import BLANK, blank_all, closing, cue, has, opening
from guanjia.agents.language.plans.quantities import find_quantities
from guanjia.agents.language.times import find_durations
from guanjia.agents.language.times.types import Duration, Span

_DAYS_A_MONTH = 30
_REACH = 12  # characters between 每天 and its amount
_REFUSED = re.compile(r"(?:不要|不用|不必|别|取消|not|no|don't(?: do)?) ?$")
_BOUNDS = ("最多", "至多", "顶多", "最少", "至少", "差不多", "最晚", "最迟", "最早")
_NO_DAYS = re.compile("(?<![0-9.十百])(?:0|零) ?(?:天|days)")
_DAYS_AS_NAME = re.compile(f"(?<![月0-9十从到至])({NUMBER})日(?=(?:学习|复习|冲刺|速成)?计划)")
_COUNTED_IN_DAYS = re.compile("天|日|day")
_WITHIN = re.compile("[之以]?内")
# 第三天, 那两天, 三天后 and "in 3 days' time" point at days instead of counting them.
_POINTS_BEFORE = re.compile("(?:[第每隔这那哪头过等]|[^提往向]前|^前|最后|(?<!一)[上下]个|after |every )$")
_POINTS_AFTER = re.compile("[之以]?[前后](?![推挪移延])| ago| from (?:now|today)")


def read_rhythm(clause: Clause) -> None:
    for kind, wish in (("alternate", "every_other_day"), ("workdays_only", "workdays_only")):
        if match := cue(kind).search(clause.rest):
            refusal = _REFUSED.search(clause.rest[: match.start()])
            clause.claim(((refusal or match).start(), match.end()), **{wish: not refusal})
    if match := cue("no_gaps").search(clause.rest):
        clause.claim(match.span(), every_other_day=False)


def read_daily(clause: Clause) -> None:
    """每天一小时, 20 pages a day."""
    if not has(clause.rest, "daily"):
        return
    # The cue is hidden, or "2 hours a day" would be one duration.
    for duration in find_durations(blank_all(clause.rest, cue("daily"))):
        if duration.minutes and (daily := _daily_beside(clause, duration.span)):
            clause.claim(daily, duration.span, daily_minutes=duration.minutes)
    for quantity, span in sorted(find_quantities(clause.rest), key=lambda found: found[1][0]):
        if quantity.first == 1 and not clause.wishes.daily_quantity and (daily := _daily_beside(clause, span)):
            clause.claim(daily, span, daily_quantity=quantity)


def _daily_beside(clause: Clause, span: Span) -> Span | None:
    following = clause.rest[span[1] :]
    after = opening(following, "daily")
    if after and (following[:after].isascii() or not following[after:].strip()):
        return span[1], span[1] + after
    earlier = list(cue("daily").finditer(clause.rest, max(0, span[0] - _REACH), span[0]))
    return earlier[-1].span() if earlier and BLANK not in clause.rest[earlier[-1].end() : span[0]] else None


def read_changes(clause: Clause) -> None:
    """往后推两天, 多加两天, "two days earlier"."""
    changes = (("earlier", "shift_days", -1), ("later", "shift_days", 1), ("fewer", "extra_days", -1))
    for duration in find_durations(clause.rest):
        for kind, wish, sign in (*changes, ("more", "extra_days", 1)) if _days(duration) else ():
            if words := _change_words(clause, duration.span, kind):
                clause.claim(words, duration.span, **{wish: sign * _days(duration)})
                break


def _change_words(clause: Clause, span: Span, kind: str) -> Span | None:
    before, after = clause.rest[: span[0]].removesuffix("个"), clause.rest[span[1] :]
    if before.endswith(_BOUNDS):
        return None
    if length := closing(before, kind):
        return len(before) - length, span[0]
    if not clause.text.isascii() or before.endswith("to "):
        return None
    if length := opening(after, kind):
        return span[1], span[1] + length
    verb = cue(kind).search(before)  # English parts the verb from its amount: "delay it by two days"
    return verb.span() if verb and not has(before[verb.start() :], "reply") else None


def read_named_length(clause: Clause) -> None:
    """The 7日 of 7日复习计划 is no date."""
    if match := _DAYS_AS_NAME.search(clause.rest):
        clause.claim(match.span(), days=read_number(match[1]))


def read_length(clause: Clause) -> None:
    """5天 is five days of study. 两周 and 十天内 are stretches of the calendar, days off included."""
    if none := _NO_DAYS.search(clause.rest):
        clause.claim(none.span(), days=0)  # for drafting to refuse
    for duration in find_durations(clause.rest):
        start, end = duration.span
        spoken, before = clause.rest[start:end], clause.rest[:start]
        if not _days(duration) or _points_at_days(before, clause.rest[end:]):
            continue
        within = _WITHIN.match(clause.rest, end)
        if duration.workdays:
            clause.claim(duration.span, days=duration.workdays, workdays_only=True)
        elif within or before.endswith("within ") or not _COUNTED_IN_DAYS.search(spoken):
            clause.claim((start, within.end() if within else end), calendar_days=_days(duration))
        else:
            clause.claim(duration.span, days=_days(duration))


def _points_at_days(before: str, after: str) -> bool:
    is_absence = opening(after.removeprefix("都"), "off") or closing(before, "off") or closing(before, "event")
    return bool(is_absence or _POINTS_BEFORE.search(before) or _POINTS_AFTER.match(after))


def _days(duration: Duration) -> int:
    return duration.days + duration.workdays + duration.months * _DAYS_A_MONTH
