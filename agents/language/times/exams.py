"""Times counted from an exam: 期末考试前三天, 六级考完第二天."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from guanjia.agents.language.times.on_record import LONGEST_NAME, Reader, Unknown, event, named_before
from guanjia.agents.language.times.periods import Days
from guanjia.agents.language.times.pieces import Piece
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    BEFORE,
    HAN,
    SMALL,
    WEEK,
    number,
)
from guanjia.core.names import EXAM_NAMES, bare_name, names_closely
from guanjia.core.profile import Profile
from guanjia.core.text import fold

rules = Rules[Reader]()

_COUNTED = pattern(rf"[之以]?[前后]的?(?:{SMALL}|半)个?(?:[天晚]|{WEEK}|月)")
_COUNTED_IN_ENGLISH = pattern(r"(?:days?|weeks?|months?) (?:before|after) \Z")
_NEW_PHRASE = pattern(rf"(?:\A|[^{HAN}a-z0-9]|[在我要得于到把请须]|记得|争取|打算|准备)\Z")
_NAME_START = pattern(rf"(?:(?![在我要得于到把请须号日天周午晚点的])(?<!周)(?<!星期)[{HAN}a-z]){{0,10}}\Z")


def _phrase_start(text: str, end: int) -> int:
    words = preceded(_NAME_START, text, end, reach=10)
    return words.start() if words else end


def _exam(profile: Profile, today: date, name: str, *, is_counted_from: bool) -> Piece | None:
    """An unknown exam is asked about only if days are counted from it: 考试前复习 is a fine task with no date."""
    if exam := profile.exam_named(name, today):
        return Piece(event(exam.date))
    return Piece(Days("named", "day", Unknown("exam_unknown", name))) if is_counted_from else None


@rules.chinese(
    rf"(?:(?:{EXAM_NAMES}|期[末中])(?:考试?)?|考试|(?<![思参报备监])考(?=[前后]))"
    rf"(?={BEFORE}|[之以]?[前后]的?(?:{SMALL}|半)个?(?:天|{WEEK}|月)|当天|那天|那周)"
)
def exam(match: Match) -> Reader | None:
    text, is_counted_from = match.string, bool(_COUNTED.match(match.string, match.end()))
    if not is_counted_from and pattern("前(?:冲刺|辅导|答疑|动员|串讲|押题|资料|焦虑)").match(text, match.end()):
        return None

    def read(profile: Profile, now: datetime) -> Piece | None:
        start = named_before(match, profile, [each.name for each in profile.exams], match.end())
        if start is None or (not bare_name(text[start : match.end()]) and not preceded(_NEW_PHRASE, text, start)):
            start = _phrase_start(text, match.start())
        piece = _exam(profile, now.date(), text[start : match.end()], is_counted_from=is_counted_from)
        return piece and replace(piece, start=start, end=match.end())

    return read


@rules.chinese(rf"[{HAN}a-z](?={_COUNTED.pattern})")
def by_its_own_name(match: Match) -> Reader:
    """初试前一天: whatever an exam on record is called."""

    def read(profile: Profile, now: datetime) -> Piece | None:
        text, end = match.string, match.end()
        starts = range(max(0, end - LONGEST_NAME), end - 1)
        start = next((at for at in starts if any(fold(e.name).endswith(text[at:end]) for e in profile.exams)), None)
        if start is None:
            return None
        piece = _exam(profile, now.date(), text[start:end], is_counted_from=False)
        return piece and replace(piece, start=start, end=end)

    return read


@rules.chinese(rf"(?<![思参报备监])考(?![试研完])(?P<name>[{HAN}]{{2,8}}?)(?=[之以]?前|当天|那天)")
def sitting(match: Match) -> Reader:
    """考高数前三天: only for an exam that is on record."""

    def read(profile: Profile, now: datetime) -> Piece | None:
        is_known = names_closely(profile.variants(match["name"]), [each.name for each in profile.exams])
        return _exam(profile, now.date(), match["name"], is_counted_from=False) if is_known else None

    return read


@rules.chinese(
    rf"距?离(?P<name>[{HAN}a-z]{{2,10}}?)还?[有剩](?P<count>{SMALL})个?(?P<unit>天|{WEEK})(?:的时候|时(?!间))"
)
def days_left_to_exam(match: Match) -> Reader:
    days = number(match["count"]) * (1 if match["unit"] == "天" else 7)

    def read(profile: Profile, now: datetime) -> Piece | None:
        found = profile.exam_named(match["name"], now.date())
        return Piece(event(found.date - timedelta(days))) if found else None

    return read


@rules.chinese(
    rf"(?:一?直|(?<=[, ]))到(?P<name>[{HAN}a-z]{{0,8}}?(?:{EXAM_NAMES}|期[末中]|考试)(?:考试)?)"
    r"(?:为止|结束)?(?=[,。 ]|\Z)"
)
def until_exam(match: Match) -> Reader:
    def read(profile: Profile, now: datetime) -> Piece | None:
        piece = _exam(profile, now.date(), match["name"], is_counted_from=True)
        return piece and replace(piece, deadline=True)

    return read


@rules.chinese(rf"(?:考完试?|考试结束)(?:[之以]?后)?的?(?:第二天|次日|(?<=后)(?P<count>{SMALL})个?(?P<unit>天|{WEEK}))")
def day_after_exam(match: Match) -> Reader:
    days = number(match["count"]) * (1 if match["unit"] == "天" else 7) if match["count"] else 1

    def read(profile: Profile, now: datetime) -> Piece | None:
        named = named_before(match, profile, [each.name for each in profile.exams], match.start())
        start = match.start() if named is None else named
        found = profile.exam_named(match.string[start : match.start()], now.date())
        return Piece(event(found.date + timedelta(days)), start=start, end=match.end()) if found else None

    return read


@rules.english(
    r"(?:(?<=before )|(?<=after )|(?<=by ))(?:(?:my|the|our) )?"
    r"(?P<name>(?:(?!(?:to|and|for|on|the|my|i) )[a-z+#]+ ){0,3}?(?:(?:final |midterm )?exams?|finals?|midterms?|quiz))"
)
def exam_in_english(match: Match) -> Reader | None:
    is_counted_from = bool(preceded(_COUNTED_IN_ENGLISH, match.string, match.start()))
    if not is_counted_from and match.string.endswith("after ", 0, match.start()):
        return None
    return lambda profile, now: _exam(profile, now.date(), match["name"], is_counted_from=is_counted_from)


@rules.english(r"(?:(?<=before )|(?<=after ))(?:(?:my|the|our) )?(?P<first>[a-z+#]+)")
def by_its_own_name_in_english(match: Match) -> Reader | None:
    def read(profile: Profile, now: datetime) -> Piece | None:
        start = match.start("first")
        names = (name for each in profile.exams if match.string.startswith(name := fold(each.name), start))
        name = max(names, key=len, default="")
        piece = _exam(profile, now.date(), name, is_counted_from=False) if name else None
        return piece and replace(piece, start=match.start(), end=start + len(name))

    return read if preceded(_COUNTED_IN_ENGLISH, match.string, match.start()) else None
