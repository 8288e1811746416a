import io
from collections.abc import Callable
from datetime import datetime
from typing import Any

import pytest
from rich.cells import cell_len
from rich.console import Console

from guanjia.cli.explain_view import show_explanation
from guanjia.cli.history_view import show_history
from guanjia.cli.turn_view import call_line, proposal_name, show_calls, show_reply
from guanjia.core.explanation import Explanation
from guanjia.core.operations import HistoryPage
from guanjia.core.turn import Branch, Call, Fault, Pending, Turn

NOW = datetime.fromisoformat("2026-10-21T10:00:00+08:00")
SUNNY = {"summary": "晴", "temperature_min": -3.0, "temperature_max": 5.5}
UNRULY = "[bold]甲[/] :smile: \x1b[2J\x9b31m\x07\r\u202e乙"


def drawn(show: Callable[..., None], *what: Any, width: int = 60) -> str:
    screen = io.StringIO()
    show(Console(file=screen, width=width, color_system=None, legacy_windows=False), *what)
    return screen.getvalue()


def proposal(tree: Branch, reply: str) -> Turn:
    pending = Pending(id="p", revision=1, kind="plan", summary="", tree=tree)
    return Turn(id="t", status="needs_approval", reply=reply, pending=pending)


def history(*changes: Any, **entry: Any) -> HistoryPage:
    usual = {"id": 1, "at": "2026-10-20T17:30:00Z", "conversation": "default", "said": "改一下", "undone": False}
    made = usual | {"is_undo": False, "changes": changes, "total_changes": len(changes)} | entry
    return HistoryPage.model_validate({"entries": [made], "total": 1})


def task(**fields: Any) -> dict[str, Any]:
    return {"id": 3, "title": "交作业", "created_at": NOW, **fields}


@pytest.mark.parametrize(
    ("result", "ending"),
    [
        ({"id": 3, "title": "交作业", "status": "pending"}, "#3 交作业"),
        ({"id": 3, "title": "交作业", "status": "done"}, "#3 已完成 交作业"),
        ({"tasks": [], "total": 42}, "共 42 项"),
        ({"path": "tasks.csv", "count": 7}, "7 项"),
        ({"id": 1, "title": "二叉树", "count": 12}, "计划 #1，12 项：二叉树"),
        ({"said": "删掉它", "tasks": [{}, {}]}, "撤销 2 项：删掉它"),
        ({"expression": "12*8", "result": "96", "exact": True}, "96"),
        ({"expression": "1/3", "result": "0.3333", "exact": False}, "≈ 0.3333"),
        ({"place": {"name": "北京"}, "days": [SUNNY]}, "北京 晴 -3~5.5°C"),
        ({"place": {"name": "北京"}, "days": [{"summary": "雨"}, SUNNY]}, "北京 雨 等 2 天"),
        ({"query": "红黑树", "results": [{}, {}]}, "2 条结果"),
        ({"id": 2, "kind": "运动", "minutes": 40}, "#2 运动 40 分钟"),
        ({"id": 1, "kind": "term", "name": None, "minutes": None}, "#1 term"),
        ({"id": 2, "name": "线代", "weekday": 1}, "#2 线代"),
        ({"moved": 13, "done": 0}, "移动 13 项"),
        ({"added": 2, "skipped": 0}, "新增 2 项"),
        ({"degrees": 18}, '{"degrees": 18}'),
    ],
)
def test_a_call_shows_its_arguments_and_result(result: dict[str, Any], ending: str) -> None:
    call = Call(name="tool", args={"task_id": 3, "due_date": "", "repeat": None}, result=result)
    assert call_line(call, 80) == f'· tool(task_id=3, due_date="") → {ending}'


def test_an_outside_call_shows_its_server_and_the_start_of_its_text() -> None:
    call = Call(name="mcp__notes__read", args={"file": "a.md"}, result={"text": "第一行\n第二行"})
    assert call_line(call, 80) == "· notes/read(file=a.md) → 第一行 第二行"


