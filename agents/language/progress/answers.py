"""Answers to the desk's questions, and changes to a repair that waits."""

from guanjia.agents.language.choices import read_choice
from guanjia.agents.language.corrections import corrected_day
from guanjia.agents.language.plans import PlanWishes
from guanjia.agents.language.plans.clauses import split_clauses
from guanjia.agents.language.progress.lexicon import has
from guanjia.agents.language.progress.naming import sheet_of
from guanjia.agents.language.progress.reading import read
from guanjia.agents.language.progress.requests import Change, RepairPlan
from guanjia.agents.language.requests import at_places
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.times import Span
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_LONGEST = 300
_ALL = regex(r"\W*(?:[两三几][个份])?(?:都要?|全部|全都|所有|all(?: of them)?|both)[是改调要的吧]*\W*")
_CONSENT = regex(r"(?:好的?|可以|行|确认|ok(?:ay)?|yes|sure)(?: |(?=但|不过))")


def chosen_plans(text: str, offered: list[int], scene: Scene) -> list[int]:
    if _ALL.fullmatch(fold(text)):
        return offered
    sheets = [sheet_of(clause, scene) for clause in split_clauses(text[:_LONGEST])]
    named = [plan_id for sheet in sheets for plan_id in sheet.plan_ids if plan_id in offered]
    if named:
        is_one = len(named) == 1 or has(fold(text), "and")
        return named if is_one and not any(sheet.left() for sheet in sheets) else []
    choice = read_choice(text, scene)
    is_place = choice.numbers or not choice.words
    return at_places(offered, *choice.places, *choice.numbers) if is_place else []


def read_deadline(text: str, scene: Scene) -> Change | None:
    """20号, 改到下周五, 不设截止."""
    reading = read(text[:_LONGEST], scene, of_plan=True)
    change = reading.change
    if change.no_deadline or change.end_shift or change.wishes.deadline or change.wishes.exam:
        return change
    if change.wishes.shift_days or change.wishes.extra_days:
        return Change(end_shift=change.wishes.shift_days or change.wishes.extra_days)
    if len(reading.parts) != 1:
        return None
    sheet = reading.parts[0].sheet
    phrase = sheet.phrase(sheet.take_times())
    return (
        Change(wishes=PlanWishes(deadline=phrase))
        if phrase and not sheet.left("moved", "later", "end_filler")
        else None
    )


def with_day_corrected(text: str, scene: Scene, waiting: RepairPlan) -> RepairPlan | None:
    """说错了，不是周三，是周四 asks for the same repair with another day away."""
    away = waiting.change.wishes.away
    if len(away) != 1 or not (day := corrected_day(text, away[0], scene.now)):
        return None
    repair = waiting.model_copy(deep=True)
    repair.change.wishes.away = [day]
    return repair


def read_amendment(text: str, scene: Scene, waiting: RepairPlan) -> tuple[Change, list[Span]]:
    """The further change, and the spans that said it. There are none if it is about another plan or action."""
    consent = _CONSENT.match(fold(text))
    text = text[: consent.end() - 1] + "," + text[consent.end() :] if consent and consent[0][-1] == " " else text
    if len(text) > _LONGEST or has(fold(text), "new_plan", "someone_else"):
        return Change(), []
    reading = read(text, scene, of_plan=True)
    change, saids = reading.change, reading.saids
    is_other = any(plan_id not in waiting.plan_ids for said in saids for plan_id in said.sheet.plan_ids)
    if change == Change() or is_other or any(said.action not in (None, "adjust") for said in saids):
        return Change(), []
    return change, [part.clause.span for part in reading.parts if part.said]
