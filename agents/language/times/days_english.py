"""English words for days, weeks, months, quarters and years."""

from guanjia.agents.language.numerals import ENGLISH_NUMBER
from guanjia.agents.language.times import picks
from guanjia.agents.language.times.periods import Days, nest, one_day
from guanjia.agents.language.times.pieces import Piece, Trust
from guanjia.agents.language.times.scanner import Match, Rules, pattern, preceded
from guanjia.agents.language.times.vocabulary import (
    MONTH,
    NTH,
    ORDINAL,
    WEEKDAY,
    YEAR,
    month_number,
    number,
    ordinal,
    unit_of,
    weekday_index,
)

rules = Rules[Piece]()

_TOMORROW = "(?:tomm?orr?ow|tmrw?|tmw|tomoro?|2morrow|2moro)"
_WHICH = "(?:the )?(?P<which>(?:this )?(?:up)?coming|this past|this|current|next|nxt|following|last|previous|past)"
_STEPS = {"this": 0, "current": 0, "last": -1, "previous": -1, "past": -1}
_ALSO_WORDS = {"sat", "sun", "wed", "may", "march", "mar", "jan", "august", "dec", "sep"}
# An ordinal that ends its phrase is a day. One before a noun is not: the 5th chapter.
_PHRASE_END = pattern(
    r" ?(?:$|[^a-z0-9 '-]|-\W*\d|(?:at|by|to|and|or|for|in|from|until|through|i|we|is|please|pls|then|\d+)\b)"
)


_ACTS_ON_ITEM = pattern(r"\b(?:delete|remove|complete|finish(?:ed)?|did|mark|open|edit|move|push|cancel) \Z")


def _step(which: str) -> int:
    return _STEPS.get(which.split()[-1], 1)


def _trust(word: str) -> Trust:
    return Trust.WEAK if word in _ALSO_WORDS else Trust.SURE


@rules.english(
    f"(?:the )?day (?:after (?P<after>{_TOMORROW})|before (?P<before>yesterday))"
    f"|(?P<next>{_TOMORROW})|(?P<last>yesterday|yday)|today|2day|tdy"
)
def near_day_in_english(match: Match) -> Piece:
    shifts = {"after": 2, "before": -2, "next": 1, "last": -1}
    return Piece(picks.relative("day", shifts.get(match.lastgroup or "", 0)))


@rules.english("toni(?:ght|te)|2nite|(?:this|(?P<last>last)) (?:night|evening)|this (?P<part>morning|afternoon)")
def tonight(match: Match) -> Piece:
    today = picks.relative("day", -1 if match["last"] else 0)
    return Piece(today, part="morning" if match["part"] == "morning" else "afternoon" if match["part"] else "night")


@rules.english("(?:the )?end of (?:the )?(?:(?:business|work) ?)?day|eod|cob|close of business")
def end_of_day(match: Match) -> Piece:
    """A part of the day, so that it can stand beside one: EOD Friday."""
    return Piece(part="night", deadline=True)


@rules.english("(?:right )?now")
def now_in_english(match: Match) -> Piece:
    return Piece(picks.relative("day", 0), Trust.BOUND)


@rules.english(rf"(?P<day>{WEEKDAY})(?:(?<!day)\.(?=,? ?\w))?")
def weekday_in_english(match: Match) -> Piece:
    index = weekday_index(match["day"])
    return Piece(picks.weekday(index), _trust(match["day"]), weekday=index)


@rules.english(f"{_WHICH} (?P<day>{WEEKDAY})(?! (?:of|in) (?:{MONTH}|the (?:month|year)|this|next|last)\\b)")
def which_weekday(match: Match) -> Piece:
    index, step = weekday_index(match["day"]), _step(match["which"])
    if match["which"].endswith(("coming", "past")):
        days = Days("week_and_weekday", "day", lambda today: one_day(picks.weekday_beside(today.start, index, step)))
    else:
        days = nest(picks.relative("week", step), picks.weekday(index))
    return Piece(days, weekday=index)


