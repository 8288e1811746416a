"""When a message goes to the model, and what the model may then do."""

import re
from itertools import pairwise

from guanjia.agents.language import understanding
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.plans import MakePlan
from guanjia.agents.language.requests import READS, AddTask, EditTask, Remark, Request, Unsure, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.catalogue import CATALOGUE
from guanjia.core.text import fold

_OPEN_TOPICS = ("not_understood", "unsupported", "advice", "small_talk", "left_alone", "no_match")
_PLEASANTRIES = ("greeting", "thanks", "goodbye", "small_talk")
_FORBIDDING = ("left_alone", "advice", "dropped", "help")
_LOOKUPS = ("get_weather", "search_web")
# No model is given a tool for these: they turn on the conversation's own state, or on computing dates.
_FOR_CODE = ("answer_proposal", "undo", "history", "next_page", "date_question")
_TOPICS_FOR_CODE = ("help", "today", "unsupported_format", "unsupported_record", "agreed", "dropped")

_TASK_TOOLS = ("list_tasks", "add_task", "update_task", "complete_task", "reopen_task", "delete_task")
_TOOLS_BY_INTENT = {
    "not_understood": (*_TASK_TOOLS, "make_plan"),
    "agreed": (*_TASK_TOOLS, "make_plan"),
    "unsure": (*_TASK_TOOLS, "make_plan"),
    "left_alone": _TASK_TOOLS,
    "no_match": ("list_tasks", "complete_task"),
    "advice": ("list_tasks", "make_plan"),
    "unsupported": ("list_tasks", "calculate", "search_web"),
    "small_talk": ("list_tasks", "add_task", "complete_task"),
    "edit_task": ("list_tasks", "update_task"),
    "show_task": ("list_tasks",),
    **{kind: ("list_tasks", kind) for kind in ("complete_task", "reopen_task", "delete_task")},
}
_SUPERLATIVE = re.compile(r"最[晚早迟近远急先].{0,4}的|\b(?:latest|earliest|soonest|most urgent|due last)\b")
_CUES = {
    "calculate": re.compile(
        r"算|乘|除以|[加减]上?\d|平均|倍|平方|差多少|\d ?[-+*/×÷^%]|calcul|times|plus|minus|divid|multipl|average"
    ),
    "get_weather": re.compile(r"天气|气温|温度|[几少]度|[雨雪伞冷热]|weather|temperature|forecast|rain|snow|umbrella"),
    "search_web": re.compile(r"搜|网上|上网|查一?[查下]|最新|新闻|search|google|look up|online|latest|news"),
    "export_tasks": re.compile(r"导出|export|csv|\bics\b"),
    "make_plan": re.compile(r"计划|规划|\bplan"),
    "add_task": re.compile(r"提醒|添加|加[个一到进]|记[一下上]|remind|\badd"),
    "update_task": re.compile(r"提前|推迟|改[到成为]|挪|\bmove|postpone|reschedul"),
}


def is_for_code(requests: list[Request]) -> bool:
    """Whatever the mode. A pasted outline is among them, since its leaves must stay as typed."""
    if any(request.kind in _FOR_CODE or _brings_content(request) for request in _readings(requests)):
        return True
    return all(isinstance(request, Remark) and request.topic in _TOPICS_FOR_CODE for request in requests)


def is_sure(requests: list[Request], text: str, scene: Scene) -> bool:
    asked = [request for request in requests if not isinstance(request, Remark)]
    if not asked:
        return not _topics(requests) & set(_OPEN_TOPICS)
    doubtful = any(isinstance(request, Unsure) or _needs_the_list(request, text, scene) for request in asked)
    return not (doubtful or _builds_on_a_lookup(requests))


def blocks_writes(requests: list[Request], text: str, scene: Scene) -> bool:
    """A negation, a question, a hypothesis or mere chat: a model's write then needs the user's consent."""
    topics = _topics(requests)
    only_chat = all(isinstance(request, Remark) for request in requests) and topics <= set(_PLEASANTRIES)
    if only_chat or topics & set(_FORBIDDING):
        return True
    return any(clause.mood != "plain" for clause in understanding.explain(text, scene).clauses)


def dates_itself(requests: list[Request]) -> bool:
    """Each request gives its own date, so a model has no cause to take one from another task or turn."""
    return all(isinstance(request, AddTask | EditTask) and request.when for request in requests)


def tools_for(requests: list[Request], text: str) -> list[str]:
    """Only what the intent needs: a small model chooses better from a short list, and every tool costs tokens."""
    intents = {request.kind for request in (*requests, *_readings(requests))} | _topics(requests)
    wanted = {name for intent in intents for name in _TOOLS_BY_INTENT.get(intent, (intent,))}
    wanted |= {name for name, cue in _CUES.items() if cue.search(fold(text))}
    return [name for name in CATALOGUE if name in wanted]


def _readings(requests: list[Request]) -> list[Request]:
    return [each for request in requests for each in (request.readings if isinstance(request, Unsure) else [request])]


def _topics(requests: list[Request]) -> set[str]:
    return {request.topic for request in requests if isinstance(request, Remark)}


def _brings_content(request: Request) -> bool:
    return isinstance(request, MakePlan) and bool(request.outline or request.quantity)


def _needs_the_list(request: Request, text: str, scene: Scene) -> bool:
    """最晚截止的那项, or words that are in no title: only a look at the list can tell which task is meant."""
    target = target_of(request)
    if target is None or target.every:
        return False
    if not target.is_named:
        return bool(_SUPERLATIVE.search(fold(text)))
    return bool(target.words) and scene.fit(target.words) == Fit.NONE


def _builds_on_a_lookup(requests: list[Request]) -> bool:
    """查明天的气温再乘3: something other than a lookup follows one, or follows a list and was not understood."""
    kinds = [r.topic if isinstance(r, Remark) else r.kind for r in requests]
    kinds = [kind for kind in kinds if kind not in _PLEASANTRIES]
    return any(
        (first in _LOOKUPS and then not in _LOOKUPS) or (first in READS and then in _OPEN_TOPICS)
        for first, then in pairwise(kinds)
    )
