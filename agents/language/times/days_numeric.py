"""Dates written in digits alone."""

from calendar import monthrange

from guanjia.agents.language.times import picks
from guanjia.agents.language.times.periods import nest
from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import MONTH, YEAR

rules = Rules[Piece]()

# Not within a longer code or number: python3.11, 10.2.3.4, 1,299.
_START = r"(?=\d)(?:(?<![a-z\d_#$¥])|(?<=ddl)|(?<=due))(?<!\d[./:])"
_END = r"(?![\d_]|[./:]\d)"
_MONTH_BEFORE = pattern(rf"(?:月|\b{MONTH}\.?) ?\Z")
_MONTH_AFTER = pattern(rf" (?:of )?{MONTH}\b")
_LEAP_YEAR = 2024


def _exists(month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= monthrange(_LEAP_YEAR, month)[1]


@rules.digits(
    rf"{_START}(?P<year>{YEAR})(?P<mark> ?[-./] ?| (?=\d\d \d\d))(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?){_END}[日号]?"
)
def year_month_day(match: Match) -> Piece:
    return Piece(picks.calendar_day(int(match["year"]), int(match["month"]), int(match["day"])))


@rules.digits(rf"{_START}(?P<year>{YEAR})(?P<month>[01]\d)(?P<day>[0-3]\d){_END}")
def eight_digits(match: Match) -> Piece:
    month, day = int(match["month"]), int(match["day"])
    return Piece(
        picks.calendar_day(int(match["year"]), month, day), Trust.LIKELY if _exists(month, day) else Trust.WEAK
    )


@rules.digits(rf"{_START}(?P<first>\d\d?)(?P<mark>[-./])(?P<second>\d\d?)(?P=mark)(?P<year>{YEAR}|\d\d?){_END}")
def three_numbers(match: Match) -> Piece | None:
    """The month comes first if it can. Failing that, 26.11.5 starts with its year, and 25/12/26 with its day."""
    first, second, year = int(match["first"]), int(match["second"]), int(match["year"])
    readings = [(year, first, second), (year, second, first)] if len(match["year"]) > 1 else []
    if year < 100 and match["mark"] != "/" and first > 12:
        readings.insert(0, (first, second, year))
    possible = [reading for reading in readings if _exists(*reading[1:])]
    if year >= 100:
        return Piece(picks.calendar_day(*(possible or readings)[0]))
    trust = Trust.LIKELY if match["mark"] == "/" else Trust.WEAK
    return Piece(picks.calendar_day(*possible[0]), trust) if possible else None


@rules.digits(rf"{_START}(?:(?P<year>{YEAR})[-./](?P<month>\d\d?)|(?P<first>\d\d?)[-/](?P<then>{YEAR})){_END}")
def year_and_month(match: Match) -> Piece | None:
    month = int(match["month"] or match["first"])
    days = nest(picks.year(int(match["year"] or match["then"])), picks.month(month))
    return Piece(days, Trust.WEAK if "." in match[0] else Trust.LIKELY) if 1 <= month <= 12 else None


@rules.digits(
    rf"{_START}(?P<month>\d\d?)(?P<mark>[-./])(?P<day>\d\d?){_END}(?! ?(?:[点时月]|[ap]\.?m\b))"
    "(?P<sign>[日号](?![楼线]))?"
)
def month_and_day(match: Match) -> Piece | None:
    month, day, mark = int(match["month"]), int(match["day"]), match["mark"]
    if mark == "-" and (_beside_a_month(match) or (match["sign"] and month < day)):  # 11月3-5, 3-5号
        return None
    if mark == "/" and month > 12:
        month, day = day, month
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    fraction = month < day <= 10 or match[0] == "24/7"
    likely = mark == "/" and not fraction and _exists(month, day)
    trust = Trust.SURE if match["sign"] else Trust.LIKELY if likely else Trust.WEAK
    return Piece(picks.calendar_day(None, month, day), trust)


def _beside_a_month(match: Match) -> bool:
    text = match.string
    return bool(preceded(_MONTH_BEFORE, text, match.start()) or _MONTH_AFTER.match(text, match.end()))


@rules.digits(rf"{_START}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d){_END}")
def four_digits(match: Match) -> Piece | None:
    month, day = int(match["month"]), int(match["day"])
    return Piece(picks.calendar_day(None, month, day), Trust.BOUND) if _exists(month, day) else None


@rules.digits(rf"{_START}{YEAR}{_END}|(?<![a-z\d])'\d\d{_END}")
def bare_year(match: Match) -> Piece:
    return Piece(picks.year(picks.full_year(int(match[0].lstrip("'")))), Trust.WEAK)


@rules.digits(rf"{_START}\d\d?{_END}(?![a-z])")
def bare_number(match: Match) -> Piece:
    return Piece(number=int(match[0]), trust=Trust.BOUND)