def test_a_refused_call_shows_why() -> None:
    call = Call(name="delete_task", args={"task_id": 9}, error=Fault(code="not_found", message="没有任务 9。"))
    assert call_line(call, 80).endswith("not_found: 没有任务 9。")


@pytest.mark.parametrize("width", [40, 41, 80])
def test_a_long_call_is_cut_to_one_line_and_keeps_its_result(width: int) -> None:
    title = "很长的\n标题" * 30
    line = call_line(Call(name="add_task", args={"title": title}, result={"id": 3, "title": title}), width)
    assert cell_len(line) <= width
    assert "\n" not in line
    assert "→ #3" in line


def test_a_plan_is_drawn_as_a_tree_in_place_of_its_list() -> None:
    tree = Branch(
        label="二叉树", children=[Branch(label="第1天", children=[Branch(label="遍历")]), Branch(label="第2天")]
    )
    text = drawn(show_reply, proposal(tree, f"计划如下：\n{tree.as_markdown()}\n\n要加入吗？"))
    assert text == "计划如下：\n二叉树\n├── 第1天\n│   └── 遍历\n└── 第2天\n\n要加入吗？\n"


def test_a_reply_that_does_not_show_the_waiting_plan_gets_no_tree() -> None:
    assert drawn(show_reply, proposal(Branch(label="二叉树"), "计划还在等你。")) == "计划还在等你。\n"


@pytest.mark.parametrize(("kind", "name"), [("plan", "二叉树"), ("delete", "如下：\n- 二叉树\n  - 遍历")])
def test_a_waiting_plan_goes_by_its_root_and_other_proposals_by_their_summary(kind: str, name: str) -> None:
    assert proposal_name(Pending(id="p", revision=1, kind=kind, summary="如下：\n- 二叉树\n  - 遍历")) == name


def test_a_path_longer_than_the_screen_stays_in_one_piece() -> None:
    path = "C:\\Users\\Li Lei\\" + "很长的 文件夹\\" * 10 + "tasks.csv"
    assert path in drawn(show_reply, Turn(id="t", status="ok", reply=f"已导出到 {path}"), width=30)


def test_text_is_never_markup_and_never_steers_the_terminal() -> None:
    tree = Branch(label=UNRULY)
    called = Turn(id="t", status="ok", reply=UNRULY, calls=[Call(name="add_task", args={"title": UNRULY})])
    span = {"start": 0, "end": 1, "text": UNRULY, "kind": "quote", "value": UNRULY}
    clause = {"text": UNRULY, "mood": "", "verdict": UNRULY, "candidates": []}
    explanation = Explanation.model_validate({"spans": [span], "clauses": [clause], "requests": [{"title": UNRULY}]})
    for text in (
        drawn(show_reply, called),
        drawn(show_calls, called),
        drawn(show_reply, proposal(tree, tree.as_markdown())),
        drawn(show_history, history({"after": task(title=UNRULY)}, said=UNRULY, conversation=UNRULY), NOW),
        drawn(show_explanation, explanation, width=200),
    ):
        assert "[bold]甲[/] :smile:" in text
        assert text.replace("\n", "").isprintable()


def test_history_does_not_pass_an_undo_off_as_the_message_that_it_undid() -> None:
    assert "撤销「改一下」" in drawn(show_history, history({"before": task()}, is_undo=True), NOW)


def test_history_tells_each_change_in_the_users_own_time() -> None:
    page = history(
        {"after": task(due_date="2026-10-22", due_time="15:00")},
        {"before": task(), "after": task(due_date="2026-10-23", priority="高")},
        {"before": task(), "after": task(status="done")},
        {"before": task()},
        total_changes=6,
        undone=True,
    )
    assert drawn(show_history, page, NOW).splitlines() == [
        "10月21日 周三 01:30  改一下（已撤销）",
        "  添加 #3 交作业（10月22日 周四 15:00）",
        "  修改 #3 交作业：日期 无 → 10月23日 周五，优先级 中 → 高",
        "  完成 #3 交作业",
        "  删除 #3 交作业",
        "  … 另有 2 项",
    ]
