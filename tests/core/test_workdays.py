from datetime import date

import pytest

from guanjia.core.workdays import add_workdays, days_off_around, holidays_known, is_workday


@pytest.mark.parametrize(
    ("day", "worked"),
    [
        (date(2026, 10, 21), True),
        (date(2026, 10, 24), False),
        (date(2026, 10, 6), False),  # a Tuesday of the National Day holiday
        (date(2026, 10, 10), True),  # the Saturday that pays for it
        (date(2011, 12, 31), True),  # pays for the next year's holiday
        (date.min, True),
        (date.max, True),
    ],
)
def test_workdays_follow_holidays_and_their_exchanges(day: date, worked: bool) -> None:
    assert is_workday(day) is worked


@pytest.mark.parametrize(
    ("start", "count", "end"),
    [
        (date(2026, 10, 23), 1, date(2026, 10, 26)),
        (date(2026, 9, 30), 3, date(2026, 10, 10)),
        (date(2026, 10, 8), -1, date(2026, 9, 30)),
        (date(2026, 10, 24), 0, date(2026, 10, 24)),
    ],
)
def test_counting_workdays_skips_days_off(start: date, count: int, end: date) -> None:
    assert add_workdays(start, count) == end


def test_a_holiday_runs_over_the_days_off_beside_it() -> None:
    assert days_off_around(date(2026, 2, 17)) == (date(2026, 2, 15), date(2026, 2, 23))
    assert days_off_around(date(2026, 10, 21)) == (date(2026, 10, 21), date(2026, 10, 21))


def test_a_distant_year_is_not_known_but_has_its_statutory_holidays() -> None:
    assert holidays_known(2026)
    assert not holidays_known(2080)
    assert not is_workday(date(2080, 10, 1))
