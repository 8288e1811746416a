"""Questions read by their key words. A wrong guess writes nothing, so much may surround them."""

import re

from guanjia.agents.language.campus.asking import hours_asked
from guanjia.agents.language.campus.forgetting import topics_in
from guanjia.agents.language.campus.gist import has_little_else
from guanjia.agents.language.campus.lexicon import has
from guanjia.agents.language.campus.naming import take_class, take_named
from guanjia.agents.language.campus.requests import AskClasses, AskExams, Requests, ShowMemory
from guanjia.agents.language.campus.slots import read_dated
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.scene import Scene
from guanjia.core.text import fold


def read_gist_question(text: str, scene: Scene) -> Requests | None:
    folded = fold(text).strip(" 。.!~")
    if not has(folded, "question", "look", "checking") or has(folded, "task_command", "money", "advice", "someone"):
        return None
    return _memory(folded, scene) or _exams(text, folded, scene) or _classes(text, folded, scene)


def _memory(folded: str, scene: Scene) -> ShowMemory | None:
    if has(folded, "delete", "forget") or re.search(r"笔记|计划|\d|notes?\b|plan", folded):
        return None
    is_of_a_fact = has(folded, "recalls") and any(fold(note)[-2:] in folded for note in scene.profile.notes)
    if has(folded, "kept_topic") and has_little_else(folded, "kept_topic", "recalls", "question", "look"):
        return ShowMemory(kinds=topics_in(folded)[:1])
    return ShowMemory() if has(folded, "all_kept") or is_of_a_fact else None


def _exams(text: str, folded: str, scene: Scene) -> AskExams | None:
    exams = scene.profile.exams
    if not (exams and has(folded, "countdown", "which_exams")) or has(folded, "plan", "in_time"):
        return None
    slots = read_dated(text, scene.now)
    if has(folded, "which_exams") and has_little_else(slots.left, "which_exams", "countdown", "look"):
        return AskExams(when=slots.when)
    name = take_named(slots, scene, {exam.name for exam in exams})
    is_of_an_exam = has(folded, "exam") or not scene.fit(name)
    is_clear = has_little_else(slots.left, "countdown", "exam", "look") and slots.when in ("", "今天", "现在")
    return AskExams(words=name) if name and is_of_an_exam and is_clear else None


def _classes(text: str, folded: str, scene: Scene) -> AskClasses | None:
    if not (has(folded, "lessons") or scene.profile.classes) or has(folded, "plan", "not_of_lessons"):
        return None
    slots = read_dated(text, scene.now)
    name = take_class(slots, scene)
    is_a_class = name and scene.fit(name) <= Fit.NEAR and re.search(r"[有上]|\bhave\b", slots.left)
    is_held = is_a_class and (slots.when or re.search("几|哪|时候", slots.left))
    if not (is_held or has(folded, "lessons")) or not has_little_else(slots.left, "lessons", "look", "question"):
        return None
    if slots.when or slots.part:
        return AskClasses(asks="days", when=slots.when, words=name, hours=hours_asked(slots, scene))
    if re.search(r"下一?[节次堂]|\bnext\b", folded):
        return AskClasses(asks="next", words=name)
    return AskClasses(asks="slots", words=name) if name or re.search("课程?表|timetable", folded) else None
