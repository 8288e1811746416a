"""Today's agenda, as an MCP resource."""

from guanjia.core import limits
from guanjia.core.calendar import WEEKDAYS
from guanjia.core.records import Task
from guanjia.tools_server.formats.plain import checklist_item
from guanjia.tools_server.store.scope import Scope
from guanjia.tools_server.tools.family import Resource
from guanjia.tools_server.tools.progress.loads import agenda_of


async def render(scope: Scope) -> str:
    agenda = await agenda_of(scope, limits.ROWS_PER_CALL)
    classes = [f"- {each.start_time}–{each.end_time} {each.name} {each.location}".strip() for each in agenda.classes]
    exams = [f"- {exam.name} {exam.day}，还有 {exam.days_left} 天" for exam in agenda.exams]
    tasks = [
        *_tasks("今天", agenda.tasks, agenda.task_count),
        *_tasks("已逾期", agenda.overdue, agenda.overdue_count),
        *_tasks("落后", agenda.behind, agenda.behind_count),
    ]
    heading = f"# {scope.today} {WEEKDAYS[scope.today.weekday()].zh}"
    body = [*(tasks or ["", "今天没有到期的任务。"]), *_section("课程", classes), *_section("考试", exams)]
    return "\n".join([heading, *body, ""])


def _section(heading: str, lines: list[str]) -> list[str]:
    return ["", f"## {heading}", "", *lines] if lines else []


def _tasks(heading: str, tasks: list[Task], total: int) -> list[str]:
    rest = ["", f"还有 {total - len(tasks)} 项没有列出。"] if total > len(tasks) else []
    return _section(f"{heading}（{total}）", [*map(checklist_item, tasks), *rest])


RESOURCE = Resource(
    "guanjia://agenda/today",
    "agenda",
    "Today's tasks and classes, what is overdue, the planned work that is behind, and exam countdowns.",
    render,
    title="今日安排",
)
