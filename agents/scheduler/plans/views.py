"""A draft as the user sees it and as the store takes it: the same leaves, in the same order."""

from datetime import date
from itertools import groupby

from guanjia.agents.scheduler.plans.calendar import last_allowed
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.scheduler.plans.types import Leaf, PlanDraft, StudyDay
from guanjia.core.calendar import day_words
from guanjia.core.operations import Json, Operation
from guanjia.core.turn import Branch
from guanjia.core.words import Language, Words

_DAY = Words("第{number}天 · {day}", "Day {number} · {day}")


def plan_tree(draft: PlanDraft, language: Language) -> Branch:
    """Plan, day, chapter, knowledge point."""
    days = [
        Branch(label=_day_label(number, day, draft.drafted_on, language), children=_chapters(day.leaves))
        for number, day in enumerate(draft.days, 1)
    ]
    return Branch(label=draft.title, children=days)


def _day_label(number: int, day: StudyDay, today: date, language: Language) -> str:
    label = _DAY.format(number=number, day=day_words(day.day, today))[language]
    return f"{label} · {time_words(day.minutes)[language]}" if day.minutes else label


def _chapters(leaves: list[Leaf]) -> list[Branch]:
    branches: list[Branch] = []
    for chapter, run in groupby(leaves, key=lambda leaf: leaf.chapter):
        points = [Branch(label=leaf.title) for leaf in run]
        branches += [Branch(label=chapter, children=points)] if chapter else points
    return branches


def plan_operation(draft: PlanDraft) -> Operation:
    deadline = last_allowed(draft.constraints)
    spec = draft.constraints.model_dump(mode="json") | draft.content.model_dump(include={"quantity", "subject"})
    return Operation(
        tool="add_plan",
        args={
            "title": draft.title,
            "deadline": deadline.isoformat() if deadline else None,
            "daily_minutes": draft.constraints.daily_minutes,
            "spec": spec,
            "tasks": [_task(leaf, day.day) for day in draft.days for leaf in day.leaves],
        },
    )


def _task(leaf: Leaf, day: date) -> Json:
    return {"title": leaf.title, "due_date": day.isoformat(), "effort_minutes": leaf.minutes, "chapter": leaf.chapter}
