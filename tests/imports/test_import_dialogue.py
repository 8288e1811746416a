"""From a file to stored records: preview, consent, duplicates, merges and undo."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest
from conftest import Clock
from import_files import (
    ACCOUNT,
    ALIPAY,
    MONEY,
    OWNER,
    TASKS,
    TIME,
    TIMETABLE,
    WECHAT,
    Rows,
    calendar,
    lesson,
    purchase,
    save,
    table,
    wechat,
)

from guanjia import Steward
from guanjia.core.turn import Turn

LUNCH = "2026-10-13 12:00:05", "第一食堂", "套餐", "12.50"
TAXI = "2026-10-13 18:00:00", "滴滴出行", "快车", "18.00"


async def imported(steward: Steward, path: Path) -> Turn:
    preview = await steward.import_file(path)
    assert preview.status == "needs_approval", preview.reply
    return await steward.say("确认")


async def listed(steward: Steward, kind: str, *fields: str) -> list[Any]:
    page = await steward.call(f"list_{kind}", limit=200, **({"status": "all"} if kind == "tasks" else {}))
    rows = sorted(page[kind], key=lambda row: row["id"])
    return [tuple(row[name] for name in fields) if len(fields) > 1 else row[fields[0]] for row in rows]


def staged_files(data_dir: Path) -> int:
    with closing(sqlite3.connect(data_dir / "guanjia.db")) as database:
        return int(database.execute("SELECT count(DISTINCT import_id) FROM staged_parts").fetchone()[0])


async def test_a_bill_is_previewed_written_once_and_undone(steward: Steward, tmp_path: Path) -> None:
    path = save(tmp_path, WECHAT)
    preview = await steward.import_file(path)
    assert (preview.status, preview.pending and preview.pending.kind) == ("needs_approval", "import")
    assert "1252.50" in preview.reply
    assert await listed(steward, "transactions", "id") == []

    await steward.say("导入吧")
    summary = await steward.call("monthly_summary", month="2026-10")
    assert (summary["expense"], summary["income"]) == ("1252.50", "1500.00")
    assert await listed(steward, "transactions", "category") == ["餐饮", "娱乐", "娱乐", "生活费"]

    again = await steward.import_file(path)
    assert (again.status, again.pending) == ("ok", None)
    await steward.say("撤销")
    assert await listed(steward, "transactions", "id") == []
    await imported(steward, path)
    assert len(await listed(steward, "transactions", "id")) == 4


@pytest.mark.sqlite
async def test_the_owner_and_the_accounts_are_stored_nowhere(steward: Steward, tmp_path: Path, data_dir: Path) -> None:
    await imported(steward, save(tmp_path, [*ALIPAY, *ALIPAY[:4]]))
    stored = b"".join(file.read_bytes() for file in data_dir.glob("*.db*"))
    assert "收纳盒".encode() in stored
    assert not any(text.encode() in stored for text in (OWNER, json.dumps(OWNER), ACCOUNT))


async def test_overlapping_bills_add_only_what_is_new(steward: Steward, tmp_path: Path) -> None:
    await imported(steward, save(tmp_path, wechat(purchase(*LUNCH, "41"), purchase(*LUNCH, "42"))))
    await steward.call("update_transaction", transaction_id=1, amount="6.25", date="2026-09-01")
    await imported(steward, save(tmp_path, wechat(purchase(*LUNCH, "42"), purchase(*LUNCH, "43"), purchase(*TAXI))))
    assert await listed(steward, "transactions", "amount") == ["6.25", "12.50", "12.50", "18.00"]

    saved_by_excel = wechat(*[purchase("2026/10/13 12:00", "改了名", "套餐", "12.5", "4.2E+27")] * 3)
    assert (await steward.import_file(save(tmp_path, saved_by_excel))).status == "ok"


async def test_a_deleted_row_comes_back_only_on_request(steward: Steward, tmp_path: Path) -> None:
    await imported(steward, path := save(tmp_path, wechat(purchase(*LUNCH), purchase(*TAXI))))
    await steward.call("delete_transaction", transaction_id=1)
    assert (await steward.import_file(path)).status == "needs_input"
    assert (await steward.say("要")).status == "needs_approval"
    await steward.say("确认")
    assert await listed(steward, "transactions", "amount") == ["18.00", "12.50"]


@pytest.mark.parametrize(
    ("answers", "notes"),
    [
        (["确认"], ["午饭", "打车"]),
        (["合并吧"], ["午饭", "打车"]),
        (["好的，不过不要合并"], ["午饭", "打车", "第一食堂 · 套餐", "滴滴出行 · 快车"]),
        (["第2笔不合并", "确认"], ["午饭", "打车", "滴滴出行 · 快车"]),
    ],
)
async def test_typed_expenses_are_offered_as_merges(
    steward: Steward, tmp_path: Path, answers: list[str], notes: list[str]
) -> None:
    for amount, note in (("12.5", "午饭"), ("18", "打车")):
        await steward.call("add_transaction", amount=amount, date="2026-10-13", note=note)
    path = save(tmp_path, wechat(purchase(*LUNCH), purchase(*TAXI)))
    assert "午饭 ↔ 第一食堂" in (await steward.import_file(path)).reply
    for answer in answers:
        await steward.say(answer)
    assert await listed(steward, "transactions", "note") == notes
    assert (await steward.import_file(path)).status == "ok"
    await steward.say("撤销")
    assert await listed(steward, "transactions", "note", "source") == [("午饭", None), ("打车", None)]


async def test_a_page_changes_the_choices(steward: Steward, tmp_path: Path) -> None:
    await steward.call("add_transaction", amount="12.5", date="2026-10-13")
    pending = (await steward.import_file(save(tmp_path, wechat(purchase(*LUNCH))))).pending
    assert pending
    assert (await steward.decide(pending.id, pending.revision, "approve", changes={"mrege": 0})).status == "rejected"
    await steward.decide(pending.id, pending.revision, "approve", changes={"apart": [1]})
    assert await listed(steward, "transactions", "amount") == ["12.50", "12.50"]


async def test_consent_checks_for_duplicates_again(steward: Steward, tmp_path: Path) -> None:
    path = save(tmp_path, wechat(purchase(*LUNCH), purchase(*TAXI)))
    await steward.import_file(path, "phone")
    await imported(steward, save(tmp_path, wechat(purchase(*LUNCH)), "part.csv"))
    assert (await steward.say("确认", "phone")).status == "needs_approval"
    await steward.say("确认", "phone")
    assert await listed(steward, "transactions", "amount") == ["12.50", "18.00"]


async def test_learned_words_decide_the_category(steward: Steward, tmp_path: Path) -> None:
    await steward.call("add_transaction", amount="5", note="第一食堂")
    await steward.call("update_transaction", transaction_id=1, category="人情")
    await imported(steward, save(tmp_path, wechat(purchase(*LUNCH))))
    assert await listed(steward, "transactions", "category") == ["人情", "人情"]


@pytest.mark.sqlite
async def test_many_rows_stay_out_of_the_turn(steward: Steward, tmp_path: Path, data_dir: Path) -> None:
    path, ticks = save(tmp_path, wechat(*(purchase(*LUNCH, str(n)) for n in range(1, 2_101)))), []
    preview = await steward.import_file(path, on_progress=lambda done, total: ticks.append(done / total))
    receipt = await steward.say("确认")
    assert (await steward.call("list_transactions", limit=0))["total"] == 2_100
    assert len(preview.model_dump_json()) + len(receipt.model_dump_json()) < 6_000
    assert ticks == sorted(ticks)
    assert (len(ticks), ticks[-1], staged_files(data_dir)) == (4, 1, 0)


@pytest.mark.sqlite
async def test_rows_left_waiting_are_cleared(steward: Steward, tmp_path: Path, data_dir: Path, clock: Clock) -> None:
    await steward.import_file(save(tmp_path, WECHAT), "old")
    clock.advance(days=8)
    await steward.import_file(save(tmp_path, ALIPAY), "new")
    late = await steward.say("确认", "old")
    assert (staged_files(data_dir), late.status, late.pending) == (1, "rejected", None)
    assert "重新导入" in late.reply


@pytest.mark.parametrize(
    ("kind", "rows", "fields"),
    [
        ("tasks", [*TASKS, ["'=1+1"]], ("title", "due_date", "due_time", "priority", "status")),
        ("transactions", MONEY, ("amount", "kind", "category", "date", "time", "note", "counterparty")),
        ("activities", TIME, ("minutes", "kind", "date", "time", "subject")),
    ],
)
async def test_our_exports_come_back_the_same(
    steward: Steward, tmp_path: Path, clock: Clock, kind: str, rows: Rows, fields: tuple[str, ...]
) -> None:
    await imported(steward, save(tmp_path, rows))
    which = {"format": "csv", "status": "all"} if kind == "tasks" else {}
    export = Path((await steward.call(f"export_{kind}", **which))["path"])
    assert (await steward.import_file(export)).status == "ok"
    async with Steward.open(tmp_path / "other", timezone="Asia/Shanghai", clock=clock) as other:
        await imported(other, export)
        copied = await listed(other, kind, *fields)
    assert len(copied) == len(rows) - 1
    assert set(copied) == set(await listed(steward, kind, *fields))


async def test_a_task_typed_or_moved_is_not_imported_again(steward: Steward, tmp_path: Path) -> None:
    await steward.call("add_task", title="买电池")
    await imported(steward, path := save(tmp_path, TASKS))
    await steward.call("update_task", task_id=2, due_date="2026-12-01")
    assert (await steward.import_file(path)).status == "ok"
    assert len(await listed(steward, "tasks", "id")) == 3


async def test_a_file_with_no_good_row_is_rejected_by_line(steward: Steward, tmp_path: Path) -> None:
    turn = await steward.import_file(save(tmp_path, table("任务|截止日期", *["交报告|下辈子"] * 14)))
    assert turn.status == "rejected"
    assert all(text in turn.reply for text in ("第 2 行", "下辈子", "12–15"))


async def test_a_timetable_asks_once_for_the_term(steward: Steward, tmp_path: Path) -> None:
    assert (await steward.import_file(path := save(tmp_path, TIMETABLE))).status == "needs_input"
    assert (await steward.say("9月7号")).status == "needs_approval"
    await steward.say("确认")
    classes = (await steward.call("list_classes", start="2026-10-19", end="2026-10-31"))["classes"]
    assert [(each["name"], each["date"]) for each in classes] == [
        ("高等数学", "2026-10-19"),
        ("大学英语", "2026-10-28"),
    ]
    assert (await steward.import_file(path)).status == "ok"
    as_calendar = calendar(lesson("20260907", "RRULE:FREQ=WEEKLY;COUNT=5"))
    assert (await steward.import_file(save(tmp_path, as_calendar))).status == "ok"


async def test_a_calendar_needs_no_term(steward: Steward, tmp_path: Path) -> None:
    await imported(steward, save(tmp_path, calendar(lesson("20260907", "RRULE:FREQ=WEEKLY;UNTIL=20260927T160000Z"))))
    assert (await steward.call("list_classes", start="2026-09-01", end="2026-12-31"))["total"] == 3
    await steward.say("撤销")
    assert (await steward.call("list_classes", start="2026-09-01", end="2026-12-31"))["total"] == 0


async def test_an_outline_becomes_a_plan(steward: Steward, tmp_path: Path) -> None:
    path = save(tmp_path, "# 园艺\n## 土壤\n- 酸碱度\n- 堆肥\n## 修剪\n- 疏枝\n".encode("gbk"), "园艺.md")
    assert (await steward.import_file(path)).status == "needs_input"
    await steward.say("3天")
    await steward.say("加入")
    assert await listed(steward, "tasks", "title") == ["酸碱度", "堆肥", "疏枝"]


@pytest.mark.sqlite
async def test_a_message_never_opens_a_path(steward: Steward, tmp_path: Path, data_dir: Path) -> None:
    path = save(tmp_path, WECHAT)
    for text in (str(path), f"导入 {path}"):
        assert "食堂" not in (await steward.say(text)).reply
    assert staged_files(data_dir) == 0
