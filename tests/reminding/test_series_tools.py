from datetime import date, timedelta
from pathlib import Path

import pytest
from icalendar import Calendar

from guanjia import ToolError
from guanjia.agents.replies.repeats import rule_words

WEEKLY = {"title": "组会", "due_date": "2026-10-22", "due_time": "14:00", "repeat": "FREQ=WEEKLY;COUNT=4"}


async def days(steward):
    found = await steward.call("list_occurrences", start="2026-10-01", end="2026-12-31")
    return [(each["date"][5:], each["projected"]) for each in found["occurrences"]]


async def test_skipped_occurrences_leave_the_calendar_and_still_count(steward):
    await steward.call("add_task", **WEEKLY)
    await steward.call("skip_occurrence", task_id=1, start="2026-10-29")
    assert await days(steward) == [("10-22", False), ("11-05", True), ("11-12", True)]
    await steward.call("skip_occurrence", task_id=1)
    assert await days(steward) == [("11-05", False), ("11-12", True)]
    with pytest.raises(ToolError, match=r"没有下一次|no occurrence after"):
        await steward.call("skip_occurrence", task_id=1, start="2026-11-01", end="2026-11-30")


@pytest.mark.parametrize(("weekdays", "kept"), [("TH", ["2026-10-30"]), ("MO,TH", None)])
async def test_a_skipped_week_stays_skipped_when_the_series_moves(steward, weekdays, kept):
    await steward.call("add_task", **WEEKLY | {"repeat": f"FREQ=WEEKLY;BYDAY={weekdays}"})
    await steward.call("skip_occurrence", task_id=1, start="2026-10-29")
    moved = await steward.call("update_task", task_id=1, due_date="2026-10-23", repeat="FREQ=WEEKLY;BYDAY=FR")
    assert moved["skipped_dates"] == kept


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("list_occurrences", {"start": "2026-10-01", "end": "2028-01-01"}),
        ("list_occurrences", {"start": "2026-10-01", "end": ""}),
        *(
            ("add_task", {"title": "a", "reminder": bad})
            for bad in ("soon", "1d@25:00", "999d@08:00", "1m,2m,3m,4m,5m,6m")
        ),
    ],
)
async def test_bad_arguments_are_refused(steward, tool, args):
    with pytest.raises(ToolError) as refusal:
        await steward.call(tool, **args)
    assert refusal.value.code == "bad_arguments"


async def test_an_export_carries_alarms_and_skips(steward):
    await steward.call("add_task", **WEEKLY, reminder="30m")
    await steward.call("skip_occurrence", task_id=1, start="2026-10-29")
    await steward.call("add_task", title="交材料", due_date="2026-10-23", reminder="1d@20:00,2026-10-21T18:00")
    path = Path((await steward.call("export_tasks", format="ics"))["path"])
    series, single = Calendar.from_ical(path.read_bytes()).walk("VEVENT")
    assert series["exdate"].dts[0].dt.date() == date(2026, 10, 29)
    assert [alarm["trigger"].dt for alarm in series.walk("VALARM")] == [timedelta(minutes=-30)]
    evening, once = (alarm["trigger"].dt for alarm in single.walk("VALARM"))
    assert (evening, once.isoformat()) == (timedelta(hours=-4), "2026-10-21T10:00:00+00:00")


@pytest.mark.parametrize(
    ("rule", "zh", "en"),
    [
        ("WEEKLY;INTERVAL=2;BYDAY=MO,TH", "每 2 周的周一、周四", "every 2 weeks on Mon, Thu"),
        ("MONTHLY;BYMONTHDAY=31;COUNT=3", "每月31号，共 3 次", "every month on the 31st, 3 times in all"),
        ("MONTHLY;BYMONTHDAY=-1", "每月最后一天", "every month on the last day"),
        ("MONTHLY;BYDAY=-1FR", "每月最后一个周五", "every month on the last Fri"),
        ("YEARLY;BYMONTH=3;BYMONTHDAY=2", "每年3月2号", "every year on the 2nd of Mar"),
        ("DAILY;UNTIL=20261231", "每天，到 12月31日 周四 为止", "every day until Thu 31 Dec"),
    ],
)
def test_a_rule_is_told_in_plain_words(rule, zh, en):
    words = rule_words(f"FREQ={rule}", False, date(2026, 10, 21))
    assert (words.zh, words.en) == (zh, en)
