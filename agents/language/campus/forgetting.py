"""Asking what is remembered, and having it forgotten."""

import re

from guanjia.agents.language.campus.habits import WEEK, commitment_in
from guanjia.agents.language.campus.lexicon import core_of, has, says, words
from guanjia.agents.language.campus.requests import DropClass, Forget, Requests, ShowMemory
from guanjia.agents.language.campus.slots import Slots, read_slots
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times.vocabulary import SMALL, number
from guanjia.core.patterns import regex
from guanjia.core.preferences import Kind
from guanjia.core.text import fold

_TOPICS: tuple[Kind, ...] = (
    "limit",
    "day_off",
    "alias",
    "term",
    "commitment",
    "absence",
    "no_class",
    "makeup",
    "period",
)
_GLUE = regex(r"^[把将你]+|关于|[这那]一?[条个件项]事?|的事情?|(?<!所)有$|[的了掉]+$|^的|^that|^about")
_PLACE = regex(rf"第({SMALL})[条个项]?|(?:number|item)?(\d\d?)")
_EVERYTHING = regex("(?:所有|全部|一切|的|全|你|关于|东西|all|everything|your|aboutme|you(?:know|remember))*")
_ORDERS_FORGETTING = regex(
    r"忘掉|把.+忘[了记]|^忘了(?:.+吧$|我说的)|^(?:please )?(?:forget|stop remembering)"
)  # unlike 差点忘了
_NOT_AN_ORDER = regex(
    r"(?:别|不要|不能|不用|没|先不|不许)(?:把.*)?(?:忘|删|取消|清|去掉)|我.{0,3}忘(?!掉)"
    r"|(?:don't|do not|never) (?:forget|delete|remove|cancel|clear)|forgot"
)


def read_memory_question(text: str) -> ShowMemory | None:
    folded = fold(text)
    core = core_of(folded)
    if says(core, "memory"):
        return ShowMemory()
    is_asked = has(folded, "question") or re.match("看|查|列|show|list", core)
    if is_asked and says(core, "memory_topic"):
        return ShowMemory(kinds=topics_in(folded) or ["term"])
    return None


def topics_in(folded: str) -> list[Kind]:
    return [kind for kind in _TOPICS if has(folded, kind)]


def read_forgetting(text: str, scene: Scene) -> Requests | None:
    folded = fold(text)
    if not has(folded, "forget", "delete") or _NOT_AN_ORDER.search(folded) or has(folded, "task_command"):
        return None
    slots = read_slots(text, scene.now)
    names_memory = slots.take_all(words("memory"))
    is_explicit = names_memory or bool(_ORDERS_FORGETTING.search(folded))
    slots.take_all(words("forget", "delete"))
    core = _GLUE.sub("", slots.core)
    if slots.when and not has(folded, "term", "absence", "no_class", "makeup"):
        return None
    is_bare = not (slots.weekdays or slots.minutes or slots.daily)
    if is_bare and (request := _just_spoken_of(core, scene, names_all=names_memory and "条" not in folded)):
        return request
    if is_bare and is_explicit and _EVERYTHING.fullmatch(core) and (core or names_memory):
        return Forget()
    return _by_topic(slots, core, scene, is_explicit=is_explicit)


def _just_spoken_of(core: str, scene: Scene, *, names_all: bool) -> Requests | None:
    kinds, ids = {record.kind for record in scene.records}, [record.id for record in scene.records]
    if place := _PLACE.fullmatch(core):
        index = number(place[1] or place[2])
        ids = ids[index - 1 : index] or [0]
    elif (
        names_all
        or not re.fullmatch("它|刚才|刚刚|刚才说|it|that|", core)
        or (isinstance(scene.last_request, ShowMemory) and len(ids) > 1)
    ):
        return None
    if kinds == {"preference"}:
        return Forget(ids=ids)
    return DropClass(ids=ids) if kinds == {"class"} else None


def _by_topic(slots: Slots, core: str, scene: Scene, *, is_explicit: bool) -> Forget | None:
    profile, left = scene.profile, slots.left
    if not is_explicit and (has(left, "plan") or (core and scene.fit(core) >= Fit.FULL)):
        return None
    if name := commitment_in(left, scene):
        return Forget(kinds=["commitment"], weekdays=slots.weekdays, words=name)
    kinds = topics_in(fold(slots.said))[:1]
    if kinds == ["alias"] or (is_explicit and core in map(fold, profile.aliases)):
        name = next((name for pair in profile.aliases.items() for name in pair if fold(name) in left), "")
        return Forget(kinds=["alias"], words=name) if name or (has(left, "alias") and len(core) < 8) else None
    if (
        kinds
        and (is_explicit or len(core) <= 12 * (1 + core.isascii()))
        and _is_only_about(core, kinds[0], is_explicit)
    ):
        is_of_workdays = profile.workdays_only and kinds == ["day_off"] and slots.weekdays in (WEEK[:5], WEEK[5:])
        return Forget(kinds=["workdays_only"]) if is_of_workdays else Forget(kinds=kinds, weekdays=slots.weekdays)
    if is_explicit and slots.minutes:
        return Forget(kinds=["limit"], weekdays=slots.weekdays)
    is_noted = len(core) > 1 and any(core in core_of(fold(note)) for note in profile.notes)
    if is_noted or (is_explicit and (slots.weekdays or core) and not re.match("it|that", core) and not scene.fit(core)):
        return Forget(words="" if core in ("安排", "") else core, weekdays=slots.weekdays)
    return None


def _is_only_about(core: str, kind: Kind, is_explicit: bool) -> bool:
    """删掉开学典礼 is about a task."""
    topic = re.sub("学习?|时间|日期|的|习|study|date|daily|time|s$", "", words(kind).sub("", core))
    return is_explicit or not topic or (core.isascii() and len(topic) < 10)
