"""Statements about the school's calendar: the term, the bell times, make-up days and cancelled classes."""

import re

from guanjia.agents.language.campus.lexicon import core_of, has, says
from guanjia.agents.language.campus.naming import take_class
from guanjia.agents.language.campus.requests import Remember, Requests, SetTerm
from guanjia.agents.language.campus.slots import Slots, read_dated
from guanjia.agents.language.numerals import ENGLISH_NUMBER
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.times.vocabulary import SMALL, WEEK, WEEKDAY, number, weekday_index
from guanjia.core.patterns import regex
from guanjia.core.preferences import Preference
from guanjia.core.profile import MAX_TERM_WEEKS, clock_of, minute_of, monday_of
from guanjia.core.text import fold

_WEEK_NUMBER = regex(
    rf"第 ?({SMALL}) ?个?(?:教学)?(?:周|星期)|\bweek (\d\d?|{ENGLISH_NUMBER})\b|\b(\d\d?)[a-z]{{2}} week"
)
_WEEK_COUNT = regex(rf"(?<!第)({SMALL}) ?(?:个?(?:教学)?周|weeks)")
_NOW = regex(r"现在|目前|已经|这是|\b(?:now|currently|it's|it is|this is|we're|we are)\b")
_BARE_WEEKDAY = regex(rf"(?:on )?(?:{WEEK}[一二三四五六日天末1-7]|{WEEKDAY})")  # 第6周周三 is a date, and tells nothing
_FOLLOWED_DAY = regex(
    rf"(?:(?<=[补上按照行]){WEEK}([一二三四五六日])|\b({WEEKDAY}))(?=的?课|'?s? (?:time|sched|class))"
)
_BESIDE_A_START = regex(
    "(?:不对|说?错了|应该|好像|可能|记得|想想|看看?|查了?|校历|那天|是|的|了|就|改成|从|开始|开课|上课|开|学"
    "|it|was|is|no|sorry|start(?:ed|s)?|began|think|guess|believe|like|um+|uh+|back)*"
)
_PERIOD_MINUTES = 45


def read_calendar(text: str, scene: Scene) -> Requests | None:
    return _week_now(text, scene) or _term(text, scene) or _makeup(text, scene) or _no_class(text, scene)


def read_length_and_start(first: str, second: str, scene: Scene) -> SetTerm | None:
    """这学期18周，9月7号开学 is one request, since a length alone would ask for the start."""
    length, start = _term(first, scene), _term(second, scene)
    return SetTerm(when=start.when, weeks=length.weeks) if length and length.weeks and start and start.when else None


def read_term_answer(text: str, scene: Scene) -> SetTerm | None:
    """To "when did the term begin?", a date or a week's number is enough."""
    if has(fold(text), "question"):
        return None
    found = [
        _week_now(part, scene, is_asked=True) or _term(part, scene, is_asked=True) for part in re.split("[,，]", text)
    ]
    told = {name: value for each in found if each for name, value in each.model_dump(exclude_defaults=True).items()}
    return SetTerm(**told) if told.keys() & {"when", "week"} else None


def _without(text: str, match: re.Match[str]) -> str:
    return text[: match.start()] + " " * len(match[0]) + text[match.end() :]


def _week_now(text: str, scene: Scene, *, is_asked: bool = False) -> SetTerm | None:
    if not (week := _WEEK_NUMBER.search(fold(text))):
        return None
    slots = read_dated(_without(text, week), scene.now)
    is_placed = is_asked or _NOW.search(fold(text)) or (slots.when and not _BARE_WEEKDAY.match(fold(slots.when)))
    if is_placed and says(slots.core, "week_now") and not slots.start_time:
        return SetTerm(when=slots.when, week=number(week[1] or week[2] or week[3]))
    return None


def _term(text: str, scene: Scene, *, is_asked: bool = False) -> SetTerm | None:
    if (count := _WEEK_COUNT.search(fold(text))) and says(core_of(fold(_without(text, count))), "term_length"):
        return SetTerm(weeks=number(count[1]))
    if (span := start_in(text, scene, is_certain=is_asked)) is None:
        return None
    core = core_of(fold(f"{text[: span[0]]} {text[span[1] :]}"))
    if says(core, "term_dates"):
        return _whole_term(text[slice(*span)], scene)
    is_a_correction = isinstance(scene.last_request, SetTerm) and re.search("^是$|不对|错了|应该|改成|no|sorry", core)
    corrects = (is_asked or is_a_correction) and _BESIDE_A_START.fullmatch(core)
    return SetTerm(when=text[slice(*span)]) if says(core, "term") or corrects else None


def _whole_term(dates: str, scene: Scene) -> SetTerm | None:
    """学期从9月7号到1月10号."""
    whole = next((each for each in find_times(dates, scene.now) if each.form == "range" and not each.problem), None)
    weeks = (whole.end - monday_of(whole.start)).days // 7 + 1 if whole else 0
    return SetTerm(when=whole.start.isoformat(), weeks=weeks) if whole and 1 < weeks <= MAX_TERM_WEEKS else None


def start_in(text: str, scene: Scene, *, is_certain: bool) -> Span | None:
    """Where the one day that could be the term's first stands. Beside 开学, 9.7 is a date."""
    if dotted := re.search(r"(?<![\d./])\d\d?[./]\d\d?(?![\d./]) ?(?=开的?学)|(?<=开学) ?\d\d?[./]\d\d?$", text):
        return dotted.span()
    mention = next((each for each in find_times(text, scene.now, certain=is_certain) if each.form != "none"), None)
    return mention.span if mention and not mention.deadline else None


def _makeup(text: str, scene: Scene) -> Remember | None:
    if not (followed := _FOLLOWED_DAY.search(fold(text))):
        return None
    slots = read_dated(_without(text, followed), scene.now)
    if not (slots.when and says(slots.core, "makeup")):
        return None
    weekday = weekday_index(followed[1] or followed[2])
    return Remember(preferences=[Preference(kind="makeup", weekday=weekday)], when=slots.when)


def _no_class(text: str, scene: Scene) -> Remember | None:
    if not scene.profile.classes:
        return None
    slots = read_dated(text, scene.now)
    name = take_class(slots, scene)
    is_of_classes = has(fold(text), "class_word") or (name and not scene.fit(name))
    if not (slots.when and is_of_classes and says(slots.core, "no_class")) or (slots.part and not name):
        return None
    names = dict.fromkeys(course.name for course in scene.profile.classes_named(name)) if name else [None]
    return Remember(preferences=[Preference(kind="no_class", name=each) for each in names], when=slots.when)


def read_bell_times(slots: Slots) -> Remember | None:
    """第1-2节是8:00到9:35 gives the start of one period and the end of another."""
    if not (slots.periods and slots.start_time and says(slots.core, "period")) or slots.weekdays or slots.when:
        return None
    (first, last), start, end = slots.periods, slots.start_time, slots.end_time
    hours = {first: (start, clock_of(minute_of(start) + _PERIOD_MINUTES))}
    if end:
        hours[last] = (start if first == last else clock_of(max(0, minute_of(end) - _PERIOD_MINUTES)), end)
    return Remember(
        preferences=[Preference(kind="period", period=n, start_time=a, end_time=b) for n, (a, b) in hours.items()]
    )
