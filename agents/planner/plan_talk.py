"""Telling words about a waiting plan from requests about tasks."""

import re

from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import PlanWishes, read_content_wishes, read_wishes
from guanjia.agents.language.plans.lexicon import has
from guanjia.agents.language.requests import AddTask, Remark, Request, Unsure, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times.types import Span
from guanjia.agents.language.understanding import understand
from guanjia.core.operations import Proposal
from guanjia.core.text import fold

_JOINER = re.compile("[和与及跟、]| and ")


def wishes_for(plan: Proposal, text: str, scene: Scene, *, just_shown: bool) -> tuple[PlanWishes, list[Span]]:
    """The changes asked of the plan, and the spans that say so. 删掉英语作业 is about a task."""
    wishes, spans = read_wishes(text, scene.now)
    of_content, content_spans = read_content_wishes(text, spans)
    if not of_content:
        return wishes, spans
    names = [*of_content.without, *of_content.only]
    is_shown = any(piece in fold(plan.summary) for name in names for piece in _JOINER.split(fold(name)) if piece)
    said = understand("，".join(text[start:end] for start, end in content_spans), scene)
    is_elsewhere = any(_stands_alone(r, scene) for r in said) or any(scene.fit(name) > Fit.NEAR for name in names)
    is_ours = (just_shown or is_shown) and (not is_elsewhere or (just_shown and is_shown))
    return (wishes.then(of_content), [*spans, *content_spans]) if is_ours else (wishes, spans)


def is_plan_talk(text: str, scene: Scene) -> bool:
    """Just after a plan, words that are no sure request are about it, and must not turn into a task."""
    requests = understand(text, scene)
    if any(_stands_alone(request, scene) for request in requests):
        return False
    offers = [reading for request in requests if isinstance(request, Unsure) for reading in request.readings]
    if any(isinstance(reading, AddTask) for reading in offers):
        return True
    return has(fold(text), "plan_talk", "complaint") and not has(fold(text), "task_command", "advice")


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
    return not isinstance(request, Remark | Unsure)
