"""A data folder that a release left behind opens whole, and what waited in it can still be answered.

Each folder here is named after its release, and is never changed. To add the current one, run
`python tests/released/test_stored_folders.py`.
"""

import asyncio
import json
import shutil
import tempfile
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

import pytest

from guanjia import Steward

HERE = Path(__file__).parent
NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")
SAID = {
    "daily": [
        "9月7号开学",
        "我每天最多学3小时",
        "每周一上午8点到10点有英语课",
        "添加考试：高数，12月28日",
        "周五晚上八点前交实验报告，很重要",
        "每个工作日早上7点提醒我背单词",
        "每月预算1500",
        "记个笔记：栈是后进先出的",
        "好的",
        "十天看完《活着》200页",
        "加入",
        "午饭花了15块，跑步40分钟",
    ],
    "plan": ["帮我排个计划，3天学完：\n- 极限\n- 导数\n- 积分"],
    "note": ["记个笔记：队列是先进先出的"],
    "question": ["买牛奶"],
}
READS = {
    "list_tasks": {"status": "all"},
    "list_plans": {},
    "list_transactions": {},
    "list_activities": {},
    "list_notes": {},
    "search_notes": {"query": "后进"},
    "list_classes": {"start": "2026-10-19", "end": "2026-10-25"},
    "get_profile": {},
    "list_reminders": {},
    "monthly_summary": {"month": "2026-10"},
    "list_history": {},
}

pytestmark = pytest.mark.sqlite


def open_steward(folder):
    return Steward.open(folder, "local", "Asia/Shanghai", lambda: NOW, "rules", "local")


def cut_to(now, then):
    """Without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [cut_to(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.fixture(params=sorted(path.parent.name for path in HERE.glob("*/guanjia.db")))
def folder(request, tmp_path):
    return shutil.copytree(HERE / request.param, tmp_path / "copy")


async def test_every_record_reads_as_it_did(folder):
    then = json.loads((folder / "records.json").read_text("utf-8"))
    async with open_steward(folder) as steward:
        assert cut_to({tool: await steward.call(tool, **READS[tool]) for tool in then}, then) == then


async def test_what_waited_can_be_answered(folder):
    async with open_steward(folder) as steward:
        for conversation in ("plan", "note", "question"):
            assert (await steward.say("好的", conversation)).status == "ok"
        tasks = sorted((await steward.call("list_tasks", limit=200))["tasks"], key=lambda task: task["id"])
        assert [task["title"] for task in tasks[-4:]] == ["极限", "导数", "积分", "买牛奶"]
        assert (await steward.call("search_notes", query="队列"))["total"] == 1


async def test_an_old_request_is_replayed_and_an_old_write_is_undone(folder):
    last = len(SAID["daily"]) - 1
    async with open_steward(folder) as steward:
        assert "15.00" in (await steward.say(SAID["daily"][last], "daily", str(last))).reply
        assert (await steward.call("list_transactions"))["total"] == 1
        await steward.say("撤销", "daily")
        assert [(await steward.call(tool))["total"] for tool in ("list_transactions", "list_activities")] == [0, 0]


async def leave_behind(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        async with open_steward(folder) as steward:
            for conversation, messages in SAID.items():
                for number, message in enumerate(messages):
                    print((await steward.say(message, conversation, str(number))).reply)
            records = {tool: await steward.call(tool, **arguments) for tool, arguments in READS.items()}
        for name in ("guanjia.db", "checkpoints.db"):
            shutil.copyfile(Path(folder, name), target / name)
    (target / "records.json").write_text(json.dumps(records, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(leave_behind(HERE / version("guanjia")))
