"""When a message goes to the model, and what the model may then do."""

from itertools import pairwise

from guanjia.agents.language import understanding
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.notes.requests import DraftNote
from guanjia.agents.language.requests import READS, AddTask, EditTask, Remark, Request, Unsure, target_of
from guanjia.agents.language.scene import Scene
from guanjia.agents.model.catalogue import CATALOGUE
from guanjia.agents.model.reach import has_a_tool
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_OPEN_TOPICS = ("not_understood", "unsupported", "advice", "small_talk", "left_alone", "no_match", "unsupported_record")
_PLEASANTRIES = ("greeting", "thanks", "goodbye", "small_talk")
_FORBIDDING = ("left_alone", "advice", "dropped", "help")
_LOOKUPS = ("get_weather", "search_web")
_TOPICS_FOR_CODE = ("help", "today", "unsupported_format", "agreed", "dropped")

_MOST_TOOLS = 12
_TASK_TOOLS = ("list_tasks", "add_task", "update_task", "complete_task", "reopen_task", "delete_task")
_TOOLS_BY_INTENT = {
    "not_understood": (*_TASK_TOOLS, "make_plan"),
    "agreed": (*_TASK_TOOLS, "make_plan"),
    "unsure": (*_TASK_TOOLS, "make_plan"),
    "left_alone": _TASK_TOOLS,
    "no_match": ("list_tasks", "complete_task"),
    "advice": ("list_tasks", "make_plan"),
    "unsupported": ("list_tasks", "calculate", "search_web", "ask_notes"),
    "unsupported_record": ("add_transaction", "add_activity", "draft_note", "add_task"),
    "small_talk": ("list_tasks", "add_task", "complete_task"),
    "edit_task": ("list_tasks", "update_task"),
    "show_task": ("list_tasks",),
    **{kind: ("list_tasks", kind) for kind in ("complete_task", "reopen_task", "delete_task")},
}
_SUPERLATIVE = regex(r"最[晚早迟近远急先].{0,4}的|\b(?:latest|earliest|soonest|most urgent|due last)\b")
_CUES = {
    "calculate": regex(
        r"算|乘|除以|[加减]上?\d|平均|倍|平方|差多少|\d ?[-+*/×÷^%]|calcul|times|plus|minus|divid|multipl|average"
    ),
    "get_weather": regex(r"天气|气温|温度|[几少]度|[雨雪伞冷热]|weather|temperature|forecast|rain|snow|umbrella"),
    "search_web": regex(r"搜|网上|上网|查一?[查下]|最新|新闻|search|google|look up|online|latest|news"),
    "export_tasks": regex(r"导出|export|csv|\bics\b"),
    "make_plan": regex(r"计划|规划|\bplan"),
    "add_task": regex(r"提醒|添加|加[个一到进]|记[一下上]|remind|\badd"),
    "add_transaction": regex(
        r"[0-9两三五十百千] ?[块元毛]|[¥￥]|[花买付收退赚充].*[0-9两十百千]|记账|yuan|rmb|bucks|spent|paid"
    ),
    "add_activity": regex(r"小时|分钟|钟头|[0-9点] ?[到至-] ?.{1,4}点|\b(?:hours?|min(?:ute)?s?)\b|[0-9]h\b"),
    "ask_ledger": regex(r"钱|[花学跑读用].{0,6}多[少久长]|开销|花销|支出|收入|消费|账|时长|how (?:much|long)|spen[dt]"),
    **dict.fromkeys(("draft_note", "search_notes", "ask_notes"), regex(r"笔记|备忘|学到|记过|存下|\bnotes?\b")),
    "draft_card": regex(r"卡片|总结|复盘|周报|summar|\bcard\b"),
    "update_task": regex(r"提前|推迟|改[到成为]|挪|\bmove|postpone|reschedul"),
}


def is_for_code(requests: list[Request]) -> bool:
    """Whatever the mode: a request that no model has a tool for would be lost on the way."""
    if not all(map(has_a_tool, _readings(requests))):
        return True
    return all(isinstance(request, Remark) and request.topic in _TOPICS_FOR_CODE for request in requests)


def is_sure(requests: list[Request], text: str, scene: Scene) -> bool:
    asked = [request for request in requests if not isinstance(request, Remark)]
    if not asked:
        return not _topics(requests) & set(_OPEN_TOPICS)
    doubtful = any(
        isinstance(request, Unsure) or _refers_back(request) or _needs_the_list(request, text, scene)
        for request in asked
    )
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
    cued = {name for name, cue in _CUES.items() if cue.search(fold(text))}
    ranked = sorted((name for name in CATALOGUE if name in wanted | cued), key=lambda name: name not in wanted)
    return [name for name in CATALOGUE if name in ranked[:_MOST_TOOLS]]


def _readings(requests: list[Request]) -> list[Request]:
    return [each for request in requests for each in (request.readings if isinstance(request, Unsure) else [request])]


def _topics(requests: list[Request]) -> set[str]:
    return {request.topic for request in requests if isinstance(request, Remark)}


def _refers_back(request: Request) -> bool:
    """把你刚才讲的存成笔记: only a model can tell what that was."""
    return isinstance(request, DraftNote) and request.refers_back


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
