"""Runs of days in a clause: 19、20号, 周二和周四, 双休日, "the 14th to the 16th"."""

import re
from dataclasses import dataclass
from datetime import datetime

from guanjia.agents.language.plans.lexicon import closing, opening
from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Mention, Span
from guanjia.agents.language.times.vocabulary import WEEKDAY_NAMES
from guanjia.core.patterns import regex

_ZH_DAYS = dict(zip("一二三四五六日天1234567", (0, 1, 2, 3, 4, 5, 6, 6, 0, 1, 2, 3, 4, 5, 6), strict=True))
_WEEKEND = "周末|双休日?|weekends?"
_WORKING_WEEK = "工作日|平时|周中|weekdays"
_WEEK = "(?:周|星期|礼拜)"
_EN_DAY = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_NOT_A_COUNT = "(?![0-9十]|[个号点月整直起定共般]|小时|天(?<![六]天))"
# 二四没空. Neighbours, as in 三四没看, are more likely chapters or a rough count.
_BARE_PAIR = (
    r"(?<![^\W我每逢])(?:一、?[三四五]|二、?[四五六]|三、?[五六])"
    "(?=[我都也]{0,2}(?:[要得有]|没有?[空时]|不[行学排在]|别排|满课|休息|晚上|[上下]午))"
)
_DAY = (
    f"(?:每个?|每逢|逢|every |each )?(?:{_WEEK}[一二三四五六日天1-7]|一三五|二四六|{_BARE_PAIR}"
    f"|(?<![a-z])(?:{_EN_DAY}|{_WEEKEND}|{_WORKING_WEEK})(?![a-z]))"
)
_AND = "(?:[、,/和跟与及或& ]|还有|以及|and|or)"
_WEEKDAYS = regex(
    rf"(?<![0-9一两二三四五六七八九十个])(?:{_DAY})"
    rf"(?:(?:{_AND}{{0,5}}| ?(?:到|至|-|~|to|through) ?)(?:{_DAY}|[一二三四五六日]{_NOT_A_COUNT})){{0,7}}"
    r"(?:早上|上午|下午|晚上|白天|全天|两天)?"
)
_PIECE = regex(
    rf"({_WEEKEND})|({_WORKING_WEEK})|(到|至|-|~|\bto\b|through)|({'|'.join(WEEKDAY_NAMES)}|[一二三四五六日天1-7])"
)
_PART_OF_DAY = regex("(?:白天|全天|两天)$")
_ONE_WEEK = regex("[这本0-9]|(?<![早晚])[上下](?!午)|next|this|last|coming")
_EVERY = regex("每|逢|every|each|days|weekend|周末|双休|工作日|平时")
_JOINED = regex(rf"{_AND}{{0,5}}(?:the )?")
_A_LENGTH = regex(r"(?:未来|接下来|今后|in |within |over |(?:the )?next [0-9a-z]+ [dw]).*|.*[天周月期拜][之以]?内")
# 10.20 is a weak reading, which these words confirm.
_SURE_DATE = regex(
    "[0-9](?:st|nd|rd|th) (?:through|to|and|is|off)"
    "|[0-9][./][0-9]{1,2} ?(?:结束|开始|起|不[学排]|[学背刷看读]完|休息|没空|有事)"
    "|(?<![0-9])[0-9]{1,2} [0-9]{1,2}[号日]"
    "|(?<!计划)(?<!计划的)第 ?[0-9一二三四五六七八九十到至~-]{1,7} ?周(?!的)|week [0-9]{1,2}(?! ?(?:[0-9]|days|hours))"
)
_NUMBERED = regex("(?<=号)(?=同学|车队|实验室).")  # beside a plan, 23号同学 is no classmate's number
_WEEKS = regex("第.{1,4}[到至~-].{1,4}周|between .+ and ")
_A_COUNT = regex(r"[0-9一二两三四五六七八九十半俩]|days|weeks|\ba\b")


@dataclass(frozen=True)
class DayGroup:
    span: Span
    weekdays: tuple[int, ...] = ()  # set if it may mean every week
    weekly: bool = False  # it can only mean every week
    is_range: bool = False
    is_period: bool = False  # 下周, 11月
    deadline: bool = False
    timed: bool = False
    names_a_day: bool = True  # 晚上 does not

    def shares_with(self, following: "DayGroup", text: str) -> bool:
        """Whether what is said of the following group is said of this one: 周末和14号不学."""
        if text[self.span[1] : following.span[0]] == " " and _has_its_own_role(text, self, following):
            return False
        return _JOINED.fullmatch(text, self.span[1], following.span[0]) is not None


def _has_its_own_role(text: str, first: DayGroup, second: DayGroup) -> bool:
    """截止20号 17号开始 is no list of days."""
    before, after = text[: first.span[0]], text[second.span[1] :]
    return any((closing(before, "start_before"), closing(before, "deadline_before"), opening(after, "start_after")))


def find_day_groups(text: str, now: datetime) -> list[DayGroup]:
    spaced = text.replace(" off", ",off")  # or "the 15th off" would be an ordinal and its noun
    spaced = spaced.replace("不过", "但是")  # 不过两天 holds no 过两天
    spaced = _NUMBERED.sub("某", spaced)
    found = find_times(spaced, now, certain=bool(_SURE_DATE.search(text)))
    mentions = [mention for mention in found if not _is_length(text[slice(*mention.span)])]
    fixed = [mention.span for mention in mentions if _is_one_date(mention, text)]
    weekly = [_weekday_group(match) for match in _WEEKDAYS.finditer(text) if not _overlaps(match.span(), fixed)]
    taken = [group.span for group in weekly]
    dated = _dated_groups([mention for mention in mentions if not _overlaps(mention.span, taken)], text)
    return sorted(weekly + dated, key=lambda group: group.span)


def _is_length(phrase: str) -> bool:
    """十天内 and "in 5 days" say how long the plan is. 本周内 names its end."""
    return bool(
        _A_LENGTH.fullmatch(phrase) and _A_COUNT.search(phrase) and not re.search("[这本下上]个?[周月星礼]", phrase)
    )


def _is_one_date(mention: Mention, text: str) -> bool:
    """下周五 is, and so is the 周五 of 周五9点交."""
    if mention.time and (mention.deadline or text.startswith(("交", "截止", "提交"), mention.span[1])):
        return True
    if mention.form == "range" and not _WEEKDAYS.match(text, mention.span[0] + text.startswith("从", mention.span[0])):
        return True  # 明天到周日
    return mention.form != "weekday" and _ONE_WEEK.search(text, *mention.span) is not None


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
    return WEEKDAY_NAMES.index(name) if name in WEEKDAY_NAMES else _ZH_DAYS[name]


def _dated_groups(mentions: list[Mention], text: str) -> list[DayGroup]:
    """A list stays one phrase, because the 19 of 19、20号 means nothing by itself."""
    groups: list[DayGroup] = []
    for mention in mentions:
        group = DayGroup(
            mention.span,
            is_range=mention.form == "range" or bool(_WEEKS.search(text, *mention.span)),
            is_period=mention.form == "period",
            deadline=mention.deadline,
            timed=mention.time is not None,
            names_a_day=mention.form != "none",
        )
        if (
            groups
            and not groups[-1].deadline
            and (groups[-1].span == group.span or groups[-1].shares_with(group, text))
        ):
            group = DayGroup((groups.pop().span[0], group.span[1]))
        groups.append(group)
    return groups
