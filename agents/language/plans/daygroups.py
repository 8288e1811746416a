"""Runs of days in a clause: 19、20号, 周二和周四, 双休日, "the 14th to the 16th"."""

import re
from dataclasses import dataclass
from datetime import datetime

from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Mention, Span

_ZH_DAYS = dict(zip("一二三四五六日天1234567", (0, 1, 2, 3, 4, 5, 6, 6, 0, 1, 2, 3, 4, 5, 6), strict=True))
_EN_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKEND = "周末|双休日?|weekends?"
_WORKING_WEEK = "工作日|平时|周中|weekdays"
_WEEK = "(?:周|星期|礼拜)"
_EN_DAY = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_NOT_A_COUNT = "(?![0-9十]|[个号点月整直起定共般]|小时|天(?<![六]天))"
_DAY = (
    f"(?:每个?|每逢|逢|every |each )?(?:{_WEEK}[一二三四五六日天1-7]|一三五|二四六"
    f"|(?<![a-z])(?:{_EN_DAY}|{_WEEKEND}|{_WORKING_WEEK})(?![a-z]))"
)
_AND = "(?:[、,/和跟与及或& ]|还有|以及|and|or)"
_WEEKDAYS = re.compile(
    rf"(?<![0-9一两二三四五六七八九十个])(?:{_DAY})"
    rf"(?:(?:{_AND}{{0,5}}| ?(?:到|至|-|~|to|through) ?)(?:{_DAY}|[一二三四五六日]{_NOT_A_COUNT})){{0,7}}"
    r"(?:早上|上午|下午|晚上|白天|全天|两天)?"
)
_PIECE = re.compile(
    rf"({_WEEKEND})|({_WORKING_WEEK})|(到|至|-|~|\bto\b|through)|({'|'.join(_EN_DAYS)}|[一二三四五六日天1-7])"
)
_PART_OF_DAY = re.compile("(?:白天|全天|两天)$")
_ONE_WEEK = re.compile("[这下本上0-9]|next|this|last|coming")
_EVERY = re.compile("每|逢|every|each|days|weekend|周末|双休|工作日|平时")
_JOINED = re.compile(rf"{_AND}{{0,5}}(?:the )?")
_A_LENGTH = re.compile(r"(?:未来|接下来|今后|in |within |over |(?:the )?next [0-9a-z]+ [dw]).*|.*[天周月期拜][之以]?内")
# 10.20 is a weak reading, which these words confirm.
_SURE_DATE = re.compile("[0-9][./][0-9]{1,2} ?(?:结束|不[学排]|[学背刷看读]完|休息|没空|有事)")
_A_COUNT = re.compile(r"[0-9一二两三四五六七八九十半俩]|days|weeks|\ba\b")


@dataclass(frozen=True)
class DayGroup:
    span: Span
    weekdays: tuple[int, ...] = ()  # set if it may mean every week
    weekly: bool = False  # it can only mean every week
    is_range: bool = False
    is_period: bool = False  # 下周, 11月
    deadline: bool = False
    timed: bool = False

    def shares_with(self, following: "DayGroup", text: str) -> bool:
        """Whether what is said of the following group is said of this one: 周末和14号不学."""
        return _JOINED.fullmatch(text, self.span[1], following.span[0]) is not None


def find_day_groups(text: str, now: datetime) -> list[DayGroup]:
    spaced = text.replace(" off", ",off")  # or "the 15th off" would be an ordinal and its noun
    found = find_times(spaced, now, certain=bool(_SURE_DATE.search(text)))
    mentions = [mention for mention in found if not _is_length(text[slice(*mention.span)])]
    fixed = [
        mention.span for mention in mentions if _ONE_WEEK.search(text[slice(*mention.span)]) and _is_dated(mention)
    ]
    weekly = [_weekday_group(match) for match in _WEEKDAYS.finditer(text) if not _overlaps(match.span(), fixed)]
    taken = [group.span for group in weekly]
    dated = _dated_groups([mention for mention in mentions if not _overlaps(mention.span, taken)], text)
    return sorted(weekly + dated, key=lambda group: group.span)


def _is_length(phrase: str) -> bool:
    """十天内 and "in 5 days" say how long the plan is. 本周内 names its end."""
    return bool(
        _A_LENGTH.fullmatch(phrase) and _A_COUNT.search(phrase) and not re.search("[这本下上]个?[周月星礼]", phrase)
    )


def _is_dated(mention: Mention) -> bool:
    return mention.form != "weekday"


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _weekday_group(match: re.Match[str]) -> DayGroup:
    days: list[int] = []
    through = is_range = False
    for weekend, working, to, name in _PIECE.findall(_PART_OF_DAY.sub("", match[0])):
        named = [5, 6] if weekend else [0, 1, 2, 3, 4] if working else [_weekday(name)] if name else []
        if through and days and named:
            named, is_range = [(days[-1] + step) % 7 for step in range((named[-1] - days[-1]) % 7 + 1)], True
        days, through = days + named, bool(to)
    return DayGroup(match.span(), tuple(sorted(set(days))), bool(_EVERY.search(match[0])), is_range)


def _weekday(name: str) -> int:
    return _EN_DAYS.index(name) if name in _EN_DAYS else _ZH_DAYS[name]


def _dated_groups(mentions: list[Mention], text: str) -> list[DayGroup]:
    """A list stays one phrase, because the 19 of 19、20号 means nothing by itself."""
    groups: list[DayGroup] = []
    for mention in mentions:
        group = DayGroup(
            mention.span,
            is_range=mention.form == "range",
            is_period=mention.form == "period",
            deadline=mention.deadline,
            timed=mention.time is not None,
        )
        if (
            groups
            and not groups[-1].deadline
            and (groups[-1].span == group.span or groups[-1].shares_with(group, text))
        ):
            group = DayGroup((groups.pop().span[0], group.span[1]))
        groups.append(group)
    return groups
