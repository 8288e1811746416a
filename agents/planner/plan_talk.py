"""Telling words about a waiting plan from requests about tasks."""

from guanjia.agents.language.answers import read_answer
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import MakePlan, PlanWishes, read_content_wishes, read_wishes
from guanjia.agents.language.plans.daygroups import find_day_groups
from guanjia.agents.language.plans.lexicon import blank_all, closing, cue, has, opening
from guanjia.agents.language.requests import AddTask, Request, Unsure, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.understanding import understand
from guanjia.agents.planner.sifting import is_firm
from guanjia.agents.scheduler.plans.lookup import look_up
from guanjia.core.operations import Proposal
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_JOINER = regex("[和与及跟、]| and ")


def wishes_for(plan: Proposal, text: str, scene: Scene, *, just_shown: bool) -> tuple[PlanWishes, list[Span]]:
    """The changes asked of the plan, and the spans that say so. 删掉英语作业 is about a task."""
    wishes, spans = read_wishes(text, scene.now, loosely=just_shown)
    of_content, content_spans = read_content_wishes(text, spans)
    if not of_content:
        return wishes, spans
    names = [*of_content.without, *of_content.only]
    is_shown = any(piece in fold(plan.summary) for name in names for piece in _JOINER.split(fold(name)) if piece)
    said = understand("，".join(text[start:end] for start, end in content_spans), scene)
    is_elsewhere = any(_stands_alone(r, scene) for r in said) or any(scene.fit(name) > Fit.NEAR for name in names)
    is_ours = (just_shown or is_shown) and (not is_elsewhere or (just_shown and is_shown))
    return (wishes.then(of_content), [*spans, *content_spans]) if is_ours else (wishes, spans)


def asks_for_another_plan(text: str, requests: list[Request]) -> bool:
    """四天学完内存管理 says what and for how long, so its days are no change to the plan that waits."""
    first = requests[0]
    if not (isinstance(first, MakePlan) and (first.wishes.days or first.wishes.deadline)):
        return False
    changes_the_content = bool(read_content_wishes(text, [])[0])
    return (
        bool(look_up(first.goal).subjects) and not changes_the_content and read_answer(text, "plan").verdict == "none"
    )


def is_plan_talk(text: str, scene: Scene) -> bool:
    """Just after a plan, words that are no sure request are about it, and must not turn into a task."""
    requests = understand(text, scene)
    if any(_stands_alone(request, scene) for request in requests):
        return False
    offers = [reading for request in requests if isinstance(request, Unsure) for reading in request.readings]
    if any(isinstance(reading, AddTask) for reading in offers):
        return True
    return has(fold(text), "plan_talk", "complaint") and not has(fold(text), "task_command", "advice")


def adds_a_plan(text: str, requests: list[Request]) -> bool:
    """把物理计划加入 may mistake which plan waits, but it asks for no task of that name."""
    task = requests[0] if len(requests) == 1 else None
    if not isinstance(task, AddTask) or task.when or task.repeat or has(fold(text), "task_command"):
        return False
    title = fold(task.title)
    return bool(closing(title, "plan")) and not has(title, "errand", "make", "make_short", "existing", "other_topic")


def notes_a_task(text: str, scene: Scene) -> bool:
    """In 明天还书，记一下, the 记一下 is for the task. It is no yes to the plan."""
    folded = fold(text)
    if not has(folded, "task_command") or has(folded, "plan", "off"):
        return False
    others = blank_all(folded[opening(folded, "afterthought") :], cue("task_command"), ",")
    if read_answer(others, "plan").verdict != "none":
        return False
    return all(isinstance(each, AddTask) and _stands_alone(each, scene) for each in understand(text, scene))


def day_taken(plan: Proposal, text: str, scene: Scene) -> str:
    """The 周六 of 周六我得去看牙, if the plan uses it. An errand, or an hour, leaves the day free."""
    folded, groups = fold(text), find_day_groups(fold(text), scene.now)
    if len(groups) != 1 or groups[0].timed or groups[0].deadline or not has(folded, "taken_up"):
        return ""
    if has(folded, "errand", "task_command", "money", "besides", "past", "question", "yes_no", "study", "finish"):
        return ""
    phrase, used = text[slice(*groups[0].span)], {task["due_date"] for task in plan.operations[0].args["tasks"]}
    days = find_times(phrase, scene.now, certain=True)
    return phrase if any(str(each.start) <= day <= str(each.end) for each in days for day in used) else ""


def drops_it(plan: Proposal, requests: list[Request]) -> bool:
    """二叉树计划不要了 names the plan that waits, not a stored one."""
    target = target_of(requests[0]) if [request.kind for request in requests] == ["delete_task"] else None
    words = target.words if target and target.among.in_plan else ""
    return bool(words) and fold(words) in fold(plan.operations[0].args["title"])


def leaves_nothing(plan: Proposal, wishes: PlanWishes) -> bool:
    """The part to leave out is the plan's whole subject."""
    return any(name in plan.operations[0].args["title"].split("：") for name in wishes.without)


def _stands_alone(request: Request, scene: Scene) -> bool:
    """It has a date of its own, or is about tasks that exist."""
    if isinstance(request, AddTask):
        return bool(request.when or request.repeat)
    if target := target_of(request):
        return target.id is not None or target.every or bool(target.among) or scene.fit(target.words) > Fit.NEAR
    return is_firm(request)
