from datetime import date, datetime, time
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from guanjia.core.errors import ToolError
from guanjia.core.repeats import EVERY_WEEKDAY, WEEKDAY_CODES, Series, first_occurrence, parse_rule


def days(rule: str, anchor: str, *, workdays: bool = False) -> str:
    start = date.fromisoformat(anchor)
    return " ".join(map(str, islice(Series(parse_rule(rule), start, workdays).days(start), 3)))


@pytest.mark.parametrize(
    ("rule", "anchor", "expected"),
    [
        ("FREQ=MONTHLY;BYMONTHDAY=31", "2027-01-05", "2027-01-31 2027-02-28 2027-03-31"),
        ("FREQ=MONTHLY", "2028-01-30", "2028-01-30 2028-02-29 2028-03-30"),
        ("FREQ=MONTHLY;BYMONTHDAY=30,31", "2027-02-01", "2027-02-28 2027-03-30 2027-03-31"),
        ("FREQ=YEARLY", "2028-02-29", "2028-02-29 2029-02-28 2030-02-28"),
    ],
)
def test_a_day_that_a_month_lacks_is_its_last(rule: str, anchor: str, expected: str) -> None:
    assert days(rule, anchor) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("FREQ=DAILY", "2026-10-08 2026-10-09 2026-10-10"),
        (EVERY_WEEKDAY, "2026-10-08 2026-10-09 2026-10-10"),
        ("FREQ=WEEKLY;BYDAY=MO", "2026-10-12 2026-10-19 2026-10-26"),
        ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1", "2026-10-08 2026-11-02 2026-12-01"),
    ],
)
def test_workdays_skip_holidays_and_take_swapped_days(rule: str, expected: str) -> None:
    assert days(rule, "2026-10-01", workdays=True) == expected


@pytest.mark.parametrize("end", ["COUNT=2", "UNTIL=20261026", "UNTIL=20261026T155959Z"])
def test_a_series_can_end(end: str) -> None:
    assert days(f"FREQ=DAILY;{end}", "2026-10-25") == "2026-10-25 2026-10-26"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("FREQ=DAILY", date(2026, 10, 25)),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TH", date(2026, 10, 29)),
        ("FREQ=MONTHLY;BYDAY=1MO", date(2026, 11, 2)),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", None),
        ("FREQ=MONTHLY;BYDAY=1MO;BYMONTHDAY=20", None),
        ("FREQ=DAILY;UNTIL=20261024", None),
    ],
)
def test_a_new_series_starts_on_the_first_day_that_fits(rule: str, expected: date | None) -> None:
    assert first_occurrence(rule, False, date(2026, 10, 25)) == expected


def test_a_rule_out_of_step_with_its_anchor_is_refused() -> None:
    with pytest.raises(ToolError, match="没有一天符合"):
        Series(parse_rule("FREQ=DAILY;INTERVAL=7;BYDAY=MO"), date(2026, 10, 25)).require_first()


@pytest.mark.parametrize(
    "rule",
    [
        "",
        "每天",
        "FREQ=SECONDLY",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;BYHOUR=8",
        "FREQ=DAILY;FREQ=WEEKLY",
        "FREQ=DAILY;COUNT=999999999",
        "FREQ=DAILY;COUNT=2;UNTIL=20270101",
        "FREQ=DAILY;UNTIL=20270230",
        "FREQ=WEEKLY;BYDAY=2MO",
        "FREQ=MONTHLY;BYMONTHDAY=32",
        "FREQ=WEEKLY;BYDAY=" + "MO," * 100 + "TU",
    ],
)
def test_a_malformed_or_unsupported_rule_is_refused(rule: str) -> None:
    with pytest.raises(ToolError, match="重复规则"):
        parse_rule(rule)


WEEKDAYS = st.sets(st.sampled_from(WEEKDAY_CODES), min_size=1).map(",".join)
ORDINARY_RULES = st.one_of(
    st.sampled_from(["FREQ=DAILY", "FREQ=WEEKLY", "FREQ=MONTHLY", "FREQ=YEARLY", "FREQ=YEARLY;BYMONTH=5;BYDAY=2SU"]),
    st.builds("FREQ=WEEKLY;BYDAY={};WKST={}".format, WEEKDAYS, st.sampled_from(["MO", "SU"])),
    st.builds("FREQ=MONTHLY;BYDAY={};BYSETPOS={}".format, WEEKDAYS, st.sampled_from([1, 2, -1])),
    st.builds("FREQ=MONTHLY;BYMONTHDAY={}".format, st.sampled_from([1, 15, 28, -1])),
)


@settings(deadline=None, database=None)
@given(
    ORDINARY_RULES, st.integers(1, 5), st.dates(date(2020, 1, 1), date(2040, 1, 1)).filter(lambda day: day.day <= 28)
)
def test_ordinary_rules_mean_what_the_standard_says(rule: str, interval: int, anchor: date) -> None:
    text = f"{rule};INTERVAL={interval};COUNT=8"
    expected = [moment.date() for moment in rrulestr(text, dtstart=datetime.combine(anchor, time.min))]
    assert list(Series(parse_rule(text), anchor).days(anchor)) == expected
