"""A plan among a message's requests."""

from guanjia.agents.language.plans import MakePlan, find_plan, read_plan
from guanjia.agents.language.plans.lexicon import has
from guanjia.agents.language.plans.stored_tasks import find_split
from guanjia.agents.language.requests import Request
from guanjia.agents.language.scene import Scene
from guanjia.core.text import fold

_STAND_INS = ("甲甲、乙乙", "- 甲甲\n- 乙乙")


def find_unmistakable(text: str, scene: Scene) -> list[Request | str] | None:
    """An outline with its terms, or a task to split. Words in them may look like a question: 平时, 一天, 几天."""
    found = find(text, scene) if "\n" in text.strip() or has(fold(text), "split", "into_days") else None
    plan = found[-1] if found else None
    return found if isinstance(plan, MakePlan) and (plan.outline or plan.effort_minutes or plan.task_id) else None


def find(text: str, scene: Scene) -> list[Request | str] | None:
    if split := find_split(text, scene):
        return [split]
    found = find_plan(text, scene.now)
    if found is None:
        return None
    plan, other_spans = found
    return ["，".join(text[start:end] for start, end in other_spans), plan]


def with_outline_hidden(text: str, scene: Scene) -> tuple[str, str] | None:
    """The message with a stand-in for its outline, and the outline. No other finder may take a topic: Classes, 记账."""
    plan = read_plan(text, scene.now) if "\n" in text.strip() or ":" in fold(text) else None
    if not plan or not plan.outline:
        return None
    return text.replace(plan.outline, _STAND_INS["\n" in plan.outline], 1), plan.outline
