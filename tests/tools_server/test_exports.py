import csv
import io
import json
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import pytest
from icalendar import Calendar
from markdown_it import MarkdownIt

from .harness import Client


async def exported(client: Client, format_: str, **args: Any) -> bytes:
    return read((await client.call("export_tasks", format=format_, **args))["path"])


def read(path: str) -> bytes:
    return Path(path).read_bytes()


async def events(client: Client) -> list[Any]:
    return list(Calendar.from_ical(await exported(client, "ics")).walk("VEVENT"))


async def test_markdown_is_a_checklist(client: Client) -> None:
    await client.add("交作业", due_date="2026-10-26", due_time="20:00", priority="高")
    await client.add("跑步")
    await client.call("complete_task", task_id=2)
    assert (await exported(client, "markdown")).decode().splitlines()[2:] == [
        "- [ ] 交作业（编号 1，2026-10-26 周一 20:00，优先级高）",
        "- [x] 跑步（编号 2，优先级中）",
    ]


async def test_markup_in_a_title_stays_text(client: Client) -> None:
    title = r"<img src=x> ![a](b) *c* `d` &amp; \_e_"
    await client.add(title)
    item = [token for token in MarkdownIt().parse((await exported(client, "markdown")).decode()) if token.children][-1]
    assert [(part.type, part.content) for part in item.children or []] == [("text", f"[ ] {title}（编号 1，优先级中）")]


async def test_csv_opens_in_excel_and_runs_no_formula(client: Client) -> None:
    await client.add('a,"b"', due_date="2026-10-26", due_time="20:00")
    for title in ("=1+1", "@x", "-2"):
        await client.add(title)
    await client.call("complete_task", task_id=2)
    content = await exported(client, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["编号", "任务", "截止日期", "优先级", "状态"],
        ["1", 'a,"b"', "2026-10-26 20:00", "中", "待办"],
        ["2", "'=1+1", "", "中", "已完成"],
        ["3", "'@x", "", "中", "待办"],
        ["4", "'-2", "", "中", "待办"],
    ]


async def test_json_holds_the_tasks_of_the_chosen_status(client: Client) -> None:
    await client.add("a")
    pending = await client.add("b")
    await client.call("complete_task", task_id=1)
    assert json.loads(await exported(client, "json", status="pending")) == {"tasks": [pending], "total": 1}


@pytest.mark.parametrize("format_", ["markdown", "csv", "ics", "json"])
async def test_an_export_never_overwrites(client: Client, tmp_path: Path, format_: str) -> None:
    empty = await client.call("export_tasks", format=format_)
    await client.add("a")
    content = read(empty["path"])
    second = await client.call("export_tasks", format=format_)
    assert (empty["count"], second["count"], Path(second["path"]).parent) == (0, 1, tmp_path / "exports")
    assert read(empty["path"]) == content != read(second["path"])


async def test_each_user_has_a_folder_inside_exports(client: Client, tmp_path: Path) -> None:
    users = ("../..", "a/b", "a_b", "A_B", "名" * 200)
    folders = [Path((await client.but(user=user).call("export_tasks"))["path"]).parent for user in users]
    assert {folder.parent for folder in folders} == {tmp_path / "exports"}
    assert len({folder.name.lower() for folder in folders}) == len(users)


async def test_a_blocked_export_folder_is_named(client: Client, tmp_path: Path) -> None:
    (tmp_path / "exports").touch()
    assert str(tmp_path / "exports") in (await client.refused("export_tasks"))["zh"]


async def test_a_calendar_has_its_zone_events_and_undated_to_dos(client: Client) -> None:
    await client.add("开会; 带电脑, 笔", due_date="2026-10-26", due_time="20:00")
    await client.add("交作业", due_date="2026-10-27")
    await client.add("有空再说")
    zone, timed, all_day, todo = Calendar.from_ical(await exported(client, "ics")).subcomponents
    assert (zone.name, zone["TZID"]) == ("VTIMEZONE", "Asia/Shanghai")
    assert (timed["SUMMARY"], timed["DTSTART"].dt) == ("开会; 带电脑, 笔", datetime(2026, 10, 26, 12, tzinfo=UTC))
    assert (all_day["DTSTART"].dt, all_day["DTEND"].dt) == (date(2026, 10, 27), date(2026, 10, 28))
    assert (todo.name, todo["SUMMARY"]) == ("VTODO", "有空再说")


async def test_an_edited_task_keeps_its_uid(client: Client) -> None:
    await client.add("a", due_date="2026-10-27")
    (first,) = await events(client)
    await client.call("update_task", task_id=1, title="b", due_date="2026-10-28")
    (second,) = await events(client.but(now="2026-11-01T00:00Z", timezone="Europe/London"))
    assert (second["UID"], second["SEQUENCE"]) == (first["UID"], 1)


async def test_only_the_pending_occurrence_repeats_and_a_count_becomes_its_last_day(client: Client) -> None:
    await client.add("备份", due_date="2026-12-31", repeat="FREQ=MONTHLY;COUNT=3")
    await client.call("complete_task", task_id=1)
    done, pending = await events(client)
    assert (done["SUMMARY"], "RRULE" in done) == ("✓ 备份", False)
    assert pending["RRULE"].to_ical() == b"FREQ=MONTHLY;UNTIL=20270228;BYMONTHDAY=-1"


async def test_a_moved_occurrence_overrides_its_place_in_the_series(client: Client) -> None:
    await client.add("周报", due_date="2026-10-29", repeat="FREQ=WEEKLY")
    await client.call("update_task", task_id=1, due_date="2026-10-30")
    series, moved = await events(client)
    assert (series["DTSTART"].dt, series["RRULE"].to_ical()) == (date(2026, 10, 29), b"FREQ=WEEKLY;BYDAY=TH")
    assert (moved["RECURRENCE-ID"].dt, moved["DTSTART"].dt) == (date(2026, 10, 29), date(2026, 10, 30))
    assert moved["UID"] == series["UID"]


async def test_a_workday_series_lists_holidays_and_swapped_days(client: Client) -> None:
    await client.add("听力", due_date="2026-09-30", repeat="FREQ=DAILY", repeat_calendar="workdays")
    lines = (await exported(client, "ics")).decode().splitlines()
    assert {"RRULE:FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR", "EXDATE;VALUE=DATE:20261001", "RDATE;VALUE=DATE:20261010"} <= set(
        lines
    )
