"""Questions about classes, the week of the term and free time."""

import re

from guanjia.agents.language.campus.lexicon import core_of, has, says
from guanjia.agents.language.campus.naming import take_class
from guanjia.agents.language.campus.requests import AskClasses
from guanjia.agents.language.campus.slots import Slots, read_dated
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.core.patterns import regex
from guanjia.core.profile import Hours
from guanjia.core.text import fold

_POINT_MINUTES = 60  # 三点有空吗 asks about the hour from then
_NEXT = regex(r"下一?[节次堂]|\bnext\b")
_DAYS_OF_A_WEEK = regex(
    "(?:这个?学期的?)?(第.{1,3}周)是?从?(?:几月?几?号|哪几?天|什么时候|啥时候)(?:到几号|到哪天|开始)?"
)
_ODD_OR_EVEN = regex("(?:现在|([这本下]个?(?:周|星期)))是?(?:单[周的]双[周的]|双[周的]单[周的])")
_FOLLOW_UP = regex(r"那么?|(?:what|how)(?:about)?|and|")


def read_class_question(text: str, scene: Scene) -> AskClasses | None:
    folded = fold(text)
    if (
        says(core_of(folded), "next_lesson")
        and has(folded, "class_word", "question")
        and re.search("[课节]|[a-z]", folded)
    ):
        return AskClasses(asks="next")
    if says(core_of(folded), "timetable"):
        return AskClasses(asks="slots")
    if parity := _ODD_OR_EVEN.fullmatch(core_of(folded)):
        return AskClasses(asks="week", when=parity[1] or "")
    slots = read_dated(text, scene.now)
    core, last = slots.core, scene.last_request
    if week := _DAYS_OF_A_WEEK.fullmatch(core_of(folded)):
        return AskClasses(asks="week", when=week[1])
    if says(core, "which_week") and slots.is_asked:
        return AskClasses(asks="week", when=slots.when)
    if _asks_for_lessons(slots):
        is_general = not (slots.when or slots.part or slots.periods) and not re.search("几点|还|[等待]|time", core)
        return AskClasses(asks="slots" if is_general else "days", when=slots.when, hours=hours_asked(slots, scene))
    if says(core, "free") and slots.is_asked and (slots.when or slots.part or slots.start_time):
        return AskClasses(asks="free", when=slots.when, hours=hours_asked(slots, scene))
    is_follow_up = slots.when and _FOLLOW_UP.fullmatch(core) and re.search(r"呢|about|\?", folded)
    if isinstance(last, AskClasses) and is_follow_up:
        asks = last.asks if last.asks in ("week", "free") else "days"
        return AskClasses(asks=asks, when=slots.when, words=last.words, hours=hours_asked(slots, scene))
    return _about_one(slots, scene)


def _asks_for_lessons(slots: Slots) -> bool:
    core = slots.core
    if slots.is_asked:
        return says(core, "lessons") or (says(core + "吗", "lessons") and "?" in fold(slots.said))
    return says(core, "lessons") and bool(re.search("看|查|表|的课|安排|show|list|timetable|classes", core))


def hours_asked(slots: Slots, scene: Scene) -> Hours | None:
    if slots.periods:
        return scene.profile.period(max(1, slots.periods[0]))[0], scene.profile.period(max(1, slots.periods[1]))[1]
    if "早八" in slots.left:
        return "07:00", "09:00"
    return slots.hours(_POINT_MINUTES)


def _about_one(slots: Slots, scene: Scene) -> AskClasses | None:
    name, said = take_class(slots, scene), fold(slots.said)
    if not (name and slots.is_asked and says(slots.core, "about_class")):
        return None
    if not re.search("[课上哪]|教|老师|节|class|lecture|where|room|who|next", said) and scene.fit(name) > Fit.NEAR:
        return None
    if slots.when:
        return AskClasses(asks="days", when=slots.when, words=name)
    return AskClasses(asks="next" if _NEXT.search(said) else "slots", words=name)