@rules.english(f"(?:{_WHICH} |(?:over )?the )?(?:week-?end|wknd)")
def weekend_in_english(match: Match) -> Piece:
    days = picks.part_of_week(5, 6)
    if not match["which"] or match["which"].endswith("coming"):
        return Piece(days)
    return Piece(nest(picks.relative("week", _step(match["which"])), days))


@rules.english(f"{_WHICH} (?:calendar )?(?P<unit>week|wk|month|quarter|qtr|year|yr)(?! of {MONTH}\\b)")
def relative_period_in_english(match: Match) -> Piece:
    return Piece(picks.relative(unit_of(match["unit"]), _step(match["which"])))


@rules.english(f"(?:the )?(?:(?P<unit>week|month|year)|(?P<day>{WEEKDAY})|weekend) (?:(?P<on>after next)|before last)")
def period_after_next(match: Match) -> Piece:
    period = picks.relative(unit_of(match["unit"] or "week"), 2 if match["on"] else -2)
    if match["unit"]:
        return Piece(period)
    return Piece(nest(period, picks.weekday(weekday_index(match["day"])) if match["day"] else picks.part_of_week(5, 6)))


@rules.english("(?<=of )(?:the )?(?P<unit>week|month|quarter|year)")
def the_period(match: Match) -> Piece:
    """Only as in "the end of the month"."""
    return Piece(picks.relative(unit_of(match["unit"]), 0), Trust.BOUND)


@rules.english(rf"(?P<month>{MONTH})(?:\.(?= ?\d))?(?!(?<=may) (?:be|have|not|need|take|i|we|you|want|get|go|also)\b)")
def month_in_english(match: Match) -> Piece:
    return Piece(picks.month(month_number(match["month"])), _trust(match["month"]))


@rules.english(rf"(?P<which>this|next|last) (?P<month>{MONTH})(?! (?:be|have|not|take|help|seem|need)\b)")
def which_month(match: Match) -> Piece:
    return Piece(nest(picks.relative("year", _step(match["which"])), picks.month(month_number(match["month"]))))


@rules.english(rf"(?P<month>{MONTH})(?P<day>\d\d?)(?:st|nd|rd|th)?|(?P<first>\d\d?)(?:st|nd|rd|th)?(?P<then>{MONTH})")
def month_and_day_unspaced(match: Match) -> Piece:
    month = month_number(match["month"] or match["then"])
    return Piece(picks.calendar_day(None, month, int(match["day"] or match["first"])))


@rules.english(f"(?P<the>the )?(?P<day>{ORDINAL})(?: day(?= of {MONTH}))?")
def ordinal_day(match: Match) -> Piece:
    """With digits it is a day, but "the second" is more often a place in a list."""
    ends, in_digits = _PHRASE_END.match(match.string, match.end()), match["day"][0].isdigit()
    trust = Trust.BOUND if not ends else Trust.LIKELY if in_digits and match["the"] else Trust.WEAK
    if preceded(_ACTS_ON_ITEM, match.string, match.start()):
        trust = Trust.BOUND
    return Piece(picks.day_of_month(ordinal(match["day"])), trust)


@rules.english(
    rf"(?P<year>{YEAR})[-/ ](?P<month>{MONTH})[-/ ](?P<day>\d\d?)"
    rf"|(?P<first>\d\d?)[-/](?P<then>{MONTH})[-/](?P<last>{YEAR}|\d\d)"
)
def date_around_month(match: Match) -> Piece:
    year, day = int(match["year"] or match["last"]), int(match["day"] or match["first"])
    return Piece(picks.calendar_day(year, month_number(match["month"] or match["then"]), day))


