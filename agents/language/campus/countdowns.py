"""An order to keep an exam, with its name, its date and the order itself in any arrangement."""

import re

from guanjia.agents.language.campus.lexicon import has, words
from guanjia.agents.language.campus.requests import AddExam
from guanjia.agents.language.campus.slots import Slots, read_dated
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import find_times
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_PAUSE = regex(r"[,:;。!]|(?<![a-z]) | (?![a-z])")
_EDGES = regex(
    r"^(?:[ \"“「]|帮我|麻烦|请|把|给|为|替|我们?|的|今年|是|要|有一?[场个门]?|参加|考(?![研试公编古博])"
    r"|\b(?:i have|i've got|my|the|an?|for|to|until|please|pls|add|track|put|save|can you)\b)+"
    r"|(?:[ \"”」.了的呗吧啊呀哈哦]|时间|日期|(?<=试)日|是|在|为|定在?|安排|那天|给我|帮我|谢谢|一下"
    r"|^考试?|(?<=[ 号日])考|举行|开考"
    r"|\b(?:is|are|on|it's|its|will be|with|date|please|pls|and)\b)+$"
)
_LONGEST_NAME = 40


def read_countdown(text: str, scene: Scene) -> AddExam | None:
    """None for several exams, and for 考研倒计时 alone, which asks."""
    folded = fold(text)
    if not has(folded, "add_exam") or has(folded, "delete", "change", "question", "look"):
        return None
    days = [each for each in find_times(text, scene.now) if each.form != "none"]
    if len(days) > 1:
        return None
    slots = read_dated(text, scene.now)
    slots.take_all(words("no_task"))
    slots.take_all(words("add_exam"))
    location = slots.take_named("place")
    names = _names(slots)
    name = next((each for each in names if has(fold(each), "exam", "subject")), names[0] if len(names) == 1 else "")
    is_ordered = slots.when or (re.search("[加记设建弄整]|add|set", folded) and has(folded, "exam"))
    if not (name and is_ordered) or has(slots.left, "task_command") or re.search(r"[别不]|don't", slots.left):
        return None
    return AddExam(name=name, when=slots.when, location=location)


def _names(slots: Slots) -> list[str]:
    cuts = [0, *(edge for pause in _PAUSE.finditer(slots.left) for edge in pause.span()), len(slots.left)]
    names = (_trimmed(slots.said[start:end]) for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [name for name in names if 1 < len(name) <= _LONGEST_NAME and name not in ("考试", "exam")]


def _trimmed(name: str) -> str:
    for edge in reversed(list(_EDGES.finditer(fold(name)))):
        name = name[: edge.start()] + name[edge.end() :]
    return name
