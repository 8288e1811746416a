"""From a description to real tasks. Several that fit get a question, and none that fits writes nothing."""

from collections.abc import Sequence
from datetime import date

from guanjia.agents.language.matching import GAP, Fit, best_matches, matches_among
from guanjia.agents.language.references import Selection, Target
from guanjia.agents.language.requests import at_places
from guanjia.agents.replies.lists import describe
from guanjia.agents.replies.questions import target_name
from guanjia.agents.replies.tasks import bulleted, joined, line_of
from guanjia.agents.task_ops.stored_plans import plans_meant
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.agents.work import Window
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.operations import Json
from guanjia.core.records import Status, Task
from guanjia.core.slack import PlanState
from guanjia.core.words import Words

TARGET_SLOT = "target"

_NO_SUCH_ID = Words("没有编号为 {id} 的任务。", "There is no task {id}.")
_NO_SUCH_PLACE = Words(
    "刚才的列表只有 {count} 项，没有第 {place} 项。", "The last list had {count}, so there is no number {place}."
)
_NO_LIST = Words(
    "我还没有给你列过任务，不知道你指的是哪一条。请告诉我任务的名称或编号。",
    "I haven't shown a list yet, so I can't tell which you mean. Give me the task's name or number.",
)
_WHICH = Words("你指的是哪一条任务？请告诉我名称或编号。", "Which task do you mean? Give me its name or number.")
_NOT_FOUND = Words(
    "没有找到和「{name}」对应的任务，没有改动。可以告诉我它的名称或编号。",
    "No task matches “{name}”, so nothing changed. You can give me its name or number.",
)
_SEVERAL = Words("有 {count} 条都对得上，你指的是哪一条？", "{count} tasks fit. Which one do you mean?")
_HOW_TO_PICK = Words("回复编号或名称即可。", "Reply with its number or name.")
_NEAR = Words(
    "没有完全对得上「{name}」的任务。你指的是 {task} 吗？", "No task quite matches “{name}”. Do you mean {task}?"
)
NONE_FIT = Words("没有{what}，所以没有改动。", "There are no {what}, so nothing changed.")


def filters_of(selection: Selection, window: Window | None, *, by_completion: bool = False) -> Json:
    """The arguments of `list_tasks`."""
    filters = selection.model_dump(exclude_defaults=True, exclude={"due"})
    field = "completed" if by_completion else "due"
    edges = zip(("after", "before"), window or (None, None), strict=True)
    return filters | {f"{field}_{edge}": day.isoformat() for edge, day in edges if day and day < date.max}


async def resolve(
    tools: Tools, target: Target, window: Window | None, prefer: Status, *, any_status: bool = False
) -> list[Task]:
    """`any_status` lets "all tasks" take in the done ones, as it does for a deletion."""
    if target.id is not None:
        return [await _by_id(tools, target.id)]
    if target.place is not None:
        return [await _by_id(tools, _at_place(tools.work.memory.listed, target.place))]
    if target.every and (plans := await plans_meant(tools, target)):
        return await _of_plans(tools, target, window, "all" if any_status else prefer, plans)
    if target.every and not (target.recent and tools.work.memory.focus):
        return await _every(
            tools, target, window, "all" if any_status and not target.among and not target.words else prefer
        )
    if not target.is_named:
        return await _in_focus(tools, target.every)
    pool = tools.work.recalled.tasks
    if target.among:
        pool = await tools.every_task({"status": prefer} | filters_of(target.among, window))
    return [_the_one(tools, target, pool, prefer)]


async def _by_id(tools: Tools, task_id: int) -> Task:
    if task := await tools.task(task_id):
        return task
    raise Unsettled("rejected", _NO_SUCH_ID.format(id=task_id))


def _at_place(listed: list[int], place: int) -> int:
    if not listed:
        raise Unsettled("needs_input", _NO_LIST, TARGET_SLOT)
    found = at_places(listed, place)
    if not found:
        raise Unsettled("rejected", _NO_SUCH_PLACE.format(count=len(listed), place=abs(place)))
    return found[0]


async def _in_focus(tools: Tools, several: bool) -> list[Task]:
    tasks = [task for task_id in tools.work.memory.focus if (task := await tools.task(task_id))]
    if not tasks:
        raise Unsettled("needs_input", _WHICH, TARGET_SLOT)
    if len(tasks) > 1 and not several:
        raise _ambiguous(tools, tasks)
    return tasks


async def _every(tools: Tools, target: Target, window: Window | None, status: str) -> list[Task]:
    filters = {"status": status} | filters_of(target.among, window)
    tasks = await tools.every_task(filters)
    if target.words:
        tasks = matches_among(target.words, tasks)
    return await _unspared(tools, target, tasks, filters | {"keyword": target.words.replace(GAP, " ")})


async def _of_plans(
    tools: Tools, target: Target, window: Window | None, status: str, plans: list[PlanState]
) -> list[Task]:
    filters = {"status": status} | filters_of(target.among, window)
    tasks = [task for plan in plans for task in await tools.every_task(filters | {"plan_id": plan.id})]
    if status == "all" and not target.among.status:  # dropping a plan keeps finished work, until that is all it has
        tasks = [task for task in tasks if task.status == "pending"] or tasks
    return await _unspared(tools, target, tasks, filters)


async def _unspared(tools: Tools, target: Target, tasks: list[Task], filters: Json) -> list[Task]:
    for spared in target.sparing:
        kept = await resolve(tools, spared, None, "pending")
        tasks = [task for task in tasks if all(task.id != other.id for other in kept)]
    if not tasks:
        raise Unsettled("rejected", NONE_FIT.format(what=describe(filters, tools.work.today)))
    return tasks


def _the_one(tools: Tools, target: Target, pool: Sequence[Task], prefer: Status) -> Task:
    matches = best_matches(target.words, pool, prefer) if target.words else []
    tasks = [match.task for match in matches] if target.words else list(pool)
    if target.recent:
        tasks = [task for task in tasks if task.id in tools.work.memory.focus] or tasks
    if not tasks:
        raise Unsettled("needs_input", _NOT_FOUND.format(name=target_name(target)), TARGET_SLOT)
    if len(tasks) > 1:
        raise _ambiguous(tools, tasks)
    if matches and matches[0].fit == Fit.NEAR:
        question = _NEAR.format(name=target_name(target), task=line_of(tasks[0], tools.work.today))
        raise Unsettled("needs_input", question, TARGET_SLOT, task_ids=[tasks[0].id])
    return tasks[0]


def _ambiguous(tools: Tools, tasks: list[Task]) -> Unsettled:
    tasks = in_list_order(tasks)
    choices = bulleted(_SEVERAL.format(count=len(tasks)), (line_of(task, tools.work.today) for task in tasks))
    ids = [task.id for task in tasks[:ROWS_PER_REPLY]]
    return Unsettled("needs_input", joined([choices, _HOW_TO_PICK], "\n\n"), TARGET_SLOT, task_ids=ids)


def in_list_order(tasks: Sequence[Task]) -> list[Task]:
    return sorted(
        tasks, key=lambda task: (task.due_date is None, str(task.due_date), "高中低".index(task.priority), task.id)
    )
