"""Finding stored plans by what the user calls them, and telling how far each has come."""

from datetime import date

from guanjia.agents.language.matching import matches_among
from guanjia.agents.language.references import Selection, Target
from guanjia.agents.replies.tasks import bulleted, joined
from guanjia.agents.task_ops.tools import Tools
from guanjia.agents.unsettled import Unsettled
from guanjia.core.calendar import day_words
from guanjia.core.limits import ROWS_PER_REPLY
from guanjia.core.patterns import regex
from guanjia.core.records import Task
from guanjia.core.slack import PlanState, PlanStates
from guanjia.core.text import fold
from guanjia.core.words import Words

PLAN_SLOT = "which_plan"

_PLAN_ID = regex(r"plan#([0-9]+)")
_EVERY_PLAN = regex("所有|全部|计划[都全]|每个计划|all |both|plans")
PROGRESS = Words("「{title}」已完成 {done}/{total}，还剩 {left} 项", "“{title}”: {done}/{total} done, {left} left")
_DAYS = Words("{first} 到 {last}", "{first} to {last}")
_BEHIND = Words("落后 {count} 项", "{count} behind")
_PAUSED = Words("已暂停", "paused")
PROGRESS_HEADING = Words("计划进度：", "Progress:")
WHICH_PLAN = Words("有 {count} 份计划，你指的是哪一份？", "{count} plans fit. Which one do you mean?")
_HOW_TO_PICK = Words("回复序号或名称即可。", "Reply with its number or name.")


def words_for(plan_ids: list[int]) -> str:
    """A target's words for exactly these plans, whose titles may be alike."""
    return " ".join(f"plan#{plan_id}" for plan_id in plan_ids)


def is_of_whole_plans(selection: Selection) -> bool:
    return selection.in_plan and not selection.model_dump(
        exclude_defaults=True, exclude={"in_plan", "keyword", "status"}
    )


async def plans_called(tools: Tools, words: str) -> list[PlanState]:
    """All of them, if there are no words. Titles are matched as a task's are, so 线代 finds 线性代数."""
    plans = PlanStates.model_validate(await tools.quietly("list_plans")).plans
    if not words:
        return plans
    titled = [Task(id=plan.id, title=plan.title, created_at=tools.work.caller.now) for plan in plans]
    ids = set(map(int, _PLAN_ID.findall(words))) or {task.id for task in matches_among(words, titled)}
    return [plan for plan in plans if plan.id in ids]


async def plans_meant(tools: Tools, target: Target) -> list[PlanState]:
    """None if the target is not of a plan by name or as a whole. Several that fit get a question."""
    if not (target.among.in_plan and (target.words or is_of_whole_plans(target.among))):
        return []
    plans = await plans_called(tools, target.words)
    means_several = _PLAN_ID.search(target.words) or _EVERY_PLAN.search(fold(tools.work.said))
    if len(plans) > 1 and not means_several:
        raise _ambiguous(plans[-ROWS_PER_REPLY:], tools.work.today)
    return plans


def tell_progress(plans: list[PlanState], today: date) -> Words:
    return bulleted(PROGRESS_HEADING, (_line(plan, today) for plan in plans))


def _line(plan: PlanState, today: date) -> Words:
    parts = [PROGRESS.format(title=plan.title, done=plan.done, total=plan.total, left=plan.total - plan.done)]
    if plan.first_day and plan.last_day:
        parts.append(_DAYS.format(first=day_words(plan.first_day, today), last=day_words(plan.last_day, today)))
    parts += [_BEHIND.format(count=plan.behind)] * bool(plan.behind) + [_PAUSED] * plan.paused
    return joined(parts, " · ")


def _ambiguous(plans: list[PlanState], today: date) -> Unsettled:
    numbered = Words("{number}. {line}", "{number}. {line}")
    lines = [numbered.format(number=number, line=_line(plan, today)) for number, plan in enumerate(plans, 1)]
    choices = joined([WHICH_PLAN.format(count=len(plans)), *lines], "\n")
    ids = [plan.id for plan in plans]
    return Unsettled("needs_input", joined([choices, _HOW_TO_PICK], "\n\n"), PLAN_SLOT, task_ids=ids)
