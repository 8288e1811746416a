"""Finding the names of stored plans in a clause: 线代 for 线性代数, 死锁 for 操作系统：死锁."""

import re
from collections.abc import Iterator

from guanjia.agents.language.matching import matches_among
from guanjia.agents.language.plans.clauses import Clause
from guanjia.agents.language.progress.lexicon import Sheet, cue
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import Span
from guanjia.core.patterns import regex
from guanjia.core.records import Task
from guanjia.core.text import fold, is_han
from guanjia.core.workload import PlanBrief

_NO_NAME = regex(
    r"(?:学习|复习|计划|考试|期末|[0-9第页章个的到\W]|study|review|plan|pages?|chapters?|the|and|of|to|an?)*"
)
_ENGLISH_WORD = regex("[a-z][a-z0-9+#]*")
_LONGEST = 24
_REVIEWS = regex(" · (?:复习|review)$")


def sheet_of(clause: Clause, scene: Scene) -> Sheet:
    """Where names overlap the longest wins, and an equal one is kept too, for the desk to ask about."""
    folded = fold(clause.typed)
    found = [(span, plan) for plan in _nameable(folded, scene) for span in _spans(folded, plan, scene)]
    kept = [(span, plan) for span, plan in found if not any(_is_within(span, other) for other, _ in found)]
    sheet = Sheet(clause.typed, clause.text, clause.text, scene.now, list(dict.fromkeys(plan.id for _, plan in kept)))
    for span, _ in kept:
        sheet.strike(span)
    if not kept:
        _name_by_synonym(sheet, scene)
    sheet.text = sheet.rest
    return sheet


def _nameable(text: str, scene: Scene) -> list[PlanBrief]:
    """A plan of reviews has its source's name in its own, so it is meant only with a word for reviewing."""
    return [plan for plan in scene.plans if not _REVIEWS.search(plan.title) or re.search("复习|review", text)]


def _is_within(span: Span, other: Span) -> bool:
    return span != other and other[0] <= span[0] and span[1] <= other[1]


def _spans(text: str, plan: PlanBrief, scene: Scene) -> Iterator[Span]:
    for title in scene.profile.variants(plan.title):
        if not _NO_NAME.fullmatch(title) or title.isdigit():
            yield from (match.span() for match in re.finditer(rf"(?<![a-z0-9]){re.escape(title)}(?![a-z])", text))
        yield from _abbreviations(text, title)
        words = {word for word in _ENGLISH_WORD.findall(title) if not _NO_NAME.fullmatch(word)}
        yield from (match.span() for match in _ENGLISH_WORD.finditer(text) if match[0] in words)


def _abbreviations(text: str, title: str) -> Iterator[Span]:
    """Runs of the text whose characters come in the title in the same order."""
    for start, first in enumerate(text):
        if is_han(first) and first in title:
            rest, end = iter(title), start
            while end < min(len(text), start + _LONGEST) and is_han(text[end]) and text[end] in rest:
                end += 1
            end -= text[end - 1 : end + 1] == "计划"
            if end - start > 1 and not _NO_NAME.fullmatch(text[start:end]):
                yield start, end


def _name_by_synonym(sheet: Sheet, scene: Scene) -> None:
    """OS计划, or "my calculus plan" for 高等数学: the words just before 计划, matched as a task's are."""
    plan = cue("plan").search(sheet.text)
    before = plan and re.search(r"([a-z]+ )?[a-z]+(?=的? ?$)|[\u3400-\u9fff]{2,4}?(?=的?$)", sheet.text[: plan.start()])
    if not before:
        return
    words = cue("filler", "drop", "pause", "resume", "replan", "export", "changing").sub(" ", before[0]).strip()
    titled = [Task(id=each.id, title=each.title, created_at=scene.now) for each in scene.plans]
    if len(words) > 1 and words in before[0] and (named := matches_among(words, titled)):
        start = before.start() + before[0].index(words)
        sheet.plan_ids = [task.id for task in named]
        sheet.strike((start, start + len(words)))
