"""Timetables as iCalendar."""

from pathlib import Path

import pytest
from import_files import calendar, lesson, read

THREE_WEEKS = "RRULE:FREQ=WEEKLY;COUNT=3"


def slots(folder: Path, content: str | bytes) -> list[tuple[object, ...]]:
    reading = read(folder, content, "课表.txt")
    assert reading.remainder.problems == []
    return [(row["weekday"], row["start_time"], row["week_one"], row["weeks"]) for row in reading.rows]


@pytest.mark.parametrize(
    "text",
    [
        calendar(lesson("20260907", "RRULE:FREQ=WEEKLY;UNTIL=20260927T160000Z;INTERVAL=1")),  # midnight before the 28th
        calendar(lesson("20260907", "RRULE:FREQ=WEEKLY;UNTIL=20260921", zone="")),
        calendar(lesson("20260907", THREE_WEEKS, zone=";TZID=/Asia/Shanghai")),
        calendar(["SUMMARY:高等数学", "DTSTART:20260907T000000Z", "DURATION:PT100M", THREE_WEEKS]),
        calendar(*(lesson(day, "UID:same") for day in ("20260921", "20260907", "20260914"))),
        calendar(lesson("20260907", "RRULE:FREQ=WEEKLY;COUNT=4", "EXDATE;TZID=Asia/Shanghai:20260928T080000")),
        calendar(lesson("20260907", "RDATE:20260914T000000Z,20260921T000000Z")),
    ],
)
def test_every_way_to_write_three_mondays(tmp_path: Path, text: str) -> None:
    for content in (text, text.replace("\r\n", "\n\n").encode("gbk"), text.encode("utf-16"), text.encode("utf-8-sig")):
        assert slots(tmp_path, content) == [(0, "08:00", "2026-09-07", [1, 2, 3])]


def test_wakeups_runs_of_weeks_become_one_slot(tmp_path: Path) -> None:
    about = ("LOCATION:教一101 王老师", r"DESCRIPTION:第1 - 2节\n教一101\n王老师")
    alarm = ("BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER;RELATED=START:-PT20M", "DESCRIPTION:上课", "END:VALARM")
    odd_weeks = "RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=2"
    text = calendar(lesson("20260907", THREE_WEEKS, *about, *alarm), lesson("20261005", odd_weeks, *about))
    (row,) = read(tmp_path, text).rows
    assert (row["weeks"], row["end_time"], row["location"], row["teacher"]) == (
        [1, 2, 3, 5, 7],
        "09:40",
        "教一101",
        "王老师",
    )


def test_a_moved_lesson_leaves_its_week(tmp_path: Path) -> None:
    moved = lesson("20260916", "UID:1", "RECURRENCE-ID;TZID=Asia/Shanghai:20260914T080000")
    found = slots(tmp_path, calendar(lesson("20260907", THREE_WEEKS, "UID:1"), moved))
    assert found == [(0, "08:00", "2026-09-07", [1, 3]), (2, "08:00", "2026-09-14", [1])]


def test_a_bad_event_is_reported_by_its_line_and_spoils_no_other(tmp_path: Path) -> None:
    bad = [
        lesson("20260231"),
        lesson("20260907", "RRULE:FREQ=SECONDLY"),
        lesson("20260907", "RRULE:FREQ=DAILY;COUNT=99999999"),
        lesson("20260907", "RRULE:FREQ=WEEKLY;INTERVAL=0"),
        ["SUMMARY:国庆", "DTSTART;VALUE=DATE:20261001"],
    ]
    reading = read(tmp_path, calendar(*bad, lesson("20260908")))
    assert (reading.remainder.bad_lines, len(reading.rows)) == ([3, 8, 14, 20, 26], 1)


def test_a_class_with_no_end_runs_for_a_term(tmp_path: Path) -> None:
    reading = read(tmp_path, calendar(lesson("20260907", "RRULE:FREQ=WEEKLY")))
    assert reading.rows[0]["weeks"] == list(range(1, 21))
    assert "20 weeks" in reading.remainder.remarks[0].en
