"""Reading a message as the planner would, with no store behind it."""

from datetime import datetime

from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")  # a Wednesday
TITLES = ("交高等数学作业", "写英语作文", "取快递", "还图书馆的书", "计算机网络实验报告", "History essay")
DONE_TITLE = "背单词"
WRITES = ("add_task", "edit_task", "complete_task", "reopen_task", "delete_task", "undo")


def tasks(*titles, status="pending", first_id=1):
    return [Task(id=n, title=title, status=status, created_at=NOW) for n, title in enumerate(titles, first_id)]


def scene(**context):
    return Scene(NOW, tasks(*TITLES) + tasks(DONE_TITLE, status="done", first_id=len(TITLES) + 1), **context)


def writes(text, **context):
    return [request for request in understand(text, scene(**context)) if request.kind in WRITES]
