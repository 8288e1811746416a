"""Classes as they are said: added over several clauses, changed, and dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from guanjia.agents.language.campus.lexicon import core_of, has, words
from guanjia.agents.language.campus.naming import take_class
from guanjia.agents.language.campus.requests import AddClass, DropClass, EditClass, Requests
from guanjia.agents.language.campus.slots import Slots, in_weeks, read_slots
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST_NAME = 40
_LEAD = regex(
    r"^(?:[ :、(]|和(?!声)|我们班?|我|都|还|也|有?一?[门节]课(?:叫做?|是)|一下|记一下|早八"
    r"|有(?![机限色])(?:[一两][门节]|[门节])?"
    r"|要?上(?:一[门节])?|是|的|[帮给]我|请|把|从|课 |另外|然后|对了|再|只|仅"
    r"|(?:i have|i've got|i take|add|and|on|an?|my|from|at|is|only|please)\b)+"
)
_TAIL = regex(
    r"(?:[ :、).。!的啊呀哈哦吧]|[有上]课?|是|在|(?<![修选验业])课|时间|才|每周都?有?"
    r"|\b(?:class(?:es)?|lectures?|on|from|at|is|are|in|and|meets|only))+$"
)
_DROPS = regex(
    r"(?:把|将|已经|的|这门|那门|[从在]?课程?表[里上中]?|课程?|所有|全部|整个|了|timetable|class(?:es)?|course|all|whole|lectures?)*"
)
_SPOKEN = regex("[我你他她它这那不没别很太好了吧要得把帮去]|作业|^[交写做带背刷买取看找改删换]|[复预]习|[a-z] [a-z]")
_QUITS = regex(r"退[课选掉了]+|退(?=.*课)|不[上选修]了|不用上了|结课了|\bdropped\b")
_BESIDE_A_NAME = regex("(?:把|的|课程?|这门|那门|现在|在|上|是|了|move|change|class|lecture|is|now)*")


@dataclass
class _Told:
    """One clause's share of a class."""

    slots: Slots
    fields: AddClass
    is_ordered: bool

    @property
    def is_empty(self) -> bool:
        return not (self.fields.model_dump(exclude_defaults=True) or self.is_ordered or self.slots.parity is not None)


def class_fields(text: str, scene: Scene) -> AddClass | None:
    """All that an answer says of a class."""
    told = [_told(clause, scene) for clause in re.split("[,，]", text)]
    return _merged([each for each in told if each]) if all(told) else None


def _told(text: str, scene: Scene, *, follows_an_order: bool = False) -> _Told | None:
    slots = read_slots(text, scene.now)
    is_ordered = slots.take_all(words("add_class"))
    fields = _fields(slots)
    rest = slots.rest
    lead, tail = _LEAD.match(fold(rest)), _TAIL.search(fold(rest))
    fields.name = rest[lead.end() if lead else 0 : tail.start() if tail else None].strip(' "“”「」《》')
    name = fold(fields.name)
    is_announced = is_ordered and bool(re.search("课程?:", fold(text)))  # 添加课程：写作与表达
    is_set_apart = follows_an_order or (is_ordered and bool(re.search("课程? ", fold(text))))  # 加门课 学术写作
    is_announced = is_announced or (is_set_apart and not _SPOKEN.search(name))
    is_a_name = len(name) <= _LONGEST_NAME and not has(name, "task_command")
    is_a_name = is_a_name and bool(is_announced or not has(name, "not_a_name", "unreal"))
    is_a_name = is_a_name and not re.search(r"\d节|[^\x00-\x7f] [^\x00-\x7f]", name)  # two phrases
    return _Told(slots, fields, is_ordered) if is_a_name and not (slots.when or slots.is_asked or slots.daily) else None


def _fields(slots: Slots) -> AddClass:
    teacher, location = slots.take_named("teacher"), slots.take_named("place")
    fields = AddClass(weekdays=slots.weekdays, weeks=slots.weeks, location=location, teacher=teacher)
    if slots.start_time:
        fields.start_time, fields.end_time = slots.start_time, slots.end_time
    elif slots.periods or "早八" in slots.left:
        fields.first_period, fields.last_period = slots.periods or (1, 2)
    return fields


def _merged(run: Sequence[_Told]) -> AddClass:
    merged = AddClass(**{k: v for each in run for k, v in each.fields.model_dump(exclude_defaults=True).items()})
    parity = next((each.slots.parity for each in run if each.slots.parity is not None), None)
    merged.weeks = in_weeks(merged.weeks, parity)
    return merged


def read_classes(clauses: Sequence[str], scene: Scene) -> tuple[list[AddClass], int]:
    """The classes that the first of these clauses tell, and how many clauses that took."""
    runs: list[list[_Told]] = []
    for clause in clauses:
        is_awaited = bool(runs) and runs[-1][-1].is_ordered and not _merged(runs[-1]).name
        told = _told(clause, scene, follows_an_order=is_awaited)
        if told is None or told.is_empty or (runs and _is_an_aside(told, runs[-1])):
            break
        if not runs or _starts_another(told.fields, _merged(runs[-1])):
            runs.append([])
        runs[-1].append(told)
    classes = _completed([_merged(run) for run in runs])
    everything = [told for run in runs for told in run]
    return (classes, len(everything)) if classes and _are_classes(classes, everything, scene) else ([], 0)


