"""What was meant for a plan or a series is never stored as tasks."""

from datetime import date

import pytest
from scenes import NOW

from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.core.records import Task

WORDS = Task(id=1, title="背单词", due_date=date(2026, 10, 21), repeat="FREQ=DAILY", created_at=NOW)


def added(text: str) -> list[str]:
    return [each.title for each in understand(text, Scene(NOW, tasks=[WORDS])) if each.kind == "add_task"]


@pytest.mark.parametrize("heading", ["这些摊到三天里 明天起", "明天起一天一个", "Space these out from tomorrow"])
def test_lines_to_be_spread_over_days_are_not_all_due_on_one(heading):
    assert added(f"{heading}\n- 栈\n- 队列\n- 树") == []


def test_lines_under_a_day_are_tasks():
    assert added("明天的安排\n- 取快递\n- 交作业") == ["取快递", "交作业"]


def test_a_remark_on_a_repeating_task_is_no_second_task():
    assert added("单词今天先缓缓") == []
    assert added("明天买单词书") == ["买单词书"]
