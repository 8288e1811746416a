"""The stretches of days that a question looks back on. All of it expects folded text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from guanjia.agents.language.numerals import ENGLISH_NUMBER, NUMBER, read_number
from guanjia.agents.language.times import Span, find_times
from guanjia.agents.language.times.periods import Period, add_months, period_of
from guanjia.core.patterns import regex
from guanjia.core.profile import Term

EARLIEST = date(1900, 1, 1)

_LATELY_DAYS = 7
_DAYS_IN = {"天": 1, "日": 1, "day": 1, "周": 7, "星期": 7, "礼拜": 7, "week": 7}
_MONTHS_IN = {"月": 1, "month": 1, "年": 12, "year": 12}
_SINCE_BEFORE, _SINCE_AFTER = regex("(?:since |自从|从)$"), regex("以来|至今|到现在|到目前|开始|起|之后|以后")
_BARE_NUMBER = regex(r"(?!in 20[0-9]{2}$)(?:(?:at|on|in) )?[0-9.]+")
_UP_TO_NOW = regex("(?:到|截[至止]到?)?(?:现在|目前)(?:为止)?|(?:right )?now|so far")
_COULD_BE_AHEAD = regex("(?<![上昨前])(?:周末|月底|月末|年底|晚)|下午|weekend|tonight")


@dataclass(frozen=True)
class Stretch:
    span: Span
    start: date
    end: date
    exists: bool = True
    could_be_ahead: bool = False  # 周五 or 今晚, which may as well date a task


Rule = Callable[[re.Match[str], date, Term | None], Period]


def _rolling(match: re.Match[str], today: date, term: Term | None) -> Period:
    """It takes in today, since the day's records are already there."""
    count, unit = match["count"], match["unit"]
    if count == "半":
        count, unit = ("6", "月") if unit == "年" else ("15", "天")
    size = (
        (_LATELY_DAYS if _DAYS_IN.get(unit) == 1 else 3) if count in ("几", "few") else read_number(count or "1") or 1
    )
    before = (
        today - timedelta(size * _DAYS_IN[unit]) if unit in _DAYS_IN else add_months(today, -size * _MONTHS_IN[unit])
    )
    return Period(max(before + timedelta(1), EARLIEST), today)


def _half_year(day: date) -> Period:
    """A term with the holiday after it, for a user who has not said when theirs began."""
    autumn = date(day.year - (day.month < 9), 9, 1)
    spring = date(autumn.year + 1, 2, 15)
    return Period(autumn, spring - timedelta(1)) if day < spring else Period(spring, date(spring.year, 8, 31))


def _this_term(match: re.Match[str], today: date, term: Term | None) -> Period:
    is_current = term and term.start <= today <= term.end + timedelta(weeks=8)
    return Period(term.start if term and is_current else _half_year(today).start, today)


def _last_term(match: re.Match[str], today: date, term: Term | None) -> Period:
    eve = _this_term(match, today, term).start - timedelta(1)
    return Period(_half_year(eve - timedelta(weeks=6)).start, eve)


def _vacation(match: re.Match[str], today: date, term: Term | None) -> Period:
    first, last = ((7, 1), (8, 31)) if match["summer"] else ((1, 15), (2, 28))
    year = today.year - (date(today.year, *first) > today or bool(match["before"]))
    return Period(date(year, *first), date(year, *last))


_UNITS = "天|日|周|星期|礼拜|月|年"
_RULES: tuple[tuple[str, Rule], ...] = (
    (f"(?:最近这?|近|过去的?|这(?!一))(?P<count>{NUMBER}|几|半)个?(?P<unit>{_UNITS})(?:以?来|以?内)?", _rolling),
    (f"(?<![0-9第月])(?P<count>{NUMBER}|半)个?(?P<unit>{_UNITS})(?:以?内|来)", _rolling),
    (
        rf"(?:past|last(?= \w+ (?:day|week|month|year)s)) "
        rf"(?:(?P<count>[0-9]{{1,4}}|{ENGLISH_NUMBER}|few) )?(?P<unit>day|week|month|year)s?\b",
        _rolling,
    ),
    ("[这本]个?学期(?:以来)?|开学(?:以来|到现在|至今|后)|this (?:term|semester)", _this_term),
    ("上个?学期|last (?:term|semester)", _last_term),
    ("(?:(?P<before>去年)|今年|这个)?(?:(?P<summer>暑假)|寒假)", _vacation),
    (
        r"有史以来|有记录以来|记账以来|从头到尾|历史上?(?=[总累一最])|至今为止|迄今为止|\ball[ -]time\b|\bever\b",
        lambda match, today, term: Period(EARLIEST, today),
    ),
    (
        r"最近(?!一?[笔次])|近期|近来|这段时间|这阵子|这些天|前几天|\b(?:recently|lately|these days)\b",
        lambda match, today, term: Period(today - timedelta(_LATELY_DAYS - 1), today),
    ),
    ("上个?月(?:(?=光)|度)", lambda match, today, term: period_of("month", today, -1)),
    (
        r"(?:这个?|本)月(?:(?=光)|度)|当月|呢个月|\b(?:my|for the) month\b",
        lambda match, today, term: period_of("month", today),
    ),
    (r"\bmy week\b|[这本]周(?=记)", lambda match, today, term: period_of("week", today)),
    (r"\bmy day\b", lambda match, today, term: period_of("day", today)),
)


def find_stretches(text: str, now: datetime, term: Term | None = None) -> list[Stretch]:
    found: list[Stretch] = []
    rest = text
    for stretch in _by_own_rules(text, now.date(), term):
        start, end = stretch.span
        if rest[start:end] == text[start:end]:
            found.append(stretch)
            rest = f"{rest[:start]}{'|' * (end - start)}{rest[end:]}"
    found += [_to_today(text, stretch, now.date()) for stretch in _by_the_parser(rest, now)]
    return sorted(found, key=lambda stretch: stretch.span)


def _by_own_rules(text: str, today: date, term: Term | None) -> Iterator[Stretch]:
    for pattern, rule in _RULES:
        for match in re.finditer(pattern, text):
            try:
                yield Stretch(match.span(), *rule(match, today, term))
            except (ValueError, OverflowError):
                yield Stretch(match.span(), today, today, exists=False)


def _by_the_parser(text: str, now: datetime) -> Iterator[Stretch]:
    for mention in find_times(text, now, "past", certain=True):
        said = text[slice(*mention.span)]
        if mention.form == "none" or _BARE_NUMBER.fullmatch(said) or _UP_TO_NOW.fullmatch(said):
            continue
        if mention.form == "offset" and mention.start > now.date():  # the 一个月 of 平均一个月
            continue
        recurs = mention.form in ("weekday", "day", "month_day") or bool(mention.time or _COULD_BE_AHEAD.search(said))
        end = mention.start + timedelta(6) if said.removesuffix("节") == "国庆" else mention.end
        yield Stretch(mention.span, mention.start, end, mention.problem is None, recurs or mention.deadline)


def _to_today(text: str, stretch: Stretch, today: date) -> Stretch:
    """10月以来, since Monday."""
    start, end = stretch.span
    before, after = _SINCE_BEFORE.search(text, 0, start), _SINCE_AFTER.match(text, end)
    if not (after or (before and before[0] == "since ")):
        return replace(stretch, span=(before.start() if before else start, end))
    span = (before.start() if before else start, after.end() if after else end)
    return replace(stretch, span=span, end=max(today, stretch.start))