@rules.english(
    f"two thousand(?: (?:and )?(?P<years>{ENGLISH_NUMBER}))?"
    f"|(?P<century>nineteen|twenty) (?=[a-z]+(?:teen|ty)|ten|eleven|twelve)(?P<rest>{ENGLISH_NUMBER})"
)
def year_in_words(match: Match) -> Piece:
    year = 100 * number(match["century"] or "twenty") + number(match["years"] or match["rest"])
    return Piece(picks.year(year), Trust.WEAK)


@rules.english(r"(?:the )?(?P<decade>(?:19|20)\d0)'?s|the '?(?P<short>\d0)'?s")
def decade_in_english(match: Match) -> Piece:
    return Piece(picks.decade(picks.full_year(int(match["decade"] or match["short"]))))


@rules.english(
    "(?:the )?(?:rest|remainder) of (?:the|this) (?P<unit>week|month|quarter|year)|later this (?P<this>week|month|year)"
)
def rest_of_period_in_english(match: Match) -> Piece:
    return Piece(picks.rest_of(unit_of(match["unit"] or match["this"])))


@rules.english(ENGLISH_NUMBER)
def bare_number_word(match: Match) -> Piece:
    return Piece(number=number(match[0]), trust=Trust.BOUND)


@rules.english(f"q(?P<number>[1-4])|(?:the )?(?P<nth>{NTH}) (?:quarter|qtr)")
def quarter_in_english(match: Match) -> Piece | None:
    count = int(match["number"]) if match["number"] else ordinal(match["nth"])
    if count == -1 and not match.string.startswith(" of", match.end()):
        return None
    return Piece(picks.quarter(4 if count == -1 else count), Trust.WEAK) if count <= 4 else None


@rules.english("(?:the )?(?P<nth>first|1st|second|2nd) half(?= of)")
def half_year_in_english(match: Match) -> Piece:
    return Piece(picks.months(6 * ordinal(match["nth"]) - 5, 6), Trust.NEVER)


@rules.english("(?:(?P<which>this|next|last) |the )?(?P<season>spring|summer|autumn|fall|winter)")
def season_in_english(match: Match) -> Piece:
    days = picks.months({"sp": 3, "su": 6, "wi": 12}.get(match["season"][:2], 9), 3)
    if match["which"]:
        return Piece(nest(picks.relative("year", _step(match["which"])), days))
    return Piece(days, Trust.NEVER)


@rules.english("(?:the )?(?P<edge>beginning|start|middle|end)(?= of )")
def edge_of(match: Match) -> Piece:
    which: picks.Edge = "middle" if match["edge"] == "middle" else "end" if match["edge"] == "end" else "start"
    return Piece(picks.edge(which, "month", "week", "quarter", "year"), Trust.NEVER)


@rules.english("eo(?P<letter>[wmqy])|(?P<unit>month|quarter|year)[ -]end")
def period_end(match: Match) -> Piece:
    return Piece(picks.edge("end", unit_of(match["letter"] or match["unit"])))


@rules.english("early|mid|late")
def early_or_late(match: Match) -> Piece:
    return Piece(picks.third(("early", "mid", "late").index(match[0]), "month", "week", "quarter", "year"), Trust.NEVER)


@rules.english(
    f"(?:the )?(?P<nth>{NTH}) (?:(?P<day>{WEEKDAY})|(?P<workday>(?:business|work(?:ing)?) ?day)|(?P<weekend>weekend)"
    f"|(?P<unit>day|week|month))(?= of | in (?:{MONTH}|the (?:month|year)|this|next|last|\\d{{4}})\\b)"
)
def nth_in_english(match: Match) -> Piece:
    count = ordinal(match["nth"])
    if match["day"]:
        return Piece(picks.nth_weekday(count, weekday_index(match["day"])), Trust.NEVER)
    if match["unit"]:
        return Piece(picks.nth_unit(count, unit_of(match["unit"])), Trust.NEVER)
    return Piece(picks.nth_workday(count) if match["workday"] else picks.nth_weekend(count), Trust.NEVER)
