"""Free time, lessons and names, from a profile alone."""

from datetime import date

import pytest

from guanjia.core.names import is_exam
from guanjia.core.profile import Absence, Commitment, Course, Profile, Term

WEDNESDAY = date(2026, 10, 21)
TERM = Term(start=date(2026, 9, 7), weeks=16)


def wednesdays(start: str, end: str, weeks: tuple[int, ...] = ()) -> Course:
    return Course(name="高等数学", weekday=2, start_time=start, end_time=end, weeks=list(weeks))


@pytest.mark.parametrize(
    ("profile", "minutes"),
    [
        (Profile(), 240),
        (Profile(daily_minutes=180, weekday_minutes={2: 60}), 60),
        (Profile(daily_minutes=180, classes=[wednesdays("08:00", "10:00")]), 180),
        (Profile(daily_minutes=180, classes=[wednesdays("08:00", "14:00")]), 120),
        (Profile(daily_minutes=600, classes=[wednesdays("08:00", "10:00")]), 480),
        (Profile(days_off=[2]), 0),
        (Profile(absences=[Absence(start=WEDNESDAY, end=WEDNESDAY)]), 0),
    ],
)
def test_free_minutes(profile: Profile, minutes: int) -> None:
    assert profile.free_minutes(WEDNESDAY) == minutes


def test_overlapping_hours_count_once() -> None:
    club = Commitment(name="club", weekday=2, start_time="09:00", end_time="11:00")
    assert Profile(classes=[wednesdays("08:00", "10:00")], commitments=[club]).busy_minutes(WEDNESDAY) == 180


def test_lessons_follow_weeks_holidays_and_make_up_days() -> None:
    profile = Profile(term=TERM, classes=[wednesdays("08:00", "09:40", (3, 5, 7))])

    def days(*, skip_holidays: bool = True) -> list[str]:
        return [f"{each.date:%m-%d}" for each in profile.lessons(TERM.start, TERM.end, skip_holidays=skip_holidays)]

    assert days() == ["09-23", "10-21"]
    assert days(skip_holidays=False) == ["09-23", "10-07", "10-21"]
    profile.makeup_days[date(2026, 10, 10)] = 2
    assert days() == ["09-23", "10-10", "10-21"]


def test_a_term_that_opens_on_a_weekend_counts_from_the_monday_after() -> None:
    assert Term(start=date(2026, 9, 6)).week_of(date(2026, 9, 7)) == 1


def test_sitting_an_exam_differs_from_working_towards_one() -> None:
    assert all(map(is_exam, ["考高数", "线代期末", "英语六级", "chemistry exam"]))
    assert not any(map(is_exam, ["复习期末考试", "考虑换宿舍", "打印准考证", "考研报名", "study for the exam"]))