def _is_an_aside(told: _Told, run: Sequence[_Told]) -> bool:
    """Bare words after a class that has its name: 谢谢."""
    only_a_name = told.fields.model_dump(exclude_defaults=True).keys() == {"name"}
    return only_a_name and bool(_merged(run).name) and not has(fold(told.fields.name), "subject")


def _starts_another(new: AddClass, current: AddClass) -> bool:
    return bool(
        (new.name and current.name) or (new.weekdays and current.weekdays) or (new.has_hours and current.has_hours)
    )


def _completed(classes: list[AddClass]) -> list[AddClass]:
    """高数周一1-2节，周三3-4节 names the class once, and 周一1-2节高数，3-4节英语 the day."""
    for earlier, later in pairwise(classes):
        later.weekdays = later.weekdays or earlier.weekdays
        later.name = later.name or earlier.name
    for later, earlier in pairwise(reversed(classes)):
        earlier.name = earlier.name or later.name
    for each in classes:
        for twin in (other for other in classes if other.name == each.name):
            each.weeks, each.teacher = each.weeks or twin.weeks, each.teacher or twin.teacher
            each.location = each.location or twin.location
    return classes


def _are_classes(classes: list[AddClass], told: list[_Told], scene: Scene) -> bool:
    """Unless ordered, it takes a sign that no task has: periods, weeks of the term, or a subject's regular hours."""
    if any(each.is_ordered for each in told):
        return True
    if not all(each.name and each.weekdays for each in classes):
        return False
    said, first = fold(" ".join(each.slots.said for each in told)), classes[0]
    name, is_weekly = fold(first.name), "每周" in said or any(each.slots.every for each in told)
    is_a_subject = has(name, "subject") or bool(scene.profile.classes_named(name))
    is_called_a_class = has(said, "class_word") and not re.search("网课|驾校|私教|家教|[补代教]课|试听|公开课", said)
    if any(each.slots.periods for each in told) or (
        first.weeks and (is_a_subject or is_called_a_class or first.end_time)
    ):
        return all(each.has_hours for each in classes) or is_a_subject
    if first.end_time:
        return (is_called_a_class and (is_weekly or is_a_subject or "有" in said)) or (
            is_a_subject and (is_weekly or len(first.weekdays) > 1 or bool(first.location))
        )
    return is_weekly and is_called_a_class and is_a_subject and bool(first.start_time or re.search("有|have", said))


def read_class_change(text: str, scene: Scene) -> Requests | None:
    if not scene.profile.classes and not has(fold(text), "class_word", "add_class"):
        return None
    return _dropped(text, scene) or _changed(text, scene) or _detailed(text, scene)


def _dropped(text: str, scene: Scene) -> DropClass | None:
    slots = read_slots(text, scene.now)
    quits = slots.take_all(_QUITS)
    if not (slots.take_all(words("delete")) or quits) or slots.when:
        return None
    name, is_a_class = take_class(slots, scene), has(fold(text), "class_word") or "timetable" in slots.left
    if not _DROPS.fullmatch(slots.core) or (name and not is_a_class and scene.fit(name) > Fit.NEAR):
        return None
    is_everything = re.search("课程?表|所有|全部|timetable|all", slots.left) or (slots.weekdays and is_a_class)
    return DropClass(words=name, weekdays=slots.weekdays) if name or (is_everything and not quits) else None


def _changed(text: str, scene: Scene) -> EditClass | None:
    if not (change := words("change").search(fold(text))):
        return None
    old, new = read_slots(text[: change.start()], scene.now), read_slots(text[change.end() :], scene.now)
    name, to = _subject(old, scene), _fields(new)
    to.weeks = in_weeks(to.weeks, new.parity)
    value = re.sub("^[在到成]|[了啦上]+$", "", new.rest.strip(" ,，。"))
    if value and re.search("教室|地点|地方|老师", change[0]) and not (to.location or to.teacher):
        to.teacher, to.location = (value, "") if "老师" in change[0] else ("", value)
    elif core_of(new.left).strip("了上课在到"):
        return None
    is_surely_a_class = has(fold(text), "class_word") or to.first_period or to.location or to.weeks or to.teacher
    if not name or not (is_surely_a_class or not scene.fit(name)) or (to == AddClass() and not new.when):
        return None
    return EditClass(words=name, weekdays=old.weekdays, to=to, on_day=old.when, to_day=new.when)


def _subject(slots: Slots, scene: Scene) -> str:
    """The class that the words are about, and about nothing else. With no name, the one just added."""
    name, last = take_class(slots, scene), scene.last_request
    if not _BESIDE_A_NAME.fullmatch(slots.core.removeprefix("不对")):
        return ""
    return name or (last.name if isinstance(last, AddClass) else "")


def _detailed(text: str, scene: Scene) -> EditClass | None:
    """高数课在A101, 线代是1-8周."""
    slots = read_slots(text, scene.now)
    name = take_class(slots, scene)
    to = _fields(slots)
    to.weekdays, to.weeks = [], in_weeks(to.weeks, slots.parity)
    if to == AddClass() or to.has_hours or slots.when or not _BESIDE_A_NAME.fullmatch(slots.core):
        return None
    name = name or _subject(slots, scene)
    return EditClass(words=name, weekdays=slots.weekdays, to=to) if name else None
