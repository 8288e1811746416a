"""Today's agenda, as an MCP resource."""

from datetime import timedelta

from mcp import types
from pydantic import AnyUrl

from guanjia.core import limits
from guanjia.core.calendar import WEEKDAYS
from guanjia.tools_server.formats.plain import checklist_item
from guanjia.tools_server.store import tasks
from guanjia.tools_server.store.scope import Scope

RESOURCE = types.Resource(
    uri=AnyUrl("guanjia://agenda/today"),
    name="agenda",
    title="今日安排",
    description="The pending tasks that are due today, and those left from earlier days.",
    mimeType="text/markdown",
)


async def render(scope: Scope) -> str:
    today = tasks.Filter(due_after=scope.today, due_before=scope.today)
    earlier = tasks.Filter(due_before=scope.today - timedelta(days=1))
    sections = [*await _section(scope, "今天", today), *await _section(scope, "已逾期", earlier)]
    heading = f"# {scope.today} {WEEKDAYS[scope.today.weekday()].zh}"
    return "\n".join([heading, *(sections or ["", "今天没有到期的任务。"]), ""])


async def _section(scope: Scope, heading: str, wanted: tasks.Filter) -> list[str]:
    rows, total = await tasks.find(scope, wanted, limits.ROWS_PER_CALL), await tasks.count(scope, wanted)
    items = [checklist_item(tasks.as_task(scope, row)) for row in rows]
    rest = ["", f"还有 {total - len(rows)} 项没有列出。"] if total > len(rows) else []
    return ["", f"## {heading}（{total}）", "", *items, *rest] if rows else []
