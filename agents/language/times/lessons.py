"""Times by a lesson: 下次高数课前, before my next physics class."""

from dataclasses import replace
from datetime import datetime, time
from itertools import islice

from guanjia.agents.language.times.on_record import Reader, Unknown, event, named_before
from guanjia.agents.language.times.periods import Days, period_of
from guanjia.agents.language.times.pieces import Piece, Reading, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    BEFORE,
    HAN,
    SMALL,
    WEEK,
)
from guanjia.core.names import names_closely
from guanjia.core.profile import Profile

rules = Rules[Reader]()

_LESSON_AS_A_TIME = pattern(rf"{BEFORE}|[之以]?后|上|时|的时候|当天|那天|[要得交带]|记得|需要")
_AFTER_A_LESSON = pattern(rf"[之以]?后(?!的?(?:第|半|{SMALL}))|上(?=[要得交做讲]|\Z)|的?时候|时(?!间)")


def _lesson(name: str, skipped: int, trust: Trust, *, timed: bool) -> Reader:
    def read(profile: Profile, now: datetime) -> Piece:
        lesson = next(islice(profile.lessons_after(now, name), skipped, None), None)
        if lesson is None:
            return Piece(Days("named", "day", Unknown("class_unknown", name)), trust)
        hour, minute = map(int, lesson.start_time.split(":"))
        return Piece(event(lesson.date), trust, clock=Reading(hour, minute, exact=True) if timed else None)

    return read


@rules.chinese(
    rf"(?P<next>下下?)一?[次节堂回]的?上?(?:(?P<name>(?:(?![前后要交])[{HAN}a-z0-9+#]){{0,12}}?)课(?![程本件文题表堂设代])"
    rf"|(?P<bare>[{HAN}]{{2,8}}?)(?=[之以]?前|的时候))"
)
def next_lesson(match: Match) -> Reader:
    name = (match["name"] or match["bare"] or "").removesuffix("上")
    sign = _LESSON_AS_A_TIME.match(match.string, match.end())
    timed = bool(sign and sign[0].endswith("前"))
    read = _lesson(name, len(match["next"]) - 1, Trust.SURE if sign else Trust.BOUND, timed=timed)

    def read_known(profile: Profile, now: datetime) -> Piece | None:
        piece = None if match["bare"] and not profile.classes_named(name) else read(profile, now)
        after = _AFTER_A_LESSON.match(match.string, match.end())
        return replace(piece, start=match.start(), end=after.end()) if piece and after else piece

    return read_known


@rules.chinese(
    rf"(?P<week>[这本]|下下?)个?{WEEK}的?(?![一二三四五六日天末\d])(?P<name>[{HAN}a-z]{{2,10}}?)课"
    r"(?=[之以]?[前后]|上(?:[要得交做讲]|\Z)|的时候)"
)
def lesson_in_a_week(match: Match) -> Reader:
    """下周高数课前: only for a class that is on record."""
    weeks, timed = match["week"].count("下"), bool(pattern("[之以]?前").match(match.string, match.end()))

    def read(profile: Profile, now: datetime) -> Piece | None:
        if not names_closely(profile.variants(match["name"]), [course.name for course in profile.classes]):
            return None
        monday = datetime.combine(period_of("week", now.date(), weeks).start, time(), now.tzinfo)
        piece = _lesson(match["name"], 0, Trust.SURE, timed=timed)(profile, max(now, monday))
        after = _AFTER_A_LESSON.match(match.string, match.end())
        return replace(piece, start=match.start(), end=after.end()) if piece and after else piece

    return read


@rules.chinese("上?课(?=[之以]?前(?!预习|准备|小测|测))")
def named_lesson(match: Match) -> Reader:
    """高数课前, with no 下次: only for a class that is on record."""

    def read(profile: Profile, now: datetime) -> Piece | None:
        start = named_before(match, profile, [course.name for course in profile.classes], match.start())
        if start is None:
            return None
        piece = _lesson(match.string[start : match.start()], 0, Trust.SURE, timed=True)(profile, now)
        return piece and replace(piece, start=start, end=match.end())

    return read


@rules.english(r"(?:(?:my|the|our) )?next (?P<name>(?:[a-z+#]+ ){0,3}?)(?:class|lecture|lesson|seminar|tutorial)")
def next_lesson_in_english(match: Match) -> Reader | None:
    if pattern(r"(?:week|month|term|semester|\w+day)\b").match(match["name"]):
        return None
    lead = preceded(pattern(r"\b(?:(?P<before>before|by)|due|at|in|to|until) \Z"), match.string, match.start())
    timed = bool(lead and lead["before"])
    return _lesson(match["name"].strip(), 0, Trust.SURE if lead else Trust.BOUND, timed=timed)
