"""Requests that change no record: lists, one task, exports and the history."""

from datetime import date

from guanjia.agents.desks.campus.agenda import tell_what_else_is_on
from guanjia.agents.language.lookups import Lookup
from guanjia.agents.language.matching import matches_among
from guanjia.agents.language.references import Selection
from guanjia.agents.language.requests import Export, ListTasks, ShowTask
from guanjia.agents.replies.lists import ALSO_BEHIND, ALSO_OVERDUE, tell_page
from guanjia.agents.replies.receipts import tell_history
from guanjia.agents.replies.tasks import bulleted, counted, joined, line_of
from guanjia.agents.task_ops.lookups import look_up
from guanjia.agents.task_ops.references import filters_of, in_list_order, resolve
from guanjia.agents.task_ops.stored_plans import is_of_whole_plans, plans_called, tell_progress
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Listing, Step, Window
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import HistoryPage, Json
from guanjia.core.records import Task, TaskPage
from guanjia.core.words import Words

_EXPORTED = Words("已导出 {tasks}到：\n{path}", "Exported {tasks} to:\n{path}")
_NO_MORE = Words("没有更多了。", "There is no more to show.")
_FIT = Words("有 {count} 条对得上：", "{count} tasks fit:")
_STILL_OPEN = Words("{line}（还没完成{left}）", "{line} (not done yet{left})")
_DAYS_LEFT = Words("，还有 {days} 天", "; days left: {days}")
_HISTORY_ROWS = 10


async def read(tools: Tools, step: Step) -> None:
    request, window = step.request, step.dates.window if step.dates else None
    if isinstance(request, ListTasks):
        await _list(tools, request, window)
    elif isinstance(request, ShowTask):
        await _show(tools, request, window)
    elif isinstance(request, Lookup):
        await look_up(tools, request)
    elif isinstance(request, Export):
        result = await tools.call("export_tasks", format=request.format, status=request.status)
        tools.work.tell(_EXPORTED.format(tasks=counted(result["count"]), path=result["path"]))
    elif request.kind == "history":
        page = HistoryPage.model_validate(await tools.call("list_history", limit=_HISTORY_ROWS))
        tools.work.tell(tell_history(page, tools.work.today))
    elif (listing := tools.work.memory.listing) and listing.offset < listing.total:
        _tell(tools, await _page(tools, listing.filters, listing.offset), listing.filters, listing.offset)
    else:
        tools.work.tell(_NO_MORE)


async def _page(tools: Tools, filters: Json, offset: int = 0) -> TaskPage:
    paging = {"limit": ROWS_PER_REPLY} | ({"offset": offset} if offset else {})
    return TaskPage.model_validate(await tools.call("list_tasks", **filters, **paging))


async def _list(tools: Tools, request: ListTasks, window: Window | None) -> None:
    selection, work = request.selection, tools.work
    filters = filters_of(selection, window, by_completion=selection.status == "done")
    plans = await plans_called(tools, selection.keyword) if selection.in_plan else []
    if plans and is_of_whole_plans(selection):
        work.tell(tell_progress(plans, work.today))
    if not (plans and selection.keyword):
        await _list_tasks(tools, request, window, filters)
        return
    del filters["keyword"]  # it named the plans, not their tasks
    for plan in plans:
        await _list_tasks(tools, request, window, filters | {"plan_id": plan.id})


async def _list_tasks(tools: Tools, request: ListTasks, window: Window | None, filters: Json) -> None:
    selection, work = request.selection, tools.work
    if "keyword" in filters and not selection.status and not window:
        filters["status"] = "all"
    page = await _page(tools, filters)
    if "keyword" in filters and not page.tasks:  # 计网 is in no title letter for letter
        rest = {name: value for name, value in filters.items() if name != "keyword"}
        found = matches_among(selection.keyword, await tools.every_task(rest))[:ROWS_PER_REPLY]
        page = TaskPage(tasks=found, total=len(found))
    if request.soonest and page.tasks:
        first = [task for task in page.tasks if task.due_date == page.tasks[0].due_date]
        page, filters = TaskPage(tasks=first, total=len(first)), filters | _on(first[0].due_date)
    _tell(tools, page, filters, 0)
    if window and window[0] == work.today and not selection.status:
        await _tell_left_over(tools)
    if window and selection == Selection(due=selection.due):
        tell_what_else_is_on(work, window)


async def _tell_left_over(tools: Tools) -> None:
    """A planned day that slipped is behind. Only a real deadline is overdue."""
    earlier = {"due_before": date.fromordinal(tools.work.today.toordinal() - 1), "limit": 0}
    if not (total := (await tools.quietly("list_tasks", **earlier))["total"]):
        return
    overdue = (await tools.quietly("list_tasks", **earlier, overdue=True))["total"]
    for words, count in ((ALSO_OVERDUE, overdue), (ALSO_BEHIND, total - overdue)):
        if count:
            tools.work.tell(words.format(count=count))


def _on(day: date | None) -> Json:
    return {"due_after": day.isoformat(), "due_before": day.isoformat()} if day else {}


def _tell(tools: Tools, page: TaskPage, filters: Json, offset: int) -> None:
    work = tools.work
    work.tell(tell_page(page, filters, offset, work.today))
    work.memory.listing = Listing(filters=filters, offset=offset + len(page.tasks), total=page.total)
    work.memory.listed = [task.id for task in page.tasks]
    work.memory.focus = work.memory.listed


async def _show(tools: Tools, request: ShowTask, window: Window | None) -> None:
    """A question that fits several tasks is answered for all of them."""
    work = tools.work
    try:
        tasks = await resolve(tools, request.target, window, "pending")
    except Unsettled as problem:
        tasks = [task for task_id in problem.task_ids if (task := await tools.task(task_id))]
        if not tasks:
            raise
    lines = [_with_progress(task, work.today) for task in in_list_order(tasks)]
    work.tell(lines[0] if len(lines) == 1 else bulleted(_FIT.format(count=len(lines)), lines))
    work.memory.focus = [task.id for task in in_list_order(tasks)]
    if len(tasks) > 1:
        work.memory.listed = work.memory.focus


def _with_progress(task: Task, today: date) -> Words:
    if task.status == "done":
        return line_of(task, today)
    days = (task.due_date - today).days if task.due_date else 0
    return _STILL_OPEN.format(line=line_of(task, today), left=joined([_DAYS_LEFT.format(days=days)] * (days > 0), ""))
