"""A draft as the user sees it and as the store takes it: the same leaves, in the same order."""

from datetime import date
from itertools import groupby

from guanjia.agents.scheduler.plans.calendar import last_allowed
from guanjia.agents.scheduler.plans.texts import time_words
from guanjia.agents.scheduler.plans.types import Leaf, PlanDraft, StudyDay
from guanjia.core.calendar import day_words
from guanjia.core.operations import Json, Operation
from guanjia.core.plans import PlanSpec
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
    return f"{label} · {time_words(day.minutes)[language]}"


def _chapters(leaves: list[Leaf]) -> list[Branch]:
    branches: list[Branch] = []
    for chapter, run in groupby(leaves, key=lambda leaf: leaf.chapter):
        points = [Branch(label=leaf.title) for leaf in run]
        branches += [Branch(label=chapter, children=points)] if chapter else points
    return branches


def plan_card(draft: PlanDraft, language: Language) -> Json:
    """The draft for a page to draw. Its leaves' keys and its dates are what `CardEdits` takes."""
    deadline, constraints = last_allowed(draft.constraints), draft.constraints
    return {
        "type": "plan",
        "title": draft.title,
        "start": constraints.start.isoformat(),
        "deadline": deadline.isoformat() if deadline else None,
        "exam": constraints.exam.isoformat() if constraints.exam else None,
        "minutes": sum(day.minutes for day in draft.days),
        "days": [_day_card(day) for day in draft.days],
        "away": [day.isoformat() for day in constraints.away],
        "days_off": [day.isoformat() for day in draft.days_off],
        "notes": [note[language] for note in draft.notes],
    }


def _day_card(day: StudyDay) -> Json:
    chapters = [
        {"title": chapter, "leaves": [leaf.model_dump(include={"key", "title", "minutes"}) for leaf in run]}
        for chapter, run in groupby(day.leaves, key=lambda leaf: leaf.chapter)
    ]
    return {"date": day.day.isoformat(), "minutes": day.minutes, "over": day.excess, "chapters": chapters}


def plan_operation(draft: PlanDraft) -> Operation:
    deadline = last_allowed(draft.constraints)
    return Operation(
        tool="add_plan",
        args={
            "title": draft.title,
            "deadline": deadline.isoformat() if deadline else None,
            "daily_minutes": draft.constraints.daily_minutes,
            "spec": _spec(draft).model_dump(mode="json", exclude_defaults=True),
            "tasks": [_task(leaf, day.day) for day in draft.days for leaf in day.leaves],
        },
    )


def _spec(draft: PlanDraft) -> PlanSpec:
    content = draft.content
    quantity = content.quantity or content.counted
    of_content = {
        "subject": content.subject,
        "quantity": quantity and quantity.model_dump(),
        "ranges": [leaf.model_dump() for leaf in draft.leaves if leaf.first is not None],
        "sittings": bool(content.effort),
        "task_id": content.task_id,
    }
    return PlanSpec.model_validate(draft.constraints.model_dump() | of_content)


def _task(leaf: Leaf, day: date) -> Json:
    return {"title": leaf.title, "due_date": day.isoformat(), "effort_minutes": leaf.minutes, "chapter": leaf.chapter}
